// NCC-Sign's rounding against Algorithms 2 to 7, around every edge.
#include <array>
#include <cstdint>
#include <utility>

#include "kpqc/nccsign/rounding.h"
#include "test/support/backend_test.h"

PQCPP_BEGIN_BACKEND(pqcpp::nccsign)
namespace {

using Pair = std::pair<std::int32_t, std::int32_t>;

PQCPP_INLINE std::int32_t lane(Vector x) {
  std::array<std::int32_t, Vector::kWidth> words;
  x.store(words.data());
  return words.back();
}

Pair split(std::int32_t r, std::int32_t alpha) {
  const std::int32_t low = r % alpha > alpha / 2 ? r % alpha - alpha : r % alpha;
  return {(r - low) / alpha, low};
}

Pair plainDecompose(const Parameters& p, std::int32_t r) {
  r = (r + p.q) % p.q;
  const auto [high, low] = split(r, 2 * p.gamma2);
  return r - low == p.q - 1 ? Pair{0, low - 1} : Pair{high, low};
}

void checkRounding(const Parameters& p, std::int32_t r) {
  const Parts t = power2Round(p, Vector::splat(r));
  ASSERT_EQ(Pair(lane(t.high), lane(t.low)), split(r, 1 << p.d));
  const Parts w = decompose(p, Vector::splat(r));
  const auto [high, low] = plainDecompose(p, r);
  ASSERT_EQ(Pair(lane(w.high), lane(w.low)), Pair(high, low));

  const std::int32_t m = (p.q - 1) / (2 * p.gamma2);
  ASSERT_EQ(lane(useHint(p, Vector::splat(0), Vector::splat(r))), high);
  ASSERT_EQ(lane(useHint(p, Vector::splat(1), Vector::splat(r))),
            (high + m + (low > 0 ? 1 : -1)) % m);
  for (const std::int32_t z : {-p.gamma2, -1, 0, 1, p.gamma2}) {
    ASSERT_EQ(lane(makeHint(p, {w.high, w.low + Vector::splat(z)})),
              plainDecompose(p, r + z).first != high ? 1 : 0);
  }
}

}  // namespace

BACKEND_TEST(NccSign, RoundingIsTheSpecifications) {
  for (const ParameterSet& set : kNccSignSets) {
    const Parameters& p = set.parameters;
    // The estimate in decompose() is short for under 2 gamma2 / 256 values after each edge.
    for (std::int32_t edge = 0; edge < p.q; edge += p.gamma2) {
      for (std::int32_t step = -3; step < 2100; step += step < 3 ? 1 : 7) {
        const std::int32_t r = (edge + step + p.q) % p.q;
        ASSERT_NO_FATAL_FAILURE(checkRounding(p, r)) << p.n << ": " << r;
      }
    }
  }
}

PQCPP_END_BACKEND
