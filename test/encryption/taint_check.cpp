// Runs HPKE and age under Valgrind, with every random byte, key and plaintext marked as
// uninitialised. Memcheck then reports each branch and each address that depends on one.
#include <cryptopp/filters.h>
#include <valgrind/memcheck.h>

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "pqcpp/age.h"
#include "pqcpp/hpke.h"

namespace {

namespace PQC = CryptoPP::PQC;
namespace Age = PQC::Age;
namespace HPKE = PQC::HPKE;
using Buffer = std::vector<std::uint8_t>;

class SecretRng final : public CryptoPP::RandomNumberGenerator {
 public:
  void GenerateBlock(CryptoPP::byte* output, std::size_t size) override {
    std::generate_n(output, size, [this] { return static_cast<std::uint8_t>(engine_()); });
    VALGRIND_MAKE_MEM_UNDEFINED(output, size);
  }

 private:
  std::mt19937 engine_{1};
};

void requireStillSecret(PQC::ByteView bytes) {
  Buffer undefinedBits(bytes.size());
  if (VALGRIND_GET_VBITS(bytes.data(), undefinedBits.data(), bytes.size()) != 1)
    throw std::runtime_error("this must run under Valgrind");
  if (bytes.size() == 0 || std::ranges::count(undefinedBits, 0) != 0)
    throw std::runtime_error("a secret has lost its mark");
}

void checkAge(SecretRng& rng, const Buffer& plaintext) {
  const Age::Identity generated(rng);
  const std::string text = generated.ToString();
  requireStillSecret({&text[30], 8});
  const Age::Identity identity = Age::Identity::FromString(text);
  Buffer opened;
  Age::EncryptionFilter filter(
      rng, {Age::Recipient(generated)},
      new Age::DecryptionFilter({Age::Identity(rng), identity}, new CryptoPP::VectorSink(opened)),
      Age::Format::Armored);
  filter.PutMessageEnd(plaintext.data(), plaintext.size());
  requireStillSecret(opened);
}

/// AES-GCM is Crypto++'s, which uses tables on a CPU without the instructions for it.
void checkHpke(SecretRng& rng, const Buffer& plaintext) {
  const auto key = HPKE::DeriveKey(PQC::XWing::GetScheme(), plaintext);
  const HPKE::Suite suite{HPKE::KDF::HKDF_SHA512, HPKE::AEAD::ChaCha20_Poly1305};
  HPKE::Sender sender(rng, PQC::EncapsulationKey(key), suite);
  HPKE::Receiver receiver(key, sender.EncapsulatedKey(), suite);
  requireStillSecret(receiver.Open(sender.Seal(plaintext)));
  requireStillSecret(receiver.Export({}, 100));
}

}  // namespace

int main() {
  try {
    SecretRng rng;
    Buffer plaintext(66'000);
    rng.GenerateBlock(plaintext.data(), plaintext.size());
    checkAge(rng, plaintext);
    checkHpke(rng, plaintext);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
