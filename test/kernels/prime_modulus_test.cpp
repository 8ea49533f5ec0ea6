// Arithmetic modulo a number known at run time, against Crypto++'s integers.
#include <cryptopp/integer.h>
#include <cryptopp/nbtheory.h>

#include <cstddef>
#include <vector>

#include "common/curves/modulus.h"
#include "common/curves/prime/domains.h"
#include "test/support/backend_test.h"
#include "test/support/integers.h"

PQCPP_BEGIN_BACKEND(pqcpp::mp)
namespace {

using CryptoPP::Integer;
using test::Buffer;
using test::integerOf;

Buffer bytesOf(const Integer& x) { return test::bytesOf(x, x.ByteCount()); }

Integer valueOf(const Modulus& modulus, const Residue& a) {
  Buffer bytes(kMaxModulusBytes + 1, 0xAA);
  modulus.toBytes(bytes, a);
  return integerOf(bytes);
}

/// The least, the greatest and a seeded one, of lengths that end inside a limb or a block too.
std::vector<Integer> moduli() {
  std::vector<Integer> all{3, 255};
  test::SeededRng rng(1);
  for (const std::size_t bytes : {2U, 8U, 9U, 32U, 47U, 66U, 128U, 129U, 192U, 256U}) {
    const Integer least = Integer::Power2(8 * bytes - 8) + 1;
    const Integer greatest = Integer::Power2(8 * bytes) - 1;
    all.insert(all.end(), {least, greatest, Integer(rng, least, greatest) | Integer(1)});
  }
  return all;
}

BACKEND_TEST(Modulus, AddsSubtractsAndMultiplies) {
  for (const Integer& m : moduli()) {
    const Modulus modulus(bytesOf(m));
    ASSERT_EQ(valueOf(modulus, modulus.one()), Integer(1));
    const auto values = test::awkwardValuesBelow(m, 6);
    for (const Integer& a : values) {
      for (const Integer& b : values) {
        const Residue x = modulus.fromBytes(bytesOf(a));
        const Residue y = modulus.fromBytes(bytesOf(b));
        ASSERT_EQ(valueOf(modulus, modulus.add(x, y)), (a + b) % m) << m;
        ASSERT_EQ(valueOf(modulus, modulus.subtract(x, y)), (a - b) % m) << m;
        ASSERT_EQ(valueOf(modulus, modulus.multiply(x, y)), a * b % m) << m;
        ASSERT_EQ(modulus.areEqual(x, y).declassify(), a == b) << m;
      }
    }
  }
}

BACKEND_TEST(Modulus, ReducesNumbersOfAnyLength) {
  for (const Integer& m : moduli()) {
    const Modulus modulus(bytesOf(m));
    for (const std::size_t bytes : {0U, 1U, 8U, 33U, 256U, 512U, 777U}) {
      for (const Buffer& x : {Buffer(bytes, 0xFF), test::countingBytes(bytes)})
        ASSERT_EQ(valueOf(modulus, modulus.fromBytes(x)), integerOf(x) % m) << m;
    }
  }
}

BACKEND_TEST(Modulus, RaisesToPowers) {
  for (const Integer& m : moduli()) {
    const Modulus modulus(bytesOf(m));
    const Integer base = m - m / 3;
    for (const Buffer& e : {Buffer{}, Buffer{0, 0, 1}, Buffer(3, 0xFF), test::countingBytes(40)}) {
      ASSERT_EQ(valueOf(modulus, modulus.power(modulus.fromBytes(bytesOf(base)), e)),
                CryptoPP::ModularExponentiation(base, integerOf(e), m))
          << m;
    }
  }
}

BACKEND_TEST(Modulus, Inverts) {
  using namespace ec;
  for (const Bytes prime :
       {Bytes(P256::kP), Bytes(P256::kN), Bytes(P384::kP), Bytes(P384::kN), Bytes(P521::kP),
        Bytes(P521::kN), Bytes(BrainpoolP256r1::kN), Bytes(BrainpoolP384r1::kP)}) {
    const Integer m = integerOf(prime);
    const Modulus modulus(prime);
    const Integer overR = Integer::Power2(limbsFor(prime.size()) * kLimbBits).InverseMod(m);
    for (const Integer& limbs : test::awkwardValuesBelow(m, 200)) {
      const Integer a = limbs * overR % m;
      ASSERT_EQ(valueOf(modulus, modulus.invert(modulus.fromBytes(bytesOf(a)))), a.InverseMod(m))
          << a << m;
    }
  }
}

BACKEND_TEST(Modulus, RecombinesWithoutLosingACarry) {
  for (const Integer& a : moduli()) {
    for (const Integer& b : {a, Integer(0L), Integer::Power2(8 * kMaxModulusBytes) - 1}) {
      Buffer out(2 * kMaxModulusBytes + 1, 0xAA);
      multiplyAdd(out, bytesOf(a), bytesOf(b), bytesOf(a));
      ASSERT_EQ(integerOf(out), a * b + a) << a << b;
    }
  }
}

}  // namespace
PQCPP_END_BACKEND
