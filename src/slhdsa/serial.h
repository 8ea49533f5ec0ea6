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

// One message of F or H in memory, after PK.seed. Each has:
//
//   row                                  the address, as store() writes it, and then the nodes
//   hashInto(node, length)               for the length that it was made with
//   startStream(), finish(stream, node)  for a longer message after PK.seed

/// Section 11.1.
class ShakeMessage {
 public:
  using Stream = keccak::Sponge;
  static constexpr std::size_t kAddressBytes = Address::kBytes;
  static void store(std::uint8_t* out, const Address& address) { address.store(out); }

  ShakeMessage(Bytes seed, std::size_t /*length*/) : seed_(seed) {}

  void hashInto(MutableBytes node, std::size_t length) const {
    keccak::hash(keccak::kShake256, node, {seed_, Bytes(row).first(length)});
  }

  [[nodiscard]] Stream startStream() const {
    Stream stream(keccak::kShake256);
    stream.absorb(seed_);
    return stream;
  }
  static void finish(Stream& stream, MutableBytes node) { stream.squeeze(node); }

  ByteArray<kAddressBytes + 2 * kMaxN> row{};

 private:
  Bytes seed_;
};

/// Section 11.2. PK.seed has a block of its own, and the rest fits into one more with its padding.
template <class Word>
class Sha2Message {
  using State = sha2::CompactState<Word>;

 public:
  using Stream = sha2::CompactHash<Word>;
  static constexpr std::size_t kAddressBytes = Address::kCompressedBytes;
  static void store(std::uint8_t* out, const Address& address) { address.storeCompressed(out); }

  /// The seed is shorter than the message, which later overwrites it.
  Sha2Message(Bytes seed, std::size_t length) {
    merkle::copyNode(row, seed);
    seeded_.advance(sha2::kInitialState<Word>, row);
    row[length] = 0x80;
    State::writeLength(row, row.size() + length);
  }

  void hashInto(MutableBytes node, std::size_t /*length*/) const {
    State state;
    state.advance(seeded_, row);
    state.write(node);
  }

  [[nodiscard]] Stream startStream() const { return {seeded_, row.size()}; }
  static void finish(Stream& stream, MutableBytes node) {
    merkle::copyNode(node, stream.finish().first(node.size()));
  }

  typename State::Block row{};

 private:
  State seeded_;
};

/// HashCalls with room for one call of F or H.
template <class Message>
class SerialCall {
 public:
  SerialCall(Bytes seed, std::size_t nodeBytes)
      : nodeBytes_(nodeBytes), message_(seed, kNodeStart + nodeBytes) {}

  [[nodiscard]] const Message& message() const { return message_; }
  MutableRows inputs() { return {&message_.row[kNodeStart], 1, nodeBytes_, nodeBytes_}; }

  void setAddress(std::size_t /*call*/, const Address& address) {
    Message::store(message_.row.data(), address);
  }

  PQCPP_INLINE void run(MutableRows results) { hashInto(results[0]); }

  PQCPP_INLINE void advanceChains(std::size_t /*count*/, std::uint32_t step) {
    message_.row[kNodeStart - 1] = static_cast<std::uint8_t>(step);
    run(inputs());
  }

 private:
  static constexpr std::size_t kNodeStart = Message::kAddressBytes;

  PQCPP_NOINLINE void hashInto(MutableBytes node) const {
    message_.hashInto(node, kNodeStart + nodeBytes_);
  }

  std::size_t nodeBytes_;
  Message message_;
};

/// HashCalls for one call of T, which is given its address and then its nodes in order.
template <class Message>
class SerialJoin {
 public:
  explicit SerialJoin(const Message& seeded) : seeded_(seeded) {}

  void setAddress(std::size_t /*call*/, const Address& address) {
    ByteArray<Message::kAddressBytes> bytes{};
    Message::store(bytes.data(), address);
    stream_ = seeded_.startStream();
    stream_.absorb(bytes);
  }

  void setNode(std::size_t /*index*/, Bytes node) { stream_.absorb(node); }
  PQCPP_INLINE void run(MutableRows results) { Message::finish(stream_, results[0]); }

 private:
  const Message& seeded_;
  typename Message::Stream stream_;
};

/// Stands in for PublicWorkspace. F hashes with Short, and H and T with Long.
template <class Short, class Long = Short>
struct SerialWorkspace {
  static constexpr std::size_t kChainsAtOnce = 1;
  static constexpr std::size_t kTreesAtOnce = 1;

  static constexpr std::size_t bytesTaken(const Instance& /*p*/) { return 0; }

  SerialWorkspace(Arena& /*memory*/, const Instance& parameters, Bytes publicSeed)
      : p(parameters), f(publicSeed, p.n), h(publicSeed, 2 * p.n), wotsT(h.message()) {}

  const Instance& p;
  SerialCall<Short> f;
  SerialCall<Long> h;
  SerialJoin<Long> wotsT;
  SerialJoin<Long>& forsT = wotsT;  ///< It has ended before the other begins.
};

PQCPP_END_BACKEND
