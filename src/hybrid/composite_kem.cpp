// Composite ML-KEM (draft-ietf-lamps-pq-composite-kem), with X25519 or ECDH. A private key is
// ML-KEM's seed, and then the scalar in its frame.
#include "common/base/constant_time.h"
#include "hybrid/ecdh_group.h"
#include "hybrid/parameters.h"
#include "hybrid/seeded_combiner.h"
#include "hybrid/x25519_group.h"

PQCPP_BEGIN_BACKEND(pqcpp::hybrid)
namespace {

class CompositeKem final : public SeededCombiner {
 public:
  constexpr explicit CompositeKem(const CompositeSet& set)
      : SeededCombiner(set),
        ecdh_(set.t.curve),
        before_(Bytes(set.frame.before).first(set.frame.beforeBytes)),
        after_(Bytes(set.frame.after).first(set.frame.afterBytes)) {}

 private:
  [[nodiscard]] const Group& group() const override {
    if (set().t.curve == nullptr) return kStrictX25519;
    return ecdh_;
  }

  Status packPrivateKey(MutableBytes sk, Bytes seed) const override {
    sk = append(append(sk, take(seed, kMlKemSeedBytes)), before_);
    const MutableBytes scalar = take(sk, set().t.scalarBytes);
    append(sk, after_);
    return group().makeScalar(scalar, seed);
  }

  Status unpackPrivateKey(MutableBytes seedM, MutableBytes scalar, Bytes sk) const override {
    append(seedM, take(sk, kMlKemSeedBytes));
    const Bytes before = take(sk, before_.size());
    append(scalar, take(sk, scalar.size()));
    // The frame is the same in every real key.
    PQCPP_TRY(require(ct::Mask::ifEqual(before, before_).declassify(),
                      "the private key's second half does not begin as an ECPrivateKey of "
                      "version 1, with a scalar of its curve's length"));
    PQCPP_TRY(require(ct::Mask::ifEqual(sk, after_).declassify(),
                      "the private key's ECPrivateKey does not name this scheme's curve"));
    return group().checkScalar(scalar);
  }

  EcdhGroup ecdh_;
  Bytes before_, after_;
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(hybrid::kCompositeKemSets, hybrid::CompositeKem)
