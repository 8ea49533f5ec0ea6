// Alice and Bob agree on a secret. Only a public key and a ciphertext travel between them.
#include <pqcpp/pqcpp.h>

#include <iostream>
#include <string>

int main() {
  namespace PQC = CryptoPP::PQC;
  using Kem = PQC::MLKEM768;

  // Alice makes a key pair and publishes the public half.
  const Kem::PrivateKey alicesKey(PQC::SystemRNG());
  const std::string published = Kem::PublicKey(alicesKey).ToPEM();

  // Bob encapsulates a new secret to it, and sends her the ciphertext.
  const Kem::Encapsulator bob(Kem::PublicKey::FromPEM(published));
  const auto [ciphertext, bobsSecret] = bob.Encapsulate(PQC::SystemRNG());

  // Alice recovers the secret.
  const bool agreed = Kem::Decapsulator(alicesKey).Decapsulate(ciphertext) == bobsSecret;

  std::cout << bob.AlgorithmName() << " (" << bob.AlgorithmProvider() << "): Bob sent "
            << ciphertext.size() << " bytes, and Alice's " << bobsSecret.size() << "-byte secret "
            << (agreed ? "matches" : "DIFFERS FROM") << " his\n";
  return agreed ? 0 : 1;
}
