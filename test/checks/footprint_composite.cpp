// Names one composite with ECDSA, and so must link neither RSA nor Ed25519.
#include <string_view>

#include "pqcpp/pqcpp.h"

int main() {
  using Dsa = CryptoPP::PQC::MLDSA65ECDSAP256SHA512;
  CryptoPP::RandomNumberGenerator& rng = CryptoPP::PQC::SystemRNG();
  const Dsa::Signer signer(Dsa::PrivateKey::FromPEM(Dsa::PrivateKey(rng).ToPEM()));
  const std::string_view message = "footprint";
  return Dsa::Verifier(signer).Verify(message, signer.Sign(rng, message)) ? 0 : 1;
}
