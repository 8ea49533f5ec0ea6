// The parameter sets of MQ-Sign v2.1, and the layout of its keys. An element of GF(256) is a byte.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/base/bytes.h"
#include "core/scheme_info.h"

namespace pqcpp::mqsign {

inline constexpr std::size_t kSeedBytes = 32;
inline constexpr std::size_t kSaltBytes = 32;
inline constexpr std::size_t kHashBytes = 64;
inline constexpr std::size_t kMaxVinegar = 148;
inline constexpr std::size_t kMaxOil = 96;

/// How the central map's terms in two vinegar variables are chosen (section 2.2).
enum class Variant : std::uint8_t {
  kLines,   ///< MQLR: from v linear forms.
  kRandom,  ///< MQRR: freely. It also binds signatures to the public key (section 2.3).
};

constexpr std::size_t triangle(std::size_t side) { return side * (side + 1) / 2; }

/// There are o equations, in v vinegar variables and then o oil variables.
struct Parameters {
  Variant variant;
  std::size_t v, o;

  [[nodiscard]] constexpr std::size_t n() const { return v + o; }

  [[nodiscard]] constexpr std::size_t vinegarTermBytes() const {
    return variant == Variant::kLines ? v * v : triangle(v) * o;
  }
  [[nodiscard]] constexpr std::size_t publicMapBytes() const { return triangle(n()) * o; }
  /// The part of a private key that is drawn from its seed, with that seed.
  [[nodiscard]] constexpr std::size_t drawnBytes() const {
    return kSeedBytes + v * o + vinegarTermBytes() + v * o * o;
  }

  /// Both keys end alike: with ph = H(P) in MQRR, and then with a zero byte.
  [[nodiscard]] constexpr std::size_t phBytes() const {
    return variant == Variant::kRandom ? kHashBytes : 0;
  }
  [[nodiscard]] constexpr std::size_t trailerBytes() const { return phBytes() + 1; }
  [[nodiscard]] constexpr Bytes ph(Bytes key) const {
    return key.last(trailerBytes()).first(phBytes());
  }

  [[nodiscard]] constexpr std::size_t publicKeyBytes() const {
    return publicMapBytes() + trailerBytes();
  }
  [[nodiscard]] constexpr std::size_t privateKeyBytes() const {
    return drawnBytes() + trailerBytes();
  }
  [[nodiscard]] constexpr std::size_t signatureBytes() const { return n() + kSaltBytes; }
};

template <class Span>
struct PrivateKeyParts {
  Span seed;
  Span t;             ///< o columns of v elements.
  Span vinegarTerms;  ///< F_V: see central_map.h.
  Span mixedTerms;    ///< F_OV: by vinegar variable, then by oil variable, then by equation.

  constexpr PrivateKeyParts(const Parameters& p, Span key)
      : seed(take(key, kSeedBytes)),
        t(take(key, p.v * p.o)),
        vinegarTerms(take(key, p.vinegarTermBytes())),
        mixedTerms(take(key, p.v * p.o * p.o)) {}
};

struct ParameterSet {
  Parameters parameters;
  SchemeInfo info;

  constexpr ParameterSet(std::string_view name, const Parameters& p, int level,
                         std::uint32_t number)
      : parameters(p),
        info{.name = name,
             .family = "MQ-Sign",
             .kind = Kind::kSignature,
             .level = level,
             .standing = Standing::kLegacy,
             .oid = {kProjectArc, {19, number}},
             .publicKeyBytes = p.publicKeyBytes(),
             .privateKeyBytes = p.privateKeyBytes(),
             .outputBytes = p.signatureBytes(),
             .sharedSecretBytes = 0,
             .seedRequests = {kSeedBytes},
             .features = {.randomness = Randomness::kAlways},
             .cost = level == 1 ? Cost::kHigh : Cost::kVeryHigh,
             .isRepresentative = level == 1} {}
};

// The level, and the last arc of the OID.
inline constexpr auto kMqSignSets = std::array{
    ParameterSet("MQLR-256-72-46", {Variant::kLines, 72, 46}, 1, 1),
    ParameterSet("MQLR-256-112-72", {Variant::kLines, 112, 72}, 3, 2),
    ParameterSet("MQLR-256-148-96", {Variant::kLines, 148, 96}, 5, 3),
    ParameterSet("MQRR-256-72-46", {Variant::kRandom, 72, 46}, 1, 4),
    ParameterSet("MQRR-256-112-72", {Variant::kRandom, 112, 72}, 3, 5),
    ParameterSet("MQRR-256-148-96", {Variant::kRandom, 148, 96}, 5, 6),
};

}  // namespace pqcpp::mqsign
