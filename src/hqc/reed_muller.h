// The inner code: RM(1, 7), repeated 3 or 5 times. Bit j of the codeword of a byte b is the parity
// of b & (128 + j), once changeBasis() has accounted for the edition's complemented rows.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/wipe.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"
#include "hqc/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::hqc::reed_muller)

inline constexpr std::size_t kLength = 128;

/// Bit j of row i is bit i of j.
inline constexpr auto kRows = [] {
  std::array<std::uint64_t, 6> rows{};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::uint64_t j = 0; j < 64; ++j) rows[i] |= (j >> i & 1) << j;
  }
  return rows;
}();

/// To complement a row of the generator is to add row 7, which is all ones. So a symbol has the
/// codeword that the plain rows give to this byte. The map is its own inverse.
inline std::uint8_t changeBasis(std::uint8_t symbol, const Edition& edition) {
  unsigned parity = symbol & edition.complementedRows;
  for (const int shift : {1, 2, 4}) parity ^= parity << shift;  // Into bit 7.
  return static_cast<std::uint8_t>(symbol ^ (parity & 128));
}

/// Adds the codewords of `symbols`, one after another, to `sum`.
inline void addCodewords(MutableBytes sum, const Parameters& p, Bytes symbols) {
  for (const std::uint8_t symbol : symbols) {
    const std::uint64_t b = changeBasis(symbol, *p.edition);
    const auto ifSet = [b](std::size_t bit)
                           PQCPP_INLINE_LAMBDA { return opaque(0 - (b >> bit & 1)); };
    std::uint64_t low = ifSet(7);
    for (std::size_t i = 0; i < kRows.size(); ++i) low ^= ifSet(i) & kRows[i];
    const std::uint64_t high = low ^ ifSet(6);
    for (std::size_t copy = 0; copy < p.multiplicity(); ++copy) {
      std::uint8_t* const out = take(sum, kLength / 8).data();
      storeLittleEndian(out, loadLittleEndian(out) ^ low);
      storeLittleEndian(out + 8, loadLittleEndian(out + 8) ^ high);
    }
  }
}

/// Maximum-likelihood decoding by the Hadamard transform, with one codeword in each lane.
class Decoder {
 public:
  explicit Decoder(const Parameters& p) : p_(p) {}

  /// Gives for each n2 bits of `received` the byte whose codeword is nearest. A tie goes to the
  /// byte with the least seven low bits.
  void decode(MutableBytes symbols, Bytes received) {
    while (!symbols.empty()) {
      const MutableBytes group = take(symbols, std::min(symbols.size(), kWidth));
      spread(take(received, group.size() * p_.n2 / 8));
      countCopies();
      transform();
      findPeaks().store(s_.peaks.data());
      for (std::size_t i = 0; i < group.size(); ++i) {
        group[i] = changeBasis(static_cast<std::uint8_t>(s_.peaks[i]), *p_.edition);
      }
    }
  }

 private:
  using Lanes = simd::Lanes16;
  static constexpr std::size_t kWidth = Lanes::kWidth;
  using Row = std::array<std::int16_t, kWidth>;

  /// Gives each codeword a lane. Lanes that are left over get zeros.
  void spread(Bytes received) {
    if (received.size() < kWidth * p_.n2 / 8) s_.words.fill({});
    for (std::size_t lane = 0; !received.empty(); ++lane) {
      const Bytes codeword = take(received, p_.n2 / 8);
      for (std::size_t i = 0; i < codeword.size() / 2; ++i) {
        s_.words[i][lane] = static_cast<std::int16_t>(loadLittleEndian<2>(&codeword[2 * i]));
      }
    }
  }

  /// Row j becomes the number of copies whose bit j is set. It is at most 5, so a word has room to
  /// count four of its bits at once.
  void countCopies() {
    constexpr std::size_t kWords = kLength / 16;
    const Lanes comb = Lanes::splat(opaque(std::int16_t{0x1111}));
    for (std::size_t word = 0; word < kWords; ++word) {
      simd::unroll<4>([&](auto bit) PQCPP_INLINE_LAMBDA {
        Lanes counts = Lanes::splat(0);
        for (std::size_t copy = 0; copy < p_.multiplicity(); ++copy) {
          const Lanes bits = Lanes::load(s_.words[copy * kWords + word].data());
          counts = counts + (simd::shiftRight<bit>(bits) & comb);
        }
        simd::unroll<4>([&](auto nibble) PQCPP_INLINE_LAMBDA {
          (simd::shiftRight<4 * nibble>(counts) & Lanes::splat(15))
              .store(s_.spectrum[16 * word + 4 * nibble + bit].data());
        });
      });
    }
  }

  /// Row b becomes the distance to the codeword of b, less n2 / 2. The distance to the codeword
  /// of b + 128, its complement, is n2 / 2 less that row.
  void transform() {
    for (std::size_t half = 1; half < kLength; half *= 2) {
      // One loop, since Clang would divide to count the trips of one over blocks.
      for (std::size_t pair = 0; pair < kLength / 2; ++pair) {
        const std::size_t j = pair + (pair & ~(half - 1));  // With a zero inserted at half's bit.
        const Lanes a = Lanes::load(s_.spectrum[j].data());
        const Lanes b = Lanes::load(s_.spectrum[j + half].data());
        (a + b).store(s_.spectrum[j].data());
        (a - b).store(s_.spectrum[j + half].data());
      }
    }
    std::int16_t* const weight = s_.spectrum[0].data();
    (Lanes::load(weight) - Lanes::splat(static_cast<std::int16_t>(p_.n2 / 2))).store(weight);
  }

  [[nodiscard]] Lanes findPeaks() const {
    Lanes peak = Lanes::splat(-1);
    Lanes symbol = Lanes::splat(0);
    for (std::size_t b = 0; b < kLength; ++b) {
      const Lanes value = Lanes::load(s_.spectrum[b].data());
      const Lanes positive = greater(value, Lanes::splat(0));
      const Lanes magnitude = positive - (value ^ positive);
      const Lanes candidate =
          Lanes::splat(static_cast<std::int16_t>(b)) | (positive & Lanes::splat(128));
      const Lanes higher = greater(magnitude, peak);
      peak = peak ^ (higher & (peak ^ magnitude));
      symbol = symbol ^ (higher & (symbol ^ candidate));
    }
    return symbol;
  }

  struct Secrets {
    alignas(kVectorAlignment) std::array<Row, kLargest.n2 / 16> words;
    std::array<Row, kLength> spectrum;
    Row peaks;
  };

  const Parameters& p_;
  Wiped<Secrets> s_;
};

PQCPP_END_BACKEND
