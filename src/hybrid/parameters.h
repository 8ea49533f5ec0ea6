// The hybrids' tables. Each table's source names its specification.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/curves/curve.h"
#include "core/scheme_info.h"
#include "hybrid/halves.h"

namespace pqcpp::hybrid {

/// What the generic suites spend on a set.
struct Effort {
  Cost cost = Cost::kLow;
  bool isRepresentative = true;
};
inline constexpr Effort kSampled{Cost::kHigh, true};
inline constexpr Effort kLeftToSlowRuns{Cost::kHigh, false};

/// Both halves' own keys and secrets, side by side.
constexpr ParameterSet sideBySide(std::string_view name, const Oid& oid, const KemHalf& m,
                                  const GroupHalf& t, Order order, Effort effort = {}) {
  return {{.name = name,
           .family = "Hybrid",
           .kind = Kind::kKem,
           .level = m.level,
           .standing = Standing::kStandard,
           .oid = oid,
           .publicKeyBytes = m.publicKeyBytes + t.pointBytes,
           .privateKeyBytes = m.privateKeyBytes + t.scalarBytes,
           .outputBytes = m.ciphertextBytes + t.pointBytes,
           .sharedSecretBytes = kKemSecretBytes + t.scalarBytes,
           .seedRequests = {kMlKemSeedBytes + t.seedBytes},
           .features = {.publicHalf = PublicHalf::kNeeded, .byProducts = ByProducts::kPublicKey},
           .cost = effort.cost,
           .isRepresentative = effort.isRepresentative},
          m,
          t,
          order};
}

/// A private key that is its own seed, and a hashed secret.
constexpr ParameterSet seeded(std::string_view name, const Oid& oid, const KemHalf& m,
                              const GroupHalf& t, std::string_view label, Effort effort = {}) {
  ParameterSet set = sideBySide(name, oid, m, t, Order::kKemFirst, effort);
  set.info.standing = Standing::kDraft;
  set.info.privateKeyBytes = 32;
  set.info.sharedSecretBytes = 32;
  set.info.seedRequests = {32};
  set.info.keyField = KeyField::kBare;
  set.info.features.byProducts = ByProducts::kBothKeys;
  set.label = label;
  return set;
}

inline constexpr std::string_view kXWingLabel = R"(\.//^\)";

inline constexpr auto kXWingSets = std::array{
    seeded("X-Wing", {1, 3, 6, 1, 4, 1, 62253, 25722}, kMlKem768, kX25519, kXWingLabel),
};

inline constexpr auto kHpkeEcdhSets = std::array{
    seeded("MLKEM768-P256", {kProjectArc, {9, 5}}, kMlKem768, choosing(ec::kP256, 3),
           "MLKEM768-P256", kSampled),
    seeded("MLKEM1024-P384", {kProjectArc, {9, 6}}, kMlKem1024, choosing(ec::kP384, 1),
           "MLKEM1024-P384", kLeftToSlowRuns),
};

inline constexpr auto kConcatenationSets = std::array{
    sideBySide("X25519MLKEM768", {kProjectArc, {9, 1}}, kMlKem768, kX25519, Order::kKemFirst),
};

inline constexpr auto kTlsEcdhSets = std::array{
    sideBySide("SecP256r1MLKEM768", {kProjectArc, {9, 3}}, kMlKem768, reducing(ec::kP256),
               Order::kGroupFirst, kLeftToSlowRuns),
    sideBySide("SecP384r1MLKEM1024", {kProjectArc, {9, 4}}, kMlKem1024, reducing(ec::kP384),
               Order::kGroupFirst, kSampled),
};

inline constexpr auto kSshHybridSets = std::array{[] {
  constexpr std::size_t kCoinBytes = 3044;
  constexpr std::size_t kRhoBytes = 191;
  ParameterSet set = sideBySide("sntrup761x25519-sha512", {kProjectArc, {9, 2}}, kSntrup761,
                                kX25519, Order::kKemFirst);
  set.info.standing = Standing::kLegacy;
  set.info.seedRequests = {kCoinBytes, kCoinBytes, kRhoBytes, x25519::kBytes};
  set.info.keyField = KeyField::kExpanded;
  set.info.features = {.redrawsSeed = true};
  return set;
}()};

/// What stands around the scalar in a composite's private key: nothing for X25519, and otherwise
/// the rest of an ECPrivateKey (RFC 5915) that names its curve and has no public key.
struct ScalarFrame {
  ByteArray<16> before{}, after{};
  std::size_t beforeBytes = 0, afterBytes = 0;

