/// \file
/// \brief What the keys of every scheme have in common.
/// \details A key is empty or valid: whatever fills it checks it first, and changes nothing if it
///  throws. Copies share one immutable expanded key, so they are cheap, and const methods are
///  thread-safe. Using an empty key, or importing a malformed one or one of a scheme that the
///  object does not take, throws CryptoMaterial::InvalidMaterial. Bad DER or PEM throws
///  BERDecodeErr.
#pragma once

#include <cryptopp/asn.h>
#include <cryptopp/cryptlib.h>
#include <cryptopp/secblock.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "pqcpp/byte_view.h"
#include "pqcpp/export.h"
#include "pqcpp/key_options.h"
#include "pqcpp/rng.h"
#include "pqcpp/scheme.h"

namespace pqcpp {  // Internal, and incomplete to users.
struct KeyLookup;
struct KeyState;
}  // namespace pqcpp

namespace CryptoPP::PQC {

/// \brief The part of a key that is the same for public and private ones.
class PQCPP_API KeyBase {
 public:
  KeyBase(const KeyBase&) = delete;
  virtual ~KeyBase();

  [[nodiscard]] bool IsEmpty() const { return !m_state; }

  /// \throw CryptoMaterial::InvalidMaterial if the key is empty and its type names no scheme
  [[nodiscard]] Scheme GetScheme() const;

  /// \brief The scheme's name, or "unknown" where GetScheme() would throw.
  [[nodiscard]] std::string AlgorithmName() const;

  /// \brief The key as its specification encodes it, without any ASN.1.
  [[nodiscard]] SecByteBlock ToBytes() const;

  /// \brief The pre-hash that the key signs or verifies with, if its file's OID was one of
  ///  HashML-DSA or HashSLH-DSA.
  [[nodiscard]] std::optional<PreHashFunction> GetPreHash() const;

 protected:
  /// \param lookup finds the scheme that a file names. Null if the key's type names one.
  KeyBase(SchemeKind kind, const pqcpp::KeyLookup* lookup) : m_kind(kind), m_lookup(lookup) {}
  KeyBase& operator=(const KeyBase& other);  // No moves: a moved-from key stays whole.

  /// \brief The only scheme that this object takes, if its type names one.
  [[nodiscard]] virtual std::optional<Scheme> FixedScheme() const { return std::nullopt; }

 private:
  friend struct pqcpp::Access;

  SchemeKind m_kind;
  const pqcpp::KeyLookup* m_lookup;
  std::shared_ptr<const pqcpp::KeyState> m_state;
};

/// \brief A public key. Save() and Load() use SubjectPublicKeyInfo in DER.
/// \details Load() and FromPEM() also take the key of a certificate, which they do not verify.
class PQCPP_API PublicKeyBase : public X509PublicKey, public KeyBase {
 public:
  /// \brief The SubjectPublicKeyInfo as a "PUBLIC KEY" block.
  [[nodiscard]] std::string ToPEM() const;

  using X509PublicKey::Load;
  void Load(BufferedTransformation& source, const LoadOptions& options);

  /// \brief Whether the schemes, the bytes and any pre-hash are the same. Empty keys are equal.
  bool operator==(const PublicKeyBase& other) const;
  bool operator!=(const PublicKeyBase& other) const { return !(*this == other); }

  /// \brief Whether the key is not empty. Every check has run when it was filled.
  bool Validate(RandomNumberGenerator& rng, unsigned int level) const override;
  /// \brief Copies a public key, or takes the public half of a private one.
  void AssignFrom(const NameValuePairs& source) override;
  bool GetVoidValue(const char* name, const std::type_info& type, void* value) const override;
  /// \brief The identifier that the key was loaded under, or else its scheme's.
  [[nodiscard]] OID GetAlgorithmID() const override;
  void BERDecode(BufferedTransformation& source) override;
  void DEREncode(BufferedTransformation& sink) const override;
  void BERDecodePublicKey(BufferedTransformation& source, bool parametersPresent,
                          std::size_t size) override;
  void DEREncodePublicKey(BufferedTransformation& sink) const override;

