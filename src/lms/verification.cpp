#include "lms/verification.h"

#include <algorithm>
#include <type_traits>

#include "common/base/constant_time.h"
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
        tree_{key.type, Hashes::forRows(key.type), key.identifier()},
        chainCount_(key.type.oneTimeKey().chains()),
        chains_(memory, tree_, std::min(kChainsAtOnce, chainCount_)),
        parents_(memory, tree_, 1),
        ends_(memory.take<std::uint8_t>(kChainsAtOnce * key.n)) {}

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

PQCPP_NOINLINE bool areEqual(const std::uint8_t* a, const std::uint8_t* b, std::size_t size) {
  return ct::Mask::ifEqual({a, size}, {b, size}).declassify();  // It is less code than memcmp.
}

/// Algorithm 6 for one level, from Q on, which `node` holds.
template <class Hashes>
PQCPP_INLINE_CALLEES bool verifyLevel(Arena& work, const TreeKey& key,
                                      const TreeSignature& signature, MutableBytes node) {
  Calls<Hashes> calls(work, key);
  {  // Algorithm 4b, step 3.
    TreeHash<Hashes> oneTimeKey(key, signature.leaf, kOneTimeKeyDomain);
    merkle::finishChains<Calls<Hashes>::kChainsAtOnce>(
        calls.chains(), key.type.oneTimeKey(), signature.leaf, signature.chains(), node,
        [&](std::size_t chain, Bytes end) { calls.addEnd(oneTimeKey, chain, end); });
    oneTimeKey.finish(node);
  }
  // Algorithm 6a, step 4.
  TreeHash<Hashes>(key, numberOf(key.type, {0, signature.leaf}), kLeafDomain)
      .finishWith(node, node);
  const merkle::Path<Rows> path{signature.leaf, signature.path()};
  merkle::climbPaths(calls.parents(), oneRow(node), {&path, 1});
  return areEqual(node.data(), key.root().data(), key.n);
}

/// Section 6.3. writeDigest(q, bottom) gives the Q of the message, or returns false.
template <class Hashes, class WriteDigest>
PQCPP_INLINE bool verifyLevels(Arena& work, const PublicKey& key, Bytes signature,
                               const WriteDigest& writeDigest) {
  Descent level(key, signature);
  do {
    if (!level.next() || !Hashes::has(level.key.type)) return false;
    ByteArray<kMaxN> room;
    const MutableBytes node = MutableBytes(room).first(level.key.n);
    if (!level.atBottom()) {
      MessageHash<Hashes>(level).finishWith(node, level.signedKey());
    } else if (!writeDigest(node, level)) {
      return false;
    }
    if (!verifyLevel<Hashes>(work, level.key, level.signature, node)) return false;
  } while (!level.atBottom());
  return level.rest().empty();
}

}  // namespace

template <class Hashes>
std::size_t Verifier<Hashes>::workBytes() {
  return Calls<Hashes>::bytesTaken();
}

template <class Hashes>
bool Verifier<Hashes>::verifyDigest(Arena& work, const PublicKey& key, Bytes signature,
                                    Bytes digest) {
  return verifyLevels<Hashes>(work, key, signature, [digest](MutableBytes q, const Descent&) {
    if (digest.size() != q.size()) return false;
    append(q, digest);
    return true;
  });
}

template <class Hashes>
void Verifier<Hashes>::begin(Bytes signature) {
  Descent bottom(key_, signature);
  if (!bottom.goToBottom() || !Hashes::has(bottom.key.type)) return;
  merkle::copyNode(keyHead_, bottom.key.head());
  merkle::copyNode(signatureHead_, bottom.signature.head());
  message_.emplace(bottom);
}

template <class Hashes>
void Verifier<Hashes>::absorb(Bytes part) {
  if (message_) message_->absorb(part);
}

template <class Hashes>
Status Verifier<Hashes>::finish(Arena& work, Bytes signature) {
  const auto writeDigest = [this](MutableBytes q, const Descent& bottom) {
    // A caller may have replaced the signature since begin().
    const Bytes head = bottom.signature.head();
    if (!areEqual(keyHead_.data(), bottom.key.head().data(), keyHead_.size()) ||
        !areEqual(signatureHead_.data(), head.data(), head.size()))
      return false;
    message_->finish(q);
    return true;
  };
  return verdict(message_ && verifyLevels<Hashes>(work, key_, signature, writeDigest));
}

template class Verifier<Sha256Only>;
template class Verifier<EveryHash>;

PQCPP_END_BACKEND
