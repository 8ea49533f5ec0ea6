// The two samplers of vectors of fixed weight.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/gf2/support.h"
#include "common/keccak/batch.h"
#include "common/simd/target.h"
#include "hqc/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::hqc)

using Support = gf2::Support<kLargest.wr>;

/// SampleFixedWeightVect, for encryption: 4 bytes a position.
///
/// The supports take consecutive parts of `random`. Each slot waits for the one before, so they
/// are filled side by side.
inline void sampleWithoutRejection(std::span<Support> supports, const Parameters& p, Bytes random) {
  for (Support& support : supports) support.reset(p.wr);
  for (std::size_t slot = p.wr; slot-- > 0;) {
    for (std::size_t which = 0; which < supports.size(); ++which)
      supports[which].draw(slot, p.n, &random[4 * (which * p.wr + slot)]);
  }
}

/// SampleFixedWeightVect$, for keys: exactly uniform, from candidates of 3 bytes.
class RejectionSampler final : public keccak::Reader {
 public:
  explicit RejectionSampler(const Parameters& p) : p_(p) {}
  RejectionSampler(const RejectionSampler&) = delete;
  RejectionSampler& operator=(const RejectionSampler&) = delete;
  ~RejectionSampler() { wipe(candidate_); }

  /// The stream that follows fills these, one after another.
  void start(std::span<Support> supports) {
    for (Support& support : supports) support.reset(p_.w);
    unfilled_ = supports;
    slot_ = 0;
    bytesHeld_ = 0;
  }

  bool read(Bytes block) override {
    for (std::size_t i = 0; i < block.size() && !unfilled_.empty(); ++i) {
      candidate_[bytesHeld_++] = block[i];
      if (bytesHeld_ < candidate_.size()) continue;
      bytesHeld_ = 0;
      consider(loadLittleEndian<3>(candidate_.data()));
    }
    return !unfilled_.empty();
  }

 private:
  void consider(std::uint64_t candidate) {
    Support& support = unfilled_.front();
    const auto position =
        static_cast<std::uint32_t>(candidate - (candidate * p_.reciprocal >> 40) * p_.n);
    const auto tooLarge = static_cast<std::uint32_t>((p_.candidateLimit - 1 - candidate) >> 32);
    // The chance of a rejection depends on how many positions are held, and not on which. So the
    // pattern of rejections is independent of the vector.
    if (ct::declassified(tooLarge | support.holds(position, 0, slot_)) != 0) return;
    support.set(slot_++, position);
    if (slot_ < p_.w) return;
    slot_ = 0;
    unfilled_ = unfilled_.subspan(1);
  }

  const Parameters& p_;
  std::span<Support> unfilled_;
  std::size_t slot_ = 0;
  ByteArray<3> candidate_{};
  std::size_t bytesHeld_ = 0;
};

PQCPP_END_BACKEND
