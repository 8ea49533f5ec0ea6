// The NTT of the trinomial rings against schoolbook multiplication, at the edges of its bounds.
#include "common/ntt/trinomial.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <random>
#include <vector>

#include "kpqc/nccsign/poly.h"
#include "kpqc/ntruplus/poly.h"
#include "test/support/backend_test.h"

PQCPP_BEGIN_BACKEND(pqcpp::test)
namespace {

using Numbers = std::vector<std::int64_t>;

template <class Ring>
class Checker {
  using Word = typename Ring::Word;
  using Poly = typename Ring::Poly;
  using Spectrum = typename Ring::Spectrum;
  static constexpr std::size_t kPatterns = 8;

 public:
  Checker(std::size_t n, std::int64_t q) : ring_(n), n_(n), q_(q) {}

  void products() {
    for (std::size_t pattern = 0; pattern < kPatterns; ++pattern) {
      const Poly a = patterned(pattern, -q_, q_);
      const Poly b = patterned(kPatterns - 1 - pattern, -q_, q_);
      Spectrum product = transformed(a);
      ring_.multiply(product, product, transformed(b));
      ASSERT_EQ(coefficients(product), schoolbook(a, b)) << n_ << ", pattern " << pattern;
    }
  }

  /// A spectrum's words are any, so x and its reduced form must act alike in every operation.
  void anyWords() {
    for (std::size_t pattern = 0; pattern < kPatterns + 200; ++pattern) {
      // The inverse scales its inputs, so any constant may be the one whose sums are largest.
      const auto any = static_cast<Word>(random_());
      Spectrum x;
      ring_.fromStandardOrder(x, pattern >= kPatterns
                                     ? patterned(0, any, any)
                                     : patterned(pattern, std::numeric_limits<Word>::min(),
                                                 std::numeric_limits<Word>::max()));
      Poly f;
      ring_.inverse(f, x);
      Spectrum difference = transformed(f);
      ring_.template accumulate<-1>(difference, x);
      ASSERT_TRUE(ring_.isZero(difference).declassify()) << n_ << ", pattern " << pattern;
      if (pattern >= kPatterns) continue;
      ring_.multiply(x, x, x);
      ASSERT_EQ(coefficients(x), schoolbook(f, f)) << n_ << ", pattern " << pattern;
    }
  }

  void everyWordIsSeen() {
    Poly words{};
    Spectrum x;
    for (std::size_t i = 0; i < n_; ++i) {
      words[i] = 1;
      ring_.fromStandardOrder(x, words);
      ASSERT_FALSE(ring_.isZero(x).declassify()) << n_ << " at " << i;
      words[i] = static_cast<Word>(q_);
    }
  }

  void inverses(std::size_t leafDegree) {
    Numbers one(n_);
    one[0] = 1;
    Spectrum x;
    Spectrum inverse;
    Poly words;
    for (std::size_t pattern = 0; pattern < kPatterns; ++pattern) {
      words =
          patterned(pattern, std::numeric_limits<Word>::min(), std::numeric_limits<Word>::max());
      ring_.fromStandardOrder(x, words);
      ASSERT_TRUE(ring_.invert(inverse, x).declassify());
      Poly a;
      Poly b;
      ring_.inverse(a, x);
      ring_.inverse(b, inverse);
      ASSERT_EQ(schoolbook(a, b), one) << n_ << ", pattern " << pattern;
    }
    for (std::size_t i = 0; i < n_; i += leafDegree) {
      Poly singular = words;
      std::fill_n(&singular[i], leafDegree, static_cast<Word>(-q_));
      ring_.fromStandardOrder(x, singular);
      ASSERT_FALSE(ring_.invert(x, x).declassify()) << n_ << " at " << i;
    }
  }

 private:
  /// Patterns 0 and 1 are constant, 2 and 3 square waves, 4 and 5 random extremes, the rest
  /// uniform.
  Poly patterned(std::size_t pattern, std::int64_t low, std::int64_t high) {
    Poly f{};
    for (std::size_t i = 0; i < n_; ++i) {
      const auto drawn = static_cast<std::int64_t>(random_());
      const bool isHigh = pattern < 2    ? pattern == 0
                          : pattern == 2 ? i % 2 == 0
                          : pattern == 3 ? i < n_ / 2
                                         : drawn % 2 == 0;
      f[i] = static_cast<Word>(pattern >= 6 ? low + drawn % (high - low + 1) : isHigh ? high : low);
    }
    return f;
  }

  [[nodiscard]] Spectrum transformed(const Poly& f) const {
    Spectrum spectrum;
    ring_.forward(spectrum, f);
    return spectrum;
  }

  [[nodiscard]] Numbers coefficients(const Spectrum& spectrum) const {
    Poly f;
    ring_.inverse(f, spectrum);
    return {f.data(), f.data() + n_};
  }

  [[nodiscard]] Numbers schoolbook(const Poly& a, const Poly& b) const {
    Numbers product(2 * n_);
    for (std::size_t i = 0; i < n_; ++i) {
      for (std::size_t j = 0; j < n_; ++j) product[i + j] += std::int64_t{a[i]} * b[j];
    }
    for (; product.size() > n_; product.pop_back()) {  // X^n = X^(n/2) - 1
      product[product.size() - 1 - n_ / 2] += product.back();
      product[product.size() - 1 - n_] -= product.back();
    }
    for (std::int64_t& x : product) x = (x % q_ + q_) % q_;
    return product;
  }

  Ring ring_;
  std::size_t n_;
  std::int64_t q_;
  std::mt19937 random_{1};
};

template <class Action>
void inEveryRing(const Action& action) {
  for (const auto& set : ntruplus::kNtruPlusSets)
    action(Checker<ntruplus::Ring>(set.parameters.n, ntruplus::kQ));
  for (const auto& set : nccsign::kNccSignSets)
    action(Checker<nccsign::Ring>(set.parameters.n, set.parameters.q));
}

}  // namespace

BACKEND_TEST(Trinomial, ProductsAreThoseOfTheSchoolbook) {
  inEveryRing([](auto checker) { checker.products(); });
}

BACKEND_TEST(Trinomial, ASpectrumMayHoldAnyWords) {
  inEveryRing([](auto checker) { checker.anyWords(); });
}

BACKEND_TEST(Trinomial, TheTestForZeroSeesEveryWord) {
  inEveryRing([](auto checker) { checker.everyWordIsSeen(); });
}

BACKEND_TEST(Trinomial, AnElementHasAnInverseUnlessALeafIsZero) {
  for (const auto& set : ntruplus::kNtruPlusSets)
    Checker<ntruplus::Ring>(set.parameters.n, ntruplus::kQ)
        .inverses(set.parameters.n == 864 ? 3 : 4);
}

PQCPP_END_BACKEND
