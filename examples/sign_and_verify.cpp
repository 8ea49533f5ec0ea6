// Signs in a Crypto++ pipeline, and verifies the message and an altered copy.
#include <cryptopp/filters.h>
#include <pqcpp/pqcpp.h>

#include <iostream>
#include <string>

int main() {
  namespace PQC = CryptoPP::PQC;
  using CryptoPP::StringSource;
  using Check = CryptoPP::SignatureVerificationFilter;
  using Dsa = PQC::MLDSA65;

  const Dsa::PrivateKey key(PQC::SystemRNG());
  const auto options = PQC::SignatureOptions().Context("firmware-v1");
  const Dsa::Signer signer(key, options);
  const Dsa::Verifier verifier(Dsa::PublicKey(key), options);

  // A FileSource would stream a file of any size through the same filters.
  const std::string message = "firmware image";
  std::string signature;
  const StringSource signing(
      message, true,
      new CryptoPP::SignerFilter(PQC::SystemRNG(), signer, new CryptoPP::StringSink(signature)));

  const auto verifies = [&](const std::string& text) {
    Check check(verifier, nullptr, Check::SIGNATURE_AT_END);
    const StringSource checking(text + signature, true, new CryptoPP::Redirector(check));
    return check.GetLastResult();
  };
  const bool genuine = verifies(message);
  const bool altered = verifies(message + "!");

  std::cout << signer.AlgorithmName() << " (" << signer.AlgorithmProvider() << "): the "
            << signature.size() << "-byte signature " << (genuine ? "verifies" : "FAILS")
            << ", and an altered message is " << (altered ? "ACCEPTED" : "refused") << '\n';
  return genuine && !altered ? 0 : 1;
}
