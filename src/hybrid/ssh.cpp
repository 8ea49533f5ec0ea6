// sntrup761x25519-sha512 (RFC 9941). The secret covers neither X25519 point: SSH's exchange hash
// does that.
#include "common/sha2/hash.h"
#include "hybrid/combiner.h"
#include "hybrid/parameters.h"
#include "hybrid/x25519_group.h"

namespace pqcpp::tables {
extern const Table kNtruPrime;  // cmake/Families.cmake builds that family with this one.
}

PQCPP_BEGIN_BACKEND(pqcpp::hybrid)
namespace {

class SshHybrid final : public Combiner {
 public:
  constexpr explicit SshHybrid(const ParameterSet& set) : Combiner(set, tables::kNtruPrime) {}

  Status generateFromParts(Arena& work, MutableBytes pk, MutableBytes sk,
                           SeedParts& seed) const override {
    PQCPP_TRY(kem().generateFromParts(work, atPoint(pk).m, atScalar(sk).m, seed));
    PQCPP_TRY(seed.next(x25519::kBytes));
    append(atScalar(sk).t, seed.part());
    group().derivePoint(atPoint(pk).t, seed.part());
    return kOk;
  }

 private:
  /// RFC 8731, section 3.
  [[nodiscard]] const Group& group() const override { return kStrictX25519; }

  void combine(MutableBytes ss, Bytes secrets, Bytes /*ctT*/, Bytes /*pkT*/) const override {
    sha2::Hash hash(sha2::kSha512);
    hash.absorb(secrets);
    append(ss, hash.finish());
  }
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(hybrid::kSshHybridSets, hybrid::SshHybrid)
