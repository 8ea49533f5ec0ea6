// SHAKE (FIPS 202) and TurboSHAKE (RFC 9861) for code that is compiled once, and chooses its back
// end at run time. Crypto++ has no TurboSHAKE.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "common/base/backend.h"
#include "common/base/bytes.h"

namespace pqcpp::keccak {

/// TurboSHAKE has its default domain byte, 0x1F.
enum class Xof : std::uint8_t { kShake128, kShake256, kTurboShake128, kTurboShake256 };

struct XofOperations {
  /// Hashes the concatenation of `inputs`. It erases the stack that it used.
  void (*derive)(Xof xof, MutableBytes output, std::initializer_list<Bytes> inputs);
};

}  // namespace pqcpp::keccak
