#include "xmss/verification.h"

#include <algorithm>

#include "common/merkle/chains.h"
#include "common/merkle/fields.h"
#include "xmss/trees.h"

PQCPP_BEGIN_BACKEND(pqcpp::xmss)
namespace {

using merkle::kChainsToVerify;

/// Enough for the lowest level of an L-tree over those chains.
constexpr std::size_t kParentsToVerify = (kChainsToVerify + 1) / 2;

}  // namespace

Status PublicKey::read(const ParameterSet& scheme, Bytes in) {
  const std::optional<Parameters> found = scheme.withCode(in.size() < 4 ? 0 : merkle::takeWord(in));
  if (!found) return malformed("the public key does not begin with the number of a parameter set");
  p = *found;
  PQCPP_TRY(require(in.size() == 2 * p.n(), "the public key's length does not fit its parameters"));
  root = in.first(p.n());
  seed = in.last(p.n());
  return kOk;
}

std::size_t bytesToVerify(const Parameters& p) {
  return MaskedCalls<1>::bytesTaken(p, kChainsToVerify) +
         MaskedCalls<2>::bytesTaken(p, kParentsToVerify) +
         merkle::bytesForRows(p.oneTimeKey().chains(), p.n());
}

bool verifyDigest(Arena& work, const PublicKey& key, Bytes signature, Bytes digest) {
  const Parameters& p = key.p;
  const std::size_t n = p.n();
  const std::size_t chains = p.oneTimeKey().chains();
  const std::size_t height = p.layers.treeHeight;
  std::uint64_t index = merkle::toNumber(take(signature, p.indexBytes()));
  if (index >> p.height() != 0) return false;
  take(signature, n);  // r

  const Arena::PublicScope scope(work);
  const MaskedCalls<1> f(work, p, key.seed, kChainsToVerify);
  MaskedCalls<2> h(work, p, key.seed, kParentsToVerify);
  const MutableRows ends = merkle::takeRows(work, chains, n);
  const MutableBytes node = ends[0];
  append(node, digest);

  for (std::size_t layer = 0; layer < p.layers.count; ++layer) {  // Algorithm 13.
    const auto leaf = static_cast<std::size_t>(index & ((1U << height) - 1));
    index >>= height;
    const Tree tree{layer, index};
    const Rows nodes = rowsOf(take(signature, (chains + height) * n), chains + height, n);
    ChainCalls calls{f, tree};
    merkle::finishChains<kChainsToVerify>(
        calls, p.oneTimeKey(), leaf, nodes.subrows(0, chains), node,
        [&](std::size_t chain, Bytes end) { merkle::copyNode(ends[chain], end); });
    hashLTrees<1>(h, ends, tree, leaf);
    const merkle::Path<Rows> path{leaf, nodes.subrows(chains, height)};
    merkle::climbPaths(ParentCalls{h, tree}, oneRow(node), {&path, 1});
  }
  return std::ranges::equal(node, key.root);
}

void Verifier::begin(Bytes signature) {
  if (signature.size() != key_.p.signatureBytes()) return;
  Bytes r = preambleOf(signature);
  append(preamble_, r);
  const std::uint64_t index = merkle::toNumber(take(r, key_.p.indexBytes()));
  Arena home(room_);
  message_ = &startMessageHash(home, key_.p, r, key_.root, index);
}

void Verifier::absorb(Bytes part) {
  if (message_ != nullptr) message_->absorb(part);
}

/// A caller may have replaced the signature since begin().
Status Verifier::finish(Arena& work, Bytes signature) {
  if (message_ == nullptr || signature.size() != key_.p.signatureBytes() ||
      !std::ranges::equal(preambleOf(signature), preambleOf(preamble_))) {
    return verdict(false);
  }
  ByteArray<kMaxN> room{};
  const MutableBytes digest = MutableBytes(room).first(key_.p.n());
  message_->finish(digest);
  return verdict(verifyDigest(work, key_, signature, digest));
}

PQCPP_END_BACKEND
