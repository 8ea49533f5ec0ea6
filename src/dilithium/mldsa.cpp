// ML-DSA, which alone lets the caller compute mu.
#include "common/simd/target.h"
#include "core/table.h"
#include "dilithium/scheme.h"
#include "dilithium/signing.h"
#include "dilithium/verification.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)
namespace {

class MlDsa final : public Scheme, ExternalMu {
 public:
  constexpr explicit MlDsa(const ParameterSet& set) : Scheme(set) {}

  [[nodiscard]] const ExternalMu* externalMu() const override { return this; }

 private:
  void finishMu(MutableBytes mu, Verification& verification) const override {
    append(mu, muOf(verification));
  }

  Status signMu(Arena& work, MutableBytes signature, Bytes mu, const ExpandedKey& privateKey,
                Random* random) const override {
    const auto& key = static_cast<const PrivateKey&>(privateKey);
    return dilithium::signMu(work, instance(), signature, mu, key, random);
  }

  Status verifyMu(Arena& work, Bytes signature, Bytes mu,
                  const ExpandedKey& publicKey) const override {
    const auto& key = static_cast<const PublicKey&>(publicKey);
    return verdict(dilithium::verifyMu(work, instance(), signature, mu, key));
  }
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(dilithium::kMlDsaSets, dilithium::MlDsa)
PQCPP_IMPLEMENT_VERIFIERS(dilithium::kMlDsaSets, dilithium::VerifyingOnly)
