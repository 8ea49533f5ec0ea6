#include "lms/signing.h"

#include <algorithm>

#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/merkle/chains.h"
#include "common/merkle/fields.h"
#include "common/merkle/hypertree.h"
#include "lms/hashes.h"
#include "lms/levels.h"
#include "lms/verification.h"

PQCPP_BEGIN_BACKEND(pqcpp::lms)
namespace {

using merkle::appendNumber;
using merkle::kCallsAtOnce;
using merkle::kLeavesAtOnce;
using merkle::Leaf;
using merkle::TreeName;

struct PrivateKey {
  Levels levels;
  Bytes seed;
  Bytes identifier;

  Status read(Bytes in) {
    levels.count = in.size() < 4 ? 0 : merkle::takeWord(in);
    PQCPP_TRY(require(levels.count >= 1 && levels.count <= kMaxLevels,
                      "the private key does not begin with a number of levels from 1 to 8"));
    constexpr const char* kWrongLength = "the private key's length does not fit its parameters";
    PQCPP_TRY(require(in.size() >= 8 * levels.count, kWrongLength));
    for (std::size_t level = 0; level < levels.count; ++level) {
      const std::uint32_t lms = merkle::takeWord(in);
      const std::optional<TreeType> type = TreeType::fromCodes(lms, merkle::takeWord(in));
      if (!type) return malformed("the private key's type codes are unknown, or name two hashes");
      levels.types[level] = *type;
    }
    PQCPP_TRY(require(in.size() == levels.types[0].n() + kIdentifierBytes, kWrongLength));
    seed = take(in, levels.types[0].n());
    identifier = in;
    return kOk;
  }
};

/// What a leaf derives besides its chains, under numbers that no chain has. The RFCs leave this
/// open, but their examples do the same.
enum class Derived : std::uint16_t { kRandomizer = 0xFFFD, kSeedBelow, kIdentifierBelow };

/// A tree with its SEED.
class SecretTree {
 public:
  explicit SecretTree(const PrivateKey& key) : type_(key.levels.types[0]) {
    append(seed_, key.seed);
    append(identifier_, key.identifier);
    ct::declassify(identifier_);  // It is in the public key.
  }

  [[nodiscard]] Tree tree() const { return {type_, hashOf(type_), identifier_}; }
  [[nodiscard]] Bytes seed() const { return Bytes(seed_).first(type_.n()); }

  /// Becomes the tree under that leaf.
  void descend(Arena& work, std::size_t leaf, TreeType type) {
    ByteArray<kIdentifierBytes> identifier;
    derive(work, identifier, leaf, Derived::kIdentifierBelow);
    ct::declassify(identifier);  // It is in each signature of that tree.
    derive(work, MutableBytes(seed_).first(type.n()), leaf, Derived::kSeedBelow);
    identifier_ = identifier;
    type_ = type;
  }

  /// Writes C, and returns the rest of `out`. A leaf that signs a tree's key does so again after
  /// each restart, so C must never change.
  MutableBytes appendRandomizer(Arena& work, MutableBytes out, std::size_t leaf) const {
    const MutableBytes randomizer = take(out, type_.n());
    derive(work, randomizer, leaf, Derived::kRandomizer);
    ct::declassify(randomizer);  // It is in the signature.
    return out;
  }

  /// Q of Algorithm 3, up to the message.
  HashStream& startMessage(Arena& memory, std::size_t leaf) const {
    ByteArray<kMaxN> randomizer{};
    appendRandomizer(memory, randomizer, leaf);
    HashStream& message = tree().startHash(memory, leaf, kMessageDomain);
    message.absorb(Bytes(randomizer).first(type_.n()));
    return message;
  }

  /// Algorithm 3, step 5.
  void sign(Arena& work, MutableRows signature, std::size_t leaf, Bytes digest) const {
    const Arena::SecretScope scope(work);
    ChainCalls calls(work, tree(), kCallsAtOnce, seed());
    merkle::signWithChains(calls, type_.oneTimeKey(), leaf, signature, digest);
  }

 private:
  void derive(Arena& work, MutableBytes out, std::size_t leaf, Derived what) const {
    const Arena::SecretScope scope(work);
    HashStream& hash = tree().startHash(work, leaf, static_cast<std::size_t>(what));
    hash.absorb(ByteArray<1>{ChainCalls::kDerivation});
    hash.absorb(seed());
    hash.finish(out);
  }

