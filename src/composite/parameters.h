// Composite ML-DSA (draft-ietf-lamps-pq-composite-sigs-19). Every key and signature is ML-DSA's
// part and then the traditional algorithm's, with nothing around them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/curves/curve.h"
#include "core/scheme_info.h"

namespace pqcpp::composite {

/// A seed is ML-DSA's and then the traditional half's, each of this length.
inline constexpr std::size_t kSeedBytes = 32;

/// FIPS 204, table 2.
struct MlDsa {
  std::string_view name;
  int level;
  std::size_t publicKeyBytes, privateKeyBytes, signatureBytes;
};
inline constexpr MlDsa kMlDsa44{"ML-DSA-44", 2, 1312, 2560, 2420};
inline constexpr MlDsa kMlDsa65{"ML-DSA-65", 3, 1952, 4032, 3309};
inline constexpr MlDsa kMlDsa87{"ML-DSA-87", 5, 2592, 4896, 4627};

enum class Hash : std::uint8_t { kSha256, kSha384, kSha512 };
enum class Padding : std::uint8_t { kPss, kPkcs15 };

constexpr std::size_t digestBytes(Hash hash) {
  return hash == Hash::kSha256 ? 32 : hash == Hash::kSha384 ? 48 : 64;
}

/// The length of a DER element with contents of under 64 KiB.
constexpr std::size_t derBytes(std::size_t contents) {
  return contents + (contents < 0x80 ? 2 : contents < 0x100 ? 3 : 4);
}

/// Of the keys and signatures that pqcpp makes. Those of other libraries may differ.
struct Sizes {
  std::size_t publicKey, privateKey, signature;
};

struct Ed25519Parameters {
  [[nodiscard]] static constexpr Sizes sizes() { return {32, 32, 64}; }
};

struct EcdsaParameters {
  const ec::Curve* curve;
  Oid oid;
  Hash hash;

  [[nodiscard]] constexpr Sizes sizes() const {
    const std::size_t curveName = derBytes(derBytes(oid.contents().size()));
    const std::size_t longestInteger = derBytes(curve->bits / 8 + 1);  // With room for a sign bit.
    return {curve->pointBytes(), derBytes(derBytes(1) + derBytes(curve->bytes) + curveName),
            derBytes(2 * longestInteger)};
  }
};

inline constexpr Oid kBrainpoolArc{1, 3, 36, 3, 3, 2, 8, 1, 1};
inline constexpr EcdsaParameters kP256{&ec::kP256, {1, 2, 840, 10045, 3, 1, 7}, Hash::kSha256};
inline constexpr EcdsaParameters kP384{&ec::kP384, {1, 3, 132, 0, 34}, Hash::kSha384};
inline constexpr EcdsaParameters kP521{&ec::kP521, {1, 3, 132, 0, 35}, Hash::kSha512};
inline constexpr EcdsaParameters kBrainpool256{
    &ec::kBrainpoolP256r1, {kBrainpoolArc, {7}}, Hash::kSha256};
inline constexpr EcdsaParameters kBrainpool384{
    &ec::kBrainpoolP384r1, {kBrainpoolArc, {11}}, Hash::kSha384};

struct RsaParameters {
  std::size_t bits;
  Padding padding;
  Hash hash = bits == 4096 ? Hash::kSha384 : Hash::kSha256;

  /// With e = 65537. Only n, p and q need a byte for the sign: see rsa_generation.h.
  [[nodiscard]] constexpr Sizes sizes() const {
    const std::size_t whole = bits / 8;
    const std::size_t half = bits / 16;
    const std::size_t publicPart = derBytes(whole + 1) + derBytes(3);
    const std::size_t secretPart = derBytes(whole) + 2 * derBytes(half + 1) + 3 * derBytes(half);
    return {derBytes(publicPart), derBytes(derBytes(1) + publicPart + secretPart), whole};
  }
};

/// What a set's row says besides its traditional algorithm's parameters.
struct Combination {
  SchemeInfo info;
  MlDsa mlDsa;
  Hash preHash;
  std::string_view label;  ///< After "COMPSIG-".
};

struct Effort {
  Cost cost;
  bool isRepresentative = false;
};
inline constexpr Effort kLight{Cost::kLow, true};

template <class Traditional>
struct ParameterSet : Combination {
  Traditional traditional;

