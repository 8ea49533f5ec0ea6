// What is particular to Falcon: its encodings, its key checks, padding, and the nonce in filters.
#include <cryptopp/sha.h>
#include <cryptopp/shake.h>

#include <algorithm>
#include <memory>
#include <sstream>

#include "kat/drbg.h"
#include "test/support/support.h"
#include "test/support/typed.h"

namespace pqcpp::test {
namespace {

using Poly = std::vector<int>;
constexpr int kQ = 12289;
constexpr std::string_view kMessage = "a message";

void flipBit(Buffer& bytes, std::size_t bit) {
  bytes[bit / 8] ^= static_cast<std::uint8_t>(0x80U >> bit % 8);
}

/// Sections 3.11.1 and 3.11.2 of the specification, a bit at a time.
struct Bits {
  std::vector<bool> bits;

  Bits& field(int value, int width) {
    while (width-- > 0) bits.push_back((value >> width & 1) != 0);
    return *this;
  }
  Bits& fields(const Poly& poly, int width) {
    for (const int c : poly) field(c, width);
    return *this;
  }
  Bits& compressed(const Poly& poly) {
    for (const int c : poly)
      field(c < 0 ? 1 : 0, 1).field(std::abs(c), 7).field(1, std::abs(c) / 128 + 1);
    return *this;
  }
  [[nodiscard]] Buffer bytes() const {
    Buffer out((bits.size() + 7) / 8);
    for (std::size_t i = 0; i < bits.size(); ++i) {
      if (bits[i]) flipBit(out, i);
    }
    return out;
  }
};

class FalconCore : public SchemeTest {
 protected:
  const int logN = scheme.Level() == 0 ? 8 : scheme.Level() == 1 ? 9 : 10;
  const int secretBits = logN == 10 ? 5 : 6;
  const std::size_t n = std::size_t{1} << logN;
  const int normBound = logN == 8 ? 16'468'416 : logN == 9 ? 34'034'726 : 70'265'242;
  const bool isPadded = scheme.Family() == "Falcon-padded";
  const Buffer nonce = rng.bytes(40);

  /// Algorithm 3.
  [[nodiscard]] Poly hashToPoint() const {
    const Buffer stream = digest(CryptoPP::SHAKE256(4U << logN), concat({nonce, kMessage}));
    Poly c;
    for (std::size_t i = 0; c.size() < n; i += 2) {
      const int t = stream.at(i) << 8 | stream.at(i + 1);
      if (t < 5 * kQ) c.push_back(t % kQ);
    }
    return c;
  }

  /// The public key under which s1 and the constant s2 make a signature: h = (c - s1) / s2.
  [[nodiscard]] Buffer keyFor(const Poly& s1, int s2) const {
    int inverse = 1;
    while (inverse * s2 % kQ != 1) ++inverse;
    Poly h = hashToPoint();
    for (std::size_t i = 0; i < n; ++i) h[i] = (h[i] - s1[i] + kQ) * inverse % kQ;
    return Bits().field(logN, 8).fields(h, 14).bytes();
  }

  [[nodiscard]] Buffer signatureWith(const Bits& s2) const {
    Buffer signature = concat({Bits().field(0x30 + logN, 8).bytes(), nonce, s2.bytes()});
    if (isPadded) signature.resize(scheme.SignatureLength());
    return signature;
  }

  [[nodiscard]] Poly constant(int value) const {
    Poly poly(n);
    poly[0] = value;
    return poly;
  }

  [[nodiscard]] Poly withSquaredNorm(int norm) const {
    Poly poly(n);
    for (std::size_t i = 0; norm > 0; ++i) {
      int c = 6144;
      while (c * c > norm) --c;
      norm -= c * c;
      poly[i] = i % 2 == 0 ? c : -c;
    }
    return poly;
  }

  [[nodiscard]] Buffer privateKeyOf(const Poly& f, const Poly& g, const Poly& bigF) const {
    return Bits()
        .field(0x50 + logN, 8)
        .fields(f, secretBits)
        .fields(g, secretBits)
        .fields(bigF, 8)
        .bytes();
  }

