// The parameter sets of AIMer 3.0, and the layout of its byte strings.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/base/bytes.h"
#include "core/scheme_info.h"

namespace pqcpp::aimer {

inline constexpr std::size_t kMaxElementBytes = 32;
inline constexpr std::size_t kMaxSboxes = 4;

/// The one-way function AIM3: l S-boxes side by side, and then one more.
struct Level {
  int category;
  std::size_t n;  ///< The field has 2^n elements.
  std::size_t l;
  std::array<std::size_t, kMaxSboxes> exponents;  ///< e_0 to e_l.
};

inline constexpr Level kLevel128{1, 128, 2, {3, 7, 11}};
inline constexpr Level kLevel192{3, 192, 2, {11, 23, 47}};
inline constexpr Level kLevel256{5, 256, 3, {3, 7, 11, 19}};

struct Parameters : Level {
  std::size_t depth;  ///< Of a tree of seeds, whose leaves are the parties.
  std::size_t repetitions;
  std::uint8_t messageDomain;

  [[nodiscard]] constexpr std::size_t parties() const { return std::size_t{1} << depth; }
  [[nodiscard]] constexpr std::size_t sboxes() const { return l + 1; }

  /// Of so many field elements. A seed and the salt are as long as one, and a digest as two.
  [[nodiscard]] constexpr std::size_t bytes(std::size_t elements = 1) const {
    return elements * (n / 8);
  }
  [[nodiscard]] constexpr std::size_t digestBytes() const { return bytes(2); }
  [[nodiscard]] constexpr std::size_t correctionBytes() const { return bytes(l + 2); }
  [[nodiscard]] constexpr std::size_t openingBytes() const {
    return bytes(depth) + digestBytes() + correctionBytes() + bytes(sboxes());
  }
  [[nodiscard]] constexpr std::size_t signatureBytes() const {
    return bytes() + 2 * digestBytes() + repetitions * openingBytes();
  }
};

/// What a signature holds of one repetition, which shows all its parties but one.
template <class Span>
struct Opening {
  Span siblings;     ///< Of the path from the hidden leaf upward.
  Span commitment;   ///< The hidden party's.
  Span corrections;  ///< To the last party's shares of pt, y_0 ... y_(l-1) and c.
  Span alphas;       ///< The hidden party's.

  constexpr Opening(const Parameters& p, Span bytes)
      : siblings(take(bytes, p.bytes(p.depth))),
        commitment(take(bytes, p.digestBytes())),
        corrections(take(bytes, p.correctionBytes())),
        alphas(take(bytes, p.bytes(p.sboxes()))) {}
};

template <class Span>
struct SignatureParts {
  Span salt, h1, h2, openings;

  constexpr SignatureParts(const Parameters& p, Span bytes)
      : salt(take(bytes, p.bytes())),
        h1(take(bytes, p.digestBytes())),
        h2(take(bytes, p.digestBytes())),
        openings(bytes) {}

  [[nodiscard]] constexpr Opening<Span> opening(const Parameters& p, std::size_t repetition) const {
    return {p, openings.subspan(repetition * p.openingBytes())};
  }
};

struct ParameterSet {
  Parameters parameters;
  SchemeInfo info;

  /// A public key is iv || ct, and a private key is pt || iv || ct. A seed is pt || iv.
  constexpr ParameterSet(std::string_view name, const Parameters& p, std::uint32_t number)
      : parameters(p),
        info{.name = name,
             .family = "AIMer",
             .kind = Kind::kSignature,
             .level = p.category,
             .standing = Standing::kDraft,
             .oid = {kProjectArc, {17, number}},
             .publicKeyBytes = p.bytes(2),
             .privateKeyBytes = p.bytes(3),
             .outputBytes = p.signatureBytes(),
             .sharedSecretBytes = 0,
             .seedRequests = {p.bytes(), p.bytes()},
             .features = {.publicHalf = PublicHalf::kNeeded,
                          .byProducts = ByProducts::kPublicKey,
                          .randomness = Randomness::kOptional,
                          .frame = MessageFrame::kContext},
             .cost = Cost::kHigh,
             .isRepresentative = p.depth == 4} {}
};

// The number is the last arc of the OID.
inline constexpr auto kAimerSets = std::array{
    ParameterSet("AIMer-128f", {kLevel128, 4, 33, 0x00}, 1),
    ParameterSet("AIMer-128s", {kLevel128, 8, 17, 0x10}, 2),
    ParameterSet("AIMer-192f", {kLevel192, 4, 49, 0x20}, 3),
    ParameterSet("AIMer-192s", {kLevel192, 8, 25, 0x30}, 4),
    ParameterSet("AIMer-256f", {kLevel256, 4, 65, 0x40}, 5),
    ParameterSet("AIMer-256s", {kLevel256, 8, 33, 0x50}, 6),
};

// The hashes take a repetition, a party and an inner node as one byte each.
static_assert(std::ranges::all_of(kAimerSets, [](const ParameterSet& set) {
  return set.parameters.repetitions <= 256 && set.parameters.parties() <= 256;
}));

}  // namespace pqcpp::aimer
