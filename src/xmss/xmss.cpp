// XMSS and XMSS^MT (RFC 8391 and SP 800-208). Compiled once for each back end.
#include <algorithm>

#include "common/merkle/hypertree.h"
#include "common/merkle/stateful_scheme.h"
#include "common/simd/target.h"
#include "core/table.h"
#include "core/verifying_scheme.h"
#include "xmss/names.h"
#include "xmss/parameters.h"
#include "xmss/signing.h"
#include "xmss/verification.h"

PQCPP_BEGIN_BACKEND(pqcpp::xmss)
namespace {

std::size_t bytesToVerifyAnySet() {
  std::size_t work = 0;
  for (const Hash& hash : kHashes) work = std::max(work, bytesToVerify({0, hash, {}}));
  return work;
}

class Xmss final : public merkle::StatefulScheme {
 public:
  explicit constexpr Xmss(const ParameterSet& set) : StatefulScheme(set.info), set_(&set) {}

  [[nodiscard]] MemoryNeeds memory() const override {
    static_assert(merkle::kMessageToSignBytes <= Arena::bytesFor<Verifier>());
    return needsToVerify(Arena::bytesFor<Verifier>(), bytesToVerifyAnySet());
  }

  Status makePrivateKey(MutableBytes& privateKey, std::string_view parameters,
                        Random& random) const override {
    return xmss::makePrivateKey(*set_, privateKey, parameters, random);
  }

  Status readPrivateKey(KeyShape& shape, Bytes privateKey) const override {
    return xmss::readPrivateKey(*set_, shape, privateKey);
  }

  Status readPublicKey(KeyShape& shape, Bytes publicKey) const override {
    PublicKey key;
    PQCPP_TRY(key.read(*set_, publicKey));
    shape = {.capacity = std::uint64_t{1} << key.p.height(),
             .publicKeyBytes = publicKey.size(),
             .signatureBytes = key.p.signatureBytes()};
    writeName(shape, key.p);
    return kOk;
  }

  [[nodiscard]] std::size_t signatureBytesIn(Bytes signedMessage, Bytes publicKey) const override {
    const std::size_t bytes = checked(publicKey).p.signatureBytes();
    return bytes <= signedMessage.size() ? bytes : 0;
  }

  [[nodiscard]] SigningTrees& openTrees(Arena& home, Bytes privateKey, Bytes saved) const override {
    return xmss::openTrees(*set_, home, privateKey, saved);
  }

 private:
  [[nodiscard]] PublicKey checked(Bytes publicKey) const {
    PublicKey key;
    if (!key.read(*set_, publicKey).ok()) trap();
    return key;
  }

  [[nodiscard]] Verification& makeVerification(Arena& home, Bytes publicKey) const override {
    return home.make<Verifier>(checked(publicKey));
  }

  const ParameterSet* set_;
};

class VerifyingXmss final : public VerifyingScheme {
 public:
  explicit constexpr VerifyingXmss(const ParameterSet& set)
      : VerifyingScheme(set.info), set_(&set) {}

  [[nodiscard]] std::size_t workBytes() const override {
    return Arena::bytesFor<Verifier>() + bytesToVerifyAnySet();
  }

  Status start(Arena& work, Verification*& made, Bytes publicKey) const override {
    PublicKey key;
    PQCPP_TRY(key.read(*set_, publicKey));
    made = &work.make<Verifier>(key);
    return kOk;
  }

 private:
  const ParameterSet* set_;
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(xmss::kXmssSets, xmss::Xmss)
PQCPP_IMPLEMENT_VERIFIERS(xmss::kXmssSets, xmss::VerifyingXmss)
