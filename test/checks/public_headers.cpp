// Built as C++17, 20 and 23, with both namespaces open beside Crypto++'s common headers: a name
// that the two shared would be ambiguous here.
#include <cryptopp/eccrypto.h>
#include <cryptopp/osrng.h>
#include <cryptopp/xed25519.h>
#include <pqcpp/pqcpp.h>

// NOLINTBEGIN(google-build-using-namespace)
using namespace CryptoPP;
using namespace CryptoPP::PQC;
// NOLINTEND(google-build-using-namespace)

namespace {

bool exchangesAKey() {
  const MLKEM<768>::PrivateKey privateKey(SystemRNG());
  const EncapsulationKey publicKey =
      EncapsulationKey::FromPEM(MLKEM768::PublicKey(privateKey).ToPEM());
  const Encapsulation sent = Encapsulator(publicKey).Encapsulate(SystemRNG());
  const DecapsulationKey copy =
      DecapsulationKey::FromSeed(Scheme::Find("ML-KEM", 3), privateKey.ToSeed());
  return Decapsulator(copy).Decapsulate(ByteView(sent.ciphertext)) == sent.sharedSecret;
}

bool signs() {
  const MLDSA<65>::PrivateKey privateKey(SystemRNG());
  const auto options = SignatureOptions().Context("headers").PreHash(PreHashFunction::SHA512);
  const Signer signer(SigningKey::FromPEM(privateKey.ToPEM()), options);
  const Verifier verifier(VerifyingKey(privateKey), options);
  const std::string message = "message";
  return verifier.Verify(message, signer.Sign(SystemRNG(), message));
}

// Here the library makes and copies key objects too.
bool encrypts() {
  const Age::Identity identity = Age::Identity::FromString(Age::Identity(SystemRNG()).ToString());
  const XWing::PrivateKey privateKey(
      std::get<DecapsulationKey>(LoadKey(identity.GetKey().ToPEM())));
  HPKE::Sender sender(SystemRNG(), XWing::PublicKey(Age::Recipient(identity).GetKey()));
  const std::string message = "message";
  return HPKE::Receiver(privateKey, sender.EncapsulatedKey()).Open(sender.Seal(message)).size() ==
         message.size();
}

bool hasOneVersion() {
  const std::string fromParts = std::to_string(PQCPP_VERSION_MAJOR) + '.' +
                                std::to_string(PQCPP_VERSION_MINOR) + '.' +
                                std::to_string(PQCPP_VERSION_PATCH);
  return Version() == PQCPP_VERSION && fromParts == PQCPP_VERSION_STRING;
}

}  // namespace

int main() { return exchangesAKey() && signs() && encrypts() && hasOneVersion() ? 0 : 1; }
