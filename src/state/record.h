// What a key file and a ledger have in common: fields in DER, between a version and a checksum. Bad
// input throws encoding::Error.
#pragma once

#include <cstdint>

#include "common/base/bytes.h"
#include "encoding/buffer.h"
#include "encoding/der.h"

namespace pqcpp::state {

/// The indices that are not spent: from `next` to one less than `end`.
struct Range {
  std::uint64_t next = 0;
  std::uint64_t end = 0;
};

SecByteBlock sealRecord(Bytes fields);
der::Reader openRecord(Bytes record);

SecByteBlock encodeRange(Range range);
Range readRange(der::Reader& fields);

}  // namespace pqcpp::state
