#include "composite/ecdsa.h"

#include <cstdint>

#include "common/base/wipe.h"
#include "composite/hasher.h"
#include "encoding/der.h"
#include "encoding/error.h"

namespace pqcpp::composite {

/// The longest INTEGER has bits / 8 + 1 bytes, which a number needs if it is at least 2^(8 (bits /
/// 8) - 1).
bool Ecdsa::takesFullLength(Bytes number) const {
  const std::size_t whole = curve_.bits / 8;
  return number.last(whole).front() >= 0x80 || (number.size() > whole && number.front() != 0);
}

/// s becomes n - s. All ones, less their remainder, are a multiple of n to subtract it from.
void Ecdsa::negate(MutableBytes s) const {
  ByteArray<ec::kMaxBytes> room{};
  ByteArray<ec::kMaxBytes> remainder{};
  room.fill(0xFF);
  const MutableBytes difference = MutableBytes(room).first(s.size());
  operations_.reduceToScalar(remainder, difference);
  int carry = 0;
  for (std::size_t i = s.size(); i-- > 0; carry >>= 8) {
    carry += difference[i] - remainder[i] - s[i];
    difference[i] = static_cast<std::uint8_t>(carry);
  }
  operations_.reduceToScalar(s, difference);
}

// Anyone who can ask for signatures could choose among them and negate s like this, so the choice
// tells nothing of the key.
void Ecdsa::signAtFullLength(MutableBytes signature, Bytes message, Bytes scalar,
                             const ByteArray<kNoiseBytes>& noise) const {
  Hasher hasher(hash_);
  hasher.absorb(message);
  const Bytes digest = hasher.finish();
  Wiped<ByteArray<kNoiseBytes + 4>> additional;
  const MutableBytes counter = append(additional, noise);
  Pair room{};
  const MutableBytes pair = MutableBytes(room).first(curve_.signatureBytes());
  const Bytes r = pair.first(curve_.bytes);
  const MutableBytes s = pair.last(curve_.bytes);

  for (std::uint32_t attempt = 0; !takesFullLength(r) || !takesFullLength(s); ++attempt) {
    storeBigEndian(counter.data(), attempt);
    operations_.sign(pair, scalar, digest, additional);
    if (takesFullLength(r) && !takesFullLength(s)) negate(s);
  }
  append(signature, bytesOf(der::element(der::kSequence, {bytesOf(der::positiveInteger(r)),
                                                          bytesOf(der::positiveInteger(s))})));
}

bool Ecdsa::decode(Pair& pair, Bytes signature) const {
  pair = {};
  try {
    der::Reader fields = der::openSequence(signature, "an ECDSA signature");
    for (const std::size_t end : {curve_.bytes, 2 * curve_.bytes}) {
      const Bytes number = fields.readPositive("r or s");
      if (number.size() > curve_.bytes) return false;
      append(MutableBytes(pair).first(end).last(number.size()), number);
    }
    return fields.atEnd();
  } catch (const encoding::Error&) {
    return false;
  }
}

bool Ecdsa::isWellFormed(Bytes signature) const {
  Pair pair;
  return der::statedSequenceBytes(signature) == signature.size() && decode(pair, signature);
}

bool Ecdsa::verify(Bytes signature, Bytes message, Bytes point) const {
  Pair pair;
  if (!decode(pair, signature)) return false;
  Hasher hasher(hash_);
  hasher.absorb(message);
  return operations_.verify(Bytes(pair).first(curve_.signatureBytes()), point, hasher.finish());
}

}  // namespace pqcpp::composite
