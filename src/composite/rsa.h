// RSA's public keys and its two signature schemes (RFC 8017), from Crypto++. Nothing here is
// secret.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "composite/parameters.h"
#include "encoding/buffer.h"
#include "encoding/der.h"

namespace pqcpp::composite::rsa {

struct PublicKey {
  Bytes n;  ///< Big-endian, and with no zero in front.
  std::uint32_t e;

  [[nodiscard]] std::size_t bits() const;
};

/// Reads n and e, which are neighbours in both of RSA's key structures. These two throw
/// encoding::Error.
PublicKey readModulusAndExponent(der::Reader& fields);
/// An RSAPublicKey.
PublicKey decodePublicKey(Bytes encoding);
SecByteBlock encodePublicKey(const PublicKey& key);

/// What the private key is applied to: EM, as long as the modulus. PSS takes a salt as long as the
/// digest from the start of `salt`.
void encodeMessage(MutableBytes encoded, const RsaParameters& p, Bytes message, Bytes salt);

/// The signature may have any length.
bool verify(Bytes signature, Bytes message, const PublicKey& key, Padding padding, Hash hash);

}  // namespace pqcpp::composite::rsa
