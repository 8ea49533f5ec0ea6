// PRF, F, H and T (section 11), many calls at a time.
//
// Each call is a row in memory that holds its whole padded message: perhaps a seed, then an
// address, and then some nodes of n bytes. Only the address and the nodes change from one use to
// the next, and a result can go straight into another row.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/rows.h"
#include "common/merkle/hashing.h"
#include "common/merkle/nodes.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "slhdsa/address.h"
#include "slhdsa/edition.h"

PQCPP_BEGIN_BACKEND(pqcpp::slhdsa)

using merkle::bytesForRows;
using merkle::copyNode;
using merkle::Hasher;
using merkle::takeRows;

enum class Role : std::uint8_t {
  kNodes,  ///< F on one node, H on two, and T on more.
  kPrf,    ///< The suite writes SK.seed where it belongs.
  kMask,   ///< In a robust set of round 3, what is added to the nodes. Its rows hold none.
};

/// Room for `calls` calls, each on `nodes` nodes.
struct Shape {
  std::size_t calls;
  std::size_t nodes;
  Role role = Role::kNodes;
};

struct Seeds {
  Bytes publicSeed;
  Bytes secretSeed = {};  ///< For PRF alone.
};

struct RowLayout {
  std::size_t addressStart;
  std::size_t addressBytes;
  std::size_t nodeBytes;
  std::size_t bytes;

  [[nodiscard]] std::size_t nodeStart() const { return addressStart + addressBytes; }
  [[nodiscard]] std::size_t length() const { return nodeStart() + nodeBytes; }

  /// Sets `bytes` to the whole blocks that hold the message and its least padding.
  RowLayout inBlocks(std::size_t blockBytes, std::size_t paddingBytes) {
    bytes = merkle::wholeBlocks(length() + paddingBytes, blockBytes);
    return *this;
  }
};

/// One instantiation of the functions.
class HashSuite {
 public:
  [[nodiscard]] virtual RowLayout layout(const Instance& p, Shape shape) const = 0;
  [[nodiscard]] virtual std::size_t hasherBytes(const Instance& p, Shape shape) const = 0;
  /// Writes all that never changes into the messages, which are zero.
  virtual Hasher& start(Arena& memory, const Instance& p, Seeds seeds, Shape shape,
                        MutableRows messages) const = 0;

 protected:
  ~HashSuite() = default;
};

class HashCalls {
 public:
  static std::size_t bytesTaken(const Instance& p, Shape shape) {
    return bytesForRows(shape.calls, p.hashes->layout(p, shape).bytes) +
           p.hashes->hasherBytes(p, shape);
  }

  HashCalls(Arena& memory, const Instance& p, Seeds seeds, Shape shape)
      : layout_(p.hashes->layout(p, shape)), rows_(takeRows(memory, shape.calls, layout_.bytes)) {
    std::fill_n(rows_.first, rows_.count * rows_.bytes, std::uint8_t{0});
    hasher_ = &p.hashes->start(memory, p, seeds, shape, rows_);
    inputs_ = rows_.columns(layout_.nodeStart(), layout_.nodeBytes);
  }

  [[nodiscard]] std::size_t capacity() const { return rows_.count; }

  MutableRows addresses() { return rows_.columns(layout_.addressStart, layout_.addressBytes); }

  /// The nodes of each call.
  MutableRows inputs() { return inputs_; }

  PQCPP_INLINE void setAddress(std::size_t call, const Address& address) {
    std::uint8_t* const out = addresses()[call].data();
    layout_.addressBytes == Address::kBytes ? address.store(out) : address.storeCompressed(out);
  }

  /// Of the first call.
  PQCPP_INLINE void setNode(std::size_t index, Bytes node) {
    copyNode(inputs_[0].subspan(index * node.size()), node);
  }

  /// Runs the first calls, one for each row of `results`. A result may replace its own input.
  void run(MutableRows results) { hasher_->run(results, rows_.subrows(0, results.count)); }

  /// One step of Algorithm 5 for the first `count` calls of F, whose addresses name their chains.
  void advanceChains(std::size_t count, std::uint32_t step) {
    const MutableRows addressEnds = rows_.columns(layout_.nodeStart() - 1, 1);
    for (std::size_t call = 0; call < count; ++call)
      addressEnds[call].front() = static_cast<std::uint8_t>(step);
    run(inputs().subrows(0, count));
  }

 private:
  RowLayout layout_;
  MutableRows rows_;
  MutableRows inputs_{};
  Hasher* hasher_ = nullptr;
};

PQCPP_END_BACKEND
