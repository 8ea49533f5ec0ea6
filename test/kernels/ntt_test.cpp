// The NTT against schoolbook multiplication, and against the definitions in FIPS 203 and 204.
#include "common/ntt/ntt.h"

#include <array>
#include <cstdint>
#include <limits>
#include <random>
#include <vector>

#include "test/support/backend_test.h"

PQCPP_BEGIN_BACKEND(pqcpp::test)
namespace {

using Numbers = std::vector<std::int64_t>;

std::int64_t mod(std::int64_t x, std::int64_t q) { return (x % q + q) % q; }

template <class Ring>
Numbers residues(const ntt::Words<Ring>& words) {
  Numbers result;
  for (const auto word : words) result.push_back(mod(word, Ring::kQ));
  return result;
}

/// Pattern 0 and 1 are constant, 2 to 9 square waves, 10 to 19 random extremes, and the rest
/// uniform.
template <class Ring>
void fill(ntt::Words<Ring>& words, std::size_t pattern, std::int64_t low, std::int64_t high,
          std::mt19937& random) {
  for (std::size_t i = 0; i < Ring::kN; ++i) {
    const bool isHigh = pattern < 2    ? pattern == 0
                        : pattern < 10 ? (i >> (pattern - 2)) % 2 == 0
                                       : random() % 2 == 0;
    const std::int64_t uniform = low + static_cast<std::int64_t>(random()) % (high - low + 1);
    words[i] = static_cast<typename Ring::Word>(pattern >= 20 ? uniform : isHigh ? high : low);
  }
}

constexpr std::size_t kPatterns = 24;

template <class Ring>
void addSchoolbookProduct(Numbers& sum, const ntt::Poly<Ring>& a, const ntt::Poly<Ring>& b) {
  for (std::size_t i = 0; i < Ring::kN; ++i) {
    for (std::size_t j = 0; j < Ring::kN; ++j) {
      sum[(i + j) % Ring::kN] += (i + j < Ring::kN ? 1 : -1) * std::int64_t{a[i]} * b[j];
    }
  }
  for (std::int64_t& x : sum) x = mod(x, Ring::kQ);
}

template <class Ring, std::size_t kTerms>
void checkProducts() {
  std::mt19937 random(1);
  for (std::size_t pattern = 0; pattern < kPatterns; ++pattern) {
    std::vector<ntt::Spectrum<Ring>> spectra(kTerms);
    std::vector<ntt::Multiplier<Ring>> multipliers(kTerms);
    Numbers wanted(Ring::kN);
    ntt::Poly<Ring> a;
    ntt::Poly<Ring> b;
    ntt::Spectrum<Ring> sum;
    for (std::size_t term = 0; term < kTerms; ++term) {
      fill(a, pattern, -Ring::kQ, Ring::kQ, random);
      fill(b, (pattern + 5 * term) % kPatterns, 1 - Ring::kQ, Ring::kQ - 1, random);
      if (pattern % 2 == 1) std::swap(a, b);
      addSchoolbookProduct(wanted, a, b);
      ntt::forward(spectra[term], a);
      ntt::forward(sum, b);
      ntt::prepare(multipliers[term], sum);
    }
    ntt::dot<kTerms>(sum, spectra, multipliers);
    ntt::inverse(a, sum);
    ASSERT_EQ(residues(a), wanted) << "pattern " << pattern;
  }
}

/// A spectrum may hold any words, and must then behave as their residues do.
template <class Ring, std::size_t kTerms>
void checkExtremeSpectra() {
  using Limits = std::numeric_limits<typename Ring::Word>;
  std::mt19937 random(2);
  for (std::size_t pattern = 0; pattern < kPatterns; ++pattern) {
    std::array<ntt::Spectrum<Ring>, 2> spectra;
    fill(spectra[0], pattern, Limits::min(), Limits::max(), random);
    for (std::size_t i = 0; i < Ring::kN; ++i) spectra[1][i] = Ring::kMod.centre(spectra[0][i]);

    std::array<std::array<Numbers, 3>, 2> results;
    for (std::size_t form = 0; form < 2; ++form) {
      ntt::Poly<Ring> poly;
      ntt::inverse(poly, spectra[form]);
      for (const std::int64_t x : poly) ASSERT_LE(std::abs(x), ntt::kInverseBound<Ring>);
      ntt::Multiplier<Ring> multiplier;
      ntt::prepare(multiplier, spectra[form]);
      ntt::Spectrum<Ring> sum;
      ntt::dot<kTerms>(sum, std::vector(kTerms, spectra[form]), std::vector(kTerms, multiplier));
      ntt::Spectrum<Ring> twice = spectra[form];
      ntt::accumulate(twice, spectra[form]);
      results[form] = {residues(poly), residues(sum), residues(twice)};
    }
    ASSERT_EQ(results[0], results[1]) << "pattern " << pattern;
  }
}

template <class Ring, std::size_t kTerms>
void checkRing() {
  checkProducts<Ring, kTerms>();
  checkExtremeSpectra<Ring, kTerms>();
}

/// Leaf i is the residue mod X^leaf - zeta^(2 BitRev(i) + 1).
template <class Ring>
void checkStandardOrder(std::int64_t zeta) {
  std::mt19937 random(3);
  ntt::Poly<Ring> f;
  fill(f, kPatterns, 0, Ring::kQ - 1, random);
  Numbers wanted(Ring::kN);
  for (std::size_t leaf = 0; leaf < Ring::kLeaves; ++leaf) {
    std::size_t reversed = 0;
    for (std::size_t bit = 0; bit < Ring::kLayers; ++bit)
      reversed = reversed * 2 + (leaf >> bit) % 2;
    std::int64_t root = 1;
    for (std::size_t i = 0; i <= 2 * reversed; ++i) root = root * zeta % Ring::kQ;
    for (std::size_t i = Ring::kN; i-- > 0;) {
      std::int64_t& word = wanted[leaf * Ring::kLeafDegree + i % Ring::kLeafDegree];
      word = (word * root + f[i]) % Ring::kQ;
    }
  }
  ntt::Spectrum<Ring> spectrum;
  ntt::Words<Ring> words;
  ntt::forward(spectrum, f);
  ntt::toStandardOrder(words, spectrum);
  EXPECT_EQ(Numbers(words.begin(), words.end()), wanted);

  ntt::Poly<Ring> back;
  ntt::fromStandardOrder(spectrum, words);
  ntt::inverse(back, spectrum);
  EXPECT_EQ(residues(back), residues(f));
}

using Ring3329 = ntt::Ring<std::int16_t, 3329, 256, 2, 17>;
using Ring8380417 = ntt::Ring<std::int32_t, 8380417, 256, 1, 1753>;

}  // namespace

BACKEND_TEST(Ntt, MultipliesMod3329) { checkRing<Ring3329, 4>(); }
BACKEND_TEST(Ntt, MultipliesMod7681) { checkRing<ntt::Ring<std::int16_t, 7681, 256, 2, 198>, 2>(); }
BACKEND_TEST(Ntt, MultipliesMod8380417) { checkRing<Ring8380417, 8>(); }

BACKEND_TEST(Ntt, MultipliesMod12289) {
  checkRing<ntt::Ring<std::int16_t, 12289, 512, 1, 49>, 2>();
  checkRing<ntt::Ring<std::int16_t, 12289, 1024, 1, 7>, 2>();
}

BACKEND_TEST(Ntt, StandardOrderIsThatOfFips203And204) {
  checkStandardOrder<Ring3329>(17);
  checkStandardOrder<Ring8380417>(1753);
}

PQCPP_END_BACKEND
