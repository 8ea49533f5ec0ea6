// Object identifiers, encoded at compile time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "common/base/bytes.h"

namespace pqcpp {

/// The contents of an OBJECT IDENTIFIER (X.690, section 8.19).
class Oid {
 public:
  constexpr Oid(std::initializer_list<std::uint32_t> arcs) {
    add(40 * arcs.begin()[0] + arcs.begin()[1]);
    for (const std::uint32_t* arc = arcs.begin() + 2; arc != arcs.end(); ++arc) add(*arc);
  }

  constexpr Oid(const Oid& base, std::initializer_list<std::uint32_t> more) : Oid(base) {
    for (const std::uint32_t arc : more) add(arc);
  }

  [[nodiscard]] constexpr Bytes contents() const { return Bytes(digits_).first(size_); }
  [[nodiscard]] constexpr bool is(Bytes other) const {
    return std::ranges::equal(contents(), other);
  }
  [[nodiscard]] constexpr bool isUnder(const Oid& arc) const {
    return size_ > arc.size_ && arc.is(contents().first(arc.size_));
  }

 private:
  /// In base 128, with the top bit set in all digits but the last.
  constexpr void add(std::uint32_t number) {
    for (int shift = 28; shift > 0; shift -= 7) {
      if (number >> shift != 0)
        digits_[size_++] = static_cast<std::uint8_t>(number >> shift | 0x80);
    }
    digits_[size_++] = number & 0x7F;
  }

  ByteArray<39> digits_{};
  std::uint8_t size_ = 0;
};

/// NIST's algorithms.
inline constexpr Oid kNistArc{2, 16, 840, 1, 101, 3, 4};

/// The project's arc, derived from a GUID. A family's number and a set's number follow it, and both
/// are permanent.
inline constexpr Oid kProjectArc{1,     2,    840,   113556, 1,     8000,    2554,
                                 64920, 1304, 18366, 17767,  40931, 3579150, 3475338};

/// Bouncy Castle's KEMs.
inline constexpr Oid kBouncyCastleArc{1, 3, 6, 1, 4, 1, 22554, 5};

}  // namespace pqcpp