  constexpr ParameterSet(std::string_view name, std::uint32_t number, const MlDsa& m,
                         const Traditional& t, Effort effort, std::string_view otherLabel = {})
      : Combination{{.name = name,
                     .family = "Composite-ML-DSA",
                     .kind = Kind::kSignature,
                     .level = m.level,
                     .standing = Standing::kDraft,
                     .oid = {1, 3, 6, 1, 5, 5, 7, 6, number},
                     .publicKeyBytes = m.publicKeyBytes + t.sizes().publicKey,
                     .privateKeyBytes = kSeedBytes + t.sizes().privateKey,
                     .outputBytes = m.signatureBytes + t.sizes().signature,
                     .sharedSecretBytes = 0,
                     .seedRequests = {2 * kSeedBytes},
                     .keyField = KeyField::kBare,
                     .features = {.publicHalf = PublicHalf::kNeeded,
                                  .randomness = Randomness::kOptional,
                                  .frame = MessageFrame::kContext},
                     .cost = effort.cost,
                     .isRepresentative = effort.isRepresentative},
                    m,
                    name.ends_with("SHA256") ? Hash::kSha256 : Hash::kSha512,
                    otherLabel.empty() ? name : otherLabel},
        traditional(t) {}
};

using EcdsaSet = ParameterSet<EcdsaParameters>;
using Ed25519Set = ParameterSet<Ed25519Parameters>;
using RsaSet = ParameterSet<RsaParameters>;

// clang-format off
inline constexpr std::array kCompositeEcdsaSets{
    EcdsaSet("MLDSA44-ECDSA-P256-SHA256", 40, kMlDsa44, kP256, kLight),
    EcdsaSet("MLDSA65-ECDSA-P256-SHA512", 45, kMlDsa65, kP256, kLight),
    EcdsaSet("MLDSA65-ECDSA-P384-SHA512", 46, kMlDsa65, kP384, {Cost::kHigh}),
    EcdsaSet("MLDSA65-ECDSA-brainpoolP256r1-SHA512", 47, kMlDsa65, kBrainpool256, {Cost::kHigh}, "MLDSA65-ECDSA-BP256-SHA512"),
    EcdsaSet("MLDSA87-ECDSA-P384-SHA512", 49, kMlDsa87, kP384, {Cost::kHigh}),
    EcdsaSet("MLDSA87-ECDSA-brainpoolP384r1-SHA512", 50, kMlDsa87, kBrainpool384, {Cost::kHigh}, "MLDSA87-ECDSA-BP384-SHA512"),
    EcdsaSet("MLDSA87-ECDSA-P521-SHA512", 54, kMlDsa87, kP521, {Cost::kHigh, true}),
};

inline constexpr std::array kCompositeEd25519Sets{
    Ed25519Set("MLDSA44-Ed25519-SHA512", 39, kMlDsa44, {}, kLight),
    Ed25519Set("MLDSA65-Ed25519-SHA512", 48, kMlDsa65, {}, kLight),
};

inline constexpr std::array kCompositeRsaSets{
    RsaSet("MLDSA44-RSA2048-PSS-SHA256", 37, kMlDsa44, {2048, Padding::kPss}, {Cost::kHigh, true}),
    RsaSet("MLDSA44-RSA2048-PKCS15-SHA256", 38, kMlDsa44, {2048, Padding::kPkcs15}, {Cost::kHigh}),
    RsaSet("MLDSA65-RSA3072-PSS-SHA512", 41, kMlDsa65, {3072, Padding::kPss}, {Cost::kVeryHigh}),
    RsaSet("MLDSA65-RSA3072-PKCS15-SHA512", 42, kMlDsa65, {3072, Padding::kPkcs15}, {Cost::kVeryHigh}),
    RsaSet("MLDSA65-RSA4096-PSS-SHA512", 43, kMlDsa65, {4096, Padding::kPss}, {Cost::kVeryHigh}),
    RsaSet("MLDSA65-RSA4096-PKCS15-SHA512", 44, kMlDsa65, {4096, Padding::kPkcs15}, {Cost::kVeryHigh}),
    RsaSet("MLDSA87-RSA3072-PSS-SHA512", 52, kMlDsa87, {3072, Padding::kPss}, {Cost::kVeryHigh}),
    RsaSet("MLDSA87-RSA4096-PSS-SHA512", 53, kMlDsa87, {4096, Padding::kPss}, {Cost::kVeryHigh}),
};
// clang-format on

}  // namespace pqcpp::composite
