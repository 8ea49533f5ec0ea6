// The composites of ML-DSA and Ed25519, whose private key is its seed.
#include <cryptopp/donna.h>

#include "common/base/constant_time.h"
#include "composite/ed25519.h"
#include "composite/scheme.h"

namespace pqcpp::composite {
namespace {

void derivePublicKey(MutableBytes publicKey, Bytes privateKey) {
  CryptoPP::Donna::ed25519_publickey(publicKey.data(), privateKey.data());
  ct::declassify(publicKey);  // It is part of a public key.
}

class WithEd25519 final : public Scheme {
 public:
  constexpr explicit WithEd25519(const Ed25519Set& set) : Scheme(set) {}

 private:
  void generateTraditional(MutableBytes publicKey, MutableBytes privateKey,
                           Bytes seed) const override {
    append(privateKey, seed);
    derivePublicKey(publicKey, privateKey);
  }

  void recoverTraditional(MutableBytes publicKey, Bytes privateKey) const override {
    derivePublicKey(publicKey, privateKey);
  }

  void checkTraditional(Bytes publicKey) const override { ed25519::checkPublicKey(publicKey); }

  Status signTraditional(MutableBytes signature, Bytes message, Bytes privateKey, Bytes publicKey,
                         Random* /*random*/) const override {
    ByteArray<Ed25519Parameters::sizes().publicKey> derived{};
    if (publicKey.empty()) {
      derivePublicKey(derived, privateKey);
      publicKey = derived;
    }
    CryptoPP::Donna::ed25519_sign(message.data(), message.size(), privateKey.data(),
                                  publicKey.data(), signature.data());
    ct::declassify(signature);  // It is the result.
    return kOk;
  }

  [[nodiscard]] bool verifyTraditional(Bytes signature, Bytes message,
                                       Bytes publicKey) const override {
    return ed25519::verify(signature, message, publicKey);
  }
};

}  // namespace
}  // namespace pqcpp::composite

PQCPP_IMPLEMENT_COMPOSITES(kCompositeEd25519Sets, WithEd25519)