  TreeType type_;
  Wiped<ByteArray<kMaxN>> seed_;
  ByteArray<kIdentifierBytes> identifier_{};
};

HashRows::Shape oneTimeKeyRows(const Tree& tree) {
  return tree.rows(kLeavesAtOnce, tree.type.oneTimeKey().chains() * tree.type.n());
}

HashRows::Shape leafRows(const Tree& tree) { return tree.rows(kLeavesAtOnce, tree.type.n()); }

merkle::HypertreeShape shapeOf(const Levels& levels) {
  merkle::HypertreeShape shape{.workBytes = Verifier<EveryHash>::workBytes()};
  for (const TreeType type : levels.all()) {
    shape.trees[shape.levels++] = {type.oneTimeKey(), type.height()};
    const Tree tree{type, hashOf(type), {}};
    const std::size_t forLeaves = ChainCalls::shape(tree, kCallsAtOnce).bytesTaken() +
                                  oneTimeKeyRows(tree).bytesTaken() + leafRows(tree).bytesTaken();
    shape.workBytes =
        std::max({shape.workBytes, forLeaves, ParentCalls::shape(tree, kCallsAtOnce).bytesTaken()});
  }
  return shape;
}

class Trees final : public merkle::Hypertree {
 public:
  Trees(Arena& home, const PrivateKey& key, Bytes saved)
      : Hypertree(home, shapeOf(key.levels), saved), key_(key) {
    append(append(secrets_, key.seed), key.identifier);
    key_.seed = Bytes(secrets_).first(key.seed.size());
    key_.identifier = Bytes(secrets_).subspan(key.seed.size(), kIdentifierBytes);
  }

  void writePublicKey(MutableBytes publicKey) const override {
    appendTreeKey(appendNumber(publicKey, 4, key_.levels.count), SecretTree(key_).tree(), 0);
  }

  [[nodiscard]] MessageSink& startMessage(Arena& home, std::uint64_t index) const override {
    const Leaf leaf = leafFor(index, bottom());
    SecretTree secret(key_);
    descendTo(home, secret, leaf.tree);
    return home.make<merkle::MessageToSign>(secret.startMessage(home, leaf.index), index);
  }

 private:
  /// From the top.
  void descendTo(Arena& work, SecretTree& secret, TreeName tree) const {
    std::array<std::size_t, kMaxLevels> leaves{};
    for (TreeName above = tree; above.level != 0; above = leafAbove(above).tree)
      leaves[above.level] = leafAbove(above).index;
    for (std::size_t level = 1; level <= tree.level; ++level)
      secret.descend(work, leaves[level], key_.levels.types[level]);
  }

  /// Section 5.3.
  MutableBytes appendTreeKey(MutableBytes out, const Tree& tree, std::size_t level) const {
    out = appendNumber(out, 4, tree.type.lmsCode());
    out = appendNumber(out, 4, tree.type.lmOtsCode());
    return append(append(out, tree.identifier), root(level));
  }

  /// Algorithm 1, and the leaves of section 5.3.
  void makeLeaves(Arena& work, MutableRows leaves, Leaf first) const override {
    SecretTree secret(key_);
    descendTo(work, secret, first.tree);
    const Tree tree = secret.tree();
    const std::size_t n = tree.type.n();

    const Arena::PublicScope publicScope(work);
    const HashRows oneTimeKeys(work, oneTimeKeyRows(tree), tree.identifier);
    const HashRows leafCalls(work, leafRows(tree), tree.identifier);
    const Arena::SecretScope secretScope(work);
    ChainCalls calls(work, tree, kCallsAtOnce, secret.seed());

    for (std::size_t done = 0; done < leaves.count; done += kLeavesAtOnce) {
      const std::size_t firstLeaf = first.index + done;
      merkle::walkChains<kLeavesAtOnce>(
          calls, tree.type.oneTimeKey(), firstLeaf, nullptr,
          [&](std::size_t i, std::size_t chain, Bytes end) {
            merkle::copyNode(oneTimeKeys.bodies()[i].subspan(kNumbersBytes + chain * n), end);
          });
      for (std::size_t i = 0; i < kLeavesAtOnce; ++i) {
        storeNumbers(oneTimeKeys.bodies()[i], firstLeaf + i, kOneTimeKeyDomain);
        storeNumbers(leafCalls.bodies()[i], numberOf(tree.type, {0, firstLeaf + i}), kLeafDomain);
      }
      oneTimeKeys.run(leafCalls.bodies().columns(kNumbersBytes, n));
      leafCalls.run(leaves.subrows(done, kLeavesAtOnce));
    }
  }

