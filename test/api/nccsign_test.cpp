// What is particular to NCC-Sign: the redrawn zeta, each test of a signature, and the key checks.
#include <algorithm>
#include <bit>
#include <map>

#include "test/support/cyclotomic.h"
#include "test/support/fields.h"
#include "test/support/support.h"
#include "test/support/typed.h"

namespace pqcpp::test {
namespace {

struct Set {
  std::size_t n;
  std::int64_t q, gamma1, gamma2, beta, root;
  Numbers radices;
};

const std::map<std::string, Set> kSets{
    {"NCC-Sign1", {1152, 8401537, 1 << 18, 131274, 50, 174396, {2, 2, 2, 2, 2, 2, 3, 3}}},
    {"NCC-Sign3", {1536, 8397313, 1 << 18, 131208, 58, 86054, Numbers(8, 2)}},
    {"NCC-Sign5", {2048, 8380417, 1 << 18, 130944, 64, 834, Numbers(10, 2)}},
    {"NCC-Sign5plus", {2304, 8404993, 1 << 19, 262656, 64, 4184677, {2, 2, 2, 2, 2, 2, 2, 3, 3}}}};

std::size_t bitsOf(std::int64_t largest) {
  return static_cast<std::size_t>(std::bit_width(static_cast<std::uint64_t>(largest)));
}

class NccSignCore : public SchemeTest {
 protected:
  [[nodiscard]] Numbers expandA(const Buffer& zeta) const {
    Numbers a = unpacked(digest(CryptoPP::SHAKE128(18'000), concat({zeta, Buffer(2)})), 24);
    for (std::int64_t& x : a) x %= std::int64_t{1} << bitsOf(p.q);
    std::erase_if(a, [&](std::int64_t x) { return x >= p.q; });
    a.resize(p.n);
    return a;
  }

  /// Lagrange's interpolation. The quotient of Y^N - Y^(N/2) + 1 by Y - w comes from the top down.
  [[nodiscard]] Numbers inverseTransform(const Numbers& residues) const {
    const Numbers roots = leafRoots(p.root, p.q, p.radices);
    const std::size_t d = p.n / roots.size();
    const auto half = static_cast<std::int64_t>(roots.size() / 2);
    Numbers f(p.n);
    for (std::size_t i = 0; i < p.n; ++i) {
      const std::int64_t w = roots[i / d];
      const std::int64_t derivative =
          half * powerMod(w, half - 1, p.q) % p.q * (2 * powerMod(w, half, p.q) - 1) % p.q;
      const std::int64_t weight = residues[i] * powerMod(derivative, p.q - 2, p.q) % p.q;
      std::int64_t term = weight;
      for (std::size_t j = roots.size(); j-- > 0;) {
        f[j * d + i % d] += term;
        term = (term * w + (2 * j == roots.size() ? p.q - weight : 0)) % p.q;
      }
    }
    return f;
  }

  /// Under a public key whose t1 is zero, anyone can sign: w is a z, whatever the challenge. This
  /// signature has a constant z, and hints at the last places.
  [[nodiscard]] bool craftedVerifies(const Numbers& a, std::int64_t z,
                                     std::size_t hintCount) const {
    Buffer pk(good.pk.size());
    const std::int64_t alpha = 2 * p.gamma2;
    const std::int64_t m = (p.q - 1) / alpha;
    Numbers hints(p.n);
    std::fill_n(hints.rbegin(), hintCount, 1);
    Numbers w1(p.n);
    for (std::size_t i = 0; i < p.n; ++i) {
      const std::int64_t w = a[i] % p.q * (z + p.q) % p.q;
      const std::int64_t high = (w + p.gamma2 - 1) / alpha;
      w1[i] = (high + m + hints[i] * (w > high * alpha ? 1 : -1)) % m;
    }
    Numbers fields(p.n, p.gamma1);
    fields[0] -= z;
    const Buffer mu = shake256Of(64, {shake256Of(32, {pk}), good.message});
    return scheme.Verify(concat({shake256Of(32, {mu, packed(w1, bitsOf(m - 1))}),
                                 packed(fields, bitsOf(p.gamma1)), packed(hints, 1)}),
                         good.message, pk);
  }

  [[nodiscard]] testing::AssertionResult isRefused(const Buffer& key,
                                                   const std::string& words) const {
    return throwsWith<InvalidMaterial>(
        [&] { static_cast<void>(PQC::SigningKey::FromBytes(scheme, key)); },
        {scheme.Name(), words});
  }

  const Set& p = kSets.at(scheme.Name());
  const Signed good{scheme, rng};
};
PQCPP_TEST_SCHEMES(NccSignCore, "NCC-Sign");

TEST(NccSignTypes, MatchTheSpecification) {
  using enum PQC::SchemeStatus;
  const std::string arc = kProjectArc + ".18.";
  expectSignatureScheme<PQC::NCCSign1>({"NCC-Sign1", 1, Legacy, arc + "1", 1760, 2688, 2912});
  expectSignatureScheme<PQC::NCCSign3>({"NCC-Sign3", 3, Legacy, arc + "2", 2336, 3552, 3872});
  expectSignatureScheme<PQC::NCCSign5>({"NCC-Sign5", 5, Legacy, arc + "3", 3104, 4448, 5152});
  expectSignatureScheme<PQC::NCCSign5Plus>(
      {"NCC-Sign5plus", 5, Legacy, arc + "4", 3200, 5568, 6080});
}

/// Coefficient 1617 of this key's t is q. The digest is of the submitters' code's key pair.
TEST(NccSignKeys, ASumOfQIsNotReduced) {
  FixedRng seed(
      fromHex("82fedcf16ba93688cfeccf0175a30d8035de18095df6ec8ac2b9e90e12b14f16"
              "9d36f0f15b1f2fb75d495f0768fbfbe9a9f03fcb23640361e95e58bb045cda6d"));
  const PQC::NCCSign5Plus::PrivateKey key(seed);
  const PQC::NCCSign5Plus::Signer signer(PQC::NCCSign5Plus::PrivateKey::FromBytes(key.ToBytes()));
  const PQC::NCCSign5Plus::Verifier verifier(signer);
  EXPECT_EQ(sha3With256(concat({verifier.GetKey().ToBytes(), key.ToBytes()})),
            fromHex("876abb1762347ec827c886f63381f994b4dfc86d9393c72f295ae10fcea4849b"));
  EXPECT_TRUE(verifier.Verify({}, signer.Sign(PQC::SystemRNG(), {})));
}

TEST_P(NccSignCore, AZetaWhoseAHasAZeroIsDrawnAgain) {
  const Buffer zeta = seedPart(3132);
  ASSERT_EQ(std::ranges::count(expandA(zeta), 0), 1);
  const Buffer seed = rng.bytes(64);
  FixedRng source(concat({zeta, seed}));
  const PQC::SigningKey key(source, scheme);
  EXPECT_EQ(copyOf(key.ToSeed()), seed);
  EXPECT_EQ(copyOf(key.ToBytes()), copyOf(PQC::SigningKey::FromSeed(scheme, seed).ToBytes()));
  EXPECT_TRUE(throwsWith<InvalidMaterial>(
      [&] { static_cast<void>(PQC::SigningKey::FromSeed(scheme, concat({zeta, zeta}))); },
      {"give no key"}));

  Buffer imported = good.sk;
  std::ranges::copy(zeta, imported.begin());
  EXPECT_TRUE(isRefused(imported, "has a zero"));
}

TEST_P(NccSignCore, TheBoundsOnZAndOnTheHintsAreExact) {
  const Numbers a = inverseTransform(expandA(Buffer(32)));
  const std::int64_t bound = p.gamma1 - p.beta;
  for (const std::int64_t sign : {1, -1}) {
    EXPECT_TRUE(craftedVerifies(a, sign * (bound - 1), 0));
    EXPECT_FALSE(craftedVerifies(a, sign * bound, 0));
  }
  EXPECT_TRUE(craftedVerifies(a, 1, 80));
  EXPECT_FALSE(craftedVerifies(a, 1, 81));
}

TEST_P(NccSignCore, ASecretCoefficientOutOfRangeIsRefused) {
  Buffer signature = good.signature;
  for (std::size_t i = 2 * p.n; i >= 17; i -= 17) {
    Buffer key = good.sk;
    writeField(&key[96], 3, i - 1, 3 + static_cast<int>(i % 5));
    ASSERT_TRUE(throwsWith<InvalidMaterial>([&] { scheme.Signature(signature, good.message, key); },
                                            {"out of range"}));
    ASSERT_TRUE(isRefused(key, "out of range")) << i;
  }
}

TEST_P(NccSignCore, AnImportedKeyMustAgreeWithItself) {
  for (const auto& [place, words] : {std::pair<std::size_t, std::string>{0, "t0 does not belong"},
                                     {95, "hash check"},
                                     {good.sk.size() - 1, "t0 does not belong"}}) {
    Buffer key = good.sk;
    key[place] ^= 1;
    EXPECT_TRUE(isRefused(key, words)) << place;
  }
}

}  // namespace
}  // namespace pqcpp::test
