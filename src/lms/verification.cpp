#include "lms/verification.h"

#include <algorithm>
#include <type_traits>

#include "common/merkle/chains.h"
#include "common/merkle/trees.h"
#include "lms/hashes.h"

PQCPP_BEGIN_BACKEND(pqcpp::lms)
namespace {

/// What SerialCalls does, in rows whose chains advance side by side.
template <class Hashes>
class RowCalls : Arena::PublicScope {
 public:
  static constexpr std::size_t kChainsAtOnce = merkle::kChainsToVerify;

  static std::size_t bytesTaken() {
    // SHAKE's blocks are the longer ones.
    const Tree tree{kLargestType, Hashes::forRows({Hash::kShake256, 0, 0}), {}};
    return ChainCalls::shape(tree, kChainsAtOnce).bytesTaken() +
           ParentCalls::shape(tree, 1).bytesTaken() + merkle::bytesForRows(kChainsAtOnce, kMaxN);
  }

  RowCalls(Arena& memory, const TreeKey& key)
      : Arena::PublicScope(memory),
        tree_{key.type, Hashes::forRows(key.type), key.identifier},
        chainCount_(key.type.oneTimeKey().chains()),
        chains_(memory, tree_, std::min(kChainsAtOnce, chainCount_)),
        parents_(memory, tree_, 1),
        ends_(memory.take<std::uint8_t>(kChainsAtOnce * key.type.n())) {}

  ChainCalls& chains() { return chains_; }
  ParentCalls& parents() { return parents_; }

  /// The hash is faster on whole blocks than on one end at a time.
  PQCPP_INLINE void addEnd(Hashes& oneTimeKey, std::size_t chain, Bytes end) {
    merkle::copyNode(ends_.subspan(waiting_), end);
    waiting_ += end.size();
    if (waiting_ != ends_.size() && chain + 1 != chainCount_) return;
    oneTimeKey.absorb(ends_.first(waiting_));
    waiting_ = 0;
  }

 private:
  Tree tree_;
  std::size_t chainCount_;
  ChainCalls chains_;
  ParentCalls parents_;
  MutableBytes ends_;
  std::size_t waiting_ = 0;
};

template <class Hashes>
using Calls = std::conditional_t<merkle::kVerifiesSerially, SerialCalls<Hashes>, RowCalls<Hashes>>;

/// Algorithm 6 for one level. `digest` is Q for the bottom one.
template <class Hashes>
bool verifyLevel(Arena& work, const Descent& level, Bytes digest) {
  const TreeKey& key = level.key;
  const TreeSignature& signature = level.signature;
  Calls<Hashes> calls(work, key);
  ByteArray<kMaxN> room;
  const MutableBytes node = MutableBytes(room).first(key.type.n());
  if (!level.atBottom()) {  // Algorithm 4b, step 3, as far as Q.
    TreeHash<Hashes> message(key, signature.leaf, kMessageDomain);
    message.absorb(signature.randomizer);
    message.absorb(level.signedKey());
    message.finish(node);
    digest = node;
  }
  {  // The rest of that step.
    TreeHash<Hashes> oneTimeKey(key, signature.leaf, kOneTimeKeyDomain);
    merkle::finishChains<Calls<Hashes>::kChainsAtOnce>(
        calls.chains(), key.type.oneTimeKey(), signature.leaf, signature.chains, digest,
        [&](std::size_t chain, Bytes end) { calls.addEnd(oneTimeKey, chain, end); });
    oneTimeKey.finish(node);
  }
  {  // Algorithm 6a, step 4.
    TreeHash<Hashes> leaf(key, numberOf(key.type, {0, signature.leaf}), kLeafDomain);
    leaf.absorb(node);
    leaf.finish(node);
  }
  const merkle::Path<Rows> path{signature.leaf, signature.path};
  merkle::climbPaths(calls.parents(), oneRow(node), {&path, 1});
  return std::ranges::equal(node, key.root);
}

}  // namespace

template <class Hashes>
std::size_t Verifier<Hashes>::workBytes() {
  return Calls<Hashes>::bytesTaken();
}

template <class Hashes>
bool Verifier<Hashes>::verifyDigest(Arena& work, const PublicKey& key, Bytes signature,
                                    Bytes digest) {
  for (Descent level(key, signature); level.next();) {
    if (!Hashes::has(level.key.type) || !verifyLevel<Hashes>(work, level, digest)) return false;
    if (level.atBottom()) return level.rest().empty();
  }
  return false;
}

template <class Hashes>
auto Verifier<Hashes>::preambleOf(const Descent& bottom) -> Preamble {
  Preamble preamble{};
  append(append(preamble, bottom.key.whole.first(8 + kIdentifierBytes)), bottom.signature.head);
  return preamble;
}

template <class Hashes>
void Verifier<Hashes>::begin(Bytes signature) {
  Descent bottom(key_, signature);
  if (!bottom.goToBottom() || !Hashes::has(bottom.key.type)) return;
  preamble_ = preambleOf(bottom);
  message_.emplace(bottom.key, bottom.signature.leaf, kMessageDomain);
  message_->absorb(bottom.signature.randomizer);
}

template <class Hashes>
void Verifier<Hashes>::absorb(Bytes part) {
  if (message_) message_->absorb(part);
}

/// A caller may have replaced the signature since begin().
template <class Hashes>
Status Verifier<Hashes>::finish(Arena& work, Bytes signature) {
  Descent bottom(key_, signature);
  if (!message_ || !bottom.goToBottom() || preambleOf(bottom) != preamble_) return verdict(false);
  ByteArray<kMaxN> room;
  const MutableBytes digest = MutableBytes(room).first(bottom.key.type.n());
  message_->finish(digest);
  return verdict(verifyDigest(work, key_, signature, digest));
}

template class Verifier<Sha256Only>;
template class Verifier<EveryHash>;

PQCPP_END_BACKEND
