// How far each range of one key has come, as far as this account has seen.
//
// A split gives away the lowest indices of a range. So a range keeps its end for life, no two have
// the same, and only `next` ever moves.
#pragma once

#include <cstdint>
#include <map>

#include "common/base/bytes.h"
#include "encoding/buffer.h"
#include "state/record.h"

namespace pqcpp::state {

class Ledger {
 public:
  /// An empty file knows of no range. Throws encoding::Error.
  explicit Ledger(Bytes file);

  /// The range's next index, moved past all that is known to be spent or given away.
  [[nodiscard]] std::uint64_t nextOf(Range range) const;

  void note(Range range);

  [[nodiscard]] SecByteBlock encode() const;

 private:
  std::map<std::uint64_t, std::uint64_t> nextByEnd_;
};

}  // namespace pqcpp::state
