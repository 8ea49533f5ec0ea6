/// \file
/// \brief Keys whose scheme is chosen at run time, and keys whose type names it.
#pragma once

#include <cryptopp/cryptlib.h>

#include <optional>
#include <string>
#include <string_view>

#include "pqcpp/byte_view.h"
#include "pqcpp/export.h"
#include "pqcpp/key_base.h"
#include "pqcpp/scheme.h"

namespace CryptoPP::PQC {

namespace detail {

/// Constructs the base of a typed key. The public constructors link every scheme, and this none.
struct ForOneScheme {};

}  // namespace detail

/// \brief A private key of any scheme of one kind. Load() takes the scheme from the encoding.
template <SchemeKind KIND>
class RuntimePrivateKey : public PrivateKeyBase {
 public:
  RuntimePrivateKey();
  /// \brief Generates a key.
  RuntimePrivateKey(RandomNumberGenerator& rng, const Scheme& scheme);
  RuntimePrivateKey(const RuntimePrivateKey& other);                 ///< Copies.
  RuntimePrivateKey& operator=(const RuntimePrivateKey&) = default;  ///< Copies.

  /// \brief The key that a seed of Scheme::SeedLength() bytes determines.
  [[nodiscard]] static RuntimePrivateKey FromSeed(const Scheme& scheme, ByteView seed);
  /// \brief Checks and takes the specification's encoding, which ToBytes() gives.
  [[nodiscard]] static RuntimePrivateKey FromBytes(const Scheme& scheme, ByteView bytes);
  /// \brief Reads the text of a key file.
  [[nodiscard]] static RuntimePrivateKey FromPEM(std::string_view text,
                                                 const LoadOptions& options = {});

 protected:
  /// \brief For typed keys.
  explicit RuntimePrivateKey(detail::ForOneScheme /*tag*/) : PrivateKeyBase(KIND, nullptr) {}
};

/// \brief A public key of any scheme of one kind. Load() takes the scheme from the encoding.
template <SchemeKind KIND>
class RuntimePublicKey : public PublicKeyBase {
 public:
  RuntimePublicKey();
  /// \brief The public half of \p privateKey.
  explicit RuntimePublicKey(const RuntimePrivateKey<KIND>& privateKey);
  RuntimePublicKey(const RuntimePublicKey& other);                 ///< Copies.
  RuntimePublicKey& operator=(const RuntimePublicKey&) = default;  ///< Copies.

  /// \brief Checks and takes the specification's encoding, which ToBytes() gives.
  [[nodiscard]] static RuntimePublicKey FromBytes(const Scheme& scheme, ByteView bytes);
  /// \brief Reads the text of a key file.
  [[nodiscard]] static RuntimePublicKey FromPEM(std::string_view text,
                                                const LoadOptions& options = {});

 protected:
  /// \brief For typed keys.
  explicit RuntimePublicKey(detail::ForOneScheme /*tag*/) : PublicKeyBase(KIND, nullptr) {}
};

// The library alone defines these. GCC and Clang group the tables of a class with virtual bases
// differently, so a program that had its own copies could not link a static library of the other's.
extern template class PQCPP_API RuntimePrivateKey<SchemeKind::KEM>;
extern template class PQCPP_API RuntimePrivateKey<SchemeKind::Signature>;
extern template class PQCPP_API RuntimePublicKey<SchemeKind::KEM>;
extern template class PQCPP_API RuntimePublicKey<SchemeKind::Signature>;

namespace detail {

/// The scheme named by INFO::StaticAlgorithmName(), looked up once. Naming a type in PQC::Weak is
/// the opt-in to a broken one.
template <class INFO>
Scheme SchemeOf() {
  static const Scheme scheme = FindIn(INFO::StaticTable(), INFO::StaticAlgorithmName());
  return scheme;
}

/// A run-time KEY that refuses every scheme but INFO's.
template <class INFO, class KEY>
class TypedKey : public KEY {
 public:
  TypedKey() : KEY(ForOneScheme()) {}
  TypedKey(const TypedKey& other) : TypedKey() { *this = other; }
  TypedKey& operator=(const TypedKey&) = default;

  static constexpr const char* StaticAlgorithmName() { return INFO::StaticAlgorithmName(); }

