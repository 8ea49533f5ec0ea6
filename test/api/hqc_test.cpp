// What is particular to HQC: the key checks, the padding bits and the rejection secret.
#include <algorithm>

#include "test/support/fields.h"
#include "test/support/support.h"
#include "test/support/typed.h"

namespace pqcpp::test {
namespace {

class HqcCore : public SchemeTest {
 protected:
  const Exchange good{scheme, rng};
  const std::size_t vectorBytes = good.pk.size() - 32;
  const unsigned lastByteBits = scheme.Level() == 3 ? 3 : 5;  // n mod 8

  /// J(H(ek), sigma, c). The private key is ek, a seed, sigma and another seed.
  [[nodiscard]] Buffer rejectionSecret(const Buffer& ciphertext) const {
    const Buffer sigma(&good.sk[good.pk.size() + 32], &good.sk[good.sk.size() - 32]);
    return sha3With256(
        concat({sha3With256(concat({good.pk, Buffer{1}})), sigma, ciphertext, Buffer{3}}));
  }

  void expectRejected(std::size_t byte, std::size_t bit) const {
    Buffer forged = good.ct;
    forged[byte] ^= static_cast<std::uint8_t>(1U << bit);
    EXPECT_EQ(decapsulated(scheme, forged, good.sk), rejectionSecret(forged))
        << "byte " << byte << ", bit " << bit;
  }
};
PQCPP_TEST_SCHEMES(HqcCore, "HQC");

TEST(HqcTypes, MatchTheSpecification) {
  using enum PQC::SchemeStatus;
  expectKem<PQC::HQC1>({"HQC-1", 1, Draft, kProjectArc + ".8.1", 2241, 2321, 4433});
  expectKem<PQC::HQC3>({"HQC-3", 3, Draft, kProjectArc + ".8.2", 4514, 4602, 8978});
  expectKem<PQC::HQC5>({"HQC-5", 5, Draft, kProjectArc + ".8.3", 7237, 7333, 14421});
  EXPECT_EQ(PQC::Scheme::Find("HQC", 3).Name(), "HQC-3");
}

// One wrong bit of v still decrypts to the message, so only the comparison can notice it.
TEST_P(HqcCore, ACorruptedCiphertextGivesTheExactRejectionSecret) {
  const std::size_t salt = good.ct.size() - 16;
  for (const std::size_t byte :
       {std::size_t{0}, vectorBytes - 1, vectorBytes, salt - 1, salt, good.ct.size() - 1}) {
    expectRejected(byte, 0);
  }
  for (int trial = 0; trial < 30; ++trial) expectRejected(rng.below(good.ct.size()), rng.below(8));
  for (const Buffer& junk : {Buffer(good.ct.size()), rng.bytes(good.ct.size())}) {
    EXPECT_EQ(decapsulated(scheme, junk, good.sk), rejectionSecret(junk));
  }
}

TEST_P(HqcCore, ACiphertextWithAPaddingBitIsRejected) {
  for (unsigned bit = lastByteBits; bit < 8; ++bit) expectRejected(vectorBytes - 1, bit);
}

TEST_P(HqcCore, APublicKeyWithAPaddingBitIsRefused) {
  for (unsigned bit = lastByteBits - 1; bit < 8; ++bit) {
    Exchange e = good;
    e.pk.back() ^= static_cast<std::uint8_t>(1U << bit);
    std::ranges::copy(e.pk, e.sk.begin());
    const std::initializer_list<std::function<void()>> uses{
        [&] { static_cast<void>(PQC::EncapsulationKey::FromBytes(scheme, e.pk)); },
        [&] { scheme.KemEnc(e.ct, e.ss, e.pk); }, [&] { scheme.KemDec(e.ss, e.ct, e.sk); }};
    for (const auto& use : uses) {
      if (bit < lastByteBits) {  // The last coefficient.
        EXPECT_NO_THROW(use());
      } else {
        EXPECT_TRUE(throwsWith<InvalidMaterial>(use, {scheme.Name(), "padding"})) << bit;
      }
    }
  }
}

TEST_P(HqcCore, EveryPartOfAnImportedKeyMustComeFromItsSeed) {
  const std::size_t dk = good.pk.size();
  const std::size_t seed = good.sk.size() - 32;
  for (const std::size_t i :
       {std::size_t{0}, std::size_t{32}, dk - 1, dk, dk + 31, dk + 32, seed - 1, seed, seed + 31}) {
    Buffer altered = good.sk;
    altered[i] ^= 1;
    EXPECT_TRUE(importFails(scheme, altered, "does not belong to the seed")) << i;
  }
}

}  // namespace
}  // namespace pqcpp::test
