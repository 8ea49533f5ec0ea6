#include "protocols/cms/ber.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <string>
#include <utility>

#include "encoding/der.h"
#include "encoding/error.h"
#include "pqcpp/cms.h"

namespace pqcpp::cms {
namespace {

using CryptoPP::PQC::CMS::MAX_DEPTH;
using CryptoPP::PQC::CMS::MAX_STRUCTURE_BYTES;
using encoding::fail;

constexpr std::uint8_t kConstructedBit = 0x20;
constexpr std::uint8_t kTagNumberBits = 0x1F;
constexpr std::uint8_t kLongLength = 0x80;
constexpr std::uint8_t kEndOfContents = 0;
constexpr std::uint8_t kSegmentedString = der::kOctetString | kConstructedBit;

/// ContentInfo, its [0], the message, and the message's EncapsulatedContentInfo or
/// EncryptedContentInfo, which is its only field that is a SEQUENCE.
constexpr std::array<std::uint8_t, 4> kPathToContent{der::kSequence, der::kConstructed0,
                                                     der::kSequence, der::kSequence};

bool isConstructed(std::uint8_t tag) { return (tag & kConstructedBit) != 0; }
std::uint8_t primitiveOf(std::uint8_t tag) { return tag & (0xFF ^ kConstructedBit); }

}  // namespace

Blob encodeHeader(std::uint8_t tag, std::uint64_t length) {
  if (length < kLongLength) return {tag, static_cast<std::uint8_t>(length)};
  const auto digits = static_cast<unsigned>(std::bit_width(length) + 7) / 8;
  Blob header{tag, static_cast<std::uint8_t>(kLongLength + digits)};
  for (unsigned i = digits; i-- > 0;) header.push_back(static_cast<std::uint8_t>(length >> 8 * i));
  return header;
}

void BerSplitter::put(Bytes input) {
  while (!input.empty()) {
    if (!outline_.empty()) fail("unexpected data after the message's end");
    if (open_.empty() || isConstructed(open_.back().tag)) {
      header_.push_back(take(input, 1).front());
      ++position_;
      const std::optional<Header> header = wholeHeader();
      if (!header) continue;
      header->tag == kEndOfContents ? endIndefinite(*header) : begin(*header);
      header_.clear();
    } else {
      Element& element = open_.back();
      const std::uint64_t size = std::min<std::uint64_t>(input.size(), element.end - position_);
      const Bytes part = take(input, static_cast<std::size_t>(size));
      position_ += size;
      if (element.isContent) {
        onContent_(part);
      } else {
        x509::extend(element.contents, part);
      }
    }
    while (!open_.empty() && open_.back().isDefinite && open_.back().end == position_) end();
  }
}

void BerSplitter::finish() {
  if (outline_.empty()) fail("the message is cut short");
}

std::optional<BerSplitter::Header> BerSplitter::wholeHeader() const {
  if (!open_.empty() && position_ > open_.back().end) fail("an element goes past its parent's end");
  if ((header_[0] & kTagNumberBits) == kTagNumberBits) fail("a tag's number is over 30");
  if (header_.size() < 2) return std::optional<Header>();
  if (header_[1] < kLongLength) return Header{header_[0], header_[1]};
  if (header_[1] == kLongLength) return Header{header_[0], std::nullopt};
  const std::size_t digits = header_[1] - std::size_t{kLongLength};
  if (digits > sizeof(std::uint64_t)) fail("a length has more than 8 bytes");
  if (header_.size() < 2 + digits) return std::optional<Header>();
  std::uint64_t length = 0;
  for (const std::uint8_t digit : Bytes(header_).subspan(2)) length = length << 8 | digit;
  return Header{header_[0], length};
}

bool BerSplitter::isContentNext(std::uint8_t tag) const {
  return primitiveOf(tag) == der::kImplicit0 && open_.size() == kPathToContent.size() &&
         std::equal(open_.begin(), open_.end(), kPathToContent.begin(),
                    [](const Element& element, std::uint8_t step) { return element.tag == step; });
}

void BerSplitter::begin(const Header& header) {
  const bool isInContent = !open_.empty() && open_.back().isContent;
  const bool isSegment = isInContent || (!open_.empty() && open_.back().tag == kSegmentedString);
  const bool isContent = isInContent || isContentNext(header.tag);
  const std::uint64_t parentEnd =
      open_.empty() ? std::numeric_limits<std::uint64_t>::max() : open_.back().end;

  if (open_.size() == MAX_DEPTH)
    fail("elements are nested deeper than the limit of " + std::to_string(MAX_DEPTH));
  if (isSegment && primitiveOf(header.tag) != der::kOctetString)
    fail("a part of a string is not an OCTET STRING");
  if (!header.length && !isConstructed(header.tag))
    fail("a primitive element has an indefinite length");
  if (header.length.value_or(0) > parentEnd - position_)
    fail("an element is longer than its parent");
  if (!isInContent) keep(header_.size());
  if (!isContent && !isConstructed(header.tag)) keep(header.length.value_or(0));
  open_.push_back({header.tag, header.length.has_value(), isContent,
                   header.length ? position_ + *header.length : parentEnd});
}

void BerSplitter::endIndefinite(const Header& header) {
  if (open_.empty() || open_.back().isDefinite) fail("an end-of-contents mark is out of place");
  if (header.length != 0) fail("an end-of-contents mark has a length");
  end();
}

void BerSplitter::end() {
  const Element ended = std::move(open_.back());
  open_.pop_back();
  if (!open_.empty() && open_.back().isContent) return;
  Blob& parent = open_.empty() ? outline_ : open_.back().contents;
  const std::uint8_t tag = ended.tag == kSegmentedString ? primitiveOf(ended.tag) : ended.tag;
  if (open_.empty() || open_.back().tag != kSegmentedString)
    x509::extend(parent, encodeHeader(tag, ended.contents.size()));
  x509::extend(parent, ended.contents);
}

/// Comes before the bytes do, so that a declared length is refused at once.
void BerSplitter::keep(std::uint64_t bytes) {
  if (bytes > MAX_STRUCTURE_BYTES - keptBytes_)
    fail("apart from its content, the message is over the limit of 8 MiB");
  keptBytes_ += bytes;
}

}  // namespace pqcpp::cms
