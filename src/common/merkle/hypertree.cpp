#include "common/merkle/hypertree.h"

#include <algorithm>
#include <limits>

#include "common/base/constant_time.h"

PQCPP_BEGIN_BACKEND(pqcpp::merkle)
namespace {

constexpr std::size_t kNumberBytes = 8;

constexpr std::size_t twoToThe(std::size_t exponent) { return std::size_t{1} << exponent; }

/// The height of the saved row, which is part of the stored format. Up to height 20 the row has at
/// most 128 KiB, and there a restart makes at most 1/2048 of the leaves.
constexpr std::size_t rowHeight(const TreeShape& tree) {
  if (tree.height <= 10) return 4;
  if (tree.height <= 16) return 6;
  if (tree.height <= 20) return tree.oneTimeKey.n <= 32 ? 8 : 9;
  return 12;
}

static_assert(twoToThe(rowHeight({{}, 5})) == kLeavesAtOnce);

constexpr std::size_t crownHeight(const TreeShape& tree) { return tree.height - rowHeight(tree); }
constexpr std::size_t pyramidNodes(std::size_t height) { return twoToThe(height + 1) - 1; }

constexpr std::size_t savedBytes(const HypertreeShape& shape) {
  std::size_t bytes = 0;
  for (const TreeShape& tree : std::span(shape.trees).first(shape.levels))
    bytes += kNumberBytes + (1 + twoToThe(crownHeight(tree))) * tree.oneTimeKey.n;
  return bytes;
}

constexpr std::size_t oneTimeBytes(const TreeShape& tree) {
  return bytesForRows(tree.oneTimeKey.chains(), tree.oneTimeKey.n);
}

}  // namespace

void HypertreeShape::measure(KeyShape& shape, std::size_t objectBytes) const {
  std::size_t height = 0;
  shape.savedBytes = savedBytes(*this);
  shape.treesBytes = objectBytes + Arena::bytesFor<std::uint8_t>(shape.savedBytes);
  shape.firstLeaves = 0;
  for (std::size_t level = 0; level < levels; ++level) {
    const TreeShape& tree = trees[level];
    height += tree.height;
    shape.firstLeaves += twoToThe(tree.height);
    shape.treesBytes += bytesForRows(pyramidNodes(crownHeight(tree)), tree.oneTimeKey.n) +
                        bytesForRows(pyramidNodes(rowHeight(tree)), tree.oneTimeKey.n) +
                        (level == 0 ? 0 : oneTimeBytes(trees[level - 1]));
  }
  shape.capacity =
      height < 64 ? std::uint64_t{1} << height : std::numeric_limits<std::uint64_t>::max();
  shape.workBytes = workBytes + oneTimeBytes(trees[levels - 1]);
}

MutableRows Hypertree::Pyramid::row(std::size_t above) const {
  return nodes.subrows(nodes.count - pyramidNodes(height - above), twoToThe(height - above));
}

Hypertree::Hypertree(Arena& home, const HypertreeShape& shape, Bytes saved)
    : shape_(shape), saved_(home.take<std::uint8_t>(savedBytes(shape))) {
  if (!saved.empty() && saved.size() != saved_.size()) trap();
  std::ranges::fill(append(saved_, saved), std::uint8_t{0});
  MutableBytes rest = saved_;
  for (std::size_t i = 0; i < shape.levels; ++i) {
    const TreeShape& tree = shape.trees[i];
    const std::size_t n = tree.oneTimeKey.n;
    const std::size_t rowNodes = twoToThe(crownHeight(tree));
    Level& level = levels_[i];
    level.treeNumber = take(rest, kNumberBytes);
    level.root = take(rest, n);
    level.row = rowsOf(take(rest, rowNodes * n), rowNodes, n);
    level.crown = {takeRows(home, pyramidNodes(crownHeight(tree)), n), crownHeight(tree)};
    level.subtree = {takeRows(home, pyramidNodes(rowHeight(tree)), n), rowHeight(tree)};
    if (i == 0) continue;
    const Winternitz signer = shape.trees[i - 1].oneTimeKey;
    level.signature = takeRows(home, signer.chains(), signer.n);
  }
}

Leaf Hypertree::leafAbove(TreeName tree) const {
  const std::size_t height = shape_.trees[tree.level - 1].height;
  return {{tree.level - 1, tree.index >> height},
          static_cast<std::size_t>(tree.index & (twoToThe(height) - 1))};
}

Leaf Hypertree::leafFor(std::uint64_t index, std::size_t level) const {
  Leaf leaf = leafAbove({shape_.levels, index});  // As if messages were one more level of trees.
  while (leaf.tree.level != level) leaf = leafAbove(leaf.tree);
  return leaf;
}

/// Fills a pyramid from its widest row, which starts at `first`.
void Hypertree::raise(Arena& work, const Pyramid& pyramid, TreeName tree, Place first) const {
  for (std::size_t above = 0; above < pyramid.height; ++above) {
    first = first.parent();
    makeParents(work, pyramid.row(above + 1), pyramid.row(above), tree, first);
  }
}

/// Each makes one node of a tree's row. That of the leaf's subtree leaves it in its level.
class Hypertree::RowJobs final : public Jobs {
 public:
  RowJobs(const Hypertree& trees, Leaf leaf)
      : trees_(trees), level_(trees.levels_[leaf.tree.level]), leaf_(leaf) {
    count = level_.row.count;
    workBytes = trees.shape_.workBytes + bytesForRows(level_.subtree.nodes.count, level_.row.bytes);
    leavesEach = twoToThe(level_.subtree.height);
  }