  void expectRefused(const Buffer& privateKey, const std::string& reason) {
    Buffer signature(scheme.SignatureLength());
    EXPECT_TRUE(throwsWith<InvalidMaterial>(
        [&] { scheme.Signature(signature, kMessage, privateKey, rng); }, {scheme.Name(), reason}));
    EXPECT_TRUE(throwsWith<InvalidMaterial>(
        [&] { static_cast<void>(PQC::SigningKey::FromBytes(scheme, privateKey)); }, {reason}));
  }
};
PQCPP_TEST_SCHEMES(FalconCore, "Falcon", "Falcon-padded");

TEST(FalconTypes, MatchTheSpecification) {
  using enum PQC::SchemeStatus;
  expectSignatureScheme<PQC::Falcon512>(
      {"Falcon-512", 1, Draft, kProjectArc + ".5.1", 897, 1281, 690});
  expectSignatureScheme<PQC::Falcon1024>(
      {"Falcon-1024", 5, Draft, kProjectArc + ".5.2", 1793, 2305, 1330});
  expectSignatureScheme<PQC::FalconPadded512>(
      {"Falcon-padded-512", 1, Draft, kProjectArc + ".5.3", 897, 1281, 666});
  expectSignatureScheme<PQC::FalconPadded1024>(
      {"Falcon-padded-1024", 5, Draft, kProjectArc + ".5.4", 1793, 2305, 1280});
  expectSignatureScheme<PQC::Weak::Falcon256>(
      {"Falcon-256", 0, Broken, kProjectArc + ".5.5", 449, 641, 399});
}

TEST_P(FalconCore, TheNormBoundIsExact) {
  const Buffer signature = signatureWith(Bits().compressed(constant(300)));
  const int room = normBound - 300 * 300;
  EXPECT_TRUE(scheme.Verify(signature, kMessage, keyFor(withSquaredNorm(room), 300)));
  EXPECT_FALSE(scheme.Verify(signature, kMessage, keyFor(withSquaredNorm(room + 1), 300)));
  // This squared norm is 2^32, which is zero in a 32-bit sum.
  Poly wrapping(n);
  std::fill_n(wrapping.begin(), 256, 4096);
  EXPECT_FALSE(scheme.Verify(signature, kMessage, keyFor(wrapping, 300)));
}

TEST_P(FalconCore, ACoefficientHasTwelveBitsAtMost) {
  for (const int s2 : {2047, 2048}) {
    EXPECT_EQ(scheme.Verify(signatureWith(Bits().compressed(constant(s2))), kMessage,
                            keyFor(Poly(n), s2)),
              s2 == 2047);
  }
}

TEST_P(FalconCore, ASignatureHasOneEncoding) {
  const Buffer key = keyFor(Poly(n), 300);
  const auto accepts = [&](const Buffer& signature) {
    return scheme.Verify(signature, kMessage, key);
  };
  const Bits code = Bits().compressed(constant(300));  // Six bits of its last byte are unused.
  const Buffer good = signatureWith(code);
  ASSERT_TRUE(accepts(good));

  for (const std::size_t i : {std::size_t{1}, std::size_t{2}, n - 1}) {
    Bits minusZero = code;
    minusZero.bits[2 + 9 * i] = true;
    EXPECT_FALSE(accepts(signatureWith(minusZero))) << i;
  }
  for (std::size_t bit = 41 * 8 + code.bits.size(); bit < 8 * good.size(); ++bit) {
    Buffer dirty = good;
    flipBit(dirty, bit);
    ASSERT_FALSE(accepts(dirty)) << bit;
  }
  for (std::size_t length = 0; length < 1500; ++length) {
    Buffer resized = good;
    resized.resize(length);
    ASSERT_EQ(accepts(resized), length == good.size()) << length;
  }
  for (int header = 0; header < 256; ++header) {
    Buffer other = good;
    other[0] = static_cast<std::uint8_t>(header);
    ASSERT_EQ(accepts(other), header == 0x30 + logN) << header;
  }
}

TEST_P(FalconCore, MalformedPublicKeysAreRefused) {
  const auto refuses = [&](int header, const Poly& h, const std::string& reason) {
    const Buffer key = Bits().field(header, 8).fields(h, 14).bytes();
    EXPECT_TRUE(throwsWith<InvalidMaterial>(
        [&] { static_cast<void>(scheme.Verify(Buffer(), kMessage, key)); }, {reason}));
    EXPECT_TRUE(throwsWith<InvalidMaterial>(
        [&] { static_cast<void>(PQC::VerifyingKey::FromBytes(scheme, key)); }, {reason}));
  };
  refuses(19 - logN, Poly(n), "header");
  for (std::size_t i = n - 1; i < n; i -= 73) {
    Poly h(n, kQ - 1);
    h[i] = kQ;
    refuses(logN, h, "q or more");
  }
}

TEST_P(FalconCore, MalformedPrivateKeysAreRefused) {
  const Buffer good = copyOf(PQC::SigningKey(rng, scheme).ToBytes());
  const auto changed = [&](std::size_t i, int byte) {
    Buffer key = good;
    key[i] = static_cast<std::uint8_t>(byte);
    return key;
  };
  expectRefused(changed(0, 0x50 + 19 - logN), "header");
  expectRefused(changed(1, 0x80), "out of range");
  expectRefused(changed(good.size() - 1, 0x80), "out of range");
  expectRefused(changed(good.size() - 1, good.back() ^ 1), "NTRU equation");
  expectRefused(privateKeyOf(Poly(n), constant(1), constant(1)), "not invertible");
  // G = 820 solves the equation, but no key from key generation has so large a coefficient.
  expectRefused(privateKeyOf(constant(15), constant(1), constant(11)), "NTRU equation");
  // G = 1 satisfies f G - g F = 0 mod q, but with zero in place of q.
  expectRefused(privateKeyOf(constant(1), constant(1), constant(1)), "NTRU equation");
}

TEST_P(FalconCore, ASolutionThatIsASkewedBasisIsRefused) {
  if (secretBits != 6) GTEST_SKIP() << "this solution needs six bits for f and g";
  const auto gaussianInteger = [&](int re, int im) {
    Poly poly = constant(re);
    poly[n / 2] = im;
    return poly;
  };
  // With G = 116 - 89i.
  expectRefused(
      privateKeyOf(gaussianInteger(31, 30), gaussianInteger(31, -27), gaussianInteger(-122, -83)),
      "too long");
}

TEST_P(FalconCore, SigningIsNeverDeterministic) {
  const PQC::SigningKey key(rng, scheme);
  EXPECT_TRUE(throwsWith<InvalidArgument>(
      [&] { PQC::Signer(key, PQC::SignatureOptions().Deterministic()); },
      {"no deterministic mode"}));
}

TEST_P(FalconCore, ASignedMessageOpensOnlyWhole) {
  const PQC::SigningKey key(rng, scheme);
  const Buffer publicKey = copyOf(PQC::VerifyingKey(key).ToBytes());
  Buffer whole(scheme.SignedMessageLength(kMessage.size()));
  whole.resize(scheme.Sign(whole, kMessage, key.ToBytes(), rng));
  Buffer opened(whole.size());
  ASSERT_EQ(scheme.Open(opened, whole, publicKey), kMessage.size());
  EXPECT_FALSE(scheme.Open(opened, concat({whole, Buffer(1)}), publicKey));
  for (std::size_t length = 0; length < whole.size(); length += 1 + length / 50) {
    ASSERT_FALSE(scheme.Open(opened, {whole.data(), length}, publicKey)) << length;
  }
  EXPECT_FALSE(scheme.Open(opened, Buffer(42), publicKey));  // It declares an empty signature.
  // The length, the nonce, the message and the header, where signatures vary in length.
  for (std::size_t bit = 0; bit < 8 * (43 + kMessage.size()); ++bit) {
    Buffer forged = whole;
    flipBit(forged, bit);
    ASSERT_FALSE(scheme.Open(opened, forged, publicKey)) << bit;
  }
}

class FalconPadding : public SchemeTest {
 protected:
  const PQC::Scheme compressed =
      PQC::Scheme::Find("Falcon", scheme.Level()).WithBackend(scheme.Backend());
  const Buffer zeros = Buffer(48);
  const PQC::Signer signer{PQC::SigningKey::FromSeed(scheme, zeros)};
  const PQC::Verifier verifier{signer};

