// Composite ML-DSA: its classes, and what the combiner must refuse.
#include <cryptopp/sha.h>

#include <algorithm>

#include "test/api/composite_support.h"
#include "test/support/typed.h"

namespace pqcpp::test {
namespace {

/// The sizes are those of the draft's vectors, with ECDSA's longest signature and RSA's plain key.
template <class Typed>
void expectFacts(const std::string& name, int level, int arc, std::size_t publicKey,
                 std::size_t privateKey, std::size_t signature) {
  expectCommonFacts<Typed>({name, level, PQC::SchemeStatus::Draft,
                            "1.3.6.1.5.5.7.6." + std::to_string(arc), publicKey, privateKey,
                            signature});
  EXPECT_EQ(Typed::SIGNATUREBYTES, signature);
  EXPECT_EQ(Typed::GetScheme().SignatureLength(), signature);
}

TEST(Composite, TypedClassesFollowTheDraft) {
  expectFacts<PQC::MLDSA44ECDSAP256SHA256>("MLDSA44-ECDSA-P256-SHA256", 2, 40, 1377, 83, 2492);
  expectFacts<PQC::MLDSA65ECDSAP256SHA512>("MLDSA65-ECDSA-P256-SHA512", 3, 45, 2017, 83, 3381);
  expectFacts<PQC::MLDSA65ECDSAP384SHA512>("MLDSA65-ECDSA-P384-SHA512", 3, 46, 2049, 96, 3413);
  expectFacts<PQC::MLDSA65ECDSABrainpoolP256r1SHA512>("MLDSA65-ECDSA-brainpoolP256r1-SHA512", 3, 47,
                                                      2017, 84, 3381);
  expectFacts<PQC::MLDSA87ECDSAP384SHA512>("MLDSA87-ECDSA-P384-SHA512", 5, 49, 2689, 96, 4731);
  expectFacts<PQC::MLDSA87ECDSABrainpoolP384r1SHA512>("MLDSA87-ECDSA-brainpoolP384r1-SHA512", 5, 50,
                                                      2689, 100, 4731);
  expectFacts<PQC::MLDSA87ECDSAP521SHA512>("MLDSA87-ECDSA-P521-SHA512", 5, 54, 2725, 114, 4766);
  expectFacts<PQC::MLDSA44Ed25519SHA512>("MLDSA44-Ed25519-SHA512", 2, 39, 1344, 64, 2484);
  expectFacts<PQC::MLDSA65Ed25519SHA512>("MLDSA65-Ed25519-SHA512", 3, 48, 1984, 64, 3373);
  expectFacts<PQC::MLDSA44RSA2048PSSSHA256>("MLDSA44-RSA2048-PSS-SHA256", 2, 37, 1582, 1222, 2676);
  expectFacts<PQC::MLDSA44RSA2048PKCS15SHA256>("MLDSA44-RSA2048-PKCS15-SHA256", 2, 38, 1582, 1222,
                                               2676);
  expectFacts<PQC::MLDSA65RSA3072PSSSHA512>("MLDSA65-RSA3072-PSS-SHA512", 3, 41, 2350, 1798, 3693);
  expectFacts<PQC::MLDSA65RSA3072PKCS15SHA512>("MLDSA65-RSA3072-PKCS15-SHA512", 3, 42, 2350, 1798,
                                               3693);
  expectFacts<PQC::MLDSA65RSA4096PSSSHA512>("MLDSA65-RSA4096-PSS-SHA512", 3, 43, 2478, 2379, 3821);
  expectFacts<PQC::MLDSA65RSA4096PKCS15SHA512>("MLDSA65-RSA4096-PKCS15-SHA512", 3, 44, 2478, 2379,
                                               3821);
  expectFacts<PQC::MLDSA87RSA3072PSSSHA512>("MLDSA87-RSA3072-PSS-SHA512", 5, 52, 2990, 1798, 5011);
  expectFacts<PQC::MLDSA87RSA4096PSSSHA512>("MLDSA87-RSA4096-PSS-SHA512", 5, 53, 3118, 2379, 5139);
}

TEST(Composite, Ed448IsRefusedByName) {
  EXPECT_TRUE(throwsWith<InvalidArgument>([] { PQC::Scheme::Find("mldsa87-ed448-shake256"); },
                                          {"no Ed448"}));
  const Buffer algorithm = der(0x30, {der(0x06, {fromHex("2B06010505070633")})});
  const Buffer file = der(0x30, {algorithm, der(0x03, {Buffer(1 + 2649)})});
  EXPECT_TRUE(throwsWith<BERDecodeErr>([&] { static_cast<void>(PQC::LoadKey(file)); },
                                       {"MLDSA87-Ed448-SHAKE256"}));
}

class CompositeHalves : public SchemeTest {
 protected:
  const Signed good{scheme, rng};
  const Split halves = splitSignature(scheme, good.signature);
  const PQC::Verifier verifier{PQC::VerifyingKey::FromBytes(scheme, good.pk)};

