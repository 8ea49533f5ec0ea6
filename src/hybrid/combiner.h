// A KEM and a Diffie-Hellman group side by side: what every hybrid does. A public key is the KEM's
// and a point, and a ciphertext is the KEM's and an ephemeral point. Hybrids differ in how they
// store a private key, and in what they make of the two secrets.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/wipe.h"
#include "common/simd/target.h"
#include "core/kem.h"
#include "core/table.h"
#include "hybrid/group.h"
#include "hybrid/halves.h"

namespace pqcpp::tables {
extern const Table kMlKem;  // cmake/Families.cmake builds that family with this one.
}

PQCPP_BEGIN_BACKEND(pqcpp::hybrid)

/// As it stands, a private key is the two halves' own, and the secret is their two secrets.
class Combiner : public Kem {
 public:
  [[nodiscard]] MemoryNeeds memory() const override;

  Status generate(Arena& work, MutableBytes pk, MutableBytes sk, Bytes seed) const final;
  Status generateAndKeep(Arena& work, KeyHomes homes, MutableBytes pk, MutableBytes sk,
                         Bytes seed) const override;
  Status recoverPublicKey(Arena& work, MutableBytes pk, Bytes sk) const final;
  Status recoverAndKeep(Arena& work, KeyHomes homes, MutableBytes pk, Bytes sk) const override;
  Status expandPublicKey(Arena& work, KeyHome& home, Bytes pk) const final;
  Status expandPrivateKey(Arena& work, KeyHome& home, Bytes sk,
                          const ExpandedKey* publicKey) const override;

  Status encapsulate(Arena& work, MutableBytes ct, MutableBytes ss, Bytes pk,
                     Random& random) const final;
  Status encapsulate(Arena& work, MutableBytes ct, MutableBytes ss, const ExpandedKey& pk,
                     Random& random) const final;
  Status decapsulate(Arena& work, MutableBytes ss, Bytes ct, Bytes sk) const override;
  Status decapsulate(Arena& work, MutableBytes ss, Bytes ct, const ExpandedKey& sk) const final;

 protected:
  template <class Byte>
  struct Halves {
    std::span<Byte> m, t;
  };

  /// The two secrets, in the set's order.
  struct Secrets {
    explicit Secrets(const Combiner& owner)
        : both(MutableBytes(room).first(kKemSecretBytes + owner.set().t.scalarBytes)),
          halves(owner.atScalar(both)) {}

    Wiped<ByteArray<kKemSecretBytes + ec::kMaxBytes>> room;
    MutableBytes both;
    Halves<std::uint8_t> halves;
  };

  /// `kems` has the set's KEM.
  constexpr explicit Combiner(const ParameterSet& set, const Table& kems = tables::kMlKem)
      : Kem(set.info, simd::kThisBackend), set_(&set), kems_(&kems) {}
  ~Combiner() = default;

  [[nodiscard]] const ParameterSet& set() const { return *set_; }
  [[nodiscard]] const Kem& kem() const;
  [[nodiscard]] virtual const Group& group() const = 0;

  /// Makes the shared secret. A private key in this form may not have `pkT` at hand.
  virtual void combine(MutableBytes ss, Bytes secrets, Bytes ctT, Bytes pkT) const;

  /// A public key or a ciphertext.
  template <class Byte>
  [[nodiscard]] Halves<Byte> atPoint(std::span<Byte> whole) const {
    return split(whole, set_->t.pointBytes);
  }

  /// The halves' private keys, or their secrets.
  template <class Byte>
  [[nodiscard]] Halves<Byte> atScalar(std::span<Byte> whole) const {
    return split(whole, set_->t.scalarBytes);
  }

  /// Completes both keys from ML-KEM's seed and the scalar that `sk` holds. With a home, it keeps
  /// the public key there.
  Status generateAroundScalar(Arena& work, KeyHome* home, MutableBytes pk, MutableBytes sk,
                              Bytes seedM) const;

 private:
  template <class Byte>
  [[nodiscard]] Halves<Byte> split(std::span<Byte> whole, std::size_t bytesOfT) const {
    if (set_->order == Order::kGroupFirst) return {whole.subspan(bytesOfT), whole.first(bytesOfT)};
    return {whole.first(whole.size() - bytesOfT), whole.last(bytesOfT)};
  }

  // KeyM is the KEM's key, as bytes or expanded.
  template <class KeyM>
  Status encaps(Arena& work, MutableBytes ct, MutableBytes ss, const KeyM& pkM, Bytes pkT,
                Random& random) const;
  template <class KeyM>
  Status decaps(Arena& work, MutableBytes ss, Bytes ct, const KeyM& skM, Bytes skT,
                Bytes pkT) const;

  const ParameterSet* set_;
  const Table* kems_;
};

PQCPP_END_BACKEND
