#include "protocols/cms/message_writer.h"

#include <algorithm>
#include <utility>

namespace pqcpp::cms {
namespace {

using CMS::Format;

/// The identifier of the constructed form, and the indefinite length.
Blob opening(std::uint8_t tag) { return {static_cast<std::uint8_t>(tag | 0x20), 0x80}; }
Blob endsOfContents(std::size_t count) { return Blob(2 * count); }

}  // namespace

MessageWriter::MessageWriter(Frame frame, Format format, const std::string& folder, Emit emit)
    : frame_(std::move(frame)), mustBeDer_(format == Format::DER), held_(folder) {
  if (format == Format::PEM) {
    pem_.emplace(std::move(emit));
    emit = [this](Bytes bytes) { pem_->put(bytes); };
  }
  emit_ = std::move(emit);
}

void MessageWriter::put(Bytes content) {
  if (!segments_) {
    if (mustBeDer_ || held_.size() + content.size() <= CMS::MAX_CONTENT_IN_MEMORY)
      return held_.put(content);
    beginIndefinite();
  }
  putSegments(content);
}

void MessageWriter::finish(Bytes trailingFields) {
  requireReadable(trailingFields);
  segments_ ? finishIndefinite(trailingFields) : writeDefinite(trailingFields);
  if (pem_) pem_->finish();
}

void MessageWriter::requireReadable(Bytes trailingFields) const {
  constexpr std::size_t kRoomForTheFrame = 256;
  if (frame_.leadingFields.size() + trailingFields.size() + kRoomForTheFrame >
      CMS::MAX_STRUCTURE_BYTES)
    throw CryptoPP::InvalidArgument(
        "CMS: the certificates or recipients are over the limit of 8 MiB");
}

void MessageWriter::beginIndefinite() {
  emit_(joined({opening(der::kSequence), encodeOid(frame_.type), opening(der::kConstructed0),
                opening(der::kSequence), frame_.leadingFields, opening(der::kSequence),
                frame_.contentFields}));
  for (const std::uint8_t tag : frame_.contentTags) emit_(opening(tag));
  segments_.emplace(Spool::kPieceBytes);
  held_.replay([this](Bytes piece) { putSegments(piece); });
}

void MessageWriter::putSegments(Bytes content) {
  segments_->put(content, [this](Bytes segment) { writeSegment(segment); });
}

void MessageWriter::writeSegment(Bytes segment) {
  emit_(encodeHeader(der::kOctetString, segment.size()));
  emit_(segment);
}

void MessageWriter::finishIndefinite(Bytes trailingFields) {
  writeSegment(segments_->last());
  emit_(joined({endsOfContents(frame_.contentTags.size() + 1), trailingFields, endsOfContents(3)}));
}

void MessageWriter::writeDefinite(Bytes trailingFields) {
  Blob head;  // What comes before the content, built from the inside.
  std::uint64_t restBytes = held_.size();
  const auto enclose = [&](std::uint8_t tag, Bytes fields) {
    head = joined({encodeHeader(tag, fields.size() + head.size() + restBytes), fields, head});
  };
  std::for_each(frame_.contentTags.rbegin(), frame_.contentTags.rend(),
                [&](std::uint8_t tag) { enclose(tag, {}); });
  enclose(der::kSequence, frame_.contentFields);
  restBytes += trailingFields.size();
  enclose(der::kSequence, frame_.leadingFields);
  enclose(der::kConstructed0, {});
  enclose(der::kSequence, encodeOid(frame_.type));
  emit_(head);
  held_.replay(emit_);
  emit_(trailingFields);
}

}  // namespace pqcpp::cms
