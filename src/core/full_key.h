// An expanded key that is one string of bytes, as a multivariate scheme's maps are.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "core/algorithm.h"
#include "core/arena.h"

namespace pqcpp {

struct FullKey : ExpandedKey {
  FullKey(Arena& home, std::size_t size) : bytes(home.take<std::uint8_t>(size)) {}

  static constexpr std::size_t homeBytes(std::size_t size) {
    return Arena::bytesFor<FullKey>() + Arena::bytesFor<std::uint8_t>(size);
  }

  MutableBytes bytes;
};

}  // namespace pqcpp
