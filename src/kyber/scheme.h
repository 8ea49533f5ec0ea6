// What ML-KEM and Kyber share around their transforms of K-PKE: memory, key expansion, and the
// input checks of FIPS 203, section 7.
#pragma once

#include "common/base/bytes.h"
#include "common/base/wipe.h"
#include "common/simd/target.h"
#include "core/kem.h"
#include "kyber/keys.h"
#include "kyber/parameters.h"
#include "kyber/pke.h"
#include "kyber/symmetric.h"

PQCPP_BEGIN_BACKEND(pqcpp::kyber)

/// The memory of one operation, but for the key.
struct Workspace {
  Workspace(Arena& work, Parameters parameters, const OtherPrimitives* other)
      : symmetric(other), pke(work, parameters, symmetric), p(parameters) {}

  struct Secrets {
    Seed m;
    ByteArray<2 * kSeedBytes> g;  ///< G's output.
    Seed j;                       ///< J's.
  };

  Symmetric symmetric;
  Pke pke;
  Wiped<Secrets> s;
  Parameters p;
};

class Scheme : public Kem {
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

  Status encapsulate(Arena& work, MutableBytes ciphertext, MutableBytes secret, Bytes publicKey,
                     Random& random) const final;
  Status encapsulate(Arena& work, MutableBytes ciphertext, MutableBytes secret,
                     const ExpandedKey& publicKey, Random& random) const final;
  Status decapsulate(Arena& work, MutableBytes secret, Bytes ciphertext,
                     Bytes privateKey) const final;
  Status decapsulate(Arena& work, MutableBytes secret, Bytes ciphertext,
                     const ExpandedKey& privateKey) const final;

 protected:
  constexpr explicit Scheme(const ParameterSet& set, const OtherPrimitives* other = nullptr)
      : Kem(set.info, simd::kThisBackend), p_(set.parameters), other_(other) {}
  ~Scheme() = default;

  // An edition's three algorithms. The last two return the shared secret, within `w`.
  virtual void keyGen(Workspace& w, Pke::MatrixRoom* room, MutableBytes ek, MutableBytes dk,
                      Bytes d, Bytes z) const = 0;
  virtual Bytes encaps(Workspace& w, MutableBytes c, const EncapsulationKey& ek, Bytes m) const = 0;
  virtual Bytes decaps(Workspace& w, const DecapsulationKey& dk, Bytes c) const = 0;

 private:
  void generateWith(Arena& work, Pke::MatrixRoom* room, MutableBytes publicKey,
                    MutableBytes privateKey, Bytes seed) const;
  Status recoverWith(Workspace& w, const EncapsulationKey& ek, MutableBytes publicKey,
                     const PrivateKeyParts<const std::uint8_t>& dk) const;
  Status encapsulateTo(Workspace& w, MutableBytes c, MutableBytes secret,
                       const EncapsulationKey& ek, Random& random) const;

  Parameters p_;
  const OtherPrimitives* other_;
};

PQCPP_END_BACKEND
