// The caller's generator, and seeds that are drawn from it part by part.
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "core/status.h"

namespace pqcpp {

class Random {
 public:
  /// One request to the caller's generator.
  virtual Status fill(MutableBytes out) = 0;

 protected:
  ~Random() = default;
};

/// The parts of a seed, for key generation that may find one unusable and ask for another before it
/// goes on. A seed holds only the parts that were kept.
class SeedParts {
 public:
  explicit SeedParts(Bytes seed) : unread_(seed) {}
  /// Each part is one request, and is left in its place in `seed`.
  SeedParts(MutableBytes seed, Random& random) : unread_(seed), room_(seed), random_(&random) {}

  /// Moves on to a part of `size` bytes.
  Status next(std::size_t size) {
    part_ = take(unread_, size);
    if (random_ == nullptr) return kOk;
    room_ = room_.last(size + unread_.size());
    return random_->fill(room_.first(size));
  }

  [[nodiscard]] Bytes part() const { return part_; }

  /// Replaces the current part. No scheme refuses one in a thousand, so many in a row are no
  /// chance.
  Status redraw() {
    PQCPP_TRY(require(random_ != nullptr, "the seed is one of the few that give no key"));
    PQCPP_TRY(require(++redraws_ < 16,
                      "the random number generator is stuck: 16 of its requests gave no key"));
    return random_->fill(room_.first(part_.size()));
  }

 private:
  Bytes unread_;
  Bytes part_;
  MutableBytes room_;
  Random* random_ = nullptr;
  int redraws_ = 0;
};

}  // namespace pqcpp
