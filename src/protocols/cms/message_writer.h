// A ContentInfo around content of any length.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/oid.h"
#include "encoding/der.h"
#include "pqcpp/cms.h"
#include "protocols/chunker.h"
#include "protocols/cms/armor.h"
#include "protocols/cms/ber.h"
#include "protocols/cms/fields.h"
#include "protocols/cms/spool.h"

namespace pqcpp::cms {

/// ContentInfo { type, [0] { SEQUENCE { leadingFields, SEQUENCE { contentFields, content }, ... }}}
struct Frame {
  Oid type;
  Blob leadingFields;
  Blob contentFields;
  std::vector<std::uint8_t> contentTags;  ///< The outermost first. None if it is detached.
};

/// Throws InvalidArgument rather than write fields that are past the limit of a reader.
class MessageWriter {
 public:
  MessageWriter(Frame frame, CMS::Format format, const std::string& folder, Emit emit);

  void put(Bytes content);
  void finish(Bytes trailingFields);

 private:
  void requireReadable(Bytes trailingFields) const;
  void beginIndefinite();
  void putSegments(Bytes content);
  void writeSegment(Bytes segment);
  void finishIndefinite(Bytes trailingFields);
  void writeDefinite(Bytes trailingFields);

  Frame frame_;
  bool mustBeDer_;
  std::optional<PemWriter> pem_;
  Emit emit_;
  Spool held_;
  std::optional<Chunker> segments_;  ///< Once the lengths are indefinite.
};

}  // namespace pqcpp::cms
