// Reading public keys and signatures, which may be any bytes. A boot loader links this, so a part
// is kept as the place where it starts, and its fields are found from there.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "common/base/bytes.h"
#include "common/base/compiler.h"
#include "common/base/rows.h"
#include "core/status.h"
#include "lms/parameters.h"

namespace pqcpp::lms {

PQCPP_INLINE std::uint32_t wordAt(const std::uint8_t* at) {
  return loadBigEndian<std::uint32_t>(at);
}

/// Section 5.3: the two type codes, I and the root.
class TreeKey {
 public:
  static constexpr std::size_t kHeadBytes = 8 + kIdentifierBytes;

  /// Reads the one at the start of `in`. Returns null, or else what is wrong with it.
  [[nodiscard]] PQCPP_NOINLINE PQCPP_INLINE_CALLEES const char* read(const std::uint8_t* in,
                                                                     std::size_t available) {
    constexpr const char* kTooShort = "the public key is too short for its parameters";
    if (available < 8) return kTooShort;
    const std::optional<TreeType> found = TreeType::fromCodes(wordAt(in), wordAt(in + 4));
    if (!found) return "the public key's type codes are unknown, or name two hashes";
    type = *found;
    n = type.n();
    start_ = in;
    return available < whole().size() ? kTooShort : nullptr;
  }

  [[nodiscard]] PQCPP_INLINE std::uint32_t lmsCode() const { return wordAt(start_); }
  [[nodiscard]] PQCPP_INLINE std::uint32_t lmOtsCode() const { return wordAt(start_ + 4); }
  [[nodiscard]] PQCPP_INLINE Bytes head() const { return {start_, kHeadBytes}; }
  [[nodiscard]] PQCPP_INLINE Bytes identifier() const { return head().subspan(8); }
  [[nodiscard]] PQCPP_INLINE Bytes root() const { return {start_ + kHeadBytes, n}; }
  [[nodiscard]] PQCPP_INLINE Bytes whole() const { return {start_, kHeadBytes + n}; }

  TreeType type;
  std::size_t n;

 private:
  const std::uint8_t* start_;
};

/// Section 6.1.
struct PublicKey {
  std::uint32_t levels;
  TreeKey top;

  Status read(Bytes in) {
    const char* const fault = faultOf(in);
    return require(fault == nullptr, fault);
  }

 private:
  PQCPP_INLINE const char* faultOf(Bytes in) {
    if (in.size() == 48 || in.size() == 56)
      return "the public key has the length of bare LMS; for HSS put 00000001 before it, "
             "and 00000000 before each signature";
    levels = in.size() < 4 ? 0 : wordAt(in.data());
    if (levels < 1 || levels > kMaxLevels)
      return "the public key does not begin with a number of levels from 1 to 8";
    if (const char* const fault = top.read(in.data() + 4, in.size() - 4)) return fault;
    return in.size() > 4 + top.whole().size() ? "the public key is too long for its parameters"
                                              : nullptr;
  }
};

/// Sections 4.5 and 5.4.
class TreeSignature {
 public:
  /// Removes one for that key from the start of `in` (Algorithm 6a, step 2).
  [[nodiscard]] PQCPP_INLINE bool takeFrom(Bytes& in, const TreeKey& key) {
    n_ = key.n;
    chainCount_ = key.type.oneTimeKey().chains();
    height_ = key.type.height();
    const std::size_t size = 12 + n_ * (1 + chainCount_ + height_);
    if (in.size() < size) return false;
    start_ = take(in, size).data();
    path_ = in.data() - n_ * height_;
    leaf = wordAt(start_);
    return wordAt(start_ + 4) == key.lmOtsCode() && wordAt(path_ - 4) == key.lmsCode() &&
           leaf >> height_ == 0;
  }

  /// q, the LM-OTS type and C.
  [[nodiscard]] PQCPP_INLINE Bytes head() const { return {start_, 8 + n_}; }
  [[nodiscard]] PQCPP_INLINE Bytes randomizer() const { return {start_ + 8, n_}; }  ///< C
  [[nodiscard]] PQCPP_INLINE Rows chains() const { return {start_ + 8 + n_, chainCount_, n_, n_}; }
  [[nodiscard]] PQCPP_INLINE Rows path() const { return {path_, height_, n_, n_}; }

  std::uint32_t leaf;  ///< q

 private:
  const std::uint8_t* start_;
  const std::uint8_t* path_;
  std::size_t n_, chainCount_, height_;
};

/// Goes down the levels of a signature (section 6.3), and checks its form alone.
class Descent {
 public:
  PQCPP_INLINE Descent(const PublicKey& publicKey, Bytes bytes)
      : rest_(bytes), levelsLeft_(publicKey.levels), below_(publicKey.top) {}

  /// Moves to the next level, unless it is atBottom(). False if that is malformed, which ends it.
  [[nodiscard]] PQCPP_NOINLINE bool next() {
    --levelsLeft_;
    if (!hasBegun_ && (rest_.size() < 4 || wordAt(take(rest_, 4).data()) != levelsLeft_))
      return false;
    hasBegun_ = true;
    key = below_;
    if (!signature.takeFrom(rest_, key)) return false;
    if (atBottom()) return true;
    if (below_.read(rest_.data(), rest_.size()) != nullptr) return false;
    rest_ = rest_.subspan(signedKey().size());
    return true;
  }

  [[nodiscard]] PQCPP_INLINE bool atBottom() const { return levelsLeft_ == 0; }
  /// Above the bottom, what this level signs.
  [[nodiscard]] PQCPP_INLINE Bytes signedKey() const { return below_.whole(); }

  /// False unless all levels are there.
  [[nodiscard]] PQCPP_INLINE bool goToBottom() {
    while (next()) {
      if (atBottom()) return true;
    }
    return false;
  }

  /// What follows this level.
  [[nodiscard]] PQCPP_INLINE Bytes rest() const { return rest_; }

  TreeKey key;
  TreeSignature signature;

 private:
  Bytes rest_;
  std::uint32_t levelsLeft_;
  TreeKey below_;
  bool hasBegun_ = false;
};

}  // namespace pqcpp::lms
