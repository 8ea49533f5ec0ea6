// What ML-DSA and Dilithium share behind the seam: memory, expanded keys, and the message's hash.
#pragma once

#include "common/base/bytes.h"
#include "common/lattice/streams.h"
#include "common/simd/target.h"
#include "core/signature_scheme.h"
#include "core/verifying_scheme.h"
#include "dilithium/parameters.h"
#include "dilithium/sampling.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)

class Scheme : public SignatureScheme {
 public:
  [[nodiscard]] MemoryNeeds memory() const final;

  Status generate(Arena& work, MutableBytes publicKey, MutableBytes privateKey,
                  Bytes seed) const final;
  Status recoverPublicKey(Arena& work, MutableBytes publicKey, Bytes privateKey) const final;
  Status generateAndKeep(Arena& work, KeyHomes homes, MutableBytes publicKey,
                         MutableBytes privateKey, Bytes seed) const final;
  Status recoverAndKeep(Arena& work, KeyHomes homes, MutableBytes publicKey,
                        Bytes privateKey) const final;
  Status expandPublicKey(Arena& work, KeyHome& home, Bytes publicKey) const final;
  Status expandPrivateKey(Arena& work, KeyHome& home, Bytes privateKey,
                          const ExpandedKey* publicKey) const final;

  Status sign(Arena& work, MutableBytes& signature, const Message& message, Bytes privateKey,
              Random* random) const final;
  Status verify(Arena& work, Bytes signature, const Message& message, Bytes publicKey) const final;

  [[nodiscard]] Signing& startSigning(Arena& home, const ExpandedKey& privateKey) const final;
  [[nodiscard]] Verification& startVerification(Arena& home,
                                                const ExpandedKey& publicKey) const final;
  Status startSigningAlone(Arena& work, Signing*& made, Bytes privateKey) const final;

 protected:
  constexpr explicit Scheme(const ParameterSet& set, const sampling::StreamCipher* cipher = nullptr)
      : SignatureScheme(set.info, simd::kThisBackend), p_{set.parameters, cipher} {}
  ~Scheme() = default;

  [[nodiscard]] const Instance& instance() const { return p_; }

  /// Ends the message of a result of startVerification().
  static Hash muOf(Verification& verification);

 private:
  Instance p_;
};

class VerifyingOnly : public VerifyingScheme {
 public:
  constexpr explicit VerifyingOnly(const ParameterSet& set,
                                   const sampling::StreamCipher* cipher = nullptr)
      : VerifyingScheme(set.info), p_{set.parameters, cipher} {}

  [[nodiscard]] std::size_t workBytes() const final;
  Status start(Arena& work, Verification*& made, Bytes publicKey) const final;

 private:
  Instance p_;
};

PQCPP_END_BACKEND
