// Expanding seeds into polynomials (FIPS 204, section 7.3).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/footprint.h"
#include "common/keccak/batch.h"
#include "common/keccak/sponge.h"
#include "common/lattice/sampling.h"
#include "common/lattice/streams.h"
#include "common/simd/lanes.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "dilithium/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)

inline constexpr keccak::Function kH = keccak::kShake256;

inline ByteArray<2> twoBytes(std::size_t number) {
  return {static_cast<std::uint8_t>(number), static_cast<std::uint8_t>(number >> 8)};
}

/// A parameter set, and where ExpandA, ExpandS and ExpandMask get their bytes.
struct Instance : Parameters {
  const sampling::StreamCipher* cipher;  ///< Null for SHAKE.

  sampling::Streams shake128(keccak::Batch& batch, Bytes seed) const {
    return {batch, keccak::kShake128, cipher, seed};
  }
  sampling::Streams shake256(keccak::Batch& batch, Bytes seed) const {
    return {batch, kH, cipher, seed};
  }
};

/// RejBoundedPoly, Algorithm 31.
class BoundedReader final : public keccak::Reader {
 public:
  BoundedReader& into(Poly& target, std::int32_t eta) {
    target_ = &target;
    filled_ = 0;
    eta_ = eta;
    return *this;
  }

  bool read(Bytes block) override {
    using simd::Lanes32;
    const std::int32_t eta = eta_;
    filled_ = sampling::fillByRejection<kH.rate, 4>(
        *target_, filled_, block, [eta](Lanes32& b) PQCPP_INLINE_LAMBDA {
          Lanes32 keep = greater(Lanes32::splat(eta == 2 ? 15 : 9), b);  // Algorithm 15.
          // Which half-bytes are dropped says nothing about the others.
          ct::declassifyObject(keep);
          if (eta == 2)
            b = b - (greater(b, Lanes32::splat(4)) & Lanes32::splat(5)) -
                (greater(b, Lanes32::splat(9)) & Lanes32::splat(5));
          b = Lanes32::splat(eta) - b;
          return keep;
        });
    return filled_ < kN;
  }

 private:
  Poly* target_ = nullptr;
  std::size_t filled_ = 0;
  std::int32_t eta_ = 0;
};

/// The polynomials of ExpandS, Algorithm 33: those of s1, and then those of s2. Where lanes can
/// make several at once, all are begun together. Elsewhere there is room for one.
class SecretStream {
 public:
  static constexpr std::size_t bytesTaken(const Parameters& p) {
    return Arena::bytesFor<Poly>(slotCount(p));
  }

  /// The seed must outlive the stream.
  SecretStream(Arena& memory, const Instance& p, keccak::Batch& batch, Bytes seed)
      : p_(p), batch_(batch), seed_(seed), slots_(memory, slotCount(p)) {
    if constexpr (kAllAtOnce) start(0);
  }

  /// The caller may change it.
  Poly& next() {
    const std::size_t r = taken_++;
    if constexpr (!kAllAtOnce) start(r);
    const std::size_t slot = kAllAtOnce ? r : 0;
    batch_.await(jobs_[slot]);
    return slots_.all()[slot];
  }

 private:
  static constexpr bool kAllAtOnce = !kIsMicrocontroller && !kLowMemory;
  static constexpr std::size_t kMaxSlots = kAllAtOnce ? kMaxL + kMaxK : 1;
  static constexpr std::size_t slotCount(const Parameters& p) { return kAllAtOnce ? p.l + p.k : 1; }

  void start(std::size_t first) {
    sampling::Streams streams = p_.shake256(batch_, seed_);
    for (std::size_t slot = 0; slot < slotCount(p_); ++slot)
      jobs_[slot] =
          streams.add(readers_[slot].into(slots_.all()[slot], p_.eta), twoBytes(first + slot));
  }

  const Instance& p_;
  keccak::Batch& batch_;
  Bytes seed_;
  SecretArray<Poly> slots_;
  std::array<BoundedReader, kMaxSlots> readers_;
  std::array<keccak::Batch::Job, kMaxSlots> jobs_{};
  std::size_t taken_ = 0;
};

/// SampleInBall, Algorithm 29. Its time depends on the seed, which must be public.
PQCPP_NOINLINE inline void sampleInBall(Poly& c, Bytes seed, const Parameters& p) {
  keccak::Sponge sponge(kH);
  sponge.absorb(seed);
  ByteArray<kH.rate> block;
  sponge.squeeze(block);
  std::uint64_t signs = loadLittleEndian(block.data());
  std::size_t next = 8;

  c.fill(0);
  for (auto i = kN - static_cast<std::size_t>(p.tau); i < kN;) {
    if (next == block.size()) {
      sponge.squeeze(block);
      next = 0;
    }
    const std::size_t j = block[next++];
    if (j > i) continue;
    c[i++] = c[j];
    c[j] = signs % 2 == 0 ? 1 : -1;
    signs /= 2;
  }
}

PQCPP_END_BACKEND
