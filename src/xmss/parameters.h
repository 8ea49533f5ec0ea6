// The parameters of XMSS and XMSS^MT. Sections and algorithms are numbered as in RFC 8391, and
// SP 800-208 adds the last three hashes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "common/merkle/winternitz.h"
#include "core/scheme_info.h"

namespace pqcpp::xmss {

inline constexpr std::size_t kMaxN = 64;

enum class Function : std::uint8_t { kSha256, kSha512, kShake128, kShake256 };

/// A set's name is `before`, its layers, and `after`.
struct Hash {
  std::string_view before, after;
  Function function;
  std::size_t n;
};

inline constexpr std::array<Hash, 7> kHashes{{
    {"SHA2_", "_256", Function::kSha256, 32},
    {"SHA2_", "_512", Function::kSha512, 64},
    {"SHAKE_", "_256", Function::kShake128, 32},
    {"SHAKE_", "_512", Function::kShake256, 64},
    {"SHA2_", "_192", Function::kSha256, 24},
    {"SHAKE256_", "_256", Function::kShake256, 32},
    {"SHAKE256_", "_192", Function::kShake256, 24},
}};

struct Layers {
  std::string_view name;
  std::size_t count;       ///< d
  std::size_t treeHeight;  ///< h / d
};

inline constexpr std::array<Layers, 3> kSingleTrees{{{"10", 1, 10}, {"16", 1, 16}, {"20", 1, 20}}};
inline constexpr std::array<Layers, 8> kMultipleTrees{{{"20/2", 2, 10},
                                                       {"20/4", 4, 5},
                                                       {"40/2", 2, 20},
                                                       {"40/4", 4, 10},
                                                       {"40/8", 8, 5},
                                                       {"60/3", 3, 20},
                                                       {"60/6", 6, 10},
                                                       {"60/12", 12, 5}}};

struct Parameters {
  std::uint32_t code;
  Hash hash;
  Layers layers;

  [[nodiscard]] constexpr std::size_t n() const { return hash.n; }
  [[nodiscard]] constexpr std::size_t height() const { return layers.count * layers.treeHeight; }
  [[nodiscard]] constexpr merkle::Winternitz oneTimeKey() const { return {n(), 4}; }

  /// Of the number that each hash's input begins with.
  [[nodiscard]] constexpr std::size_t domainBytes() const { return n() == 24 ? 4 : n(); }
  [[nodiscard]] constexpr std::size_t indexBytes() const {
    return layers.count == 1 ? 4 : (height() + 7) / 8;
  }

  [[nodiscard]] constexpr std::size_t publicKeyBytes() const { return 4 + 2 * n(); }
  [[nodiscard]] constexpr std::size_t privateKeyBytes() const { return 4 + 3 * n(); }
  [[nodiscard]] constexpr std::size_t signatureBytes() const {
    return indexBytes() + n() * (1 + layers.count * oneTimeKey().chains() + height());
  }
};

/// XMSS or XMSS^MT. Each numbers its sets from 1: for each hash, each of its layers.
struct ParameterSet {
  std::span<const Layers> layers;
  SchemeInfo info;

  [[nodiscard]] constexpr std::optional<Parameters> withCode(std::uint32_t code) const {
    std::size_t place = code - 1;
    for (const Hash& hash : kHashes) {
      if (place < layers.size()) return Parameters{code, hash, layers[place]};
      place -= layers.size();
    }
    return std::nullopt;
  }
};

/// XMSS^MT stands for both: it runs the same code, and has lower trees.
constexpr ParameterSet makeSet(std::string_view name, std::uint32_t arc,
                               std::span<const Layers> layers, std::optional<Identifier> alias) {
  const Parameters largest{0, kHashes[1], layers.back()};
  return {layers,
          {.name = name,
           .family = "XMSS",
           .kind = Kind::kSignature,
           .level = 5,
           .standing = Standing::kStandard,
           .oid = {1, 3, 6, 1, 5, 5, 7, 6, arc},
           .publicKeyBytes = largest.publicKeyBytes(),
           .privateKeyBytes = largest.privateKeyBytes(),
           .outputBytes = largest.signatureBytes(),
           .sharedSecretBytes = 0,
           .seedRequests = {},
           .keyField = KeyField::kBare,
           .alias = alias,
           .features = {.needsSignatureFirst = true, .isStateful = true},
           .cost = Cost::kHigh,
           .isRepresentative = layers.front().count != 1}};
}

inline constexpr Identifier kBotan2Identifier{
    .oid = {0, 4, 0, 127, 0, 15, 1, 1, 13, 0}, .keyField = KeyField::kBare, .wrapsPublicKey = true};

inline constexpr auto kXmssSets = std::array{makeSet("XMSS", 34, kSingleTrees, kBotan2Identifier),
                                             makeSet("XMSSMT", 35, kMultipleTrees, std::nullopt)};

}  // namespace pqcpp::xmss
