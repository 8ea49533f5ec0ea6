// A row of a family's table: all that generic code, tests and tools know of a parameter set.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/oid.h"

namespace pqcpp {

// The public headers have these three too, in the same order.
enum class Kind : std::uint8_t { kKem, kSignature };
enum class Standing : std::uint8_t { kStandard, kDraft, kLegacy, kWeakened, kBroken };
enum class Cost : std::uint8_t { kLow, kHigh, kVeryHigh };

/// What the privateKey field of a PKCS #8 file holds.
enum class KeyField : std::uint8_t {
  /// The CHOICE of RFC 9935: a seed, the expanded key, or both. The seed is the default.
  kSeed,
  /// The same, with the expanded key as the default: a seed is no smaller, or takes long to expand,
  /// or only an implementation defines which key it gives.
  kExpanded,
  /// The private key's bytes and nothing around them, as in RFC 9909.
  kBare,
  /// Falcon's f, g, F and h in a SEQUENCE, as Bouncy Castle writes them.
  kFalconParts,
  /// The five parts of a Streamlined NTRU Prime key in a SEQUENCE, likewise.
  kNtruPrimeParts,
  /// The short form of the key, in an OCTET STRING.
  kShort,
};

/// What a key goes by in its files. It keeps the one that it was loaded under.
struct Identifier {
  Oid oid;
  KeyField keyField;
  /// If not zero, the key is for this pre-hash alone: the last arc of the hash's OID.
  std::uint8_t preHash = 0;
  /// A SubjectPublicKeyInfo's BIT STRING holds the key in an OCTET STRING, and not bare.
  bool wrapsPublicKey = false;
};

enum class Randomness : std::uint8_t { kNever, kOptional, kAlways };

/// What the API puts around a caller's message before a scheme signs it.
enum class MessageFrame : std::uint8_t {
  kNone,
  kContext,           ///< In front, the context's length in one byte, and the context.
  kContextAndPreHash  ///< M' of FIPS 204 and 205.
};

/// How a private key from outside leads to its public key.
enum class PublicHalf : std::uint8_t {
  kDerived,  ///< By recoverPublicKey(), on import.
  kNeeded,   ///< The same, and expandPrivateKey() is given its expansion.
  kPutOff,   ///< That is costly, so an import runs checkWithoutPublicKey() alone.
  kLost,     ///< It depends on a part of the seed that the key leaves out. An import is as kPutOff.
};

/// The expanded keys that generating or checking a private key has all but computed.
enum class ByProducts : std::uint8_t { kNone, kPublicKey, kBothKeys };

struct Features {
  PublicHalf publicHalf = PublicHalf::kDerived;
  ByProducts byProducts = ByProducts::kNone;  ///< See Algorithm::generateAndKeep().

  /// Key generation may ask again for a part of the seed: see Algorithm::generateFromParts().
  bool redrawsSeed = false;

  /// Decapsulation gives Outcome::kRejected for a forged ciphertext, and no secret.
  bool rejectsExplicitly = false;

  Randomness randomness = Randomness::kNever;  ///< Of signing.
  MessageFrame frame = MessageFrame::kNone;
  /// The message's hash starts with a part of the signature: see Verification::begin().
  bool needsSignatureFirst = false;
  /// Signing hashes the message, and then hashes it again: see Signing::rewind().
  bool readsMessageTwice = false;
  /// Each signature spends an index: see StatefulSigning.
  bool isStateful = false;
  bool signaturesVaryInLength = false;
  /// The name of the set that pads those to a fixed length, if there is one.
  std::string_view paddedSet{};

  [[nodiscard]] constexpr bool hasContext() const { return frame != MessageFrame::kNone; }
  [[nodiscard]] constexpr bool hasPreHash() const {
    return frame == MessageFrame::kContextAndPreHash;
  }
};

struct SchemeInfo {
  std::string_view name;
  std::string_view family;
  Kind kind;
  int level;
  Standing standing;
  Oid oid;
  std::size_t publicKeyBytes;
  std::size_t privateKeyBytes;
  std::size_t outputBytes;  ///< A ciphertext, or the longest signature.
  std::size_t sharedSecretBytes;
  /// A key pair is a function of a seed. These are the requests for random bytes that make it up,
  /// since NIST's generator gives other bytes if they are split differently.
  std::array<std::size_t, 4> seedRequests;
  /// If not zero, a private key of this length is read too: one without what the rest determines.
  std::size_t shortKeyBytes = 0;
  KeyField keyField = KeyField::kSeed;
  std::optional<Identifier> alias{};  ///< A second identifier that keys are read under.
  Features features{};
  Cost cost = Cost::kLow;
  /// Of a costly family, the few sets that between them run all its code. Suites take only those.
  bool isRepresentative = true;

  [[nodiscard]] constexpr std::size_t seedBytes() const {
    return seedRequests[0] + seedRequests[1] + seedRequests[2] + seedRequests[3];
  }

  [[nodiscard]] constexpr Identifier identifier() const { return {oid, keyField}; }

  /// The one of this set's identifiers whose OID has these contents.
  [[nodiscard]] constexpr std::optional<Identifier> identifierFor(Bytes contents) const {
    if (oid.is(contents)) return identifier();
    return alias && alias->oid.is(contents) ? alias : std::nullopt;
  }
};

}  // namespace pqcpp
