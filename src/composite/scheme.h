// The combiner: ML-DSA beside a traditional algorithm, which a subclass supplies.
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "composite/parameters.h"
#include "core/signature_scheme.h"
#include "core/table.h"
#include "encoding/error.h"

namespace pqcpp::composite {

class Scheme : public SignatureScheme {
 public:
  [[nodiscard]] MemoryNeeds memory() const final;

  Status generate(Arena& work, MutableBytes publicKey, MutableBytes privateKey,
                  Bytes seed) const final;
  Status recoverPublicKey(Arena& work, MutableBytes publicKey, Bytes privateKey) const final;
  Status expandPublicKey(Arena& work, KeyHome& home, Bytes publicKey) const final;
  Status expandPrivateKey(Arena& work, KeyHome& home, Bytes privateKey,
                          const ExpandedKey* publicKey) const final;

  Status sign(Arena& work, MutableBytes& signature, const Message& message, Bytes privateKey,
              Random* random) const final;
  Status verify(Arena& work, Bytes signature, const Message& message, Bytes publicKey) const final;

  [[nodiscard]] Signing& startSigning(Arena& home, const ExpandedKey& privateKey) const final;
  [[nodiscard]] Verification& startVerification(Arena& home,
                                                const ExpandedKey& publicKey) const final;

 protected:
  constexpr explicit Scheme(const Combination& set)
      : SignatureScheme(set.info, kBackends.front()), set_(&set) {}
  ~Scheme() = default;

  [[nodiscard]] const MlDsa& mlDsaSizes() const { return set_->mlDsa; }

  /// The length of a key whose traditional half, a SEQUENCE, starts at `offset`. It is `usual` if
  /// no SEQUENCE of a likely length starts there.
  [[nodiscard]] static std::size_t statedLength(Bytes key, std::size_t offset, std::size_t usual);

  /// Returns step(), and turns an encoding::Error into an error that names the scheme.
  template <class Step>
  auto namingErrors(const Step& step) const {
    try {
      return step();
    } catch (const encoding::Error& error) {
      refuseKey(error.what());
    }
  }

 private:
  class CompositeSigning;
  class CompositeVerification;

  // The traditional half. These see only its part of each string, and throw encoding::Error for a
  // malformed key.
  virtual void generateTraditional(MutableBytes publicKey, MutableBytes privateKey,
                                   Bytes seed) const = 0;
  /// Makes every check of the private key.
  virtual void recoverTraditional(MutableBytes publicKey, Bytes privateKey) const = 0;
  virtual void checkTraditional(Bytes publicKey) const = 0;
  /// `publicKey` is the private key's own, or empty if that is not at hand.
  virtual Status signTraditional(MutableBytes signature, Bytes message, Bytes privateKey,
                                 Bytes publicKey, Random* random) const = 0;
  /// The key has been checked.
  [[nodiscard]] virtual bool verifyTraditional(Bytes signature, Bytes message,
                                               Bytes publicKey) const = 0;

  [[nodiscard]] const SignatureScheme& mlDsa() const;

  /// A composite keeps ML-DSA's key as its seed. Returns use(the key that this expands to).
  template <class Use>
  Status withMlDsaKey(Arena& work, Bytes seed, const Use& use) const;

  [[noreturn]] void refuseKey(const char* problem) const;

  const Combination* set_;
};

}  // namespace pqcpp::composite

/// As PQCPP_IMPLEMENT_SETS_FOR_ALL, for this family, which is compiled outside the back ends.
#define PQCPP_IMPLEMENT_COMPOSITES(sets, Derived)                                        \
  template <>                                                                            \
  pqcpp::Algorithms pqcpp::algorithms<pqcpp::composite::sets, pqcpp::kBackends.front()>( \
      Backend user) {                                                                    \
    return algorithmsLentTo<composite::Derived, composite::sets>(user);                  \
  }
