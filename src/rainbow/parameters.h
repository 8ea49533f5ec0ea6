// The parameter sets of Rainbow (round 3), and the layout of its keys.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/base/bytes.h"
#include "core/scheme_info.h"

namespace pqcpp::rainbow {

inline constexpr std::size_t kSeedBytes = 32;  ///< Of the secret seed, and of the public one.
inline constexpr std::size_t kSaltBytes = 16;

/// The variables come in three groups. A layer has one equation for each of its oil variables, and
/// is named by their group.
enum class Group : std::uint8_t { kVinegar, kOil1, kOil2 };

/// The coefficients of x_i x_j in one layer, for i in the group `row` and j >= i in `column`.
/// They are stored by i, then by j, each as a vector over the layer's equations.
struct Block {
  Group layer, row, column;

  [[nodiscard]] constexpr bool isTriangle() const { return row == column; }
};

/// The blocks of the central map that are not zero, in the order of a private key: F1 and F2 of the
/// first layer, and F1, F2, F3, F5 and F6 of the second. In a circumzenithal public map, the public
/// seed gives the same blocks.
inline constexpr std::array<Block, 7> kCentralBlocks{{
    {Group::kOil1, Group::kVinegar, Group::kVinegar},
    {Group::kOil1, Group::kVinegar, Group::kOil1},
    {Group::kOil2, Group::kVinegar, Group::kVinegar},
    {Group::kOil2, Group::kVinegar, Group::kOil1},
    {Group::kOil2, Group::kVinegar, Group::kOil2},
    {Group::kOil2, Group::kOil1, Group::kOil1},
    {Group::kOil2, Group::kOil1, Group::kOil2},
}};

/// The rest, which a circumzenithal public key holds after its seed: Q3, Q5, Q6 and Q9 of the first
/// layer, and Q9 of the second.
inline constexpr std::array<Block, 5> kOtherBlocks{{
    {Group::kOil1, Group::kVinegar, Group::kOil2},
    {Group::kOil1, Group::kOil1, Group::kOil1},
    {Group::kOil1, Group::kOil1, Group::kOil2},
    {Group::kOil1, Group::kOil2, Group::kOil2},
    {Group::kOil2, Group::kOil2, Group::kOil2},
}};

constexpr std::size_t triangle(std::size_t side) { return side * (side + 1) / 2; }

struct Level {
  int category;
  std::size_t fieldBits;
  std::size_t v1, o1, o2;
  std::size_t hashBytes;  ///< Of a digest of SHA-256, SHA-384 or SHA-512.

  [[nodiscard]] constexpr std::size_t m() const { return o1 + o2; }
  [[nodiscard]] constexpr std::size_t n() const { return v1 + m(); }

  [[nodiscard]] constexpr std::size_t size(Group group) const {
    return group == Group::kVinegar ? v1 : group == Group::kOil1 ? o1 : o2;
  }
  [[nodiscard]] constexpr std::size_t start(Group group) const {
    return group == Group::kVinegar ? 0 : group == Group::kOil1 ? v1 : v1 + o1;
  }

  /// Every group has an even size, so that vectors over GF(16) fill whole bytes.
  [[nodiscard]] constexpr std::size_t bytes(std::size_t elements) const {
    return elements * fieldBits / 8;
  }
  [[nodiscard]] constexpr std::size_t bytes(Block block) const {
    const std::size_t rows = size(block.row);
    return bytes(size(block.layer)) *
           (block.isTriangle() ? triangle(rows) : rows * size(block.column));
  }
  [[nodiscard]] constexpr std::size_t centralMapBytes() const {
    std::size_t sum = 0;
    for (const Block block : kCentralBlocks) sum += bytes(block);
    return sum;
  }
  [[nodiscard]] constexpr std::size_t publicMapBytes() const { return triangle(n()) * bytes(m()); }
  /// Of a private key that is not compressed: the part before its central map, and all of it.
  [[nodiscard]] constexpr std::size_t linearPartBytes() const {
    return kSeedBytes + bytes(2 * o1 * o2 + v1 * m());
  }
  [[nodiscard]] constexpr std::size_t expandedKeyBytes() const {
    return linearPartBytes() + centralMapBytes();
  }
  [[nodiscard]] constexpr std::size_t signatureBytes() const { return bytes(n()) + kSaltBytes; }
};

inline constexpr Level kLevelI{1, 4, 36, 32, 32, 32};
inline constexpr Level kLevelIII{3, 8, 68, 32, 48, 48};
inline constexpr Level kLevelV{5, 8, 96, 36, 64, 64};
inline constexpr Level kLargest = kLevelV;  ///< In every dimension, and with an element a byte.

/// A private key that is not compressed. With + for -, as the fields have characteristic 2:
///
///     S = S^-1 = | I S1 |      T^-1 = | I T1 T4 |
///                | 0 I  |             | 0 I  T3 |
///                                     | 0 0  I  |
///
/// Matrices are stored by columns.
template <class Span>
struct PrivateKeyParts {
  Span seed, s1, t1AndT4, t3, centralMap;

