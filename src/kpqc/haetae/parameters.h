// The parameter sets of HAETAE 1.2.0.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/base/bytes.h"
#include "common/ntt/ring.h"
#include "core/scheme_info.h"

namespace pqcpp::haetae {

inline constexpr std::int32_t kQ = 64513;
inline constexpr std::size_t kN = 256;
inline constexpr std::size_t kMaxK = 4;
inline constexpr std::size_t kMaxL = 7;
inline constexpr std::size_t kSeedBytes = 32;
inline constexpr std::size_t kHashBytes = 64;  ///< Of sigma, mu and the seed of the masks.
inline constexpr int kFractionBits = 13;       ///< Of the coefficients of y and z.

using Ring = ntt::Ring<std::int32_t, kQ, kN, 1, 426>;
using Poly = ntt::Poly<Ring>;
using Spectrum = ntt::Spectrum<Ring>;
using Multiplier = ntt::Multiplier<Ring>;
using Hash = ByteArray<kHashBytes>;
using Bits = ByteArray<kN / 8>;  ///< A polynomial of zeros and ones, least significant bit first.

constexpr std::size_t polyBytes(std::size_t bits) { return kN * bits / 8; }

/// A number below 2^128.
struct DoubleWord {
  std::uint64_t high, low;
};

struct Parameters {
  int category;
  std::size_t k, l;
  std::size_t tau;  ///< The weight of c, or its greatest weight.
  std::int32_t alpha;
  /// Whether the public key drops a bit of each coefficient. If not, it holds a transform.
  bool roundsPublicKey;
  std::size_t signatureBytes;

  std::uint64_t b0Squared;  ///< The ball of y.
  std::uint64_t b1Squared;  ///< The ball of z.
  std::uint64_t b2Squared;  ///< The ball that a verifier allows.
  std::uint64_t keyBound;   ///< n gamma^2.

  /// What y is scaled to: 2^13 B0, and a margin for its rounding.
  std::uint64_t radius;
  /// 3 g / 2 and g^3, with 76 fraction bits, for the guess g = 1 / sqrt(n (k + l) + 2).
  DoubleWord guessTimesThreeHalves;
  DoubleWord guessCubed;

  // Constants, so that nothing divides at run time.
  std::int32_t highValues = (2 * kQ - 2) / alpha;  ///< How many values the high bits take.
  std::int32_t alphasIn512 = 512 / alpha;
  std::size_t wholeTaus = kN / tau;

  [[nodiscard]] constexpr std::size_t secretPolys() const { return l - 1 + k; }
  [[nodiscard]] constexpr std::size_t publicKeyBytes() const {
    return kSeedBytes + k * polyBytes(roundsPublicKey ? 15 : 16);
  }
  [[nodiscard]] constexpr std::size_t privateKeyBytes() const {
    return publicKeyBytes() + (l - 1) * polyBytes(2) + k * polyBytes(roundsPublicKey ? 3 : 2) +
           kSeedBytes;
  }
};

inline constexpr Parameters kLevel2{.category = 2,
                                    .k = 2,
                                    .l = 4,
                                    .tau = 58,
                                    .alpha = 512,
                                    .roundsPublicKey = true,
                                    .signatureBytes = 1474,
                                    .b0Squared = 96'944'109,
                                    .b1Squared = 96'805'527,
                                    .b2Squared = 163'265'017,
                                    .keyBound = 611'098,
                                    .radius = 80'658'615,
                                    .guessTimesThreeHalves = {0x9C, 0xAA56'6938'61AD'937B},
                                    .guessCubed = {0, 0x1162'7700'77E2'E41A}};

inline constexpr Parameters kLevel3{.category = 3,
                                    .k = 3,
                                    .l = 6,
                                    .tau = 80,
                                    .alpha = 512,
                                    .roundsPublicKey = true,
                                    .signatureBytes = 2349,
                                    .b0Squared = 335'438'492,
                                    .b1Squared = 335'171'879,
                                    .b2Squared = 479'901'314,
                                    .keyBound = 852'505,
                                    .radius = 150'036'340,
                                    .guessTimesThreeHalves = {0x7F, 0xF1C9'7AD2'1521'8533},
                                    .guessCubed = {0, 0x0978'1A29'35CF'AE68}};

inline constexpr Parameters kLevel5{.category = 5,
                                    .k = 4,
                                    .l = 7,
                                    .tau = 128,
                                    .alpha = 256,
                                    .roundsPublicKey = false,
                                    .signatureBytes = 2948,
                                    .b0Squared = 499'239'142,
                                    .b1Squared = 498'849'991,
                                    .b2Squared = 597'386'433,
                                    .keyBound = 778'065,
                                    .radius = 183'039'289,
                                    .guessTimesThreeHalves = {0x73, 0xBD40'5768'588E'ED31},
                                    .guessCubed = {0, 0x0702'700F'F3E8'890D}};

struct ParameterSet {
  Parameters parameters;
  SchemeInfo info;
};

constexpr ParameterSet makeSet(std::string_view name, const Parameters& p, std::uint32_t number) {
  return {p,
          {.name = name,
           .family = "HAETAE",
           .kind = Kind::kSignature,
           .level = p.category,
           .standing = Standing::kDraft,
           .oid = {kProjectArc, {16, number}},
           .publicKeyBytes = p.publicKeyBytes(),
           .privateKeyBytes = p.privateKeyBytes(),
           .outputBytes = p.signatureBytes,
           .sharedSecretBytes = 0,
           .seedRequests = {kSeedBytes},
           .features = {.publicHalf = PublicHalf::kNeeded,
                        .randomness = Randomness::kOptional,
                        .frame = MessageFrame::kContext}}};
}

// The name, the parameters, and the last arc of the OID.
inline constexpr auto kHaetaeSets = std::array{
    makeSet("HAETAE2", kLevel2, 1),
    makeSet("HAETAE3", kLevel3, 2),
    makeSet("HAETAE5", kLevel5, 3),
};

}  // namespace pqcpp::haetae