  /// Every way to verify must agree.
  [[nodiscard]] bool verifies(const Buffer& signature) const {
    const bool isValid = verifier.Verify(good.message, signature);
    EXPECT_EQ(scheme.Verify(signature, good.message, good.pk), isValid);
    return isValid;
  }
};

/// All but those with the larger RSA keys, which differ only in sizes and are slow to generate.
std::vector<PQC::Scheme> quickComposites() {
  std::vector<PQC::Scheme> schemes = PQC::Scheme::All("Composite-ML-DSA");
  std::erase_if(schemes,
                [](const PQC::Scheme& s) { return s.Cost() == PQC::SchemeCost::VeryHigh; });
  return schemes;
}
INSTANTIATE_TEST_SUITE_P(, CompositeHalves, testing::ValuesIn(quickComposites()), nameOfParameter);

TEST_P(CompositeHalves, NeitherMayBeAlteredMovedOrStripped) {
  const auto& [first, second] = halves;
  ASSERT_TRUE(verifies(concat({first, second})));
  for (const std::size_t i : {std::size_t{0}, first.size() - 1, first.size(),
                              first.size() + second.size() / 2, good.signature.size() - 1}) {
    Buffer altered = good.signature;
    altered[i] ^= 1;
    EXPECT_FALSE(verifies(altered)) << i;
  }
  for (const Buffer& wrong :
       {first, second, concat({second, first}), concat({first, Buffer(second.size())}),
        concat({Buffer(first.size()), second}), concat({first, Buffer(1), second}),
        concat({first, second, second})}) {
    EXPECT_FALSE(verifies(wrong)) << wrong.size();
  }
}

TEST_P(CompositeHalves, NeitherMayComeFromAnotherMessageContextOrKey) {
  const auto key = PQC::SigningKey::FromBytes(scheme, good.sk);
  for (const CryptoPP::SecByteBlock& signature :
       {PQC::Signer(key).Sign(rng, Buffer{1}),
        PQC::Signer(key, PQC::SignatureOptions().Context("other")).Sign(rng, good.message),
        PQC::Signer(rng, scheme).Sign(rng, good.message)}) {
    const Split other = splitSignature(scheme, copyOf(signature));
    EXPECT_FALSE(verifies(concat({halves.mlDsa, other.traditional})));
    EXPECT_FALSE(verifies(concat({other.mlDsa, halves.traditional})));
  }
}

TEST_P(CompositeHalves, MlDsaSignsTheRepresentativeAndNotTheMessage) {
  const PQC::Scheme mlDsa = mlDsaOf(scheme);
  const PQC::ByteView key(good.pk.data(), mlDsa.PublicKeyLength());
  const auto labelled = PQC::SignatureOptions().Context(labelOf(scheme));
  const Buffer representative = representativeOf(scheme, good.message);
  EXPECT_TRUE(mlDsa.Verify(halves.mlDsa, representative, key, labelled));
  EXPECT_FALSE(mlDsa.Verify(halves.mlDsa, representative, key));
  EXPECT_FALSE(mlDsa.Verify(halves.mlDsa, good.message, key));
}

TEST_P(CompositeHalves, DeterministicSigningIsSigningWithZeros) {
  const auto key = PQC::SigningKey::FromBytes(scheme, good.sk);
  const PQC::Signer signer(key, PQC::SignatureOptions().Deterministic());
  const Buffer signature = copyOf(signer.Sign(CryptoPP::NullRNG(), good.message));
  FixedRng zeros(Buffer(64));
  EXPECT_EQ(signature, copyOf(PQC::Signer(key).Sign(zeros, good.message)));
  EXPECT_TRUE(verifies(signature));
}

TEST_P(CompositeHalves, StockFiltersEmitAndAcceptWholeSignatures) {
  const PQC::Signer signer(PQC::SigningKey::FromBytes(scheme, good.sk));
  for (int i = 0; i < 4; ++i) {
    Buffer signature;
    CryptoPP::SignerFilter(rng, signer, new CryptoPP::VectorSink(signature))
        .PutMessageEnd(good.message.data(), good.message.size());
    EXPECT_TRUE(verifies(signature));
    EXPECT_TRUE(passesFilter(verifier, good.message, signer.Sign(rng, good.message), i % 2 == 0));
  }
}

TEST(Composite, ASignatureIsNotOneOfTheSetWithTheSameKeys) {
  SeededRng rng;
  const Signed s(PQC::MLDSA44RSA2048PSSSHA256::GetScheme(), rng);
  EXPECT_FALSE(PQC::MLDSA44RSA2048PKCS15SHA256::Verify(s.signature, s.message, s.pk));
}

class CompositeEd25519 : public testing::Test {
 protected:
  SeededRng rng;
  const PQC::Scheme scheme = PQC::MLDSA44Ed25519SHA512::GetScheme();
  Signed s{scheme, rng};
};

TEST_F(CompositeEd25519, SMustBeBelowTheOrder) {
  using CryptoPP::Integer;
  const Integer order = Integer::Power2(252) + Integer("27742317777372353535851937790883648493");
  std::uint8_t* const digits = &s.signature[s.signature.size() - 32];
  (Integer(digits, 32, Integer::UNSIGNED, CryptoPP::LITTLE_ENDIAN_ORDER) + order)
      .Encode(digits, 32);
  std::reverse(digits, digits + 32);
  EXPECT_FALSE(scheme.Verify(s.signature, s.message, s.pk));
}

TEST_F(CompositeEd25519, APublicKeyMustBeAPointOfLargeOrder) {
  const auto refuses = [&](const std::string& hex, const std::string& reason) {
    std::ranges::copy(fromHex(hex), s.pk.end() - 32);
    EXPECT_TRUE(refusesPublicKey(scheme, s.pk, reason)) << hex;
  };
  const std::string zeros(62, '0');
  const std::string ones(60, 'F');
  refuses("F0" + ones + "7F", "not canonical");  // p + 3, where 3 is a point.
  refuses("01" + zeros, "small order");
  refuses("EC" + ones + "7F", "small order");
  refuses("00" + zeros, "small order");
  refuses("26E8958FC2B227B045C3F489F2EF98F0D5DFAC05D3C63339B13802886D53FC05", "small order");
  refuses("C7176A703D4DD84FBA3C0B760D10670F2A2053FA2C39CCC64EC7FD7792AC03FA", "small order");

  std::ranges::copy(fromHex("02" + zeros), s.pk.end() - 32);  // No point has y = 2.
  EXPECT_FALSE(scheme.Verify(s.signature, s.message, s.pk));
}

}  // namespace
}  // namespace pqcpp::test
