// ML-KEM's internal algorithms (FIPS 203, section 6). The numbers are those of their steps.
#include <cstdint>

#include "common/base/constant_time.h"
#include "common/simd/target.h"
#include "core/table.h"
#include "kyber/scheme.h"

PQCPP_BEGIN_BACKEND(pqcpp::kyber)
namespace {

class MlKem final : public Scheme {
 public:
  constexpr explicit MlKem(const ParameterSet& set) : Scheme(set) {}

 private:
  /// Algorithm 16, with step 1 of Algorithm 13.
  void keyGen(Workspace& w, Pke::MatrixRoom* room, MutableBytes ek, MutableBytes dk, Bytes d,
              Bytes z) const override {
    const PrivateKeyParts parts(w.p, dk);
    const ByteArray<1> k{static_cast<std::uint8_t>(w.p.k)};
    const auto [rho, sigma] = w.symmetric.start(Hash::kG, w.s.g, {d, k}).halves();
    Symmetric::HashOfNewKey hashOfEk(w.symmetric, ek);
    w.pke.keyGen(ek, parts.dkPke, rho.get(), sigma.get(), room, hashOfEk);  // 1, 2
    append(parts.ek, ek);                                                   // 3
    hashOfEk.finish(parts.h);
    append(parts.z, z);
  }

  /// Algorithm 17.
  Bytes encaps(Workspace& w, MutableBytes c, const EncapsulationKey& ek, Bytes m) const override {
    const auto [k, r] = w.symmetric.start(Hash::kG, w.s.g, {m, ek.hash()}).halves();  // 1
    w.pke.encrypt(c, ek, m, r);                                                       // 2
    ct::declassify(c);  // The ciphertext is sent.
    return k.get();
  }

  /// Algorithm 18.
  Bytes decaps(Workspace& w, const DecapsulationKey& dk, Bytes c) const override {
    const auto& [dkPke, ekPke, h, z] = dk;                                        // 1-4
    w.pke.decrypt(w.s.m, dkPke, c);                                               // 5
    const auto [k, r] = w.symmetric.start(Hash::kG, w.s.g, {w.s.m, h}).halves();  // 6
    const keccak::Pending kBar = w.symmetric.start(Hash::kJ, w.s.j, {z, c});      // 7
    const ct::Mask isEqual = w.pke.encryptsTo(c, ekPke, w.s.m, r);                // 8
    (~isEqual).copyIfSet(k.get(), kBar.get());                                    // 9-11
    return k.get();                                                               // 12
  }
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(kyber::kMlKemSets, kyber::MlKem)