  void makeParents(Arena& work, MutableRows parents, Rows children, TreeName name,
                   merkle::Place first) const override {
    SecretTree secret(key_);
    descendTo(work, secret, name);
    const Tree tree = secret.tree();
    const Arena::PublicScope scope(work);
    ParentCalls calls(work, tree, std::min(kCallsAtOnce, parents.count));
    merkle::hashPairs(calls, parents, children, first);
  }

  /// Section 6.1: what is signed is the whole public key of that tree.
  void signRoot(Arena& work, MutableRows signature, TreeName tree) const override {
    SecretTree below(key_);
    descendTo(work, below, tree);
    ByteArray<kLargestType.publicKeyBytes()> key{};
    appendTreeKey(key, below.tree(), tree.level);

    const Leaf leaf = leafAbove(tree);
    SecretTree signer(key_);
    descendTo(work, signer, leaf.tree);
    ByteArray<kMaxN> room{};
    const MutableBytes digest = MutableBytes(room).first(signature.bytes);
    {
      const Arena::PublicScope scope(work);
      HashStream& message = signer.startMessage(work, leaf.index);
      message.absorb(Bytes(key).first(below.tree().type.publicKeyBytes()));
      message.finish(digest);
    }
    signer.sign(work, signature, leaf.index, digest);
  }

  void signDigest(Arena& work, MutableRows signature, std::uint64_t index,
                  Bytes digest) const override {
    const Leaf leaf = leafFor(index, bottom());
    SecretTree signer(key_);
    descendTo(work, signer, leaf.tree);
    signer.sign(work, signature, leaf.index, digest);
  }

  /// Section 6.2.
  void assemble(Arena& work, MutableBytes out, std::uint64_t index, Rows oneTime) const override {
    out = appendNumber(out, 4, bottom());
    SecretTree secret(key_);
    for (std::size_t level = 0;; ++level) {
      const Leaf leaf = leafFor(index, level);
      const TreeType type = key_.levels.types[level];
      out = appendNumber(appendNumber(out, 4, leaf.index), 4, type.lmOtsCode());
      out = secret.appendRandomizer(work, out, leaf.index);
      out = append(out, merkle::allOf(level == bottom() ? oneTime : signatureOfRoot(level + 1)));
      out = appendPath(appendNumber(out, 4, type.lmsCode()), leaf);
      if (level == bottom()) return;
      secret.descend(work, leaf.index, key_.levels.types[level + 1]);
      out = appendTreeKey(out, secret.tree(), level + 1);
    }
  }

  [[nodiscard]] bool verifies(Arena& work, Bytes signature, Bytes digest) const override {
    ByteArray<4 + kLargestType.publicKeyBytes()> bytes{};
    writePublicKey(bytes);
    PublicKey key;
    return key.read(Bytes(bytes).first(4 + key_.levels.types[0].publicKeyBytes())).ok() &&
           Verifier<EveryHash>::verifyDigest(work, key, signature, digest);
  }

  ByteArray<kMaxN + kIdentifierBytes> secrets_{};
  PrivateKey key_;  ///< Its parts lie in `secrets_`.
};

}  // namespace

Status makePrivateKey(MutableBytes& privateKey, std::string_view parameters, Random& random) {
  Levels levels;
  PQCPP_TRY(levels.read(parameters));
  MutableBytes rest = appendNumber(privateKey, 4, levels.count);
  for (const TreeType type : levels.all())
    rest = appendNumber(appendNumber(rest, 4, type.lmsCode()), 4, type.lmOtsCode());
  PQCPP_TRY(random.fill(take(rest, levels.types[0].n() + kIdentifierBytes)));
  privateKey = privateKey.first(privateKey.size() - rest.size());
  return kOk;
}

Status readPrivateKey(KeyShape& shape, Bytes privateKey) {
  PrivateKey key;
  PQCPP_TRY(key.read(privateKey));
  shape = {.publicKeyBytes = 4 + key.levels.types[0].publicKeyBytes(),
           .signatureBytes = key.levels.signatureBytes()};
  key.levels.writeName(shape);
  shapeOf(key.levels).measure(shape, Arena::bytesFor<Trees>());
  return kOk;
}

SigningTrees& openTrees(Arena& home, Bytes privateKey, Bytes saved) {
  PrivateKey key;
  if (!key.read(privateKey).ok()) trap();
  return home.make<Trees>(home, key, saved);
}

PQCPP_END_BACKEND