 protected:
  PublicKeyBase(SchemeKind kind, const pqcpp::KeyLookup* lookup) : KeyBase(kind, lookup) {}
  void SetBytes(const Scheme& scheme, ByteView bytes);
  void SetPEM(std::string_view text, const LoadOptions& options);
};

/// \brief A private key. Save() and Load() use PKCS #8 in DER.
/// \details By default, Save() writes the seed if the key has one and its scheme prefers that, and
///  the expanded key otherwise. docs/key-files.md lists the forms.
class PQCPP_API PrivateKeyBase : public PKCS8PrivateKey, public KeyBase {
 public:
  /// \brief A "PRIVATE KEY" or "ENCRYPTED PRIVATE KEY" block. std::string does not wipe itself.
  /// \param rng gives the salt and IV of an encrypted key
  [[nodiscard]] std::string ToPEM(const SaveOptions& options = {},
                                  RandomNumberGenerator& rng = SystemRNG()) const;

  using PKCS8PrivateKey::Load;
  using PKCS8PrivateKey::Save;
  void Load(BufferedTransformation& source, const LoadOptions& options);
  void Save(BufferedTransformation& sink, const SaveOptions& options,
            RandomNumberGenerator& rng = SystemRNG()) const;

  /// \brief Whether the key was generated or came from a seed, rather than from its expanded form.
  [[nodiscard]] bool HasSeed() const;
  /// \throw CryptoMaterial::InvalidMaterial unless HasSeed()
  [[nodiscard]] SecByteBlock ToSeed() const;

  /// \brief As for public keys, in constant time.
  bool operator==(const PrivateKeyBase& other) const;
  bool operator!=(const PrivateKeyBase& other) const { return !(*this == other); }

  void MakePublicKey(PublicKeyBase& publicKey) const { publicKey.AssignFrom(*this); }

  /// \brief Makes a new key of GetScheme(). The scheme fixes the size, so "KeySize" is ignored.
  void GenerateRandom(RandomNumberGenerator& rng,
                      const NameValuePairs& parameters = g_nullNameValuePairs) override;
  /// \brief Levels 0 and 1 say whether the key is not empty, since filling it checked it. Higher
  ///  ones derive its public half and try the pair, and are false if that cannot be done.
  /// \details Draws nothing from \p rng.
  bool Validate(RandomNumberGenerator& rng, unsigned int level) const override;
  /// \brief Copies a private key.
  void AssignFrom(const NameValuePairs& source) override;
  bool GetVoidValue(const char* name, const std::type_info& type, void* value) const override;
  /// \brief The identifier that the key was loaded under, or else its scheme's.
  [[nodiscard]] OID GetAlgorithmID() const override;
  void BERDecode(BufferedTransformation& source) override;
  void DEREncode(BufferedTransformation& sink) const override;
  void BERDecodePrivateKey(BufferedTransformation& source, bool parametersPresent,
                           std::size_t size) override;
  void DEREncodePrivateKey(BufferedTransformation& sink) const override;

 protected:
  PrivateKeyBase(SchemeKind kind, const pqcpp::KeyLookup* lookup) : KeyBase(kind, lookup) {}
  // This leaves out PKCS8PrivateKey's attributes, which stay empty. Assigning that queue frees it
  // twice if an allocation fails.
  PrivateKeyBase& operator=(const PrivateKeyBase& other) {  // NOLINT(*-self-assignment)
    KeyBase::operator=(other);
    return *this;
  }

  void Generate(RandomNumberGenerator& rng, const Scheme& scheme);
  void SetSeed(const Scheme& scheme, ByteView seed);
  void SetBytes(const Scheme& scheme, ByteView bytes);
  void SetPEM(std::string_view text, const LoadOptions& options);
};

}  // namespace CryptoPP::PQC
