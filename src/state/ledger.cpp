#include "state/ledger.h"

#include <algorithm>

namespace pqcpp::state {

Ledger::Ledger(Bytes file) {
  if (file.empty()) return;
  for (der::Reader fields = openRecord(file); !fields.atEnd();) note(readRange(fields));
}

std::uint64_t Ledger::nextOf(Range range) const {
  for (const auto& [end, next] : nextByEnd_) {
    // A range that ends sooner owns all its indices. One that ends later and has stopped inside
    // this one is a copy from before their split, which has signed here.
    const std::uint64_t spent = end < range.end ? end : next;
    if (end == range.end || spent < range.end) range.next = std::max(range.next, spent);
  }
  return range.next;
}

void Ledger::note(Range range) {
  std::uint64_t& next = nextByEnd_[range.end];
  next = std::max(next, range.next);
}

SecByteBlock Ledger::encode() const {
  SecByteBlock fields;
  for (const auto& [end, next] : nextByEnd_) fields += encodeRange({next, end});
  return sealRecord(bytesOf(fields));
}

}  // namespace pqcpp::state
