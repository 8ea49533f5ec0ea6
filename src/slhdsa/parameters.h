// The parameter sets of SLH-DSA, and of SPHINCS+ as in round 3.
// Sections and algorithms are numbered as in FIPS 205.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/merkle/winternitz.h"
#include "core/scheme_info.h"

namespace pqcpp::slhdsa {

inline constexpr std::size_t kMaxN = 32;
inline constexpr std::size_t kMaxForsTrees = 35;
inline constexpr std::size_t kMaxDigestBytes = 49;

enum class HashFamily : std::uint8_t { kSha2, kShake, kHaraka };

/// Table 2.
struct Parameters {
  HashFamily hash;
  std::size_t n;           ///< The bytes of a seed or a node.
  std::size_t layers;      ///< d
  std::size_t xmssHeight;  ///< h'
  std::size_t forsHeight;  ///< a
  std::size_t forsTrees;   ///< k
  bool isRobust = false;   ///< In round 3: nodes are masked before they are hashed.

  /// The Winternitz parameter is 16 in every set.
  [[nodiscard]] constexpr merkle::Winternitz oneTimeKey() const { return {n, 4}; }
  [[nodiscard]] constexpr std::size_t chains() const { return oneTimeKey().chains(); }  ///< len

  /// The three parts of the message's digest (Algorithm 19, steps 6 to 8).
  [[nodiscard]] constexpr std::size_t forsBits() const { return forsTrees * forsHeight; }
  [[nodiscard]] constexpr std::size_t treeBits() const { return (layers - 1) * xmssHeight; }
  [[nodiscard]] constexpr std::size_t digestBytes() const {
    return bytesFor(forsBits()) + bytesFor(treeBits()) + bytesFor(xmssHeight);
  }

  [[nodiscard]] constexpr std::size_t forsBytes() const { return forsTrees * (1 + forsHeight) * n; }
  [[nodiscard]] constexpr std::size_t xmssBytes() const { return (chains() + xmssHeight) * n; }
  [[nodiscard]] constexpr std::size_t signatureBytes() const {
    return n + forsBytes() + layers * xmssBytes();
  }

