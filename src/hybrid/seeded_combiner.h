// The hybrids that are KEMs in their own right, with no protocol around them. A private key holds
// seeds, and the secret is SHA3-256(ss_M || ss_T || ct_T || pk_T || label). ML-KEM binds its own
// ciphertext and key.
#pragma once

#include "hybrid/combiner.h"

PQCPP_BEGIN_BACKEND(pqcpp::hybrid)

/// As it stands, a private key is one seed, which SHAKE256 expands into both halves'.
class SeededCombiner : public Combiner {
 public:
  [[nodiscard]] MemoryNeeds memory() const final;

  Status generateAndKeep(Arena& work, KeyHomes homes, MutableBytes pk, MutableBytes sk,
                         Bytes seed) const final;
  Status recoverAndKeep(Arena& work, KeyHomes homes, MutableBytes pk, Bytes sk) const final;
  Status expandPrivateKey(Arena& work, KeyHome& home, Bytes sk,
                          const ExpandedKey* publicKey) const final;

  using Combiner::decapsulate;
  Status decapsulate(Arena& work, MutableBytes ss, Bytes ct, Bytes sk) const final;

 protected:
  using Combiner::Combiner;
  ~SeededCombiner() = default;

  virtual Status packPrivateKey(MutableBytes sk, Bytes seed) const;
  /// Writes ML-KEM's seed and a valid scalar.
  virtual Status unpackPrivateKey(MutableBytes seedM, MutableBytes scalar, Bytes sk) const;

 private:
  struct BothKeys;

  void combine(MutableBytes ss, Bytes secrets, Bytes ctT, Bytes pkT) const final;
};

PQCPP_END_BACKEND
