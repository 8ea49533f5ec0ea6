#include "xmss/signing.h"

#include <algorithm>

#include "common/base/constant_time.h"
#include "common/merkle/chains.h"
#include "common/merkle/fields.h"
#include "common/merkle/hypertree.h"
#include "xmss/names.h"
#include "xmss/trees.h"
#include "xmss/verification.h"

PQCPP_BEGIN_BACKEND(pqcpp::xmss)
namespace {

using merkle::kCallsAtOnce;
using merkle::kLeavesAtOnce;
using merkle::Leaf;
using merkle::TreeName;

Status readParameters(const ParameterSet& scheme, Parameters& p, Bytes privateKey) {
  Bytes rest = privateKey;
  const auto found = scheme.withCode(rest.size() < 4 ? 0 : merkle::takeWord(rest));
  if (!found) return malformed("the private key does not begin with the number of a parameter set");
  p = *found;
  return require(privateKey.size() == p.privateKeyBytes(),
                 "the private key's length does not fit its parameters");
}

/// Chains start at PRF_keygen(SK_SEED, PUB_SEED || ADRS), as in SP 800-208, section 7.2.1.
class SecretChainCalls : public ChainCalls {
 public:
  static std::size_t bytesTaken(const Parameters& p) {
    return MaskedCalls<1>::bytesTaken(p, kCallsAtOnce) + startShape(p).bytesTaken();
  }

  SecretChainCalls(Arena& memory, const Parameters& p, Bytes secretSeed, Bytes publicSeed,
                   Tree ofTree)
      : ChainCalls{{memory, p, publicSeed, kCallsAtOnce}, ofTree},
        starts_(memory, startShape(p), Prefix(p, Domain::kKeyGeneration, secretSeed).bytes()) {
    for (std::size_t call = 0; call < kCallsAtOnce; ++call)
      merkle::copyNode(starts_.bodies()[call], publicSeed);
  }

  void assign(std::size_t call, std::size_t keyPair, std::size_t chain) {
    ChainCalls::assign(call, keyPair, chain);
    addressOf(keyPair, chain).store(starts_.bodies()[call].last(Address::kBytes));
  }

  void start(std::size_t count) { starts_.run(nodes().subrows(0, count)); }

 private:
  static HashRows::Shape startShape(const Parameters& p) {
    return {functionOf(p), kCallsAtOnce, p.domainBytes() + p.n(), p.n() + Address::kBytes};
  }

  HashRows starts_;
};

merkle::HypertreeShape shapeOf(const Parameters& p) {
  const std::size_t forLeaves =
      SecretChainCalls::bytesTaken(p) + MaskedCalls<2>::bytesTaken(p, kCallsAtOnce) +
      merkle::bytesForRows(kLeavesAtOnce * p.oneTimeKey().chains(), p.n());
  merkle::HypertreeShape shape{.levels = p.layers.count,
                               .workBytes = std::max(forLeaves, bytesToVerify(p))};
  shape.trees.fill({p.oneTimeKey(), p.layers.treeHeight});
  return shape;
}

class Trees final : public merkle::Hypertree {
 public:
  Trees(Arena& home, const Parameters& p, Bytes seeds, Bytes saved)
      : Hypertree(home, shapeOf(p), saved), p_(p) {
    append(seeds_, seeds);
    ct::declassify(publicSeed());  // It is in the public key.
  }

  void writePublicKey(MutableBytes publicKey) const override {
    append(append(merkle::appendNumber(publicKey, 4, p_.code), root(0)), publicSeed());
  }

  [[nodiscard]] MessageSink& startMessage(Arena& home, std::uint64_t index) const override {
    ByteArray<kMaxN> room{};
    const MutableBytes r = MutableBytes(room).first(p_.n());
    makeRandomizer(home, r, index);
    return home.make<merkle::MessageToSign>(startMessageHash(home, p_, r, root(0), index), index);
  }

 private:
  [[nodiscard]] Bytes secretSeed() const { return Bytes(seeds_).first(p_.n()); }
  [[nodiscard]] Bytes prfKey() const { return Bytes(seeds_).subspan(p_.n(), p_.n()); }
  [[nodiscard]] Bytes publicSeed() const { return Bytes(seeds_).subspan(2 * p_.n(), p_.n()); }

  [[nodiscard]] Tree treeOf(TreeName name) const { return {bottom() - name.level, name.index}; }

  [[nodiscard]] SecretChainCalls chainsOf(Arena& work, TreeName tree) const {
    return {work, p_, secretSeed(), publicSeed(), treeOf(tree)};
  }

