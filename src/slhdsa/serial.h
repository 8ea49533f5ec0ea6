// F, H and T (section 11), one call at a time and in streams: a workspace for verification that
// needs no arena, and links no hash but its own.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/rows.h"
#include "common/keccak/sponge.h"
#include "common/merkle/nodes.h"
#include "common/sha2/compact.h"
#include "common/simd/target.h"
#include "slhdsa/address.h"
#include "slhdsa/edition.h"
#include "slhdsa/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::slhdsa)

// Hashes that have taken PK.seed, and go on with an address and some nodes.

/// Section 11.1.
class SeededShake {
 public:
  static constexpr std::size_t kAddressBytes = Address::kBytes;
  static void store(std::uint8_t* out, const Address& address) { address.store(out); }

  explicit SeededShake(Bytes seed) { sponge_.absorb(seed); }

  void absorb(Bytes part) { sponge_.absorb(part); }
  void finish(MutableBytes node) { sponge_.squeeze(node); }

 private:
  keccak::Sponge sponge_{keccak::kShake256};
};

/// Section 11.2.
template <class Hash>
class SeededSha2 {
 public:
  static constexpr std::size_t kAddressBytes = Address::kCompressedBytes;
  static void store(std::uint8_t* out, const Address& address) { address.storeCompressed(out); }

  explicit SeededSha2(Bytes seed) {
    hash_.absorb(seed);
    hash_.completeBlock();
  }

  void absorb(Bytes part) { hash_.absorb(part); }
  void finish(MutableBytes node) { merkle::copyNode(node, hash_.finish().first(node.size())); }

 private:
  Hash hash_;
};

/// HashCalls with room for one call of F or H.
template <class Seeded>
class SerialCall {
 public:
  SerialCall(Bytes seed, std::size_t nodeBytes) : seeded_(seed), nodeBytes_(nodeBytes) {}

  [[nodiscard]] const Seeded& seeded() const { return seeded_; }
  MutableRows inputs() { return oneRow(message().subspan(Seeded::kAddressBytes)); }

  void setAddress(std::size_t /*call*/, const Address& address) {
    Seeded::store(row_.data(), address);
  }

  PQCPP_INLINE void run(MutableRows results) { hashInto(results[0]); }

  void advanceChains(std::size_t /*count*/, std::uint32_t step) {
    row_[Seeded::kAddressBytes - 1] = static_cast<std::uint8_t>(step);
    run(inputs());
  }

 private:
  MutableBytes message() { return MutableBytes(row_).first(Seeded::kAddressBytes + nodeBytes_); }

  PQCPP_NOINLINE void hashInto(MutableBytes node) {
    Seeded hash = seeded_;
    hash.absorb(message());
    hash.finish(node);
  }

  Seeded seeded_;
  std::size_t nodeBytes_;
  ByteArray<Seeded::kAddressBytes + 2 * kMaxN> row_{};
};

/// HashCalls for one call of T, which is given its address and then its nodes in order.
template <class Seeded>
class SerialJoin {
 public:
  explicit SerialJoin(const Seeded& seeded) : seeded_(seeded), hash_(seeded) {}

  void setAddress(std::size_t /*call*/, const Address& address) {
    ByteArray<Seeded::kAddressBytes> bytes{};
    Seeded::store(bytes.data(), address);
    hash_ = seeded_;
    hash_.absorb(bytes);
  }

  void setNode(std::size_t /*index*/, Bytes node) { hash_.absorb(node); }
  PQCPP_INLINE void run(MutableRows results) { hash_.finish(results[0]); }

 private:
  const Seeded& seeded_;
  Seeded hash_;
};

/// Stands in for PublicWorkspace. F hashes with Short, and H and T with Long.
template <class Short, class Long = Short>
struct SerialWorkspace {
  static constexpr std::size_t kChainsAtOnce = 1;
  static constexpr std::size_t kTreesAtOnce = 1;

  static constexpr std::size_t bytesTaken(const Instance& /*p*/) { return 0; }

  SerialWorkspace(Arena& /*memory*/, const Instance& parameters, Bytes publicSeed)
      : p(parameters), f(publicSeed, p.n), h(publicSeed, 2 * p.n), wotsT(h.seeded()) {}

  const Instance& p;
  SerialCall<Short> f;
  SerialCall<Long> h;
  SerialJoin<Long> wotsT;
  SerialJoin<Long>& forsT = wotsT;  ///< It has ended before the other begins.
};

PQCPP_END_BACKEND
