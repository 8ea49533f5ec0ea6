// Falcon's secrets: where they are kept, and range checks that do not branch on them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

#include "common/constant_time.h"
#include "common/simd/target.h"
#include "common/wipe.h"
#include "falcon/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::falcon)

/// An array on the heap that starts uninitialised, is aligned for vectors, and is wiped at its end.
template <class Element>
class SecretArray {
  static_assert(std::is_trivial_v<Element>);
  static constexpr std::size_t kAlignment = 32;

 public:
  explicit SecretArray(std::size_t size)
      : storage_(std::make_unique_for_overwrite<Storage>(size + kAlignment / sizeof(Element))) {
    const std::size_t gap = (0 - reinterpret_cast<std::uintptr_t>(storage_.get())) % kAlignment;
    elements_ = {storage_.get() + gap / sizeof(Element), size};
  }
  SecretArray(SecretArray&& other) noexcept
      : storage_(std::move(other.storage_)), elements_(std::exchange(other.elements_, {})) {}
  SecretArray& operator=(SecretArray&& other) noexcept {
    std::swap(storage_, other.storage_);
    std::swap(elements_, other.elements_);
    return *this;
  }
  ~SecretArray() { wipe(elements_.data(), elements_.size_bytes()); }

  [[nodiscard]] std::span<Element> all() { return elements_; }
  [[nodiscard]] std::span<const Element> all() const { return elements_; }

 private:
  using Storage = Element[];  // NOLINT(modernize-avoid-c-arrays): a vector would zero it.

  std::unique_ptr<Storage> storage_;
  std::span<Element> elements_;
};

/// A structure on the heap that starts uninitialised and is wiped at its end.
template <class Plain>
std::unique_ptr<Wiped<Plain>> newSecret() {
  return std::make_unique<Wiped<Plain>>();
}

/// Whether every coefficient fits a signed field of this width. The lowest value of a field is
/// forbidden (section 3.11.5).
inline ct::Mask fitsFields(Coefficients poly, std::size_t bits) {
  const std::int32_t limit = (1 << (bits - 1)) - 1;
  std::int32_t signs = 0;
  for (const std::int32_t c : poly) signs |= (limit - c) | (limit + c);
  return ct::Mask::ifZero(static_cast<std::uint32_t>(signs) >> 31);
}

inline std::uint64_t squaredNorm(Coefficients poly) {
  std::uint64_t sum = 0;
  for (const std::int32_t c : poly) sum += static_cast<std::uint32_t>(c * c);
  return sum;
}

/// For numbers below 2^63.
inline ct::Mask ifAtMost(std::uint64_t value, std::uint64_t bound) {
  return ct::Mask::ifZero(static_cast<std::uint32_t>((bound - value) >> 63));
}

PQCPP_END_BACKEND
