#include "bench/subjects.h"

#include <string_view>

#include "bench/stateful.h"
#include "pqcpp/scheme.h"

namespace pqcpp::bench {

bool Subject::isInDefaultSelection() const {
  constexpr std::string_view kCostlySets = PQCPP_BENCH_DEFAULT_SETS;
  return !isSlow || name == kRsa || kCostlySets.find(',' + name + ',') != std::string_view::npos;
}

Case Subject::blankCase() const {
  Case blank;
  blank.seed = kKeySeed;
  blank.publicKey.resize(publicKeyBytes);
  blank.privateKey.resize(privateKeyBytes);
  blank.output.resize(outputBytes);
  blank.secret.resize(secretBytes);
  return blank;
}

const std::vector<Subject>& subjects() {
  static const std::vector<Subject> all = [] {
    std::vector<Subject> list;
    for (const auto& scheme : CryptoPP::PQC::Scheme::All()) {
      for (const StatefulSet& set : kStatefulSets) {
        if (set.scheme != scheme.Name()) continue;
        list.push_back({set.name, scheme.Family(), scheme.Level(), set.publicKeyBytes,
                        set.seedBytes, set.signatureBytes, 0, true});
      }
      if (scheme.Has(CryptoPP::PQC::SchemeFeature::Stateful)) continue;
      const bool isKem = scheme.Kind() == CryptoPP::PQC::SchemeKind::KEM;
      list.push_back(
          {scheme.Name(), scheme.Family(), scheme.Level(), scheme.PublicKeyLength(),
           scheme.PrivateKeyLength(), isKem ? scheme.CiphertextLength() : scheme.SignatureLength(),
           scheme.SharedSecretLength(), scheme.Cost() != CryptoPP::PQC::SchemeCost::Low});
    }
    // Every contender for Ed25519 and RSA keeps key objects, and needs no bytes of a private key.
    list.push_back({kX25519, "Classical", 0, 32, 32, 32, 32});
    list.push_back({kEcdh, "Classical", 0, 65, 32, 65, 32});
    list.push_back({kEcdhP384, "Classical", 0, 97, 48, 97, 48});
    list.push_back({kEd25519, "Classical", 0, 32, 0, 64, 0});
    list.push_back({kEcdsa, "Classical", 0, 65, 32, 72, 0});  // The longest signature in DER.
    list.push_back({kEcdsaP384, "Classical", 0, 97, 48, 104, 0});
    list.push_back({kRsa, "Classical", 0, 384, 0, 384, 0, true});
    return list;
  }();
  return all;
}

}  // namespace pqcpp::bench
