// Runs HPKE, age and password-protected keys under Valgrind, with every random byte, key, password
// and plaintext marked as uninitialised. Memcheck then reports each branch and each address that
// depends on one.
#include <cryptopp/files.h>
#include <cryptopp/filters.h>
#include <valgrind/memcheck.h>

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "pqcpp/pqcpp.h"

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

std::string fixture(const std::string& name) {
  std::string contents;
  const CryptoPP::FileSource file((PQCPP_ENCRYPTION_FIXTURES "/" + name).c_str(), true,
                                  new CryptoPP::StringSink(contents));
  return contents;
}

void checkAgeWithX25519() {
  const std::string identities = fixture("x25519-identity.txt");
  std::string text = identities.substr(identities.find("AGE-SECRET-KEY-1"), 74);
  VALGRIND_MAKE_MEM_UNDEFINED(&text[16], 58);
  Buffer opened;
  const CryptoPP::StringSource pipeline(
      fixture("x25519.age"), true,
      new Age::DecryptionFilter(Age::Keyring().Add(Age::X25519Identity::FromString(text)),
                                new CryptoPP::VectorSink(opened)));
  requireStillSecret(opened);
}

/// The passphrase is not marked, since scrypt's addresses depend on it by design. So only
/// encryption has secrets here: the file key and the plaintext.
void checkAgeWithPassphrase(SecretRng& rng, const Buffer& plaintext) {
  Age::EncryptionFilter(rng, Age::Passphrase("pqcpp", 2), new CryptoPP::BitBucket)
      .PutMessageEnd(plaintext.data(), plaintext.size());
}

void checkHpke(SecretRng& rng, const Buffer& plaintext, HPKE::Suite suite) {
  const auto key = HPKE::DeriveKey(PQC::XWing::GetScheme(), plaintext);
  const HPKE::PreSharedKey psk({plaintext.data(), 200}, std::string_view("id"));
  HPKE::Sender sender(rng, PQC::EncapsulationKey(key), suite, {}, psk);
  HPKE::Receiver receiver(key, sender.EncapsulatedKey(), suite, {}, psk);
  requireStillSecret(receiver.Open(sender.Seal(plaintext)));
  requireStillSecret(receiver.Export({}, 100));
}

/// A wrong password takes every step of decryption up to the verdict. Under the right one the
/// key's tags and lengths would be marked too, and the DER parser branches on those.
void checkPasswords(SecretRng& rng) {
  Buffer password(100);  // Longer than a block of the hash, and then shorter.
  rng.GenerateBlock(password.data(), password.size());
  const PQC::DecapsulationKey key(rng, PQC::XWing::GetScheme());
  const std::string file = key.ToPEM(PQC::SaveOptions().Password(password, 3), rng);
  password.resize(20);
  try {
    static_cast<void>(PQC::LoadKey(file, PQC::LoadOptions().Password(password)));
  } catch (const PQC::PasswordError&) {
    return;
  }
  throw std::runtime_error("a wrong password opened a key");
}

}  // namespace

int main() {
  try {
    SecretRng rng;
    Buffer plaintext(66'000);
    rng.GenerateBlock(plaintext.data(), plaintext.size());
    checkAge(rng, plaintext);
    checkAgeWithX25519();
    checkAgeWithPassphrase(rng, plaintext);
    checkHpke(rng, plaintext, {HPKE::KDF::HKDF_SHA512, HPKE::AEAD::ChaCha20_Poly1305});
    checkHpke(rng, plaintext, {HPKE::KDF::SHAKE128, HPKE::AEAD::AES128_GCM});
    checkHpke(rng, plaintext, {HPKE::KDF::TurboSHAKE256, HPKE::AEAD::AES256_GCM});
    checkPasswords(rng);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
