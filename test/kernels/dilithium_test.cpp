// Power2Round, Decompose and UseHint against FIPS 204's algorithms, for every residue.
#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

#include "dilithium/rounding.h"
#include "test/support/backend_test.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)
namespace {

using Words = std::array<std::int32_t, Vector::kWidth>;

Words wordsOf(Vector lanes) {
  Words words;
  lanes.store(words.data());
  return words;
}

/// kWidth residues in a row. The last of them is q - 1 when `first` is as large as it gets.
Words residuesFrom(std::int32_t first) {
  Words r;
  std::iota(r.begin(), r.end(), std::min(first, kQ - static_cast<std::int32_t>(r.size())));
  return r;
}

constexpr auto kStep = static_cast<std::int32_t>(Vector::kWidth);

std::int32_t modPlusMinus(std::int32_t r, std::int32_t m) {
  return r % m > m / 2 ? r % m - m : r % m;
}

template <std::int32_t kGamma2>
void checkRounding(Rounding rounding) {
  constexpr std::int32_t kM = (kQ - 1) / (2 * kGamma2);
  for (std::int32_t first = 0; first < kQ; first += kStep) {
    const Words r = residuesFrom(first);
    std::array<Words, 3> wanted;
    for (std::size_t i = 0; i < r.size(); ++i) {
      std::int32_t r0 = modPlusMinus(r[i], 2 * kGamma2);
      const std::int32_t r1 = r[i] - r0 == kQ - 1 ? 0 : (r[i] - r0) / (2 * kGamma2);
      if (r[i] - r0 == kQ - 1) --r0;
      wanted[0][i] = r1;
      wanted[1][i] = r0;
      wanted[2][i] = (r0 > 0 ? r1 + 1 : r1 - 1 + kM) % kM;
    }
    const Vector x = Vector::load(r.data());
    const auto [high, low] = decompose(x, rounding);
    if (wordsOf(high) != wanted[0] || wordsOf(low) != wanted[1])
      FAIL() << "Decompose, from " << first;
    if (wordsOf(useHint(Vector::splat(0), x, rounding)) != wanted[0] ||
        wordsOf(useHint(Vector::splat(-1), x, rounding)) != wanted[2]) {
      FAIL() << "UseHint, from " << first;
    }
  }
}

}  // namespace

BACKEND_TEST(Dilithium, Power2RoundIsExact) {
  for (std::int32_t first = 0; first < kQ; first += kStep) {
    const Words r = residuesFrom(first);
    const auto [high, low] = power2Round(Vector::load(r.data()));
    const Words r1 = wordsOf(high);
    const Words r0 = wordsOf(low);
    for (std::size_t i = 0; i < r.size(); ++i) {
      if (r0[i] != modPlusMinus(r[i], 8192) || r1[i] != (r[i] - r0[i]) / 8192) FAIL() << r[i];
    }
  }
}

BACKEND_TEST(Dilithium, DecomposeAndUseHintAreExact) {
  checkRounding<(kQ - 1) / 88>(kLevel2.rounding);
  checkRounding<(kQ - 1) / 32>(kLevel3.rounding);
}

PQCPP_END_BACKEND
