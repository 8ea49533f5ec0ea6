// What SLH-DSA and SPHINCS+ of round 3 do differently, besides their hash suites.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/sha2/compression.h"
#include "common/simd/target.h"
#include "slhdsa/address.h"
#include "slhdsa/digits.h"
#include "slhdsa/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::slhdsa)

struct Edition {
  /// The types of the addresses that PRF takes.
  AddressType wotsPrf, forsPrf;
  void (*toForsDigits)(std::span<std::uint32_t> digits, Bytes input, std::size_t digitBits);
  bool usesSha512;
  bool mgf1RepeatsRAndSeed;  ///< In H_msg, before the inner digest.
};

inline constexpr Edition kFips205{.wotsPrf = AddressType::kWotsPrf,
                                  .forsPrf = AddressType::kForsPrf,
                                  .toForsDigits = toDigits,
                                  .usesSha512 = true,
                                  .mgf1RepeatsRAndSeed = true};

inline constexpr Edition kRound3{.wotsPrf = AddressType::kWotsHash,
                                 .forsPrf = AddressType::kForsTree,
                                 .toForsDigits = toLittleEndianDigits,
                                 .usesSha512 = false,
                                 .mgf1RepeatsRAndSeed = false};

class HashSuite;

/// A parameter set with the code that it runs.
struct Instance : Parameters {
  const Edition& edition;
  const HashSuite* hashes;  ///< Null for a verifier with a SerialWorkspace.

  /// SHA-512 replaces SHA-256 above category 1, except in PRF and F.
  [[nodiscard]] constexpr sha2::Function sha2ForLongInputs() const {
    return edition.usesSha512 && n > 16 ? sha2::kSha512 : sha2::kSha256;
  }
};

PQCPP_END_BACKEND
