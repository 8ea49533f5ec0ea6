// Names SLH-DSA-SHA2-128f alone.
#include <string_view>

#include "pqcpp/pqcpp.h"

int main() {
  using Dsa = CryptoPP::PQC::SLHDSA_SHA2_128f;
  CryptoPP::RandomNumberGenerator& rng = CryptoPP::PQC::SystemRNG();
  const Dsa::Signer signer(Dsa::PrivateKey::FromPEM(Dsa::PrivateKey(rng).ToPEM()));
  const std::string_view message = "footprint";
  return Dsa::Verifier(signer).Verify(message, signer.Sign(rng, message)) ? 0 : 1;
}
