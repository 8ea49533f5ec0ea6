#include "common/rsa/private_key.h"

#include <bit>

#include "common/base/constant_time.h"
#include "common/base/stack_eraser.h"
#include "common/curves/limbs.h"
#include "common/curves/modulus.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::rsa)
namespace {

using mp::Modulus;
using mp::Residue;
using Whole = ByteArray<kMaxModulusBytes>;
using Half = ByteArray<kMaxModulusBytes / 2>;
static_assert(kMaxModulusBytes / 2 <= mp::kMaxModulusBytes);

/// It makes p and q odd, as Modulus needs them.
bool primesGiveModulus(const PrivateKey& key) {
  Whole product;
  mp::multiplyAdd(MutableBytes(product).first(key.n.size()), key.p, key.q, {});
  return ct::Mask::ifEqual(key.n, product).declassify();  // True of every real key.
}

ct::Mask invertsQ(const Modulus& p, const PrivateKey& key) {
  return p.areEqual(p.multiply(p.fromBytes(key.q), p.fromBytes(key.qInv)), p.one());
}

/// Whether x mod (prime - 1) is `expected`. That modulus is even, so this goes bit by bit.
ct::Mask leavesRemainder(Bytes x, Bytes prime, Bytes expected) {
  const std::size_t count = mp::limbsFor(prime.size());
  Residue modulus{};
  mp::decode(modulus, prime);
  modulus[0] &= ~mp::Limb{1};
  Residue remainder{};
  Residue addend{};
  for (const std::uint32_t byte : x) {
    for (int bit = 7; bit >= 0; --bit) {
      addend[0] = byte >> bit & 1;
      mp::addModulo(remainder.data(), remainder.data(), remainder.data(), modulus.data(), count);
      mp::addModulo(remainder.data(), remainder.data(), addend.data(), modulus.data(), count);
    }
  }
  mp::decode(addend, expected);
  mp::subtract(remainder.data(), remainder.data(), addend.data(), count);
  return mp::isZero(remainder);
}

/// Whether `exponent` is d mod (prime - 1), and the inverse of e there.
ct::Mask isExponentFor(Bytes prime, Bytes exponent, const PrivateKey& key) {
  ByteArray<4> e;
  storeBigEndian(e.data(), key.e);
  Whole room;
  const MutableBytes product = MutableBytes(room).first(exponent.size() + e.size());
  mp::multiplyAdd(product, exponent, e, {});
  return leavesRemainder(key.d, prime, exponent) & leavesRemainder(product, prime, ByteArray<1>{1});
}

PQCPP_NOINLINE bool isConsistentInFrame(const PrivateKey& key) {
  if (!primesGiveModulus(key)) return false;
  const ct::Mask agree = invertsQ(Modulus(key.p), key) & isExponentFor(key.p, key.dP, key) &
                         isExponentFor(key.q, key.dQ, key);
  return agree.declassify();  // True of every real key.
}

/// Whether s^e = m modulo the prime. e is public.
ct::Mask isRootModulo(const Modulus& prime, Bytes s, std::uint32_t e, Bytes m) {
  const Residue base = prime.fromBytes(s);
  Residue power = base;
  for (std::uint32_t bit = std::bit_floor(e) >> 1; bit != 0; bit >>= 1) {
    power = prime.multiply(power, power);
    if ((e & bit) != 0) power = prime.multiply(power, base);
  }
  return prime.areEqual(power, prime.fromBytes(m));
}

// Section 5.2.1, step 2b.
PQCPP_NOINLINE bool signInFrame(MutableBytes signature, const PrivateKey& key, Bytes m) {
  if (!primesGiveModulus(key)) return false;
  const Modulus p(key.p);
  const Modulus q(key.q);
  Half s2Room;
  Half hRoom;
  Whole sRoom;
  const MutableBytes s2 = MutableBytes(s2Room).first(key.q.size());
  const MutableBytes h = MutableBytes(hRoom).first(key.p.size());
  const MutableBytes s = MutableBytes(sRoom).first(key.n.size());

  const Residue s1 = p.power(p.fromBytes(m), key.dP);
  q.toBytes(s2, q.power(q.fromBytes(m), key.dQ));
  p.toBytes(h, p.multiply(p.subtract(s1, p.fromBytes(s2)), p.fromBytes(key.qInv)));
  mp::multiplyAdd(s, key.q, h, s2);

  // As q has an inverse, the two are coprime, and what holds modulo both holds modulo n.
  const ct::Mask isRight =
      invertsQ(p, key) & isRootModulo(p, s, key.e, m) & isRootModulo(q, s, key.e, m);
  if (!isRight.declassify()) return false;  // It is, with every real key.
  append(signature, s);
  ct::declassify(signature);  // It is the result.
  return true;
}

bool isConsistent(const PrivateKey& key) {
  const StackEraser eraser(Frames::kDeep);
  return isConsistentInFrame(key);
}

bool sign(MutableBytes signature, const PrivateKey& key, Bytes m) {
  const StackEraser eraser(Frames::kDeep);
  return signInFrame(signature, key, m);
}

}  // namespace
PQCPP_END_BACKEND

template <>
const pqcpp::rsa::Operations&
pqcpp::operationsOf<pqcpp::rsa::Operations, pqcpp::simd::kThisBackend>() {
  static constexpr rsa::Operations kOperations{rsa::isConsistent, rsa::sign};
  return kOperations;
}
