#include "api/key_file.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/checks.h"
#include "api/der.h"
#include "api/key_encoding.h"
#include "api/names.h"
#include "api/pbes2.h"
#include "api/pem.h"
#include "pqcpp/any_key.h"

namespace pqcpp {
namespace {

namespace PQC = CryptoPP::PQC;
using CryptoPP::SecByteBlock;

enum class Structure : std::uint8_t { kPublicKey, kPrivateKey, kEncryptedPrivateKey };

constexpr const char* kCertificate =
    "this is a certificate, not a key; `openssl x509 -pubkey -noout` extracts its public key";

/// The tags of its first fields tell a structure from the others that people mistake for it.
Structure identify(Bytes encoding) {
  der::Reader fields = der::openSequence(encoding, "the key's structure");
  if (fields.nextIs(der::kInteger)) {
    const Bytes version = fields.read(der::kInteger, "the PKCS #8 version");
    if (fields.nextIs(der::kInteger))
      der::fail("this is an RSA or DSA key, not a post-quantum one");
    if (fields.nextIs(der::kOctetString))
      der::fail("this is an elliptic-curve key, not a post-quantum one");
    if (version.size() == 1 && version.front() == 3)
      der::fail("this is a PKCS #12 file; `openssl pkcs12 -nocerts` extracts its key");
    return Structure::kPrivateKey;
  }
  fields.read(der::kSequence, "a version or an AlgorithmIdentifier");
  if (fields.nextIs(der::kSequence)) der::fail(kCertificate);
  return fields.nextIs(der::kOctetString) ? Structure::kEncryptedPrivateKey : Structure::kPublicKey;
}

void requireHalf(Half expected, Half found) {
  if (expected == Half::kEither || expected == found) return;
  der::fail(found == Half::kPublic ? "expected a private key, but this is a public key"
                                   : "expected a public key, but this is a private key");
}

Half halfOf(std::string_view label) {
  if (label == pem::kPublicKey) return Half::kPublic;
  return label == pem::kPrivateKey || label == pem::kEncryptedPrivateKey ? Half::kPrivate
                                                                         : Half::kEither;
}

const pem::Block& chooseBlock(const std::vector<pem::Block>& blocks, Half expected) {
  if (blocks.empty()) der::fail("the input has no PEM block: it has no whole -----BEGIN line");
  const auto first = [&](Half half) {
    return std::ranges::find(blocks, half,
                             [](const pem::Block& block) { return halfOf(block.label); });
  };
  const Half preferred = expected == Half::kPublic ? Half::kPublic : Half::kPrivate;
  const Half other = preferred == Half::kPublic ? Half::kPrivate : Half::kPublic;
  if (const auto block = first(preferred); block != blocks.end()) return *block;
  if (const auto block = first(other); block != blocks.end()) {
    requireHalf(expected, other);
    return *block;
  }
  for (const pem::Block& block : blocks) {
    if (block.label.ends_with(" KEY"))
      der::fail("its PEM block is labelled " + quoted(block.label) +
                ": not a post-quantum key in PKCS #8 or SubjectPublicKeyInfo");
  }
  if (blocks.front().label == "CERTIFICATE") der::fail(kCertificate);
  der::fail("expected a key, but found a PEM block labelled " + quoted(blocks.front().label));
}

/// Text can begin with '0', which is DER's first byte, and a key's bytes can spell a PEM block.
bool isDer(Bytes file) {
  if (file.front() != der::kSequence) return false;
  return der::isOneSequence(file) || pem::Text(file).blocks().empty();
}

template <class Key>
PQC::AnyKey holding(KeyStatePointer state) {
  Key key;
  Access::adopt(key, std::move(state));
  return key;
}

}  // namespace

KeyStatePointer decodeDer(Bytes file, const Expected& expected) {
  const Structure structure = identify(file);
  requireHalf(expected.half, structure == Structure::kPublicKey ? Half::kPublic : Half::kPrivate);
  const auto admit = [&](const Algorithm& algorithm) {
    Access::requireLoadable(expected.key, algorithm, *expected.options);
  };
  if (structure == Structure::kPublicKey) return decodePublicKeyInfo(file, admit);
  if (structure == Structure::kPrivateKey) return decodePrivateKeyInfo(file, admit);
  const SecByteBlock decrypted = pbes2::decrypt(file, Access::password(*expected.options),
                                                Access::maxIterations(*expected.options));
  return decodePrivateKeyInfo(bytesOf(decrypted), admit);
}

KeyStatePointer decodePem(Bytes file, const Expected& expected) {
  const pem::Text text(file);
  return decodeDer(bytesOf(pem::decode(chooseBlock(text.blocks(), expected.half))), expected);
}

SecByteBlock encodePrivateKeyFile(const KeyState& key, const PQC::SaveOptions& options,
                                  CryptoPP::RandomNumberGenerator& rng) {
  SecByteBlock plain = encodePrivateKeyInfo(key, Access::form(options));
  if (Access::password(options) == nullptr) return plain;
  CallersRandom random(key.algorithm->info(), rng);
  return pbes2::encrypt(bytesOf(plain), bytesOf(*Access::password(options)),
                        Access::iterations(options), random);
}

}  // namespace pqcpp

CryptoPP::PQC::AnyKey CryptoPP::PQC::LoadKey(ByteView file, const LoadOptions& options) {
  using pqcpp::holding;
  if (file.size() == 0) pqcpp::der::fail("the input is empty");
  pqcpp::der::requireWithinLimit(file);
  const auto key = (pqcpp::isDer(file) ? pqcpp::decodeDer : pqcpp::decodePem)(
      file, {pqcpp::Half::kEither, nullptr, &options});
  const bool isPrivate = key->isPrivate;
  if (key->algorithm->info().kind == pqcpp::Kind::kKem)
    return isPrivate ? holding<DecapsulationKey>(key) : holding<EncapsulationKey>(key);
  return isPrivate ? holding<SigningKey>(key) : holding<VerifyingKey>(key);
}
