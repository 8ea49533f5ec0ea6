// The polynomials y of ExpandMask (FIPS 204, Algorithm 34), through one attempt after another. They
// are kept until the attempt ends, or else sampled again. Either kind has:
//
//   bytesTaken(p)            from the arena, where the caller wipes it
//   next(room, j)            the next attempt's y[j], for j = 0, 1, ... in turn
//   recall(room, j)          that again. With kKeeps, it has the changes that were made to it.
//   hash(output, input)      H, beside which lanes may work on later masks
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "common/base/bytes.h"
#include "common/base/wipe.h"
#include "common/keccak/batch.h"
#include "common/lattice/streams.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "dilithium/encoding.h"
#include "dilithium/parameters.h"
#include "dilithium/sampling.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)

/// Masks depend on a counter alone. So whenever signing waits for a hash, the lanes beside that
/// hash work on the masks that come next. AES gains nothing by that, and makes each when it is
/// needed.
class KeptMasks {
 public:
  static constexpr bool kKeeps = true;

  static constexpr std::size_t bytesTaken(const Parameters& p) {
    return Arena::bytesFor<Poly>(p.l);
  }

  /// The seed must outlive this.
  KeptMasks(Arena& memory, const Instance& p, Bytes seed)
      : p_(p), y_(memory.take<Poly>(p.l)), streams_(p.shake256(batch_, seed)) {}

  const Poly& next(Poly& /*room*/, std::size_t j) {
    if (started_ == taken_) startOne();
    await(jobs_[taken_ % kSlots]);
    Bytes bytes = slots_[taken_++ % kSlots];
    decodeZ(y_[j], bytes, p_);
    return y_[j];
  }

  Poly& recall(Poly& /*room*/, std::size_t j) { return y_[j]; }

  void hash(MutableBytes output, const keccak::Batch::Input& input) {
    await(batch_.add(kH, output, input));
  }

 private:
  static constexpr std::size_t kSlots = keccak::kParallel == 1 ? 1 : 8;

  void startOne() {
    const std::size_t slot = started_ % kSlots;
    jobs_[slot] =
        streams_.add(MutableBytes(slots_[slot]).first(polyBytes(p_.zBits())), twoBytes(started_));
    ++started_;
  }

  void await(keccak::Batch::Job job) {
    const bool sharesLanes = p_.cipher == nullptr;
    while (sharesLanes && batch_.awaitFreeLane(job) && started_ < taken_ + kSlots) startOne();
    batch_.await(job);
  }

  const Instance& p_;
  std::span<Poly> y_;
  Wiped<std::array<ByteArray<polyBytes(20)>, kSlots>> slots_;
  std::array<keccak::Batch::Job, kSlots> jobs_{};
  keccak::Batch batch_;
  sampling::Streams streams_;
  std::size_t started_ = 0;
  std::size_t taken_ = 0;
};

class ResampledMasks {
 public:
  static constexpr bool kKeeps = false;

  static constexpr std::size_t bytesTaken(const Parameters& /*p*/) { return 0; }

  /// The seed must outlive this.
  ResampledMasks(Arena& /*memory*/, const Instance& p, Bytes seed) : p_(p), seed_(seed) {}

  Poly& next(Poly& room, std::size_t j) {
    if (j == 0) counterEnd_ += p_.l;
    return recall(room, j);
  }

  PQCPP_NOINLINE Poly& recall(Poly& room, std::size_t j) {
    const MutableBytes stream = bytesOfWords(std::span(room)).last(polyBytes(p_.zBits()));
    keccak::Batch batch;
    p_.shake256(batch, seed_).add(stream, twoBytes(counterEnd_ - p_.l + j));
    batch.finish();
    Bytes bytes = stream;
    decodeZ(room, bytes, p_);
    return room;
  }

  static void hash(MutableBytes output, const keccak::Batch::Input& input) {
    keccak::hash(kH, output, {input.head, input.tail});
  }

 private:
  const Instance& p_;
  Bytes seed_;
  std::size_t counterEnd_ = 0;  ///< The next attempt's kappa.
};

PQCPP_END_BACKEND
