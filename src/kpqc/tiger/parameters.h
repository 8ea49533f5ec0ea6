// The parameter sets of TiGER, version 3.0.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "common/base/bytes.h"
#include "core/scheme_info.h"

namespace pqcpp::tiger {

inline constexpr std::size_t kMaxN = 1024;
inline constexpr std::size_t kMaxWeight = 256;
inline constexpr std::size_t kLogQ = 8;
inline constexpr std::size_t kLogP = 7;        ///< Of b's modulus.
inline constexpr std::size_t kLogK2 = 3;       ///< Of c2's modulus.
inline constexpr std::size_t kSeedBytes = 32;  ///< Also of hashes and shared secrets.

using Seed = ByteArray<kSeedBytes>;

/// One register of an XEf code. Each run of 2^logRun message bits is added to its next bit, round
/// and round.
struct Register {
  std::size_t length;
  std::size_t logRun = 0;
};

inline constexpr std::array<Register, 6> kXe3{{{11}, {13}, {15}, {16}, {17}, {19}}};
inline constexpr std::array<Register, 10> kXe5{
    {{16, 4}, {16}, {17}, {19}, {21}, {23}, {25}, {29}, {31}, {37}}};

struct Parameters {
  std::size_t logN;         ///< The ring is Z_q[X] / (X^n + 1).
  std::size_t logK1;        ///< Of c1's modulus.
  std::size_t weight;       ///< Of s, and of r.
  std::size_t noiseWeight;  ///< Of e1.
  std::span<const Register> code;

  [[nodiscard]] constexpr std::size_t n() const { return std::size_t{1} << logN; }
  [[nodiscard]] constexpr std::size_t polyBytes(std::size_t bits) const { return n() * bits / 8; }
  /// Also of the rejection key u.
  [[nodiscard]] constexpr std::size_t messageBytes() const { return n() / 32; }
  /// The positions of s, and a byte that counts the positive ones.
  [[nodiscard]] constexpr std::size_t secretBytes() const { return weight * logN / 8 + 1; }
  [[nodiscard]] constexpr std::size_t publicKeyBytes() const {
    return kSeedBytes + polyBytes(kLogP);
  }
  [[nodiscard]] constexpr std::size_t ciphertextBytes() const { return polyBytes(logK1 + kLogK2); }
};

struct ParameterSet {
  Parameters parameters;
  SchemeInfo info;

  constexpr ParameterSet(std::string_view name, std::uint32_t number, const Parameters& p)
      : parameters(p),
        info{.name = name,
             .family = "TiGER",
             .kind = Kind::kKem,
             .level = 2 * static_cast<int>(number) - 1,
             .standing = Standing::kBroken,
             .oid = {kProjectArc, {20, number}},
             .publicKeyBytes = p.publicKeyBytes(),
             .privateKeyBytes = p.secretBytes() + p.messageBytes() + p.publicKeyBytes(),
             .outputBytes = p.ciphertextBytes(),
             .sharedSecretBytes = kSeedBytes,
             .seedRequests = {kSeedBytes, kSeedBytes, p.messageBytes()},
             .isRepresentative = number == 1} {}
};

inline constexpr auto kTigerSets = std::array{
    ParameterSet("TiGER128", 1,
                 {.logN = 9, .logK1 = 7, .weight = 104, .noiseWeight = 32, .code = kXe3}),
    ParameterSet("TiGER192", 2,
                 {.logN = 10, .logK1 = 7, .weight = 116, .noiseWeight = 32, .code = kXe5}),
    ParameterSet("TiGER256", 3,
                 {.logN = 10, .logK1 = 8, .weight = 184, .noiseWeight = 256, .code = kXe5}),
};

/// No set needs more of any buffer.
inline constexpr Parameters kLargest = kTigerSets.back().parameters;

}  // namespace pqcpp::tiger
