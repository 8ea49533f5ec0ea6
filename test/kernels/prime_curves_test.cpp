// ECDH and ECDSA against Crypto++, and against RFC 6979.
#include <cryptopp/eccrypto.h>
#include <cryptopp/oids.h>
#include <cryptopp/sha.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "common/curves/curve.h"
#include "common/simd/target.h"
#include "test/support/backend_test.h"
#include "test/support/integers.h"
#include "test/support/support.h"

PQCPP_BEGIN_BACKEND(pqcpp::ec)
namespace {

using CryptoPP::ECPPoint;
using CryptoPP::Integer;
using test::Buffer;
using test::concat;
using test::fromHex;
using test::integerOf;

/// One curve, as we have it and as Crypto++ does.
struct Both {
  const Curve& curve;
  CryptoPP::DL_GroupParameters_EC<CryptoPP::ECP> theirs;
  const Operations& ours = curve.on(simd::kThisBackend);
  Integer p = theirs.GetCurve().GetField().GetModulus();
  Integer n = theirs.GetSubgroupOrder();

  [[nodiscard]] Buffer bytesOf(const Integer& x) const { return test::bytesOf(x, curve.bytes); }

  [[nodiscard]] Buffer bytesOf(const ECPPoint& q) const {
    return concat({Buffer{4}, bytesOf(q.x), bytesOf(q.y)});
  }

  [[nodiscard]] ECPPoint timesBase(const Integer& k) const {
    return theirs.ExponentiateBase(k % n);
  }

  /// One that ECDSA reads as e.
  [[nodiscard]] Buffer digestOf(const Integer& e) const {
    return bytesOf(e << (8 * curve.bytes - curve.bits));
  }

  /// The first whose x is `x`, or is beyond it in that direction.
  [[nodiscard]] ECPPoint pointFrom(Integer x, long direction) const {
    for (ECPPoint q;; x += direction) {
      const Buffer compressed = concat({Buffer{2}, bytesOf(x)});
      if (theirs.GetCurve().DecodePoint(q, compressed.data(), compressed.size())) return q;
    }
  }

  [[nodiscard]] std::vector<Integer> scalars() const {
    std::vector<Integer> all{1, 2, 3, 31, 32, n - 1, n - 2, n - 30, n / 2, n / 2 + 1};
    all.push_back(Integer::Power2(curve.bits - 1));
    all.push_back(Integer::Power2(curve.bits - 1) - 1);
    test::SeededRng rng(1);
    for (int i = 0; i < 4; ++i) all.emplace_back(rng, 1, n - 1);
    return all;
  }

  [[nodiscard]] Buffer sign(const Integer& d, const Buffer& digest,
                            const Buffer& noise = {}) const {
    Buffer signature(curve.signatureBytes());
    ours.sign(signature, bytesOf(d), digest, noise);
    return signature;
  }

