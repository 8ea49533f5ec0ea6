// Decisions on secrets without branches, and the one way to make a secret public.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/compiler.h"

#if defined(PQCPP_TAINT_CHECK)
#include <valgrind/memcheck.h>
#endif

namespace pqcpp::ct {

/// Marks bytes that derive from a secret as public. Every call has its reason beside it.
/// Only the taint check's build emits code for this.
inline void declassify([[maybe_unused]] Bytes bytes) {
#if defined(PQCPP_TAINT_CHECK)
  VALGRIND_MAKE_MEM_DEFINED(bytes.data(), bytes.size());
#endif
}

template <class Object>
void declassifyObject(Object& object) {
  declassify({reinterpret_cast<const std::uint8_t*>(&object), sizeof object});
}

/// Returns a public copy of a value that derives from a secret.
template <class Integer>
Integer declassified(Integer value) {
  declassifyObject(value);
  return value;
}

/// A secret truth value: all ones or all zeros, which the optimiser cannot tell from any word.
class Mask {
 public:
  static Mask ifZero(std::uint32_t value) {
    // The top bit of ~v & (v - 1) is set for v = 0 alone.
    return Mask(0U - opaque((~value & (value - 1)) >> 31));
  }

  static Mask ifNegative(std::int32_t value) {
    return Mask(static_cast<std::uint32_t>(value >> 31));
  }

  /// Compares two strings of one length, reading all of both.
  static Mask ifEqual(Bytes a, Bytes b) {
    std::uint8_t difference = 0;
    for (std::size_t i = 0; i < a.size(); ++i) difference |= static_cast<std::uint8_t>(a[i] ^ b[i]);
    return ifZero(opaque(std::uint32_t{difference}));
  }

  Mask operator~() const { return Mask(~bits_); }
  Mask operator&(Mask other) const { return Mask(bits_ & other.bits_); }

  /// Overwrites `to` with `from` if the mask is set.
  void copyIfSet(MutableBytes to, Bytes from) const {
    for (std::size_t i = 0; i < to.size(); ++i) {
      to[i] ^= static_cast<std::uint8_t>(bits_ & (to[i] ^ from[i]));
    }
  }

  /// All ones or all zeros, to mask with.
  template <class Word>
  [[nodiscard]] Word as() const {
    return static_cast<Word>(static_cast<std::int32_t>(bits_));
  }

  [[nodiscard]] bool declassify() const { return declassified(bits_) != 0; }

 private:
  explicit Mask(std::uint32_t bits) : bits_(opaque(bits)) {}

  std::uint32_t bits_;
};

}  // namespace pqcpp::ct
