// Kyber as submitted to round 3 (version 3.02, Algorithms 7 to 9). It differs from ML-KEM only in
// what it hashes (FIPS 203, appendix C).
#pragma once

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/simd/target.h"
#include "kyber/scheme.h"

PQCPP_BEGIN_BACKEND(pqcpp::kyber)

class Round3 : public Scheme {
 protected:
  constexpr Round3(const ParameterSet& set, const OtherPrimitives* other) : Scheme(set, other) {}
  ~Round3() = default;

 private:
  /// Algorithm 7, with step 2 of Algorithm 4.
  void keyGen(Workspace& w, Pke::MatrixRoom* room, MutableBytes pk, MutableBytes sk, Bytes d,
              Bytes z) const final {
    const auto [rho, sigma] = w.symmetric.start(Hash::kG, w.s.g, {d}).halves();
    const PrivateKeyParts parts(w.p, sk);
    Symmetric::HashOfNewKey hashOfPk(w.symmetric, pk);
    w.pke.keyGen(pk, parts.dkPke, rho.get(), sigma.get(), room, hashOfPk);  // 2
    append(parts.ek, pk);                                                   // 3
    hashOfPk.finish(parts.h);
    append(parts.z, z);
  }

  /// Algorithm 8. The first hash keeps the generator's output from the recipient.
  Bytes encaps(Workspace& w, MutableBytes c, const EncapsulationKey& pk, Bytes drawn) const final {
    const keccak::Pending m = w.symmetric.start(Hash::kH, w.s.m, {drawn});  // 2
    const Bytes hashOfPk = pk.hash();
    const auto [kBar, r] = w.symmetric.start(Hash::kG, w.s.g, {m.get(), hashOfPk}).halves();  // 3
    w.pke.encrypt(c, pk, m.get(), r);                                                         // 4
    ct::declassify(c);  // The ciphertext is sent.
    Seed room;
    return deriveSecret(w, kBar.get(), w.symmetric.start(Hash::kH, room, {c}));  // 5
  }

  /// Algorithm 9.
  Bytes decaps(Workspace& w, const DecapsulationKey& sk, Bytes c) const final {
    const auto& [s, pk, h, z] = sk;                                                  // 1-3
    w.pke.decrypt(w.s.m, s, c);                                                      // 4
    const auto [kBar, r] = w.symmetric.start(Hash::kG, w.s.g, {w.s.m, h}).halves();  // 5
    Seed room;
    const keccak::Pending hashOfC = w.symmetric.start(Hash::kH, room, {c});
    const ct::Mask isEqual = w.pke.encryptsTo(c, pk, w.s.m, r);  // 6
    (~isEqual).copyIfSet(kBar.get(), z);                         // 7-11
    return deriveSecret(w, kBar.get(), hashOfC);
  }

  /// KDF(K || H(c))
  static Bytes deriveSecret(Workspace& w, Bytes k, const keccak::Pending& hashOfC) {
    return w.symmetric.start(Hash::kJ, w.s.j, {k, hashOfC.get()}).get();
  }
};

PQCPP_END_BACKEND
