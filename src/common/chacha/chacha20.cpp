#include "common/chacha/chacha20.h"

#include "common/simd/lanes.h"
#include "common/simd/rotate.h"

PQCPP_BEGIN_BACKEND(pqcpp::chacha)
namespace {

using simd::Lanes32;

/// "expand 32-byte k"
constexpr std::array<std::int32_t, 4> kConstants{0x6170'7865, 0x3320'646E, 0x7962'2D32,
                                                 0x6B20'6574};

template <int kRotation>
PQCPP_INLINE void mix(Lanes32& sum, Lanes32 addend, Lanes32& rotated) {
  sum = sum + addend;
  rotated = simd::rotateLeft<kRotation>(rotated ^ sum);
}

}  // namespace

void computeBlocks(Output& out, const Input& in) {
  static_assert(Lanes32::kWidth == kBlocks);
  const auto initial = [&](std::size_t word) PQCPP_INLINE_LAMBDA {
    return word < 4 ? Lanes32::splat(kConstants[word]) : Lanes32::load(in[word - 4].data());
  };
  std::array<Lanes32, 16> x;
  simd::unroll<16>([&](auto word) PQCPP_INLINE_LAMBDA { x[word] = initial(word); });
  for (int doubleRound = 0; doubleRound < 10; ++doubleRound) {
    // Four quarter rounds on the columns, then four on the diagonals.
    simd::unroll<8>([&](auto i) PQCPP_INLINE_LAMBDA {
      constexpr std::size_t kSlant = i / 4;
      Lanes32& a = x[i % 4];
      Lanes32& b = x[4 + (i + kSlant) % 4];
      Lanes32& c = x[8 + (i + 2 * kSlant) % 4];
      Lanes32& d = x[12 + (i + 3 * kSlant) % 4];
      mix<16>(a, b, d);
      mix<12>(c, d, b);
      mix<8>(a, b, d);
      mix<7>(c, d, b);
    });
  }
  simd::unroll<16>([&](auto word)
                       PQCPP_INLINE_LAMBDA { (x[word] + initial(word)).store(out[word].data()); });
}

PQCPP_END_BACKEND
