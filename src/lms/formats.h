// Reading public keys and signatures, which may be any bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "common/base/bytes.h"
#include "common/base/rows.h"
#include "common/merkle/fields.h"
#include "core/status.h"
#include "lms/parameters.h"

namespace pqcpp::lms {

/// Section 5.3.
struct TreeKey {
  TreeType type{};
  Bytes identifier;
  Bytes root;
  Bytes whole;

  /// Removes one from the start of `in`.
  Status takeFrom(Bytes& in) {
    constexpr const char* kTooShort = "the public key is too short for its parameters";
    PQCPP_TRY(require(in.size() >= 8, kTooShort));
    Bytes rest = in;
    const std::uint32_t lms = merkle::takeWord(rest);
    const std::optional<TreeType> found = TreeType::fromCodes(lms, merkle::takeWord(rest));
    if (!found) return malformed("the public key's type codes are unknown, or name two hashes");
    type = *found;
    PQCPP_TRY(require(in.size() >= type.publicKeyBytes(), kTooShort));
    identifier = take(rest, kIdentifierBytes);
    root = take(rest, type.n());
    whole = take(in, type.publicKeyBytes());
    return kOk;
  }
};

/// Section 6.1.
struct PublicKey {
  std::uint32_t levels = 0;
  TreeKey top;

  Status read(Bytes in) {
    PQCPP_TRY(require(in.size() != 48 && in.size() != 56,
                      "the public key has the length of bare LMS; for HSS put 00000001 before it, "
                      "and 00000000 before each signature"));
    levels = in.size() < 4 ? 0 : merkle::takeWord(in);
    PQCPP_TRY(require(levels >= 1 && levels <= kMaxLevels,
                      "the public key does not begin with a number of levels from 1 to 8"));
    PQCPP_TRY(top.takeFrom(in));
    return require(in.empty(), "the public key is too long for its parameters");
  }
};

/// Sections 4.5 and 5.4.
struct TreeSignature {
  std::uint32_t leaf = 0;  ///< q
  Bytes randomizer;        ///< C
  Bytes head;              ///< Those two, with the LM-OTS type between them.
  Rows chains{};
  Rows path{};

  /// Removes one of that type from the start of `in` (Algorithm 6a, step 2).
  [[nodiscard]] bool takeFrom(Bytes& in, TreeType type) {
    if (in.size() < type.signatureBytes()) return false;
    const std::size_t n = type.n();
    const std::size_t count = type.oneTimeKey().chains();
    head = in.first(8 + n);
    leaf = merkle::takeWord(in);
    const std::uint32_t lmOts = merkle::takeWord(in);
    randomizer = take(in, n);
    chains = rowsOf(take(in, count * n), count, n);
    const std::uint32_t lms = merkle::takeWord(in);
    path = rowsOf(take(in, type.height() * n), type.height(), n);
    return lmOts == type.lmOtsCode() && lms == type.lmsCode() && leaf >> type.height() == 0;
  }
};

/// Goes down the levels of a signature (section 6.3), and checks its form alone.
class Descent {
 public:
  Descent(const PublicKey& publicKey, Bytes bytes)
      : rest_(bytes), levelsLeft_(publicKey.levels), below_(publicKey.top) {
    isSound_ = rest_.size() >= 4 && merkle::takeWord(rest_) == levelsLeft_ - 1;
  }

  /// Moves to the next level. False if there is none, or if it is malformed.
  [[nodiscard]] bool next() {
    if (!isSound_ || levelsLeft_ == 0) return false;
    key = below_;
    --levelsLeft_;
    isSound_ = signature.takeFrom(rest_, key.type) && (atBottom() || below_.takeFrom(rest_).ok());
    return isSound_;
  }

  [[nodiscard]] bool atBottom() const { return levelsLeft_ == 0; }
  /// Above the bottom, what this level signs.
  [[nodiscard]] Bytes signedKey() const { return below_.whole; }

  /// False unless all levels are there.
  [[nodiscard]] bool goToBottom() {
    while (next()) {
    }
    return isSound_;
  }

  /// What follows this level.
  [[nodiscard]] Bytes rest() const { return rest_; }

  TreeKey key;
  TreeSignature signature;

 private:
  Bytes rest_;
  std::uint32_t levelsLeft_;
  TreeKey below_;
  bool isSound_;
};

}  // namespace pqcpp::lms
