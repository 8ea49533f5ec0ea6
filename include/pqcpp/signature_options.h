/// \file
/// \brief What a signature is bound to, and how it is made.
#pragma once

#include <cryptopp/cryptlib.h>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "pqcpp/byte_view.h"
#include "pqcpp/export.h"

namespace CryptoPP::PQC {

/// \brief The hash functions of HashML-DSA and HashSLH-DSA. A value is the last arc of its OID.
enum class PreHashFunction {
  SHA256 = 1,      ///< 32 bytes.
  SHA384 = 2,      ///< 48 bytes.
  SHA512 = 3,      ///< 64 bytes.
  SHA224 = 4,      ///< 28 bytes.
  SHA512_224 = 5,  ///< 28 bytes.
  SHA512_256 = 6,  ///< 32 bytes.
  SHA3_224 = 7,    ///< 28 bytes.
  SHA3_256 = 8,    ///< 32 bytes.
  SHA3_384 = 9,    ///< 48 bytes.
  SHA3_512 = 10,   ///< 64 bytes.
  SHAKE128 = 11,   ///< 32 bytes.
  SHAKE256 = 12,   ///< 64 bytes.
};

/// \brief The bytes of the digest that is signed.
[[nodiscard]] PQCPP_API std::size_t DigestLength(PreHashFunction function);

/// \brief Options for a signer and its verifier. Each method returns a changed copy.
/// \details An option that the scheme does not have is an InvalidArgument where the two meet.
class PQCPP_API SignatureOptions {
 public:
  SignatureOptions() = default;
  /// \brief Copies.
  SignatureOptions(const SignatureOptions&) =
      default;  // No moves: a moved-from object keeps its options.
  SignatureOptions& operator=(const SignatureOptions&) = default;  ///< Copies.

  /// \brief Binds signatures to a string of at most 255 bytes, which the verifier must repeat.
  /// \throw InvalidArgument if it is longer
  [[nodiscard]] SignatureOptions Context(ByteView context) const;
  /// \brief The same for text, without its terminator. Null is the empty context.
  [[nodiscard]] SignatureOptions Context(const char* text) const {
    return Context(text == nullptr ? std::string_view() : std::string_view(text));
  }

  /// \brief Signs without random bytes. The default mixes them in, which resists fault attacks.
  [[nodiscard]] SignatureOptions Deterministic(bool deterministic = true) const;

  /// \brief Signs the message's hash, as HashML-DSA and HashSLH-DSA do. The verifier must name the
  ///  same function.
  [[nodiscard]] SignatureOptions PreHash(PreHashFunction function) const;

  /// \brief Empty by default.
  [[nodiscard]] const std::string& GetContext() const { return m_context; }
  /// \brief False by default.
  [[nodiscard]] bool IsDeterministic() const { return m_deterministic; }
  /// \brief None by default.
  [[nodiscard]] std::optional<PreHashFunction> GetPreHash() const { return m_preHash; }

 private:
  std::string m_context;
  bool m_deterministic = false;
  std::optional<PreHashFunction> m_preHash;
};

}  // namespace CryptoPP::PQC
