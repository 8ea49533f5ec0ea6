// Names one hybrid alone, whose class the macro HYBRID gives.
#include "pqcpp/hybrid.h"
#include "pqcpp/rng.h"

int main() {
  using Kem = CryptoPP::PQC::HYBRID;
  CryptoPP::RandomNumberGenerator& rng = CryptoPP::PQC::SystemRNG();
  const auto key = Kem::PrivateKey::FromPEM(Kem::PrivateKey(rng).ToPEM());
  const auto [ciphertext, secret] = Kem::Encapsulator(Kem::PublicKey(key)).Encapsulate(rng);
  return Kem::Decapsulator(key).Decapsulate(ciphertext) == secret ? 0 : 1;
}
