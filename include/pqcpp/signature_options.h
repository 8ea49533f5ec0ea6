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
  SHA256 = 1,
  SHA384 = 2,
  SHA512 = 3,
  SHA224 = 4,
  SHA512_224 = 5,
  SHA512_256 = 6,
  SHA3_224 = 7,
  SHA3_256 = 8,
  SHA3_384 = 9,
  SHA3_512 = 10,
  SHAKE128 = 11,  ///< With 32 bytes of output.
  SHAKE256 = 12,  ///< With 64 bytes of output.
};

/// \brief The bytes of the digest that is signed.
[[nodiscard]] PQCPP_API std::size_t DigestLength(PreHashFunction function);

/// \brief Options for a signer and its verifier. Each method returns a changed copy.
/// \details An option that the scheme does not have is an InvalidArgument where the two meet.
class PQCPP_API SignatureOptions {
 public:
  SignatureOptions() = default;
  SignatureOptions(const SignatureOptions&) =
      default;  // No moves: a moved-from object keeps its options.
  SignatureOptions& operator=(const SignatureOptions&) = default;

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

  [[nodiscard]] const std::string& GetContext() const { return m_context; }
  [[nodiscard]] bool IsDeterministic() const { return m_deterministic; }
  [[nodiscard]] std::optional<PreHashFunction> GetPreHash() const { return m_preHash; }

 private:
  std::string m_context;
  bool m_deterministic = false;
  std::optional<PreHashFunction> m_preHash;
};

}  // namespace CryptoPP::PQC
