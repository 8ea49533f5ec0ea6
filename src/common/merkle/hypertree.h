// The signer's view of trees on top of each other, in which a leaf signs the root of a tree below.
//
// Each level keeps one row of its current tree, from which all above it follows quickly, and the
// subtree under one node of that row. Every node is public.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/rows.h"
#include "common/merkle/hashing.h"
#include "common/merkle/nodes.h"
#include "common/merkle/trees.h"
#include "common/merkle/winternitz.h"
#include "common/simd/target.h"
#include "core/stateful.h"

PQCPP_BEGIN_BACKEND(pqcpp::merkle)

/// Leaves are made in multiples of this, which fills the widest vectors.
inline constexpr std::size_t kLeavesAtOnce = 16;

struct TreeShape {
  Winternitz oneTimeKey;
  std::size_t height;
};

/// From the top down.
struct HypertreeShape {
  std::array<TreeShape, 12> trees{};
  std::size_t levels = 0;
  std::size_t workBytes = 0;  ///< Of any of the scheme's own functions.

  /// Sets all that does not depend on the scheme's formats. Its class takes `objectBytes`.
  void measure(KeyShape& shape, std::size_t objectBytes) const;
};

/// Level zero is the top, and a level's trees count from the left.
struct TreeName {
  std::size_t level;
  std::uint64_t index;
};

struct Leaf {
  TreeName tree;
  std::size_t index;
};

/// A message on its way into the signature of one index. Its hash has no secret.
class MessageToSign final : public MessageSink {
 public:
  MessageToSign(HashStream& hash, std::uint64_t index) : hash_(hash), index_(index) {}

  void absorb(Bytes part) override { hash_.absorb(part); }

 private:
  friend class Hypertree;

  HashStream& hash_;
  std::uint64_t index_;
  bool isFinished_ = false;
};

/// With its hash.
inline constexpr std::size_t kMessageToSignBytes =
    Arena::bytesFor<MessageToSign>() + HashFunction::kStreamBytes;

class Hypertree : public SigningTrees {
 public:
  [[nodiscard]] bool moveTo(Arena& work, std::uint64_t index, Workers& workers) final;

  /// For each level from the top: one more than its tree's index, in 8 big-endian bytes, or zero if
  /// it has none; the tree's root; and its row.
  [[nodiscard]] Bytes saved() const final { return saved_; }

  Status finish(Arena& work, MutableBytes signature, MessageSink& message) const final;

 protected:
  Hypertree(Arena& home, const HypertreeShape& shape, Bytes saved);
  ~Hypertree() = default;

  // The scheme's own functions. Jobs call the first two at the same time.
  virtual void makeLeaves(Arena& work, MutableRows leaves, Leaf first) const = 0;
  virtual void makeParents(Arena& work, MutableRows parents, Rows children, TreeName tree,
                           Place first) const = 0;
  /// With the leaf above that tree.
  virtual void signRoot(Arena& work, MutableRows signature, TreeName tree) const = 0;
  /// With the bottom leaf of `index`.
  virtual void signDigest(Arena& work, MutableRows signature, std::uint64_t index,
                          Bytes digest) const = 0;
  /// Writes the whole signature, around `oneTime`, which is the last function's result.
  virtual void assemble(Arena& work, MutableBytes signature, std::uint64_t index,
                        Rows oneTime) const = 0;
  [[nodiscard]] virtual bool verifies(Arena& work, Bytes signature, Bytes digest) const = 0;

  [[nodiscard]] std::size_t bottom() const { return shape_.levels - 1; }
  [[nodiscard]] Leaf leafFor(std::uint64_t index, std::size_t level) const;
  [[nodiscard]] Leaf leafAbove(TreeName tree) const;

  // Of the current trees.
  [[nodiscard]] Bytes root(std::size_t level) const { return levels_[level].root; }
  [[nodiscard]] Rows signatureOfRoot(std::size_t level) const { return levels_[level].signature; }
  /// Returns the rest of `out`.
  [[nodiscard]] MutableBytes appendPath(MutableBytes out, Leaf leaf) const;

 private:
  /// A complete binary tree, a row after the other from the widest.
  struct Pyramid {
    MutableRows nodes;
    std::size_t height;

    [[nodiscard]] MutableRows row(std::size_t above) const;
  };

  /// Each `...Number` is one more than the index of what is held, or zero for nothing.
  struct Level {
    MutableBytes treeNumber, root;
    MutableRows row;  ///< These three are in saved().

    Pyramid crown;          ///< From the row up.
    MutableRows signature;  ///< Of the root, by the level above.
    std::uint64_t crownNumber;

    Pyramid subtree;
    std::size_t subtreeNumber;
  };

  class RowJobs;
  class LeafJobs;

  [[nodiscard]] bool moveLevelTo(Arena& work, Leaf leaf, Workers& workers);
  void raise(Arena& work, const Pyramid& pyramid, TreeName tree, Place first) const;

  HypertreeShape shape_;
  MutableBytes saved_;
  std::array<Level, 12> levels_{};
  std::uint64_t indexNumber_ = 0;  ///< Of the latest moveTo(), if it succeeded.
};

PQCPP_END_BACKEND
