// Small tables of 32-bit words, read at secret places. No address depends on a place.
//
//   lookUp(table, rows)     for each column, the word in each lane's row, which is below kRows
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::simd)

// selectFromPage() gives each lane word number (row mod kPageRows) of a page.
#if defined(PQCPP_TARGET_AVX2)

inline constexpr std::size_t kPageRows = 8;

PQCPP_INLINE Lanes32 selectFromPage(const std::int32_t* page, Lanes32 rows) {
  return {_mm256_permutevar8x32_epi32(load256(page), rows.raw)};
}

#elif defined(PQCPP_TARGET_AVX512)

inline constexpr std::size_t kPageRows = 32;

PQCPP_INLINE Lanes32 selectFromPage(const std::int32_t* page, Lanes32 rows) {
  return {_mm512_permutex2var_epi32(load512(page), rows.raw, load512(page + 16))};
}

#else

inline constexpr std::size_t kPageRows = 1;

PQCPP_INLINE Lanes32 selectFromPage(const std::int32_t* page, Lanes32 /*rows*/) {
  return Lanes32::splat(*page);
}

#endif

/// A page holds its rows XORed with those of the page before. So a word is the XOR over all pages
/// up to its own.
template <std::size_t kColumns, std::size_t kRowCount>
struct SmallTable {
  static constexpr std::size_t kRows = kRowCount;

  /// For rows 0, 1, ... in turn.
  constexpr void set(std::size_t row, std::array<std::int32_t, kColumns> words) {
    for (std::size_t column = 0; column < kColumns; ++column) {
      for (std::size_t earlier = row % kPageRows; earlier < row; earlier += kPageRows)
        words[column] ^= columns[column][earlier];
      columns[column][row] = words[column];
    }
  }

  alignas(kVectorAlignment)
      std::array<std::array<std::int32_t, roundUp(kRows, kPageRows)>, kColumns> columns;
};

template <std::size_t kColumns, std::size_t kRows>
PQCPP_INLINE std::array<Lanes32, kColumns> lookUp(const SmallTable<kColumns, kRows>& table,
                                                  Lanes32 rows) {
  std::array<Lanes32, kColumns> words;
  unroll<kColumns>([&](auto column) PQCPP_INLINE_LAMBDA {
    words[column] = selectFromPage(table.columns[column].data(), rows);
  });
  for (std::size_t first = kPageRows; first < kRows; first += kPageRows) {
    const Lanes32 reaches = greater(rows, Lanes32::splat(static_cast<std::int32_t>(first - 1)));
    unroll<kColumns>([&](auto column) PQCPP_INLINE_LAMBDA {
      words[column] =
          words[column] ^ (reaches & selectFromPage(&table.columns[column][first], rows));
    });
  }
  return words;
}

PQCPP_END_BACKEND
