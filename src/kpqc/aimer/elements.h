// Elements of GF(2^n), alone and side by side, and their sums. field.h multiplies them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/rows.h"
#include "common/base/wipe.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "kpqc/aimer/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::aimer)

/// Bit i is the coefficient of X^i. The words beyond n bits are zero.
struct Element {
  std::array<std::uint64_t, kMaxElementBytes / 8> words{};

  static Element from(Bytes bytes) {
    Element a;
    for (std::size_t w = 0; w < bytes.size() / 8; ++w) a.words[w] = loadLittleEndian(&bytes[8 * w]);
    return a;
  }

  void store(MutableBytes bytes) const {
    for (std::size_t w = 0; w < bytes.size() / 8; ++w) storeLittleEndian(&bytes[8 * w], words[w]);
  }

  Element operator+(Element b) const {
    for (std::size_t w = 0; w < words.size(); ++w) b.words[w] ^= words[w];
    return b;
  }

  [[nodiscard]] ct::Mask isZero() const {
    std::uint64_t bits = 0;
    for (const std::uint64_t word : words) bits |= word;
    return ct::Mask::ifZero(static_cast<std::uint32_t>(bits | bits >> 32));
  }
};

inline constexpr Element kOne{{1}};

/// A view of many elements, for vectors to work on: row w has word w of each, little-endian.
class Slices {
 public:
  /// Kernels take whole vectors, so a view's size is a multiple of this.
  static constexpr std::size_t kStep = 8;

  Slices() = default;
  Slices(Arena& work, std::size_t n, std::size_t size)
      : rows_(rowsOf(work.take<std::uint8_t>(n / 8 * size), n / 64, 8 * size)) {}

  static constexpr std::size_t bytesTaken(std::size_t n, std::size_t size) {
    return Arena::bytesFor<std::uint8_t>(n / 8 * size);
  }

  [[nodiscard]] std::size_t size() const { return rows_.bytes / 8; }
  [[nodiscard]] Slices part(std::size_t first, std::size_t size) const {
    return Slices(rows_.columns(8 * first, 8 * size));
  }

  /// Word w of element i. That of element i + 1 follows it.
  [[nodiscard]] PQCPP_INLINE std::uint8_t* at(std::size_t w, std::size_t i) const {
    return rows_.first + w * rows_.stride + 8 * i;
  }

  void clear() const {
    for (std::size_t w = 0; w < rows_.count; ++w) wipe(rows_[w]);
  }

  void add(std::size_t i, const Element& a) const {
    for (std::size_t w = 0; w < rows_.count; ++w)
      storeLittleEndian(at(w, i), loadLittleEndian(at(w, i)) ^ a.words[w]);
  }

  [[nodiscard]] Element sum() const {
    Element total;
    for (std::size_t w = 0; w < rows_.count; ++w) {
      std::uint64_t word = 0;
      for (std::size_t i = 0; i < size(); ++i) word ^= loadLittleEndian(at(w, i));
      total.words[w] = word;
    }
    return total;
  }

  /// These two move the first elements, one from or to each row.
  void read(Rows elements) const {
    for (std::size_t w = 0; w < rows_.count; ++w)
      moveWords(at(w, 0), 8, elements.first + 8 * w, elements.stride, elements.count);
  }
  void write(MutableRows elements) const {
    for (std::size_t w = 0; w < rows_.count; ++w)
      moveWords(elements.first + 8 * w, elements.stride, at(w, 0), 8, elements.count);
  }

 private:
  explicit Slices(MutableRows rows) : rows_(rows) {}

  PQCPP_INLINE static void moveWords(std::uint8_t* to, std::size_t toStride,
                                     const std::uint8_t* from, std::size_t fromStride,
                                     std::size_t count) {
    for (std::size_t first = 0; first < count; first += kStep) {
      simd::unroll<kStep>([&](auto i) PQCPP_INLINE_LAMBDA {
        std::memcpy(to + (first + i) * toStride, from + (first + i) * fromStride, 8);
      });
    }
  }

  MutableRows rows_{};
};

PQCPP_END_BACKEND