  static constexpr std::size_t bytesFor(std::size_t bits) { return (bits + 7) / 8; }
};

struct ParameterSet {
  Parameters parameters;
  SchemeInfo info;
};

/// The last arc of the hash that HashSLH-DSA's OID names: SHA-256 or SHA-512, SHAKE128 or SHAKE256.
constexpr std::uint8_t preHashOf(const Parameters& p) {
  if (p.hash == HashFamily::kSha2) return p.n == 16 ? 1 : 3;
  return p.n == 16 ? 11 : 12;
}

/// `arc` ends the OID of RFC 9909. HashSLH-DSA's is 15 further on.
constexpr ParameterSet makeSet(std::string_view name, std::uint32_t arc, Parameters p) {
  return {p,
          {.name = name,
           .family = "SLH-DSA",
           .kind = Kind::kSignature,
           .level = static_cast<int>(p.n / 4 - 3),
           .standing = Standing::kStandard,
           .oid = {kNistArc, {3, arc}},
           .publicKeyBytes = 2 * p.n,
           .privateKeyBytes = 4 * p.n,
           .outputBytes = p.signatureBytes(),
           .sharedSecretBytes = 0,
           .seedRequests = {3 * p.n},
           .keyField = KeyField::kBare,
           .alias = Identifier{{kNistArc, {3, arc + 15}}, KeyField::kBare, preHashOf(p)},
           .features = {.randomness = Randomness::kOptional,
                        .frame = MessageFrame::kContextAndPreHash,
                        .needsSignatureFirst = true,
                        .readsMessageTwice = true},
           .cost = name.ends_with('f') ? Cost::kHigh : Cost::kVeryHigh,
           .isRepresentative = false}};
}

/// Two sets between them use SHA-256, SHA-512 and SHAKE256.
constexpr ParameterSet representative(ParameterSet set) {
  set.info.isRepresentative = true;
  return set;
}

inline constexpr auto kSlhDsaSets = std::array{
    // n, d, h', a, k
    makeSet("SLH-DSA-SHA2-128s", 20, {HashFamily::kSha2, 16, 7, 9, 12, 14}),
    makeSet("SLH-DSA-SHA2-128f", 21, {HashFamily::kSha2, 16, 22, 3, 6, 33}),
    makeSet("SLH-DSA-SHA2-192s", 22, {HashFamily::kSha2, 24, 7, 9, 14, 17}),
    representative(makeSet("SLH-DSA-SHA2-192f", 23, {HashFamily::kSha2, 24, 22, 3, 8, 33})),
    makeSet("SLH-DSA-SHA2-256s", 24, {HashFamily::kSha2, 32, 8, 8, 14, 22}),
    makeSet("SLH-DSA-SHA2-256f", 25, {HashFamily::kSha2, 32, 17, 4, 9, 35}),
    makeSet("SLH-DSA-SHAKE-128s", 26, {HashFamily::kShake, 16, 7, 9, 12, 14}),
    representative(makeSet("SLH-DSA-SHAKE-128f", 27, {HashFamily::kShake, 16, 22, 3, 6, 33})),
    makeSet("SLH-DSA-SHAKE-192s", 28, {HashFamily::kShake, 24, 7, 9, 14, 17}),
    makeSet("SLH-DSA-SHAKE-192f", 29, {HashFamily::kShake, 24, 22, 3, 8, 33}),
    makeSet("SLH-DSA-SHAKE-256s", 30, {HashFamily::kShake, 32, 8, 8, 14, 22}),
    makeSet("SLH-DSA-SHAKE-256f", 31, {HashFamily::kShake, 32, 17, 4, 9, 35}),
};

/// A set of round 3 has the sizes of the SLH-DSA set that it became. Each hash has twelve, numbered
/// in the order above, with the simple one of each size before the robust one.
constexpr ParameterSet round3Set(std::string_view name, std::uint32_t number, HashFamily hash) {
  ParameterSet set = kSlhDsaSets[(number - 1) % 12 / 2];
  set.parameters.hash = hash;
  set.parameters.isRobust = name.ends_with("robust");
  // SHA-256 falls short of level 5, and Haraka's capacity of 256 bits reaches level 2.
  const std::size_t n = set.parameters.n;
  const bool missesLevel =
      (hash == HashFamily::kSha2 && n > 24) || (hash == HashFamily::kHaraka && n > 16);
  set.info.name = name;
  set.info.family = "SPHINCS+";
  set.info.standing = missesLevel ? Standing::kWeakened : Standing::kLegacy;
  set.info.oid = {kProjectArc, {13, number}};
  set.info.alias = std::optional<Identifier>();
  set.info.features.frame = MessageFrame::kNone;
  set.info.isRepresentative = false;
  return set;
}

inline constexpr auto kSphincsSets = std::array{
    round3Set("SPHINCS+-SHAKE256-128s-simple", 1, HashFamily::kShake),
    round3Set("SPHINCS+-SHAKE256-128s-robust", 2, HashFamily::kShake),
    round3Set("SPHINCS+-SHAKE256-128f-simple", 3, HashFamily::kShake),
    round3Set("SPHINCS+-SHAKE256-128f-robust", 4, HashFamily::kShake),
    round3Set("SPHINCS+-SHAKE256-192s-simple", 5, HashFamily::kShake),
    round3Set("SPHINCS+-SHAKE256-192s-robust", 6, HashFamily::kShake),
    round3Set("SPHINCS+-SHAKE256-192f-simple", 7, HashFamily::kShake),
    round3Set("SPHINCS+-SHAKE256-192f-robust", 8, HashFamily::kShake),
    round3Set("SPHINCS+-SHAKE256-256s-simple", 9, HashFamily::kShake),
    round3Set("SPHINCS+-SHAKE256-256s-robust", 10, HashFamily::kShake),
    round3Set("SPHINCS+-SHAKE256-256f-simple", 11, HashFamily::kShake),
    round3Set("SPHINCS+-SHAKE256-256f-robust", 12, HashFamily::kShake),
    round3Set("SPHINCS+-SHA256-128s-simple", 13, HashFamily::kSha2),
    round3Set("SPHINCS+-SHA256-128s-robust", 14, HashFamily::kSha2),
    round3Set("SPHINCS+-SHA256-128f-simple", 15, HashFamily::kSha2),
    representative(round3Set("SPHINCS+-SHA256-128f-robust", 16, HashFamily::kSha2)),
    round3Set("SPHINCS+-SHA256-192s-simple", 17, HashFamily::kSha2),
    round3Set("SPHINCS+-SHA256-192s-robust", 18, HashFamily::kSha2),
    round3Set("SPHINCS+-SHA256-192f-simple", 19, HashFamily::kSha2),
    round3Set("SPHINCS+-SHA256-192f-robust", 20, HashFamily::kSha2),
    round3Set("SPHINCS+-SHA256-256s-simple", 21, HashFamily::kSha2),
    round3Set("SPHINCS+-SHA256-256s-robust", 22, HashFamily::kSha2),
    round3Set("SPHINCS+-SHA256-256f-simple", 23, HashFamily::kSha2),
    round3Set("SPHINCS+-SHA256-256f-robust", 24, HashFamily::kSha2),
};

inline constexpr auto kSphincsHarakaSets = std::array{
    round3Set("SPHINCS+-Haraka-128s-simple", 25, HashFamily::kHaraka),
    round3Set("SPHINCS+-Haraka-128s-robust", 26, HashFamily::kHaraka),
    representative(round3Set("SPHINCS+-Haraka-128f-simple", 27, HashFamily::kHaraka)),
    round3Set("SPHINCS+-Haraka-128f-robust", 28, HashFamily::kHaraka),
    round3Set("SPHINCS+-Haraka-192s-simple", 29, HashFamily::kHaraka),
    round3Set("SPHINCS+-Haraka-192s-robust", 30, HashFamily::kHaraka),
    round3Set("SPHINCS+-Haraka-192f-simple", 31, HashFamily::kHaraka),
    round3Set("SPHINCS+-Haraka-192f-robust", 32, HashFamily::kHaraka),
    round3Set("SPHINCS+-Haraka-256s-simple", 33, HashFamily::kHaraka),
    round3Set("SPHINCS+-Haraka-256s-robust", 34, HashFamily::kHaraka),
    round3Set("SPHINCS+-Haraka-256f-simple", 35, HashFamily::kHaraka),
    round3Set("SPHINCS+-Haraka-256f-robust", 36, HashFamily::kHaraka),
};

/// Whether `holds` is true of every set's parameters.
template <class Predicate>
constexpr bool inEverySet(Predicate holds) {
  for (const ParameterSet& set : kSlhDsaSets) {
    if (!holds(set.parameters)) return false;
  }
  return true;
}

static_assert(inEverySet([](const Parameters& p) {
  return p.n <= kMaxN && p.forsTrees <= kMaxForsTrees && p.digestBytes() <= kMaxDigestBytes &&
         p.treeBits() <= 64;
}));

}  // namespace pqcpp::slhdsa
