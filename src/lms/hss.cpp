// HSS (RFC 8554 and RFC 9858). Compiled once for each back end.
#include "common/merkle/hypertree.h"
#include "common/merkle/stateful_scheme.h"
#include "common/simd/target.h"
#include "core/table.h"
#include "core/verifying_scheme.h"
#include "lms/formats.h"
#include "lms/levels.h"
#include "lms/parameters.h"
#include "lms/signing.h"
#include "lms/verification.h"

PQCPP_BEGIN_BACKEND(pqcpp::lms)
namespace {

class Hss final : public merkle::StatefulScheme {
 public:
  explicit constexpr Hss(const ParameterSet& set) : StatefulScheme(set.info) {}

  [[nodiscard]] MemoryNeeds memory() const override {
    return needsToVerify(
        std::max(merkle::kMessageToSignBytes, Arena::bytesFor<Verifier<EveryHash>>()),
        Verifier<EveryHash>::workBytes());
  }

  Status makePrivateKey(MutableBytes& privateKey, std::string_view parameters,
                        Random& random) const override {
    return lms::makePrivateKey(privateKey, parameters, random);
  }

  Status readPrivateKey(KeyShape& shape, Bytes privateKey) const override {
    return lms::readPrivateKey(shape, privateKey);
  }

  Status readPublicKey(KeyShape& shape, Bytes publicKey) const override {
    PublicKey key;
    PQCPP_TRY(key.read(publicKey));
    const Levels top{{key.top.type}, 1};
    shape = {.publicKeyBytes = publicKey.size()};
    top.writeName(shape);
    for (std::size_t level = 1; level < key.levels; ++level) merkle::addToName(shape, ",?");
    if (key.levels == 1) shape.capacity = std::uint64_t{1} << key.top.type.height();
    Levels alike{{}, key.levels};
    std::ranges::fill(alike.types, key.top.type);
    shape.signatureBytes = alike.signatureBytes();
    return kOk;
  }

  [[nodiscard]] std::size_t signatureBytesIn(Bytes signedMessage, Bytes publicKey) const override {
    Descent bottom(checked(publicKey), signedMessage);
    return bottom.goToBottom() ? signedMessage.size() - bottom.rest().size() : 0;
  }

  [[nodiscard]] SigningTrees& openTrees(Arena& home, Bytes privateKey, Bytes saved) const override {
    return lms::openTrees(home, privateKey, saved);
  }

 private:
  static PublicKey checked(Bytes publicKey) {
    PublicKey key;
    if (!key.read(publicKey).ok()) trap();
    return key;
  }

  [[nodiscard]] Verification& makeVerification(Arena& home, Bytes publicKey) const override {
    return home.make<Verifier<EveryHash>>(checked(publicKey));
  }
};

template <class Hashes>
class VerifyingHss final : public VerifyingScheme {
 public:
  explicit constexpr VerifyingHss(const ParameterSet& set) : VerifyingScheme(set.info) {}

  [[nodiscard]] std::size_t workBytes() const override {
    return Arena::bytesFor<Verifier<Hashes>>() + Verifier<Hashes>::workBytes();
  }

  PQCPP_INLINE_CALLEES Status start(Arena& work, Verification*& made,
                                    Bytes publicKey) const override {
    PublicKey key;
    PQCPP_TRY(key.read(publicKey));
    PQCPP_TRY(require(Hashes::has(key.top.type), "the key's hash is not SHA-256"));
    made = &work.make<Verifier<Hashes>>(key);
    return kOk;
  }
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(lms::kHssSets, lms::Hss)
PQCPP_IMPLEMENT_VERIFIER(lms::kHssSets, lms::VerifyingHss<lms::EveryHash>, 0)
PQCPP_IMPLEMENT_VERIFIER(lms::kHssSha256Sets, lms::VerifyingHss<lms::Sha256Only>, 0)
