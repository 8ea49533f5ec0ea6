// The robust sets of round 3, which add a mask to the nodes before they hash them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/rows.h"
#include "common/merkle/masks.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "slhdsa/hash_calls.h"

PQCPP_BEGIN_BACKEND(pqcpp::slhdsa)

/// Made of a simple suite that also has Role::kMask.
class RobustSuite final : public HashSuite {
 public:
  explicit constexpr RobustSuite(const HashSuite& simple) : simple_(simple) {}

  [[nodiscard]] RowLayout layout(const Instance& p, Shape shape) const override {
    return simple_.layout(p, shape);
  }

  [[nodiscard]] std::size_t hasherBytes(const Instance& p, Shape shape) const override {
    const std::size_t simple = simple_.hasherBytes(p, shape);
    if (shape.role != Role::kNodes) return simple;
    return simple + Arena::bytesFor<Masking>() + HashCalls::bytesTaken(p, masksFor(shape)) +
           bytesForRows(shape.calls, maskBytes(p, shape));
  }

  Hasher& start(Arena& memory, const Instance& p, Seeds seeds, Shape shape,
                MutableRows messages) const override {
    Hasher& simple = simple_.start(memory, p, seeds, shape, messages);
    if (shape.role != Role::kNodes) return simple;
    return memory.make<Masking>(memory, p, seeds, shape, simple);
  }

 private:
  static Shape masksFor(Shape shape) { return {shape.calls, shape.nodes, Role::kMask}; }

  /// Masks are made in whole digests.
  static std::size_t maskBytes(const Instance& p, Shape shape) {
    return roundUp(shape.nodes * p.n, 32);
  }

  class Masking final : public Hasher {
   public:
    Masking(Arena& memory, const Instance& p, Seeds seeds, Shape shape, Hasher& simple)
        : layout_(p.hashes->layout(p, shape)),
          calls_(memory, p, seeds, masksFor(shape)),
          masks_(takeRows(memory, shape.calls, maskBytes(p, shape))),
          simple_(simple) {}

    void run(MutableRows results, MutableRows messages) override {
      const Rows addresses = messages.columns(layout_.addressStart, layout_.addressBytes);
      const MutableRows copies = calls_.addresses();
      for (std::size_t call = 0; call < messages.count; ++call)
        copyNode(copies[call], addresses[call]);
      const MutableRows masks = masks_.subrows(0, messages.count);
      calls_.run(masks);
      const MutableRows nodes = messages.columns(layout_.nodeStart(), layout_.nodeBytes);
      for (std::size_t call = 0; call < messages.count; ++call)
        merkle::addMask(nodes[call], masks[call]);
      simple_.run(results, messages);
    }

   private:
    RowLayout layout_;
    HashCalls calls_;
    MutableRows masks_;
    Hasher& simple_;
  };

  const HashSuite& simple_;
};

PQCPP_END_BACKEND
