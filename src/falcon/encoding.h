// Keys and signatures as bytes (section 3.11). Fields are written most significant bit first.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/simd/target.h"
#include "core/status.h"
#include "falcon/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::falcon)

/// A first byte is one of these plus log n.
enum class Header : std::uint8_t {
  kPublicKey = 0x00,
  kAttachedSignature = 0x20,
  kSignature = 0x30,
  kPrivateKey = 0x50,
};

constexpr std::uint8_t headerByte(std::size_t logN, Header header) {
  return static_cast<std::uint8_t>(static_cast<std::size_t>(header) + logN);
}

void encodePublicKey(const Parameters& p, MutableBytes out, Coefficients h);
void encodePrivateKey(const Parameters& p, MutableBytes out, const Basis& basis);

Status decodePublicKey(std::size_t logN, MutableCoefficients h, Bytes in);
/// A private key holds no G.
Status decodePrivateKey(const Parameters& p, Basis& basis, Bytes in);

/// As in the submitters' code, a compressed coefficient has at most this many bits with its sign.
inline constexpr std::size_t kSignatureBits = 12;

/// The number of bytes that compress() fills. Takes constant time.
std::size_t compressedLength(Coefficients s);

/// Algorithm 17, for a public s that fits. The rest of `out` becomes zero.
void compress(MutableBytes out, Coefficients s);

/// Algorithm 18. False unless `in` is what compress() gives: in the whole room of a padded set, or
/// in as few bytes as possible otherwise.
[[nodiscard]] bool decompress(const Parameters& p, MutableCoefficients s, Bytes in);

PQCPP_END_BACKEND