  [[nodiscard]] bool verify(const Integer& r, const Integer& s, const ECPPoint& q,
                            const Integer& e) const {
    return ours.verify(concat({bytesOf(r), bytesOf(s)}), bytesOf(q), digestOf(e));
  }
};

void onEachCurve(void (*check)(const Both&)) {
  namespace oid = CryptoPP::ASN1;
  for (const Both& c :
       {Both{kP256, oid::secp256r1()}, Both{kP384, oid::secp384r1()}, Both{kP521, oid::secp521r1()},
        Both{kBrainpoolP256r1, oid::brainpoolP256r1()},
        Both{kBrainpoolP384r1, oid::brainpoolP384r1()}}) {
    SCOPED_TRACE(c.curve.name);
    check(c);
  }
}

BACKEND_TEST(PrimeCurves, ScalarsAreBetweenZeroAndTheOrder) {
  onEachCurve([](const Both& c) {
    EXPECT_EQ(c.curve.bits, c.n.BitCount());
    EXPECT_EQ(c.curve.bytes, c.p.ByteCount());
    for (const Integer& d : c.scalars()) EXPECT_TRUE(c.ours.isScalar(c.bytesOf(d)).declassify());
    for (const Buffer& d : {c.bytesOf(0), c.bytesOf(c.n), c.bytesOf(c.n + 1), Buffer{},
                            Buffer(c.curve.bytes, 0xFF), Buffer(c.curve.bytes - 1, 1)})
      EXPECT_FALSE(c.ours.isScalar(d).declassify());

    for (const std::size_t size : {c.curve.bytes, c.curve.bytes + 8, 3 * c.curve.bytes + 1}) {
      for (const Integer& x : {Integer(0L), c.n - 1, c.n, c.n + 2, Integer::Power2(8 * size) - 1}) {
        Buffer scalar(c.curve.bytes);
        c.ours.reduceToScalar(scalar, test::bytesOf(x, size));
        EXPECT_EQ(integerOf(scalar), (x % c.n).IsZero() ? Integer(1) : x % c.n);
      }
    }
  });
}

BACKEND_TEST(PrimeCurves, PointsAndSecretsAreCryptopps) {
  onEachCurve([](const Both& c) {
    const std::vector<ECPPoint> others{c.timesBase(7), c.pointFrom(0L, 1),
                                       c.pointFrom(c.p - 1, -1)};
    std::size_t turn = 0;
    for (const Integer& d : c.scalars()) {
      Buffer point(c.curve.pointBytes());
      c.ours.derivePoint(point, c.bytesOf(d));
      EXPECT_EQ(point, c.bytesOf(c.timesBase(d))) << d;

      const ECPPoint& q = others[turn++ % others.size()];
      Buffer secret(c.curve.bytes);
      EXPECT_EQ(c.ours.agree(secret, c.bytesOf(d), c.bytesOf(q)), PointFault::kNone);
      EXPECT_EQ(secret, c.bytesOf(c.theirs.GetCurve().Multiply(d, q).x)) << d;
    }
  });
}

BACKEND_TEST(PrimeCurves, ThreadsMayRaceForTheTable) {
  onEachCurve([](const Both& c) {
    std::vector<Buffer> points(4, Buffer(c.curve.pointBytes()));
    const Buffer scalar = c.bytesOf(c.n / 3);
    test::onThreads(points.size(), [&](std::uint32_t i) { c.ours.derivePoint(points[i], scalar); });
    for (const Buffer& point : points) EXPECT_EQ(point, c.bytesOf(c.timesBase(c.n / 3)));
  });
}

BACKEND_TEST(PrimeCurves, EachFaultOfAPointIsNamed) {
  onEachCurve([](const Both& c) {
    const auto expect = [&](const Buffer& point, PointFault fault) {
      EXPECT_EQ(c.ours.checkPoint(point), fault) << reasonFor(fault);
      Buffer secret(c.curve.bytes, 0xAA);
      EXPECT_EQ(c.ours.agree(secret, c.bytesOf(5), point), fault);
      EXPECT_EQ(secret, Buffer(c.curve.bytes, 0xAA));
    };
    const ECPPoint q = c.pointFrom(0L, 1);
    const Buffer x = c.bytesOf(q.x);
    const Buffer y = c.bytesOf(q.y);
    expect({0}, PointFault::kInfinity);
    expect(Buffer(c.curve.pointBytes()), PointFault::kInfinity);
    expect(concat({Buffer{2}, x}), PointFault::kCompressed);
    expect(concat({Buffer{3}, x, y}), PointFault::kCompressed);
    expect(concat({Buffer{6}, x, y}), PointFault::kUnknownForm);
    expect({}, PointFault::kWrongLength);
    expect(concat({Buffer{4}, x}), PointFault::kWrongLength);
    expect(concat({Buffer{4}, x, y, Buffer{0}}), PointFault::kWrongLength);
    expect(c.bytesOf(ECPPoint{q.x + c.p, q.y}), PointFault::kOutOfRange);  // It is q modulo p.
    expect(c.bytesOf(ECPPoint{c.p, q.y}), PointFault::kOutOfRange);
    expect(c.bytesOf(ECPPoint{q.x, c.p}), PointFault::kOutOfRange);
    expect(c.bytesOf(ECPPoint{q.x, q.y + 1}), PointFault::kOffCurve);
    expect(c.bytesOf(ECPPoint{q.x + 1, q.y}), PointFault::kOffCurve);
    expect(c.bytesOf(ECPPoint{0L, 0L}), PointFault::kOffCurve);
  });
}

/// Crypto++ finds RFC 6979's nonce, and the signature follows from its definition.
template <class Hash>
void expectDeterministicSignature(const Both& c, const Integer& d, const Buffer& message) {
  const Buffer digest = test::digest(Hash(), message);
  const std::size_t bits = 8 * digest.size();
  const Integer e = integerOf(digest) >> (bits > c.curve.bits ? bits - c.curve.bits : 0);
  const Integer k =
      CryptoPP::DL_Algorithm_ECDSA_RFC6979<CryptoPP::ECP, Hash>().GenerateRandom(d, c.n, e);
  const Integer r = c.timesBase(k).x % c.n;
  const Integer s = k.InverseMod(c.n) * (e + r * d) % c.n;
  const Buffer signature = concat({c.bytesOf(r), c.bytesOf(s)});
  EXPECT_EQ(c.sign(d, digest), signature) << d << " with " << bits;
  EXPECT_TRUE(c.ours.verify(signature, c.bytesOf(c.timesBase(d)), digest));
}

// A third of the Brainpool curves' candidates for a nonce are refused.
BACKEND_TEST(PrimeCurves, SignaturesAreCryptopps) {
  onEachCurve([](const Both& c) {
    for (const Integer& d : {Integer(1), c.n - 1, c.n / 7}) {
      expectDeterministicSignature<CryptoPP::SHA256>(c, d, c.bytesOf(d));
      expectDeterministicSignature<CryptoPP::SHA384>(c, d, c.bytesOf(d));
      expectDeterministicSignature<CryptoPP::SHA512>(c, d, c.bytesOf(d));
    }
  });
}

BACKEND_TEST(PrimeCurves, SignsTheSampleOfRfc6979) {  // Appendix A.2.5.
  const Buffer d = fromHex("C9AFA9D845BA75166B5C215767B1D6934E50C3DB36E89B127B8A622B120F6721");
  const Buffer digest = test::digest(CryptoPP::SHA256(), {'s', 'a', 'm', 'p', 'l', 'e'});
  Buffer signature(kP256.signatureBytes());
  kP256.on(simd::kThisBackend).sign(signature, d, digest, {});
  EXPECT_EQ(signature, fromHex("EFD48B2AACB6A8FD1140DD9CD45E81D69D2C877B56AAF991C34D0EA84EAF3716"
                               "F7CB1C942D657C41D436C7A1B6E29F65F3E900DBB9AFF4064DC4AB2F843ACDA8"));
}

BACKEND_TEST(PrimeCurves, TheNonceDependsOnKeyDigestAndNoise) {
  onEachCurve([](const Both& c) {
    const auto rOf = [&](long d, std::uint8_t digestByte, std::uint8_t noiseByte) {
      const Buffer digest(32, digestByte);
      const Buffer signature = c.sign(d, digest, Buffer(32, noiseByte));
      EXPECT_TRUE(c.ours.verify(signature, c.bytesOf(c.timesBase(d)), digest));
      return integerOf(Bytes(signature).first(c.curve.bytes));
    };
    const Integer r = rOf(5, 0, 0);
    EXPECT_NE(rOf(6, 0, 0), r);
    EXPECT_NE(rOf(5, 0xFF, 0), r);
    EXPECT_NE(rOf(5, 0, 1), r);
  });
}

BACKEND_TEST(PrimeCurves, VerifiesInEveryCaseOfTheGroupLaw) {
  onEachCurve([](const Both& c) {
    const Integer d = c.n / 5;
    const Integer k = c.n / 11;
    const ECPPoint q = c.timesBase(d);
    const Integer r = c.timesBase(k).x % c.n;
    const auto sFor = [&](const Integer& e) { return k.InverseMod(c.n) * (e + r * d) % c.n; };

    const Integer equal = r * d % c.n;  // u G = v Q
    for (const Integer& e : {equal, Integer(0L), c.n, c.n + 1}) {
      EXPECT_TRUE(c.verify(r, sFor(e), q, e));
      EXPECT_TRUE(c.verify(r, c.n - sFor(e), q, e));
      EXPECT_FALSE(c.verify(r, sFor(e), q, e + 1));
    }
    EXPECT_FALSE(c.verify(r, 1, q, c.n - equal));  // u G = -v Q

    // With e = 0 and s = r the sum is Q, whose x is reduced modulo n.
    const ECPPoint far = c.pointFrom(c.n + 1, 1);
    EXPECT_TRUE(c.verify(far.x - c.n, far.x - c.n, far, 0L));
    EXPECT_FALSE(c.verify(far.x, far.x - c.n, far, 0L));
    EXPECT_FALSE(c.verify(far.x - c.n, far.x, far, 0L));
  });
}

BACKEND_TEST(PrimeCurves, RefusesMalformedSignaturesAndKeys) {
  onEachCurve([](const Both& c) {
    const ECPPoint q = c.pointFrom(1, 1);  // As above, (x, x) signs zero.
    EXPECT_TRUE(c.verify(q.x, q.x, q, 0L));
    EXPECT_FALSE(c.verify(q.x, q.x, {q.x + c.p, q.y}, 0L));
    EXPECT_FALSE(c.verify(q.x, q.x, {q.x, q.y + 1}, 0L));
    for (const Integer& bad : {Integer(0L), c.n}) {
      EXPECT_FALSE(c.verify(bad, q.x, q, 0L));
      EXPECT_FALSE(c.verify(q.x, bad, q, 0L));
      EXPECT_FALSE(c.verify(bad, bad, q, 0L));
    }
    const Buffer half = c.bytesOf(q.x);
    for (const Buffer& signature : {Buffer{}, half, concat({half, Buffer{0}, half})})
      EXPECT_FALSE(c.ours.verify(signature, c.bytesOf(q), c.digestOf(0L)));
  });
}

}  // namespace
PQCPP_END_BACKEND