  [[nodiscard]] PQC::Signer compressedSigner() const {
    return PQC::Signer(PQC::SigningKey::FromBytes(compressed, signer.GetKey().ToBytes()));
  }

  [[nodiscard]] Buffer signedBy(const PQC::Signer& who, std::string_view message) const {
    kat::Drbg drbg(zeros);
    return copyOf(who.Sign(drbg, message));
  }
};
PQCPP_TEST_SCHEMES(FalconPadding, "Falcon-padded");

TEST_P(FalconPadding, IsTheCompressedSignatureAndThenZeros) {
  const PQC::Signer other = compressedSigner();
  Buffer signature = signedBy(other, kMessage);
  ASSERT_LT(signature.size(), scheme.SignatureLength());
  EXPECT_FALSE(verifier.Verify(kMessage, signature));
  signature.resize(scheme.SignatureLength());
  EXPECT_EQ(signedBy(signer, kMessage), signature);
  EXPECT_FALSE(PQC::Verifier(other).Verify(kMessage, signature));
}

TEST_P(FalconPadding, ASignatureThatDoesNotFitIsDrawnAgain) {
  if (scheme.Level() != 5) GTEST_SKIP() << "at degree 512 this is too rare to find";
  const std::string_view message = "2576";
  ASSERT_GT(signedBy(compressedSigner(), message).size(), scheme.SignatureLength());
  const Buffer signature = signedBy(signer, message);
  // From PQClean's falcon-padded-1024.
  EXPECT_EQ(digest(CryptoPP::SHA256(), signature),
            fromHex("f51d297915c679ece8bbf1133c40a7700ead287e141b403cf9d096dd17832404"));
}

TEST_P(FalconPadding, IsWhatTheFiltersOfTheCompressedSetPointTo) {
  const PQC::Signer other = compressedSigner();
  const PQC::Verifier otherVerifier(other);
  EXPECT_TRUE(
      throwsWith<CryptoPP::NotImplemented>([&] { const CryptoPP::SignerFilter filter(rng, other); },
                                           {compressed.Name(), scheme.Name()}));
  EXPECT_TRUE(throwsWith<CryptoPP::NotImplemented>(
      [&] { const CryptoPP::SignatureVerificationFilter filter(otherVerifier); },
      {compressed.Name(), scheme.Name()}));
}

TEST_P(FalconPadding, AFilterDrawsOneNonceAndOneSeed) {
  const Buffer random = rng.bytes(40 + 48);
  FixedRng forFilter(random);
  FixedRng forCall(random);
  Buffer signature;
  const CryptoPP::StringSource source(
      std::string(kMessage), true,
      new CryptoPP::SignerFilter(forFilter, signer, new CryptoPP::VectorSink(signature)));
  EXPECT_EQ(signature, copyOf(signer.Sign(forCall, kMessage)));
}

TEST_P(FalconPadding, TheSignatureMayComeAtAnyPointButNotChangeItsNonce) {
  const Buffer first = copyOf(signer.Sign(rng, std::string_view("ab")));
  const Buffer second = copyOf(signer.Sign(rng, std::string_view("ab")));
  const std::unique_ptr<CryptoPP::PK_MessageAccumulator> accumulator(
      verifier.NewVerificationAccumulator());
  Buffer spliced = first;
  std::copy_n(second.begin(), 41, spliced.begin());
  const auto verdict = [&](std::string_view steps) {
    for (const char step : steps) {
      const Buffer& signature = step == '1' ? first : step == '2' ? second : spliced;
      const auto byte = static_cast<CryptoPP::byte>(step);
      if (step >= 'a') {
        accumulator->Update(&byte, 1);
      } else {
        verifier.InputSignature(*accumulator, signature.data(), signature.size());
      }
    }
    return verifier.VerifyAndRestart(*accumulator);
  };
  for (const char* steps : {"1ab", "a1b", "ab1", "a1b2", "12ab"})
    EXPECT_TRUE(verdict(steps)) << steps;
  for (const char* steps : {"ab", "b1a", "1ab3"}) EXPECT_FALSE(verdict(steps)) << steps;
}

TEST(FalconFilters, HoldAMessageUpToTheStatedLimit) {
  constexpr std::size_t kLimit = PQC::Verifier::MAX_BUFFERED_MESSAGE_LENGTH;
  SeededRng rng;
  const PQC::FalconPadded512::Signer signer(rng);
  const PQC::FalconPadded512::Verifier verifier(signer);
  const Buffer signature = copyOf(signer.Sign(rng, Buffer(1)));
  const Buffer message(kLimit);
  const std::unique_ptr<CryptoPP::PK_MessageAccumulator> accumulator(
      verifier.NewVerificationAccumulator());
  const auto overflows = [&](std::size_t length) {
    return throwsWith<InvalidArgument>([&] { accumulator->Update(message.data(), length); },
                                       {std::to_string(kLimit), "VerifyStream"});
  };
  accumulator->Update(message.data(), kLimit);
  EXPECT_TRUE(overflows(1));

  // What was held before the refusal must not pass for the whole message.
  accumulator->Restart();
  accumulator->Update(message.data(), 1);
  EXPECT_TRUE(overflows(kLimit));
  verifier.InputSignature(*accumulator, signature.data(), signature.size());
  EXPECT_FALSE(verifier.VerifyAndRestart(*accumulator));
}

}  // namespace
}  // namespace pqcpp::test
