// Keccak-f[1600] (FIPS 202, section 3), written once for one state or for several side by side.
#include "common/keccak/permutation.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/keccak/constants.h"
#include "common/keccak/interleaved.h"
#include "common/simd/fastest_words.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"
#include "common/simd/word64.h"

PQCPP_BEGIN_BACKEND(pqcpp::keccak)
namespace {

/// Word x + 5y of Words::kWidth states.
template <class Words>
using Sheet = std::array<Words, sizeof(State) / 8>;

// A round is made of four compound steps, since Arm's SHA-3 extension and AVX-512 have shorter
// forms of them. Their word types overload them.

template <class Words>
PQCPP_INLINE Words xorOfThree(Words a, Words b, Words c) {
  return a ^ b ^ c;
}

template <class Words>
PQCPP_INLINE Words xorRotatedByOne(Words a, Words b) {
  return a ^ simd::rotateLeft<1>(b);
}

template <int kCount, class Words>
PQCPP_INLINE Words rotatedXor(Words a, Words b) {
  return simd::rotateLeft<kCount>(a ^ b);
}

template <class Words>
PQCPP_INLINE Words xorAndNot(Words a, Words b, Words c) {
  return a ^ andNot(b, c);
}

template <class Words>
PQCPP_INLINE std::array<Words, 5> columnSums(const Sheet<Words>& a) {
  std::array<Words, 5> sums;
  simd::unroll<5>([&](auto x) PQCPP_INLINE_LAMBDA {
    sums[x] = xorOfThree(xorOfThree(a[x], a[x + 5], a[x + 10]), a[x + 15], a[x + 20]);
  });
  return sums;
}

/// One round, a row at a time. `parity` holds the sum of each column of `in`, and is left holding
/// those of `out`.
template <class Words>
PQCPP_INLINE void applyRound(Sheet<Words>& out, const Sheet<Words>& in,
                             std::array<Words, 5>& parity, std::uint64_t constant) {
  // With three-way XOR, summing at the end takes half the instructions. With sixteen vector
  // registers it saves spills. In general registers, running sums are a little faster.
  constexpr bool kSumsAtTheEnd = Words::kWidth > 1 || simd::kHas32Registers<Words>;
  std::array<Words, 5> theta;
  simd::unroll<5>([&](auto x) PQCPP_INLINE_LAMBDA {
    theta[x] = xorRotatedByOne(parity[(x + 4) % 5], parity[(x + 1) % 5]);
  });
  simd::unroll<5>([&](auto y) PQCPP_INLINE_LAMBDA {
    std::array<Words, 5> row;
    simd::unroll<5>([&](auto x) PQCPP_INLINE_LAMBDA {
      constexpr std::size_t kSource = (x + 3 * decltype(y)::value) % 5 + 5 * x;   // pi
      row[x] = rotatedXor<kRotations[kSource]>(in[kSource], theta[kSource % 5]);  // rho
    });
    simd::unroll<5>([&](auto x) PQCPP_INLINE_LAMBDA {
      Words word = xorAndNot(row[x], row[(x + 1) % 5], row[(x + 2) % 5]);  // chi
      if (x == 0 && y == 0) word = word ^ Words::splat(constant);          // iota
      out[x + 5 * y] = word;
      if constexpr (!kSumsAtTheEnd) parity[x] = y == 0 ? word : parity[x] ^ word;
    });
  });
  if constexpr (kSumsAtTheEnd) parity = columnSums(out);
}

/// Permutes Words::kWidth states at once.
template <class Words>
PQCPP_INLINE void permuteSideBySide(const std::array<State*, Words::kWidth> states,
                                    std::size_t rounds) {
  constexpr std::size_t kWidth = Words::kWidth;
  constexpr std::size_t kSquares = (kStateWords + kWidth - 1) / kWidth;
  Sheet<Words> even;
  Sheet<Words> odd;
  std::array<Words, kWidth> square;

  simd::unroll<kSquares>([&](auto k) PQCPP_INLINE_LAMBDA {
    const std::size_t first = k * kWidth;
    simd::unroll<kWidth>(
        [&](auto s) PQCPP_INLINE_LAMBDA { square[s] = Words::load(&(*states[s])[8 * first]); });
    transpose(square);
    simd::unroll<kWidth>([&](auto s) PQCPP_INLINE_LAMBDA { even[first + s] = square[s]; });
  });

  std::array<Words, 5> parity = columnSums(even);
  for (std::size_t i = kRounds - rounds; i < kRounds; i += 2) {
    applyRound(odd, even, parity, kRoundConstants[i]);
    applyRound(even, odd, parity, kRoundConstants[i + 1]);
  }

  simd::unroll<kSquares>([&](auto k) PQCPP_INLINE_LAMBDA {
    const std::size_t first = k * kWidth;
    simd::unroll<kWidth>([&](auto s) PQCPP_INLINE_LAMBDA { square[s] = even[first + s]; });
    transpose(square);
    simd::unroll<kWidth>([&](auto s)
                             PQCPP_INLINE_LAMBDA { square[s].store(&(*states[s])[8 * first]); });
  });
}

struct Permutation {
  template <class Words>
  PQCPP_INLINE static void run(const std::array<State*, Words::kWidth>& states) {
    permuteSideBySide<Words>(states, kRounds);
  }
};

struct LastRounds {
  State* state;
  std::size_t rounds;

  template <class Words>
  PQCPP_INLINE static void run(const LastRounds& job) {
    permuteSideBySide<Words>({job.state}, job.rounds);
  }
};

/// Spare lanes repeat the last state.
template <class Words>
PQCPP_NOINLINE void permuteAtMost(std::span<State* const> states) {
  std::array<State*, Words::kWidth> lanes;
  simd::unroll<Words::kWidth>([&](auto i) PQCPP_INLINE_LAMBDA {
    lanes[i] = states[std::min<std::size_t>(i, states.size() - 1)];
  });
  simd::runOnFastestWords<Permutation, Words>(lanes);
}

}  // namespace

PQCPP_NOINLINE void permute(State& state, std::size_t rounds) {
  if constexpr (kIsInterleaved) {
    Interleaved::permute(state, rounds);
  } else {
    simd::runOnFastestWords<LastRounds, simd::Word64>(LastRounds{&state, rounds});
  }
}

void permute(State& state) { permute(state, kRounds); }

void permute(std::span<State* const> states) {
  if (kParallel == 1 || states.size() == 1) return permute(*states[0]);
  if (states.size() <= simd::FewerWords64::kWidth) return permuteAtMost<simd::FewerWords64>(states);
  permuteAtMost<simd::Words64>(states);
}

PQCPP_END_BACKEND
