#include "common/curves/prime/protocols.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "common/base/stack_eraser.h"
#include "common/curves/modulus.h"
#include "common/curves/prime/nonces.h"

PQCPP_BEGIN_BACKEND(pqcpp::ec)
namespace {

constexpr std::uint8_t kUncompressed = 4;

/// For integers of one length.
ct::Mask isBelow(Bytes a, Bytes b) {
  std::int32_t borrow = 0;
  for (std::size_t i = a.size(); i-- > 0;) borrow = (a[i] - b[i] + borrow) >> 8;
  return ct::Mask::ifNegative(borrow);
}

ct::Mask isZero(Bytes a) { return ct::Mask::ifEqual(a, ByteArray<kMaxBytes>{}); }

std::size_t hashBytesFor(Bytes digest) {
  if (digest.size() <= 32) return 32;
  return digest.size() <= 48 ? 48 : 64;
}

}  // namespace

ct::Mask Protocols::isScalar(Bytes d) const {
  if (d.size() != n_.size()) return ct::Mask::ifZero(1);
  return ~isZero(d) & isBelow(d, n_);
}

void Protocols::requireScalar(Bytes d) const {
  if (!isScalar(d).declassify()) trap();  // The caller has checked, so this tells nothing.
}

/// bits2int (RFC 6979, section 2.3.2).
Bytes Protocols::leftmostBits(Integer& out, Bytes bits) const {
  out = {};
  const MutableBytes x = sized(out);
  const Bytes kept = bits.first(std::min(bits.size(), x.size()));
  append(x.last(kept.size()), kept);
  if (8 * kept.size() > bits_) {
    const std::size_t excess = 8 * kept.size() - bits_;
    std::uint32_t window = 0;
    for (std::uint8_t& byte : x) {
      window = window << 8 | byte;
      byte = static_cast<std::uint8_t>(window >> excess);
    }
  }
  return x;
}

PQCPP_NOINLINE void Protocols::reduceInFrame(MutableBytes scalar, Bytes wide) const {
  const mp::Modulus n(n_);
  n.toBytes(scalar, n.fromBytes(wide));
  isZero(scalar).copyIfSet(scalar.last(1), ByteArray<1>{1});
}

void Protocols::reduceToScalar(MutableBytes scalar, Bytes wide) const {
  const StackEraser eraser;
  reduceInFrame(scalar.first(n_.size()), wide);
}

void Protocols::derivePoint(MutableBytes point, Bytes scalar) const {
  const StackEraser eraser(Frames::kDeep);
  requireScalar(scalar);
  point[0] = kUncompressed;
  combine(point.subspan(1, 2 * p_.size()), scalar, {}, {});
  ct::declassify(point);  // It is a public key.
}

PointFault Protocols::checkPoint(Bytes point) const {
  if (point.empty()) return PointFault::kWrongLength;
  const std::uint8_t form = take(point, 1)[0];
  if (form == 0) return PointFault::kInfinity;
  if (form == 2 || form == 3) return PointFault::kCompressed;
  if (form != kUncompressed) return PointFault::kUnknownForm;
  if (point.size() != 2 * p_.size()) return PointFault::kWrongLength;
  const ct::Mask isInRange =
      isBelow(point.first(p_.size()), p_) & isBelow(point.last(p_.size()), p_);
  if (!isInRange.declassify()) return PointFault::kOutOfRange;  // The point is public.
  // The group's order is prime, so every point on the curve has order n.
  return contains(point) ? PointFault::kNone : PointFault::kOffCurve;
}

PointFault Protocols::agree(MutableBytes secret, Bytes scalar, Bytes point) const {
  const StackEraser eraser(Frames::kDeep);
  requireScalar(scalar);
  const PointFault fault = checkPoint(point);
  if (fault == PointFault::kNone) combine(secret.first(p_.size()), {}, scalar, point.subspan(1));
  return fault;
}

// FIPS 186-5, section 6.4.1.
PQCPP_NOINLINE void Protocols::signInFrame(MutableBytes signature, Bytes scalar, Bytes digest,
                                           Bytes noise) const {
  const mp::Modulus n(n_);
  const MutableBytes rBytes = take(signature, n_.size());
  const MutableBytes sBytes = take(signature, n_.size());
  Integer buffer;
  const mp::Residue e = n.fromBytes(leftmostBits(buffer, digest));
  n.toBytes(sized(buffer), e);

  for (Nonces nonces(hashBytesFor(digest), scalar, sized(buffer), noise);; nonces.reject()) {
    Integer candidate;
    nonces.generate(sized(candidate));
    const Bytes k = leftmostBits(buffer, sized(candidate));
    if (!isScalar(k).declassify()) continue;  // A refused candidate tells nothing of the next.

    combine(rBytes, k, {}, {});
    const mp::Residue r = n.fromBytes(rBytes);
    const mp::Residue s =
        n.multiply(n.invert(n.fromBytes(k)), n.add(e, n.multiply(r, n.fromBytes(scalar))));
    n.toBytes(rBytes, r);
    n.toBytes(sBytes, s);
    if ((~n.isZero(r) & ~n.isZero(s)).declassify()) return;  // They are the signature.
  }
}

void Protocols::sign(MutableBytes signature, Bytes scalar, Bytes digest, Bytes noise) const {
  const StackEraser eraser(Frames::kDeep);
  requireScalar(scalar);
  signInFrame(signature, scalar, digest, noise);
  ct::declassify(signature);  // It is the result.
}

// FIPS 186-5, section 6.4.2. Everything here is public.
bool Protocols::verify(Bytes signature, Bytes point, Bytes digest) const {
  if (signature.size() != 2 * n_.size() || checkPoint(point) != PointFault::kNone) return false;
  const Bytes rBytes = signature.first(n_.size());
  const Bytes sBytes = signature.last(n_.size());
  if (!(isScalar(rBytes) & isScalar(sBytes)).declassify()) return false;

  const mp::Modulus n(n_);
  const mp::Residue r = n.fromBytes(rBytes);
  const mp::Residue overS = n.invert(n.fromBytes(sBytes));
  Integer u;
  Integer v;
  Integer x;
  n.toBytes(sized(u), n.multiply(n.fromBytes(leftmostBits(x, digest)), overS));
  n.toBytes(sized(v), n.multiply(r, overS));
  combine(sized(x), sized(u), sized(v), point.subspan(1));
  return n.areEqual(n.fromBytes(sized(x)), r).declassify();  // Infinity gives 0, which r is not.
}

PQCPP_END_BACKEND
