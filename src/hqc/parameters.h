// The parameter sets of HQC, with the specification's names for their numbers.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

#include "common/base/bytes.h"
#include "common/gf2/shape.h"
#include "core/scheme_info.h"
#include "hqc/edition.h"

namespace pqcpp::hqc {

inline constexpr std::size_t kSeedBytes = 32;  ///< Also of hashes and shared secrets.
inline constexpr std::size_t kSaltBytes = 16;

using Seed = ByteArray<kSeedBytes>;

struct Parameters {
  const Edition* edition;
  std::size_t n;   ///< Vectors are polynomials over GF(2), modulo X^n - 1.
  std::size_t n1;  ///< The Reed-Solomon code's length, in bytes.
  std::size_t n2;  ///< The duplicated Reed-Muller code's length, in bits.
  std::size_t k;   ///< A message's length, and that of the rejection key, in bytes.
  std::size_t w;   ///< The weight of x and of y.
  std::size_t wr;  ///< The weight of r1, of r2 and of e.

  gf2::Shape shape = gf2::Shape::of(n);
  /// x / n = x reciprocal >> 40 for x < 2^24, since the rounding adds less than 2^-16 < 1 / n.
  std::uint64_t reciprocal = (std::uint64_t{1} << 40) / n + 1;
  /// The greatest multiple of n in 24 bits.
  std::size_t candidateLimit = (std::size_t{1} << 24) / n * n;

  /// The number of wrong bytes that the Reed-Solomon code corrects.
  [[nodiscard]] constexpr std::size_t delta() const { return (n1 - k) / 2; }
  /// How often the Reed-Muller code repeats its 128 bits.
  [[nodiscard]] constexpr std::size_t multiplicity() const { return n2 / 128; }

  [[nodiscard]] constexpr std::size_t vectorBytes() const { return (n + 7) / 8; }
  [[nodiscard]] constexpr std::size_t paddedBytes() const { return shape.paddedBytes(); }
  [[nodiscard]] constexpr std::size_t codewordBytes() const { return n1 * n2 / 8; }
  [[nodiscard]] constexpr std::size_t publicKeyBytes() const { return kSeedBytes + vectorBytes(); }
  /// ek, dk, sigma and the seed that gives them.
  [[nodiscard]] constexpr std::size_t wholeKeyBytes() const {
    return publicKeyBytes() + kSeedBytes + k + kSeedBytes;
  }
  /// A private key is this much of the end of the whole key.
  [[nodiscard]] constexpr std::size_t privateKeyBytes() const {
    return edition->privateKeyIsSeed ? kSeedBytes : wholeKeyBytes();
  }
  [[nodiscard]] constexpr std::size_t ciphertextBytes() const {
    return vectorBytes() + codewordBytes() + kSaltBytes;
  }
};

/// The editions have the same lengths at each level, and weights of their own.
constexpr Parameters level1(const Edition& edition, std::size_t w, std::size_t wr) {
  return {.edition = &edition, .n = 17669, .n1 = 46, .n2 = 384, .k = 16, .w = w, .wr = wr};
}
constexpr Parameters level3(const Edition& edition, std::size_t w, std::size_t wr) {
  return {.edition = &edition, .n = 35851, .n1 = 56, .n2 = 640, .k = 24, .w = w, .wr = wr};
}
constexpr Parameters level5(const Edition& edition, std::size_t w, std::size_t wr) {
  return {.edition = &edition, .n = 57637, .n1 = 90, .n2 = 640, .k = 32, .w = w, .wr = wr};
}

struct ParameterSet {
  Parameters parameters;
  SchemeInfo info;

  constexpr ParameterSet(std::string_view name, std::uint32_t number, const Parameters& p)
      : parameters(p),
        info{.name = name,
             .family = p.edition->family,
             .kind = Kind::kKem,
             .level = static_cast<int>(p.k) / 4 - 3,  // A message of 16, 24 or 32 bytes.
             .standing = p.edition->standing,
             .oid = {kProjectArc, {8, number}},
             .publicKeyBytes = p.publicKeyBytes(),
             .privateKeyBytes = p.privateKeyBytes(),
             .outputBytes = p.ciphertextBytes(),
             .sharedSecretBytes = kSeedBytes,
             .seedRequests = {kSeedBytes},
             .features = {.publicHalf = PublicHalf::kNeeded}} {
    if (p.edition->readsBouncyCastleKeys) {
      const auto rank = static_cast<std::uint32_t>(info.level + 1) / 2;
      info.alias = Identifier{{kBouncyCastleArc, {9, rank}}, KeyField::kExpanded};
    }
  }
};

inline constexpr auto kHqcSets = std::array{
    ParameterSet("HQC-1", 1, level1(kEdition2025, 66, 75)),
    ParameterSet("HQC-3", 2, level3(kEdition2025, 100, 114)),
    ParameterSet("HQC-5", 3, level5(kEdition2025, 131, 149)),
    ParameterSet("HQC-1-v5.1", 4, level1(kEdition51, 67, 76)),
    ParameterSet("HQC-3-v5.1", 5, level3(kEdition51, 101, 114)),
    ParameterSet("HQC-5-v5.1", 6, level5(kEdition51, 132, 150)),
};

constexpr std::size_t largest(auto number) {
  std::size_t most = 0;
  for (const ParameterSet& set : kHqcSets)
    most = std::max(most, std::invoke(number, set.parameters));
  return most;
}

/// The capacities of buffers: each number is the greatest in any set. Every size grows with them,
/// except delta().
inline constexpr Parameters kLargest{.edition = nullptr,
                                     .n = largest(&Parameters::n),
                                     .n1 = largest(&Parameters::n1),
                                     .n2 = largest(&Parameters::n2),
                                     .k = largest(&Parameters::k),
                                     .w = largest(&Parameters::w),
                                     .wr = largest(&Parameters::wr)};
inline constexpr std::size_t kLargestDelta = largest(&Parameters::delta);
static_assert(kLargest.w <= kLargest.wr);  // A support has room for either weight.

}  // namespace pqcpp::hqc
