#include "lms/verification.h"

#include <algorithm>

#include "common/merkle/chains.h"
#include "common/merkle/trees.h"

PQCPP_BEGIN_BACKEND(pqcpp::lms)
namespace {

using merkle::kChainsToVerify;

/// Algorithm 4b, step 3, and the leaf of Algorithm 6a, step 4. `node` holds Q, and receives the
/// leaf.
void leafFromSignature(Arena& work, const Tree& tree, MutableBytes node,
                       const TreeSignature& signature) {
  {
    const Arena::PublicScope scope(work);
    HashStream& oneTimeKey = tree.startHash(work, signature.leaf, kOneTimeKeyDomain);
    ChainCalls calls(work, tree, std::min(kChainsToVerify, signature.chains.count));
    // The hash is faster on whole blocks than on one end at a time.
    const MutableBytes ends = work.take<std::uint8_t>(kChainsToVerify * node.size());
    MutableBytes room = ends;
    const auto keep = [&](std::size_t chain, Bytes end) {
      merkle::copyNode(take(room, end.size()), end);
      if (!room.empty() && chain + 1 != signature.chains.count) return;
      oneTimeKey.absorb(ends.first(ends.size() - room.size()));
      room = ends;
    };
    merkle::finishChains<kChainsToVerify>(calls, tree.type.oneTimeKey(), signature.leaf,
                                          signature.chains, node, keep);
    oneTimeKey.finish(node);
  }
  const Arena::PublicScope scope(work);
  HashStream& leaf = tree.startHash(work, tree.numberOf({0, signature.leaf}), kLeafDomain);
  leaf.absorb(node);
  leaf.finish(node);
}

/// Algorithm 6 for one level. `digest` is Q for the bottom one.
bool verifyLevel(Arena& work, const Tree& tree, const Descent& level, Bytes digest) {
  const TreeSignature& signature = level.signature;
  ByteArray<kMaxN> room{};
  const MutableBytes node = MutableBytes(room).first(tree.type.n());
  if (level.atBottom()) {
    append(node, digest);
  } else {
    const Arena::PublicScope scope(work);
    HashStream& message = tree.startHash(work, signature.leaf, kMessageDomain);
    message.absorb(signature.randomizer);
    message.absorb(level.signedKey());
    message.finish(node);
  }
  leafFromSignature(work, tree, node, signature);

  const Arena::PublicScope scope(work);
  const merkle::Path<Rows> path{signature.leaf, signature.path};
  merkle::climbPaths(ParentCalls(work, tree, 1), oneRow(node), {&path, 1});
  return std::ranges::equal(node, level.key.root);
}

}  // namespace

std::size_t bytesToVerify(HashChoice hashes) {
  // SHAKE's blocks are the longer ones. A parent's row takes less than the stream.
  const HashFunction& hash = hashes.shake256 != nullptr ? *hashes.shake256 : *hashes.sha256;
  return HashFunction::kStreamBytes + merkle::bytesForRows(kChainsToVerify, kMaxN) +
         ChainCalls::shape({kLargestType, hash, {}}, kChainsToVerify).bytesTaken();
}

bool verifyDigest(Arena& work, HashChoice hashes, const PublicKey& key, Bytes signature,
                  Bytes digest) {
  for (Descent level(key, signature); level.next();) {
    const HashFunction* const hash = hashes.of(level.key.type);
    if (hash == nullptr) return false;
    if (!verifyLevel(work, {level.key.type, *hash, level.key.identifier}, level, digest))
      return false;
    if (level.atBottom()) return level.rest().empty();
  }
  return false;
}

Verifier::Preamble Verifier::preambleOf(const Descent& bottom) {
  Preamble preamble{};
  const MutableBytes rest = append(preamble, bottom.key.whole.first(8 + kIdentifierBytes));
  append(merkle::appendNumber(rest, 4, bottom.signature.leaf), bottom.signature.randomizer);
  return preamble;
}

void Verifier::begin(Bytes signature) {
  Descent bottom(key_, signature);
  if (!bottom.goToBottom()) return;
  const HashFunction* const hash = hashes_.of(bottom.key.type);
  if (hash == nullptr) return;
  preamble_ = preambleOf(bottom);
  const Tree tree{bottom.key.type, *hash, bottom.key.identifier};
  Arena home(room_);
  message_ = &tree.startHash(home, bottom.signature.leaf, kMessageDomain);
  message_->absorb(bottom.signature.randomizer);
}

void Verifier::absorb(Bytes part) {
  if (message_ != nullptr) message_->absorb(part);
}

/// A caller may have replaced the signature since begin().
Status Verifier::finish(Arena& work, Bytes signature) {
  Descent bottom(key_, signature);
  if (message_ == nullptr || !bottom.goToBottom() || preambleOf(bottom) != preamble_)
    return verdict(false);
  ByteArray<kMaxN> room{};
  const MutableBytes digest = MutableBytes(room).first(bottom.key.type.n());
  message_->finish(digest);
  return verdict(verifyDigest(work, hashes_, key_, signature, digest));
}

PQCPP_END_BACKEND
