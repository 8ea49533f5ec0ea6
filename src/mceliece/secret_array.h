// Key generation's buffers, whose sizes vary sixfold between the parameter sets.
#pragma once

#include <cstddef>
#include <new>
#include <span>
#include <type_traits>

#include "common/wipe.h"

namespace pqcpp::mceliece {

/// Plain data on the heap, aligned to a cache line. It starts uninitialised and is wiped at the
/// end.
template <class Plain>
class SecretArray : public std::span<Plain> {
  static_assert(std::is_trivially_copyable_v<Plain>);
  static constexpr std::align_val_t kAlignment{64};

 public:
  explicit SecretArray(std::size_t count)
      : std::span<Plain>(static_cast<Plain*>(::operator new(count * sizeof(Plain), kAlignment)),
                         count) {}
  SecretArray(const SecretArray&) = delete;
  SecretArray& operator=(const SecretArray&) = delete;
  ~SecretArray() {
    wipe(this->data(), this->size_bytes());
    ::operator delete(this->data(), kAlignment);
  }
};

}  // namespace pqcpp::mceliece
