// Runs one scheme's secret-handling operations under Valgrind, with every secret marked as
// uninitialised. Memcheck then reports each branch and each address that depends on one. So does
// tracer.cpp, for the instructions that Valgrind lacks.
//
//     schemes_taint SCHEME [--plant-branch | --plant-index]
#include <cryptopp/queue.h>
#include <valgrind/memcheck.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <random>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "kat/memory_store.h"
#include "pqcpp/pqcpp.h"
#include "test/support/quirks.h"

namespace {

namespace PQC = CryptoPP::PQC;
using Buffer = std::vector<std::uint8_t>;

void markSecret(PQC::ByteView bytes) { VALGRIND_MAKE_MEM_UNDEFINED(bytes.data(), bytes.size()); }

class SecretRng final : public CryptoPP::RandomNumberGenerator {
 public:
  void GenerateBlock(CryptoPP::byte* output, std::size_t size) override {
    std::generate_n(output, size, [this] { return static_cast<std::uint8_t>(engine_()); });
    markSecret({output, size});
  }

 private:
  std::mt19937 engine_{1};
};

/// A needless declassification would hide leaks, so a secret result must still be marked.
void requireStillSecret(PQC::ByteView bytes) {
  Buffer undefinedBits(bytes.size());
  if (VALGRIND_GET_VBITS(bytes.data(), undefinedBits.data(), bytes.size()) != 1)
    throw std::runtime_error("this must run under Valgrind");
  if (std::ranges::count(undefinedBits, 0) != 0)
    throw std::runtime_error("a secret has lost its mark");
}

/// Through DER and back, as a seed and as an expanded key, and out as PEM.
template <class Key>
void checkKeyForms(const PQC::Scheme& scheme, const Key& key, const Buffer& privateKey) {
  for (const Key& form : {key, Key::FromBytes(scheme, privateKey)}) {
    CryptoPP::ByteQueue queue;
    form.Save(queue);
    Key().Load(queue, PQC::LoadOptions().AllowBroken());
    static_cast<void>(form.ToPEM());
  }
}

/// Returns bytes that have been through every operation.
Buffer checkKem(const PQC::Scheme& scheme) {
  SecretRng rng;
  Buffer pk(scheme.PublicKeyLength());
  Buffer sk(scheme.PrivateKeyLength());
  Buffer ct(scheme.CiphertextLength());
  Buffer ss(scheme.SharedSecretLength());
  scheme.KemKeypair(pk, sk, rng);
  markSecret(sk);
  scheme.KemEnc(ct, ss, pk, rng);
  requireStillSecret(ss);
  scheme.KemDec(ss, ct, sk);
  requireStillSecret(ss);
  const auto point = pqcpp::test::quirksOf(scheme).point;
  ct[point.has(0) ? point.size : 0] ^= 1;
  try {
    scheme.KemDec(ss, ct, sk);
    requireStillSecret(ss);
  } catch (const CryptoPP::InvalidCiphertext& error) {
    // Only the last test of a ciphertext has been through the secrets.
    if (!std::string_view(error.what()).ends_with("not valid for this key")) throw;
  }

  const PQC::DecapsulationKey key(rng, scheme);
  checkKeyForms(scheme, key, sk);
  if (!PQC::DecapsulationKey::FromBytes(scheme, sk).Validate(rng, 2))
    throw std::runtime_error("an imported key is not valid");
  const auto [ciphertext, secret] = PQC::Encapsulator(PQC::EncapsulationKey(key)).Encapsulate(rng);
  requireStillSecret(secret);
  PQC::Decapsulator(key).Decapsulate(ciphertext, ss);
  requireStillSecret(ss);
  return ss;
}

/// Returns a private key. A signature must come out public, as verification branches on it.
Buffer checkSignatureScheme(const PQC::Scheme& scheme) {
  SecretRng rng;
  Buffer pk(scheme.PublicKeyLength());
  Buffer sk(scheme.PrivateKeyLength());
  scheme.Keypair(pk, sk, rng);
  requireStillSecret({&sk[pqcpp::test::quirksOf(scheme).secondSecret.offset], 8});
  markSecret(sk);
  const PQC::SigningKey key(rng, scheme);
  checkKeyForms(scheme, key, sk);
  const PQC::Signer signer(key);
  const PQC::Verifier verifier(signer);

  for (Buffer message; message.size() < 3; message.push_back(0)) {  // To meet some rejections.
    Buffer signature(scheme.SignatureLength());
    signature.resize(scheme.Signature(signature, message, sk, rng));
    if (!scheme.Verify(signature, message, pk) ||
        !verifier.Verify(message, signer.Sign(rng, message))) {
      throw std::runtime_error("a signature does not verify");
    }
  }
  return sk;
}

/// Generates a key, and signs with it before and after a restart. Returns its PKCS #8.
Buffer checkStatefulScheme(const PQC::Scheme& scheme) {
  SecretRng rng;
  const char* const ofXmss = scheme.Name() == "XMSS" ? "SHA2_10_256" : "SHA2_20/4_256";
  const pqcpp::kat::ThrowawayKey key(rng, scheme,
                                     scheme.Name() == "HSS" ? "H5/W2,SHAKE256-192/H5/W1" : ofXmss);
  const PQC::Verifier verifier(key.signer.GetPublicKey());
  const CryptoPP::SecByteBlock privateKey = key.store->state.privateKey;
  requireStillSecret({&privateKey[privateKey.size() - 48], 8});  // SEED, or SK_PRF.
  const bool isFirstValid = verifier.Verify({}, key.sign({}));
  const PQC::StatefulSigner restarted(key.store, pqcpp::kat::onOneThread());
  if (!isFirstValid || !verifier.Verify({}, restarted.Sign(rng, {})))
    throw std::runtime_error("a signature does not verify");
  return {privateKey.begin(), privateKey.end()};
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const std::vector<std::string_view> arguments(argv + 1, argv + argc);
    const PQC::Scheme scheme = PQC::Scheme::Find(arguments.at(0), PQC::BrokenSchemes::Allow);
    const auto checkSigner =
        scheme.Has(PQC::SchemeFeature::Stateful) ? checkStatefulScheme : checkSignatureScheme;
    const Buffer secrets = (scheme.Kind() == PQC::SchemeKind::KEM ? checkKem : checkSigner)(scheme);
    if (arguments.size() == 1) return 0;
    static std::array<volatile std::uint8_t, 256> table{};
    for (const std::uint8_t byte : secrets) {
      // Volatile, or Clang may branch on it before it has finished comparing the argument.
      const volatile std::uint8_t secret = byte;
      if (arguments.back() == "--plant-branch" && secret % 2 == 0) table[0] = 1;
      if (arguments.back() == "--plant-index") table[secret] = 1;
    }
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
