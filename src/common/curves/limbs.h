// Natural numbers in limbs of the CPU's width, least significant first. Only counts decide a branch
// or an address. A result may be in the place of an operand, unless it is longer.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/base/constant_time.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::mp)

#if defined(__SIZEOF_INT128__)
using Limb = std::uint64_t;
using DoubleLimb = __uint128_t;
using SignedDoubleLimb = __int128_t;
#else
using Limb = std::uint32_t;
using DoubleLimb = std::uint64_t;
using SignedDoubleLimb = std::int64_t;
#endif

inline constexpr std::size_t kLimbBits = 8 * sizeof(Limb);

constexpr std::size_t limbsFor(std::size_t bytes) {
  return (bytes + sizeof(Limb) - 1) / sizeof(Limb);
}

/// All ones for 1, and zero for 0.
PQCPP_INLINE constexpr Limb maskOf(Limb bit) {
  return std::is_constant_evaluated() ? 0 - bit : opaque(0 - bit);
}

/// From big-endian bytes, which must fit.
constexpr void decode(std::span<Limb> x, Bytes in) {
  for (Limb& limb : x) {
    const std::size_t size = in.size() < sizeof(Limb) ? in.size() : sizeof(Limb);
    Limb value = 0;
    for (const std::uint8_t byte : in.last(size)) value = value << 8 | byte;
    limb = value;
    in = in.first(in.size() - size);
  }
}

/// x mod 256^out.size(), as big-endian bytes.
inline void encode(MutableBytes out, std::span<const Limb> x) {
  for (std::size_t i = 0; i < out.size(); ++i) {
    const Limb limb = i / sizeof(Limb) < x.size() ? x[i / sizeof(Limb)] : 0;
    out[out.size() - 1 - i] = static_cast<std::uint8_t>(limb >> (8 * (i % sizeof(Limb))));
  }
}

inline ct::Mask isZero(std::span<const Limb> x) {
  Limb any = 0;
  for (const Limb limb : x) any |= limb;
  return ct::Mask::ifZero(static_cast<std::uint32_t>(any | any >> (kLimbBits / 2)));
}

/// r = a if the mask is all ones.
PQCPP_INLINE constexpr void copyIf(Limb mask, Limb* r, const Limb* a, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) r[i] ^= mask & (r[i] ^ a[i]);
}

/// table[index], having read every entry. An Entry is made of limbs alone.
template <class Entry, std::size_t kSize>
PQCPP_INLINE Entry entryAt(const std::array<Entry, kSize>& table, std::uint32_t index) {
  std::array<Limb, sizeof(Entry) / sizeof(Limb)> chosen{};
  for (std::uint32_t i = 0; i < kSize; ++i) {
    const Limb mask = maskOf((Limb{i ^ index} - 1) >> (kLimbBits - 1));
    const auto* const entry = reinterpret_cast<const std::uint8_t*>(&table[i]);
    for (std::size_t j = 0; j < chosen.size(); ++j) {
      Limb limb = 0;
      std::memcpy(&limb, entry + j * sizeof limb, sizeof limb);
      chosen[j] |= mask & limb;
    }
  }
  return std::bit_cast<Entry>(chosen);
}

/// r = a + (b & mask). Returns the carry.
PQCPP_INLINE constexpr Limb add(Limb* r, const Limb* a, const Limb* b, std::size_t count,
                                Limb mask = ~Limb{0}) {
  Limb carry = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const DoubleLimb sum = DoubleLimb{a[i]} + (b[i] & mask) + carry;
    r[i] = static_cast<Limb>(sum);
    carry = static_cast<Limb>(sum >> kLimbBits);
  }
  return carry;
}

/// r = a - b. Returns the borrow.
PQCPP_INLINE constexpr Limb subtract(Limb* r, const Limb* a, const Limb* b, std::size_t count) {
  Limb borrow = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const DoubleLimb difference = DoubleLimb{a[i]} - b[i] - borrow;
    r[i] = static_cast<Limb>(difference);
    borrow = static_cast<Limb>(difference >> kLimbBits) & 1;
  }
  return borrow;
}

/// r += a factor + carry. Returns the limb above r.
PQCPP_INLINE constexpr Limb addRow(Limb* r, const Limb* a, Limb factor, std::size_t count,
                                   Limb carry = 0) {
  for (std::size_t i = 0; i < count; ++i) {
    const DoubleLimb sum = DoubleLimb{a[i]} * factor + r[i] + carry;
    r[i] = static_cast<Limb>(sum);
    carry = static_cast<Limb>(sum >> kLimbBits);
  }
  return carry;
}

/// r = a + b mod m, for a sum below 2m.
PQCPP_INLINE constexpr void addModulo(Limb* r, const Limb* a, const Limb* b, const Limb* m,
                                      std::size_t count) {
  const Limb carry = add(r, a, b, count);
  const Limb borrow = subtract(r, r, m, count);
  add(r, r, m, count, maskOf(borrow - carry));  // A carry is always borrowed back.
}

/// r = a - b mod m, for a and b below m.
PQCPP_INLINE constexpr void subtractModulo(Limb* r, const Limb* a, const Limb* b, const Limb* m,
                                           std::size_t count) {
  const Limb borrow = subtract(r, a, b, count);
  add(r, r, m, count, maskOf(borrow));
}

/// -1/odd modulo 2^kLimbBits. An odd number is its own inverse modulo 8, and each of Newton's steps
/// doubles the bits that are right.
constexpr Limb negatedInverse(Limb odd) {
  Limb inverse = odd;
  for (std::size_t bits = 3; bits < kLimbBits; bits *= 2) inverse *= 2 - odd * inverse;
  return 0 - inverse;
}

PQCPP_END_BACKEND