  constexpr PrivateKeyParts(const Level& p, Span key)
      : seed(take(key, kSeedBytes)),
        s1(take(key, p.bytes(p.o1 * p.o2))),
        t1AndT4(take(key, p.bytes(p.v1 * p.m()))),
        t3(take(key, p.bytes(p.o1 * p.o2))),
        centralMap(key) {}
};

enum class Variant : std::uint8_t {
  kClassic,
  kCircumzenithal,  ///< Most of the public key comes from a public seed.
  kCompressed,      ///< The same, and the private key is the public seed and the secret seed.
};

struct ParameterSet {
  Level level;
  Variant variant;
  SchemeInfo info;

  constexpr ParameterSet(std::string_view name, const Level& p, Variant v, std::uint32_t number,
                         Cost cost, bool isRepresentative = false)
      : level(p),
        variant(v),
        info{.name = name,
             .family = "Rainbow",
             .kind = Kind::kSignature,
             .level = p.category,
             .standing = Standing::kBroken,
             .oid = {kProjectArc, {7, number}},
             .publicKeyBytes = p.publicMapBytes(),
             .privateKeyBytes = p.expandedKeyBytes(),
             .outputBytes = p.signatureBytes(),
             .sharedSecretBytes = 0,
             .seedRequests = {kSeedBytes},
             .cost = cost,
             .isRepresentative = isRepresentative} {
    if (v == Variant::kClassic) return;
    info.seedRequests = {kSeedBytes, kSeedBytes};
    info.publicKeyBytes = kSeedBytes + p.publicMapBytes() - p.centralMapBytes();
    if (v == Variant::kCompressed) {
      info.privateKeyBytes = 2 * kSeedBytes;
    } else {
      info.features.publicHalf = PublicHalf::kLost;
    }
  }
};

inline constexpr bool kRepresentative = true;

// The number is the last arc of the OID.
inline constexpr auto kRainbowSets = std::array{
    ParameterSet("Rainbow-I-Classic", kLevelI, Variant::kClassic, 1, Cost::kHigh),
    ParameterSet("Rainbow-I-Circumzenithal", kLevelI, Variant::kCircumzenithal, 2, Cost::kHigh,
                 kRepresentative),
    ParameterSet("Rainbow-I-Compressed", kLevelI, Variant::kCompressed, 3, Cost::kHigh),
    ParameterSet("Rainbow-III-Classic", kLevelIII, Variant::kClassic, 4, Cost::kVeryHigh,
                 kRepresentative),
    ParameterSet("Rainbow-III-Circumzenithal", kLevelIII, Variant::kCircumzenithal, 5,
                 Cost::kVeryHigh),
    ParameterSet("Rainbow-III-Compressed", kLevelIII, Variant::kCompressed, 6, Cost::kVeryHigh),
    ParameterSet("Rainbow-V-Classic", kLevelV, Variant::kClassic, 7, Cost::kVeryHigh),
    ParameterSet("Rainbow-V-Circumzenithal", kLevelV, Variant::kCircumzenithal, 8, Cost::kVeryHigh),
    ParameterSet("Rainbow-V-Compressed", kLevelV, Variant::kCompressed, 9, Cost::kVeryHigh),
};

// Buffers are sized by this order.
static_assert(std::ranges::all_of(kRainbowSets, [](const ParameterSet& set) {
  return set.level.v1 >= set.level.o2 && set.level.o2 >= set.level.o1;
}));

}  // namespace pqcpp::rainbow