  void run(Arena& work, std::size_t number) const override {
    const Arena::PublicScope scope(work);
    Pyramid subtree = level_.subtree;
    if (number != leaf_.index >> subtree.height)
      subtree.nodes = takeRows(work, subtree.nodes.count, subtree.nodes.bytes);
    const std::size_t first = number << subtree.height;
    trees_.makeLeaves(work, subtree.row(0), {leaf_.tree, first});
    ct::declassify(allOf(subtree.row(0)));  // One-time public keys.
    trees_.raise(work, subtree, leaf_.tree, {0, first});
    copyNode(level_.row[number], subtree.row(subtree.height)[0]);
  }

 private:
  const Hypertree& trees_;
  const Level& level_;
  Leaf leaf_;
};

/// Each makes a few leaves of one subtree.
class Hypertree::LeafJobs final : public Jobs {
 public:
  LeafJobs(const Hypertree& trees, MutableRows leaves, Leaf first)
      : trees_(trees), leaves_(leaves), first_(first) {
    count = leaves.count / kLeavesAtOnce;
    workBytes = trees.shape_.workBytes;
    leavesEach = kLeavesAtOnce;
  }

  void run(Arena& work, std::size_t number) const override {
    const std::size_t offset = number * kLeavesAtOnce;
    const MutableRows leaves = leaves_.subrows(offset, kLeavesAtOnce);
    trees_.makeLeaves(work, leaves, {first_.tree, first_.index + offset});
    ct::declassify(allOf(leaves));  // One-time public keys.
  }

 private:
  const Hypertree& trees_;
  MutableRows leaves_;
  Leaf first_;
};

/// Whatever is about to be overwritten is first marked as absent, in case the workers give up.
bool Hypertree::moveLevelTo(Arena& work, Leaf leaf, Workers& workers) {
  Level& level = levels_[leaf.tree.level];
  const std::uint64_t treeNumber = leaf.tree.index + 1;
  const std::size_t subtree = leaf.index >> level.subtree.height;

  const bool isNewTree = loadBigEndian<std::uint64_t>(level.treeNumber.data()) != treeNumber;
  if (isNewTree) {
    storeBigEndian(level.treeNumber.data(), std::uint64_t{0});
    level.crownNumber = level.subtreeNumber = 0;
    if (!workers.runAll(RowJobs(*this, leaf))) return false;
    level.subtreeNumber = subtree + 1;
  }

  if (level.crownNumber != treeNumber) {
    append(allOf(level.crown.row(0)), allOf(level.row));
    raise(work, level.crown, leaf.tree, {level.subtree.height, 0});
    // The leaf above signs the root again after each restart. It signs the saved one, so that a
    // fault in the crown cannot make it sign a second value.
    if (isNewTree) copyNode(level.root, level.crown.row(level.crown.height)[0]);
    storeBigEndian(level.treeNumber.data(), treeNumber);
    if (leaf.tree.level != 0) signRoot(work, level.signature, leaf.tree);
    level.crownNumber = treeNumber;
  }

  if (level.subtreeNumber != subtree + 1) {
    level.subtreeNumber = 0;
    const std::size_t first = subtree << level.subtree.height;
    if (!workers.runAll(LeafJobs(*this, level.subtree.row(0), {leaf.tree, first}))) return false;
    raise(work, level.subtree, leaf.tree, {0, first});
    level.subtreeNumber = subtree + 1;
  }
  return true;
}

bool Hypertree::moveTo(Arena& work, std::uint64_t index, Workers& workers) {
  if (leafFor(index, 0).tree.index != 0) trap();  // The index is past the capacity.
  indexNumber_ = 0;
  for (std::size_t level = 0; level < shape_.levels; ++level) {
    if (!moveLevelTo(work, leafFor(index, level), workers)) return false;
  }
  indexNumber_ = index + 1;
  return true;
}

MutableBytes Hypertree::appendPath(MutableBytes out, Leaf leaf) const {
  const Level& level = levels_[leaf.tree.level];
  std::size_t index = leaf.index;
  for (const Pyramid& part : {level.subtree, level.crown}) {
    for (std::size_t above = 0; above < part.height; ++above, index /= 2) {
      const Rows row = part.row(above);
      out = append(out, row[(index ^ 1) & (row.count - 1)]);
    }
  }
  return out;
}

Status Hypertree::finish(Arena& work, MutableBytes signature, MessageSink& message) const {
  auto& own = static_cast<MessageToSign&>(message);
  PQCPP_TRY(require(indexNumber_ != 0 && own.index_ == indexNumber_ - 1,
                    "the trees are not at the message's index"));
  PQCPP_TRY(require(!own.isFinished_, "the message has been signed already"));
  own.isFinished_ = true;

  const Winternitz oneTimeKey = shape_.trees[bottom()].oneTimeKey;
  ByteArray<kMaxNodeBytes> room{};
  const MutableBytes digest = MutableBytes(room).first(oneTimeKey.n);
  own.hash_.finish(digest);

  const Arena::SecretScope scope(work);
  const MutableRows oneTime = takeRows(work, oneTimeKey.chains(), oneTimeKey.n);
  signDigest(work, oneTime, own.index_, digest);
  assemble(work, signature, own.index_, oneTime);
  ct::declassify(signature);  // It is complete.
  return require(verifies(work, signature, digest),
                 "the signature does not verify: the key or its saved nodes are damaged");
}

PQCPP_END_BACKEND
