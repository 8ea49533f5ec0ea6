// A ContentInfo in BER (X.690, section 8), read as a stream and without recursion.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "api/transform.h"
#include "common/base/bytes.h"
#include "protocols/x509/asn1.h"

namespace pqcpp::cms {

using x509::Blob;

/// The identifier and the length, in DER.
Blob encodeHeader(std::uint8_t tag, std::uint64_t length);

/// Parts a message into its content, which may have any length and is passed on, and its outline.
/// That is all the rest, with DER's lengths and whole OCTET STRINGs, for a der::Reader. In it, the
/// [0] that held the content is empty. Bad input throws encoding::Error.
class BerSplitter final : public Transform {
 public:
  explicit BerSplitter(Emit onContent) : onContent_(std::move(onContent)) {}

  void put(Bytes input) override;
  void finish() override;

  /// For use after finish().
  [[nodiscard]] Bytes outline() const { return outline_; }

 private:
  struct Header {
    std::uint8_t tag;
    std::optional<std::uint64_t> length;  ///< Nothing if it is indefinite.
  };

  /// An element that has begun and not ended.
  struct Element {
    std::uint8_t tag;
    bool isDefinite;
    bool isContent;     ///< It is the content's [0], or lies within that.
    std::uint64_t end;  ///< Its own if that is definite, and otherwise its parent's.
    Blob contents{};
  };

  [[nodiscard]] std::optional<Header> wholeHeader() const;
  [[nodiscard]] bool isContentNext(std::uint8_t tag) const;
  void begin(const Header& header);
  void endIndefinite(const Header& header);
  void end();
  void keep(std::uint64_t bytes);

  Emit onContent_;
  Blob header_;  ///< As much of the next one as has come.
  std::vector<Element> open_;
  std::uint64_t position_ = 0;
  std::uint64_t keptBytes_ = 0;
  Blob outline_;
};

}  // namespace pqcpp::cms
