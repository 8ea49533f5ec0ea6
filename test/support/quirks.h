// What a generic test must know of a parameter set, and its row does not say. A family that departs
// from the defaults has a file in test/quirks.
#pragma once

#include <cstddef>
#include <optional>

#include "pqcpp/scheme.h"

namespace pqcpp::test {

struct Quirks {
  struct Range {
    std::size_t offset, size;

    [[nodiscard]] bool has(std::size_t byte) const { return byte - offset < size; }
  };

  /// How much of the seed is secret, from its start.
  std::size_t secretSeedBytes = 0;
  /// Two parts of the private key that are secret, and that no operation may leave behind.
  Range firstSecret{}, secondSecret{};
  /// A part of the private key is a seed, which any change turns into that of another pair.
  bool keyHoldsBareSeed = false;
  /// Key generation and verification use Crypto++'s Integer, which frees a block twice if the
  /// allocation of its successor fails.
  bool usesCryptoppInteger = false;
  /// If set, the byte calls allocate nothing, and take no more stack than this.
  std::optional<std::size_t> stackBytes{};

  /// A byte of the ciphertext in which only the low three bits are sure to change the secret.
  std::optional<std::size_t> narrowByte{};
  /// So many bytes at the ciphertext's end have several encodings that give one secret.
  std::size_t unboundBytes = 0;
  /// An elliptic-curve point in the ciphertext. A change makes it malformed, which is an error.
  Range point{};

  /// Key generation discards no candidate, and hashes its secrets as signing does.
  bool neverRetries = false;
  bool isFuzzed = false;
  /// For the whole family. Its first set decides.
  unsigned long soakSeeds = 0;
};

/// Is called for every scheme, and changes the quirks of those that it knows.
using Adjustment = void (*)(const CryptoPP::PQC::Scheme& scheme, Quirks& quirks);

/// For a static initialiser.
bool addQuirks(Adjustment adjust);

Quirks quirksOf(const CryptoPP::PQC::Scheme& scheme);

}  // namespace pqcpp::test