 protected:
  [[nodiscard]] std::optional<Scheme> FixedScheme() const final { return SchemeOf<INFO>(); }
};

}  // namespace detail

/// \brief A private key of one scheme, such as MLKEM768::PrivateKey.
template <class INFO, SchemeKind KIND>
class TypedPrivateKey : public detail::TypedKey<INFO, RuntimePrivateKey<KIND>> {
 public:
  TypedPrivateKey() = default;
  /// \brief Generates a key.
  explicit TypedPrivateKey(RandomNumberGenerator& rng) { this->Generate(rng, this->GetScheme()); }
  /// \throw CryptoMaterial::InvalidMaterial if \p key belongs to another scheme
  explicit TypedPrivateKey(const RuntimePrivateKey<KIND>& key) { PrivateKeyBase::AssignFrom(key); }

  /// \brief The key that a seed of Scheme::SeedLength() bytes determines.
  [[nodiscard]] static TypedPrivateKey FromSeed(ByteView seed) {
    TypedPrivateKey key;
    key.SetSeed(key.GetScheme(), seed);
    return key;
  }
  /// \brief Checks and takes the specification's encoding, which ToBytes() gives.
  [[nodiscard]] static TypedPrivateKey FromBytes(ByteView bytes) {
    TypedPrivateKey key;
    key.SetBytes(key.GetScheme(), bytes);
    return key;
  }
  /// \brief Reads the text of a key file.
  [[nodiscard]] static TypedPrivateKey FromPEM(std::string_view text,
                                               const LoadOptions& options = {}) {
    TypedPrivateKey key;
    key.SetPEM(text, options);
    return key;
  }
};

/// \brief A public key of one scheme, such as MLKEM768::PublicKey.
template <class INFO, SchemeKind KIND>
class TypedPublicKey : public detail::TypedKey<INFO, RuntimePublicKey<KIND>> {
 public:
  TypedPublicKey() = default;
  /// \throw CryptoMaterial::InvalidMaterial if \p key belongs to another scheme
  explicit TypedPublicKey(const RuntimePublicKey<KIND>& key) { PublicKeyBase::AssignFrom(key); }
  /// \throw CryptoMaterial::InvalidMaterial if \p key belongs to another scheme
  explicit TypedPublicKey(const RuntimePrivateKey<KIND>& key) { PublicKeyBase::AssignFrom(key); }

  /// \brief Checks and takes the specification's encoding, which ToBytes() gives.
  [[nodiscard]] static TypedPublicKey FromBytes(ByteView bytes) {
    TypedPublicKey key;
    key.SetBytes(key.GetScheme(), bytes);
    return key;
  }
  /// \brief Reads the text of a key file.
  [[nodiscard]] static TypedPublicKey FromPEM(std::string_view text,
                                              const LoadOptions& options = {}) {
    TypedPublicKey key;
    key.SetPEM(text, options);
    return key;
  }
};

/// \brief An OPERATION, such as EncapsulatorBase, with its own copy of a KEY.
template <class OPERATION, class KEY>
class KeyedOperation : public OPERATION {
 public:
  /// \brief With an empty key, to be filled through AccessKey().
  KeyedOperation() = default;
  /// \brief With a copy of \p key.
  explicit KeyedOperation(const KEY& key) : m_key(key) {}
  /// \brief Loads the key from DER.
  explicit KeyedOperation(BufferedTransformation& source) { m_key.Load(source); }

  /// \brief The key, to load or to generate.
  KEY& AccessKey() final { return m_key; }
  /// \brief The key.
  [[nodiscard]] const KEY& GetKey() const final { return m_key; }

  /// \brief The scheme's name.
  [[nodiscard]] std::string AlgorithmName() const final { return m_key.AlgorithmName(); }
  /// \brief The back end, such as "avx2".
  [[nodiscard]] std::string AlgorithmProvider() const final {
    return m_key.IsEmpty() ? OPERATION::AlgorithmProvider() : m_key.GetScheme().Backend();
  }
  /// \brief For typed operations only.
  static constexpr const char* StaticAlgorithmName() { return KEY::StaticAlgorithmName(); }

 private:
  KEY m_key;
};

}  // namespace CryptoPP::PQC