  ScalarFrame() = default;

  /// SEQUENCE { INTEGER 1, OCTET STRING scalar, [0] { OBJECT IDENTIFIER curve } }
  constexpr ScalarFrame(std::size_t scalarBytes, const Oid& curve)
      : beforeBytes(7), afterBytes(4 + curve.contents().size()) {
    const auto length = [](std::size_t bytes) { return static_cast<std::uint8_t>(bytes); };
    before = {0x30, length(5 + scalarBytes + afterBytes), 0x02, 1, 1, 0x04, length(scalarBytes)};
    after = {0xA0, length(afterBytes - 2), 0x06, length(afterBytes - 4)};
    std::ranges::copy(curve.contents(), after.begin() + 4);
  }
};

struct CompositeSet : ParameterSet {
  ScalarFrame frame;
};

constexpr CompositeSet composite(std::string_view name, std::uint32_t number, const KemHalf& m,
                                 const GroupHalf& t, const ScalarFrame& frame,
                                 std::string_view label, Effort effort = kLeftToSlowRuns) {
  CompositeSet set{seeded(name, {1, 3, 6, 1, 5, 5, 7, 6, number}, m, t, label, effort), frame};
  set.info.family = "Composite-ML-KEM";
  set.info.privateKeyBytes = kMlKemSeedBytes + frame.beforeBytes + t.scalarBytes + frame.afterBytes;
  set.info.seedRequests = {kMlKemSeedBytes + t.seedBytes};
  return set;
}

inline constexpr Oid kBrainpoolArc{1, 3, 36, 3, 3, 2, 8, 1, 1};
inline constexpr ScalarFrame kP256Frame{ec::kP256.bytes, {1, 2, 840, 10045, 3, 1, 7}};
inline constexpr ScalarFrame kP384Frame{ec::kP384.bytes, {1, 3, 132, 0, 34}};
inline constexpr ScalarFrame kP521Frame{ec::kP521.bytes, {1, 3, 132, 0, 35}};
inline constexpr ScalarFrame kBp256Frame{ec::kBrainpoolP256r1.bytes, {kBrainpoolArc, {7}}};
inline constexpr ScalarFrame kBp384Frame{ec::kBrainpoolP384r1.bytes, {kBrainpoolArc, {11}}};

inline constexpr auto kCompositeKemSets = std::array{
    composite("MLKEM768-X25519-SHA3-256", 58, kMlKem768, kX25519, {}, kXWingLabel, Effort()),
    composite("MLKEM768-ECDH-P256-SHA3-256", 59, kMlKem768, reducing(ec::kP256), kP256Frame,
              "MLKEM768-P256", kSampled),
    composite("MLKEM768-ECDH-P384-SHA3-256", 60, kMlKem768, reducing(ec::kP384), kP384Frame,
              "MLKEM768-P384"),
    composite("MLKEM768-ECDH-brainpoolP256r1-SHA3-256", 61, kMlKem768,
              reducing(ec::kBrainpoolP256r1), kBp256Frame, "MLKEM768-BP256"),
    composite("MLKEM1024-ECDH-P384-SHA3-256", 63, kMlKem1024, reducing(ec::kP384), kP384Frame,
              "MLKEM1024-P384"),
    composite("MLKEM1024-ECDH-brainpoolP384r1-SHA3-256", 64, kMlKem1024,
              reducing(ec::kBrainpoolP384r1), kBp384Frame, "MLKEM1024-BP384"),
    composite("MLKEM1024-ECDH-P521-SHA3-256", 66, kMlKem1024, reducing(ec::kP521), kP521Frame,
              "MLKEM1024-P521"),
};

}  // namespace pqcpp::hybrid
