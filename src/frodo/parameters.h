// The parameter sets of FrodoKEM and eFrodoKEM, with the names of draft-longa-cfrg-frodokem.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/scheme_info.h"

namespace pqcpp::frodo {

inline constexpr std::size_t kNHat = 8;
inline constexpr std::size_t kSeedABytes = 16;
inline constexpr std::size_t kMaxSecretBytes = 32;

/// What expands seedA into the matrix A.
enum class Generator : std::uint8_t { kAes, kShake };

struct Level {
  std::size_t n;
  std::size_t logQ;          ///< D
  std::size_t bitsPerEntry;  ///< B
  std::size_t errorBound;    ///< d
  /// T_X, without its last entry, which no sample exceeds.
  std::array<std::int16_t, 12> cumulative;

  /// lensec: of the shared secret, the message u, the rejection key s, and the key's hash.
  [[nodiscard]] constexpr std::size_t secretBytes() const { return bitsPerEntry * kNHat; }
  /// Of a packed matrix with nHat rows, or nHat columns.
  [[nodiscard]] constexpr std::size_t packedBytes(std::size_t side) const { return side * logQ; }
  [[nodiscard]] constexpr std::size_t publicKeyBytes() const {
    return kSeedABytes + packedBytes(n);
  }
  [[nodiscard]] constexpr std::size_t secretMatrixBytes() const { return 2 * kNHat * n; }
  /// c1 and c2.
  [[nodiscard]] constexpr std::size_t encryptionBytes() const { return packedBytes(n + kNHat); }
};

inline constexpr Level k640{
    640,
    15,
    2,
    12,
    {4643, 13363, 20579, 25843, 29227, 31145, 32103, 32525, 32689, 32745, 32762, 32766}};
inline constexpr Level k976{
    976, 16, 3, 10, {5638, 15915, 23689, 28571, 31116, 32217, 32613, 32731, 32760, 32766}};
inline constexpr Level k1344{1344, 16, 4, 6, {9142, 23462, 30338, 32361, 32725, 32765}};

struct Parameters : Level {
  Generator generator;
  bool isEphemeral;

  [[nodiscard]] constexpr std::size_t seedSeBytes() const {
    return (isEphemeral ? 1 : 2) * secretBytes();
  }
  [[nodiscard]] constexpr std::size_t saltBytes() const {
    return isEphemeral ? 0 : 2 * secretBytes();
  }
};

/// ISO/IEC 18033-2 numbers the sets of 976 and 1344.
inline constexpr Oid kIsoArc{1, 0, 18033, 2, 2, 7};

struct ParameterSet {
  Parameters parameters;
  SchemeInfo info;

  constexpr ParameterSet(std::string_view name, const Level& level, std::uint32_t number,
                         bool isRepresentative = false)
      : parameters{level, name.ends_with("AES") ? Generator::kAes : Generator::kShake,
                   name.starts_with('e')},
        info{.name = name,
             .family = parameters.isEphemeral ? "eFrodoKEM" : "FrodoKEM",
             .kind = Kind::kKem,
             .level = 2 * static_cast<int>(level.bitsPerEntry) - 3,
             .standing = Standing::kDraft,
             .oid = level.n == k640.n ? Oid{kProjectArc, {10, number}} : Oid{kIsoArc, {number}},
             .publicKeyBytes = level.publicKeyBytes(),
             .privateKeyBytes =
                 2 * level.secretBytes() + level.publicKeyBytes() + level.secretMatrixBytes(),
             .outputBytes = level.encryptionBytes() + parameters.saltBytes(),
             .sharedSecretBytes = level.secretBytes(),
             .seedRequests = {level.secretBytes() + parameters.seedSeBytes() + kSeedABytes},
             .keyField = KeyField::kExpanded,
             .cost = Cost::kHigh,
             .isRepresentative = isRepresentative} {}
};

inline constexpr bool kRepresentative = true;

// The number is the last arc of the OID.
inline constexpr auto kFrodoSets = std::array{
    ParameterSet("FrodoKEM-640-AES", k640, 1),
    ParameterSet("FrodoKEM-640-SHAKE", k640, 2),
    ParameterSet("FrodoKEM-976-AES", k976, 5),
    ParameterSet("FrodoKEM-976-SHAKE", k976, 1, kRepresentative),
    ParameterSet("FrodoKEM-1344-AES", k1344, 6),
    ParameterSet("FrodoKEM-1344-SHAKE", k1344, 2),
    ParameterSet("eFrodoKEM-640-AES", k640, 3, kRepresentative),
    ParameterSet("eFrodoKEM-640-SHAKE", k640, 4),
    ParameterSet("eFrodoKEM-976-AES", k976, 7),
    ParameterSet("eFrodoKEM-976-SHAKE", k976, 3),
    ParameterSet("eFrodoKEM-1344-AES", k1344, 8),
    ParameterSet("eFrodoKEM-1344-SHAKE", k1344, 4),
};

}  // namespace pqcpp::frodo