  /// r of Algorithms 12 and 16.
  void makeRandomizer(Arena& work, MutableBytes r, std::uint64_t index) const {
    const Arena::SecretScope scope(work);
    ByteArray<32> number{};
    merkle::appendNumber(number, number.size(), index);
    HashStream& prf = startHash(work, p_, Domain::kPrf, prfKey());
    prf.absorb(number);
    prf.finish(r);
    ct::declassify(r);  // It is in the signature.
  }

  /// Algorithm 5.
  void sign(Arena& work, MutableRows signature, Leaf leaf, Bytes message) const {
    const Arena::SecretScope scope(work);
    SecretChainCalls calls = chainsOf(work, leaf.tree);
    merkle::signWithChains(calls, p_.oneTimeKey(), leaf.index, signature, message);
  }

  /// Algorithms 4 and 8.
  void makeLeaves(Arena& work, MutableRows leaves, Leaf first) const override {
    const Arena::PublicScope publicScope(work);
    MaskedCalls<2> h(work, p_, publicSeed(), kCallsAtOnce);
    const MutableRows ends =
        merkle::takeRows(work, kLeavesAtOnce * p_.oneTimeKey().chains(), p_.n());
    const Arena::SecretScope secretScope(work);
    SecretChainCalls calls = chainsOf(work, first.tree);

    for (std::size_t done = 0; done < leaves.count; done += kLeavesAtOnce) {
      const std::size_t firstLeaf = first.index + done;
      merkle::walkChains<kLeavesAtOnce>(calls, p_.oneTimeKey(), firstLeaf, nullptr,
                                        [&](std::size_t i, std::size_t chain, Bytes end) {
                                          merkle::copyNode(ends[chain * kLeavesAtOnce + i], end);
                                        });
      hashLTrees<kLeavesAtOnce>(h, ends, calls.tree, firstLeaf);
      for (std::size_t i = 0; i < kLeavesAtOnce; ++i) merkle::copyNode(leaves[done + i], ends[i]);
    }
  }

  void makeParents(Arena& work, MutableRows parents, Rows children, TreeName tree,
                   merkle::Place first) const override {
    const Arena::PublicScope scope(work);
    MaskedCalls<2> h(work, p_, publicSeed(), std::min(kCallsAtOnce, parents.count));
    const ParentCalls calls{h, treeOf(tree)};
    merkle::hashPairs(calls, parents, children, first);
  }

  void signRoot(Arena& work, MutableRows signature, TreeName tree) const override {
    sign(work, signature, leafAbove(tree), root(tree.level));
  }

  void signDigest(Arena& work, MutableRows signature, std::uint64_t index,
                  Bytes digest) const override {
    sign(work, signature, leafFor(index, bottom()), digest);
  }

  /// Sections 4.1.8 and 4.2.3: the layers go from the bottom up.
  void assemble(Arena& work, MutableBytes out, std::uint64_t index, Rows oneTime) const override {
    out = merkle::appendNumber(out, p_.indexBytes(), index);
    makeRandomizer(work, take(out, p_.n()), index);
    for (std::size_t level = p_.layers.count; level-- != 0;) {
      out = append(out, merkle::allOf(level == bottom() ? oneTime : signatureOfRoot(level + 1)));
      out = appendPath(out, leafFor(index, level));
    }
  }

  [[nodiscard]] bool verifies(Arena& work, Bytes signature, Bytes digest) const override {
    return verifyDigest(work, {p_, root(0), publicSeed()}, signature, digest);
  }

  Parameters p_;
  ByteArray<3 * kMaxN> seeds_{};
};

}  // namespace

Status makePrivateKey(const ParameterSet& scheme, MutableBytes& privateKey,
                      std::string_view parameters, Random& random) {
  const std::optional<Parameters> p = withName(scheme, parameters);
  if (!p) return refuseName(scheme, parameters);
  privateKey = privateKey.first(p->privateKeyBytes());
  return random.fill(merkle::appendNumber(privateKey, 4, p->code));
}

Status readPrivateKey(const ParameterSet& scheme, KeyShape& shape, Bytes privateKey) {
  Parameters p{};
  PQCPP_TRY(readParameters(scheme, p, privateKey));
  shape = {.publicKeyBytes = p.publicKeyBytes(), .signatureBytes = p.signatureBytes()};
  writeName(shape, p);
  shapeOf(p).measure(shape, Arena::bytesFor<Trees>());
  return kOk;
}

SigningTrees& openTrees(const ParameterSet& scheme, Arena& home, Bytes privateKey, Bytes saved) {
  Parameters p{};
  if (!readParameters(scheme, p, privateKey).ok()) trap();
  return home.make<Trees>(home, p, privateKey.subspan(4), saved);
}

PQCPP_END_BACKEND
