// The rounding and hints against FIPS 204's algorithms, and the products with the challenge.
#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <random>

#include "dilithium/challenge.h"
#include "dilithium/rounding.h"
#include "test/support/backend_test.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)
namespace {

using Numbers = std::array<std::int32_t, Vector::kWidth>;

Numbers numbersOf(Vector lanes) {
  Numbers numbers;
  lanes.store(numbers.data());
  return numbers;
}

/// kWidth residues in a row. The last of them is q - 1 when `first` is as large as it gets.
Numbers residuesFrom(std::int32_t first) {
  Numbers r;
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
    const Numbers r = residuesFrom(first);
    std::array<Numbers, 3> wanted;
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
    if (numbersOf(high) != wanted[0] || numbersOf(low) != wanted[1])
      FAIL() << "Decompose, from " << first;
    if (numbersOf(useHint(Vector::splat(0), x, rounding)) != wanted[0] ||
        numbersOf(useHint(Vector::splat(-1), x, rounding)) != wanted[2]) {
      FAIL() << "UseHint, from " << first;
    }
  }
}

/// Algorithms 37 and 39 on r and r + z, for every low part near a boundary.
void checkMakeHint(Rounding rounding) {
  const std::int32_t gamma2 = rounding.gamma2;
  const auto highBits = [&](std::int32_t x) {
    const std::int32_t r = (x + kQ) % kQ;
    const std::int32_t multiple = r - modPlusMinus(r, 2 * gamma2);
    return multiple == kQ - 1 ? 0 : multiple / (2 * gamma2);
  };
  for (std::int32_t high = 0; high < rounding.steps; ++high) {
    for (const std::int32_t centre : {2 - 2 * gamma2, -gamma2, 0, gamma2, 2 * gamma2 - 2}) {
      for (std::int32_t low = centre - 2; low <= centre + 2; ++low) {
        const Vector hint = makeHint({Vector::splat(high), Vector::splat(low)}, gamma2);
        ASSERT_EQ(numbersOf(hint)[0], highBits(2 * gamma2 * high + low) == high ? 0 : -1)
            << high << ' ' << low;
      }
    }
  }
}

void checkSparseProduct(const Poly& c, const Poly& s, const Parameters& p) {
  Poly wanted{};
  for (std::size_t i = 0; i < kN; ++i) {
    for (std::size_t j = 0; j < kN; ++j)
      wanted[(i + j) % kN] += (i + j < kN ? 1 : -1) * c[i] * s[j];
  }
  Rotations rotations;
  writeRotations(rotations, s, p.eta);
  SparseChallenge terms;
  terms.set(c);
  Poly again;
  terms.write(again);
  EXPECT_EQ(again, c);
  Poly sum{};
  terms.accumulate<1>(sum, rotations, p);
  EXPECT_EQ(sum, wanted);
  terms.accumulate<-1>(sum, rotations, p);
  EXPECT_EQ(sum, Poly{});
}

}  // namespace

BACKEND_TEST(Dilithium, Power2RoundIsExact) {
  for (std::int32_t first = 0; first < kQ; first += kStep) {
    const Numbers r = residuesFrom(first);
    const auto [high, low] = power2Round(Vector::load(r.data()));
    const Numbers r1 = numbersOf(high);
    const Numbers r0 = numbersOf(low);
    for (std::size_t i = 0; i < r.size(); ++i) {
      if (r0[i] != modPlusMinus(r[i], 8192) || r1[i] != (r[i] - r0[i]) / 8192) FAIL() << r[i];
    }
  }
}

BACKEND_TEST(Dilithium, DecomposeAndUseHintAreExact) {
  checkRounding<(kQ - 1) / 88>(kLevel2.rounding);
  checkRounding<(kQ - 1) / 32>(kLevel3.rounding);
}

BACKEND_TEST(Dilithium, MakeHintMarksAChangeOfTheHighBits) {
  checkMakeHint(kLevel2.rounding);
  checkMakeHint(kLevel3.rounding);
}

BACKEND_TEST(Dilithium, SparseProductsAreExactUpToTheirBound) {
  std::mt19937 random(204);
  for (const ParameterSet& set : kMlDsaSets) {
    const Parameters& p = set.parameters;
    Poly c{};
    std::fill_n(c.begin(), p.tau, 1);
    Poly s;
    for (const std::int32_t extreme : {-p.eta, p.eta}) {
      s.fill(extreme);
      checkSparseProduct(c, s, p);
    }
    for (int round = 0; round < 8; ++round) {
      for (std::int32_t& x : c) x *= random() % 2 == 0 ? 1 : -1;
      std::shuffle(c.begin(), c.end(), random);
      for (std::int32_t& x : s) x = std::uniform_int_distribution(-p.eta, p.eta)(random);
      checkSparseProduct(c, s, p);
    }
  }
}

PQCPP_END_BACKEND
