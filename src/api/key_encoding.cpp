#include "api/key_encoding.h"

#include <algorithm>
#include <string>

#include "api/checks.h"
#include "api/der.h"
#include "api/oid.h"
#include "api/registry.h"
#include "common/constant_time.h"

namespace pqcpp {
namespace {

using CryptoPP::SecByteBlock;
using CryptoPP::PQC::PrivateKeyForm;
using der::openSequence;

constexpr ByteArray<1> kZero{0};
constexpr const char* kOtherPublicKey =
    "the private key does not belong to the public key stored with it";

/// An AlgorithmIdentifier without parameters.
SecByteBlock encodeAlgorithm(const Algorithm& algorithm) {
  return der::element(der::kSequence, {bytesOf(oid::encode(oid::dotted(algorithm.info().oid)))});
}

const Algorithm& decodeAlgorithm(der::Reader& outer, const Admit& admit) {
  der::Reader identifier(outer.read(der::kSequence, "the AlgorithmIdentifier"));
  const std::string wanted = oid::read(identifier);
  const Algorithm* algorithm =
      registry::find([&](const SchemeInfo& info) { return oid::matches(info.oid, wanted); });
  if (algorithm == nullptr)
    der::fail("its algorithm, " + oid::describe(wanted) +
              ", is not a post-quantum scheme that this build has");
  if (!identifier.atEnd())
    der::fail(describe(algorithm->info(), "the algorithm must have no parameters, not even NULL"));
  admit(*algorithm);
  return *algorithm;
}

Bytes withLength(const SchemeInfo& info, const char* role, Bytes bytes, std::size_t length) {
  if (bytes.size() != length) der::fail(describe(info, describeLength(role, length, bytes.size())));
  return bytes;
}

void requireSame(const SchemeInfo& info, const SecByteBlock& derived, Bytes stored,
                 const char* problem) {
  // Equal in every real key, and the exception tells the caller.
  if (derived.size() == stored.size() && ct::Mask::ifEqual(bytesOf(derived), stored).declassify())
    return;
  throw CryptoPP::CryptoMaterial::InvalidMaterial(describe(info, problem));
}

PrivateKeyForm chooseForm(const KeyState& key, Form form) {
  const SchemeInfo& info = key.algorithm->info();
  if (!form) {
    return info.keyField == KeyField::kSeed && !key.seed.empty() ? PrivateKeyForm::Seed
                                                                 : PrivateKeyForm::Expanded;
  }
  if (*form != PrivateKeyForm::Expanded) {
    if (info.keyField == KeyField::kBare)
      throw CryptoPP::InvalidArgument(
          describe(info, "its key files have one form, and no seed in it"));
    if (key.seed.empty())
      throw CryptoPP::InvalidArgument(describe(
          info, "the key was imported without its seed, so it can only be written expanded"));
  }
  return *form;
}

/// The forms of ML-KEM and ML-DSA keys from before their RFCs, which OpenSSL still reads. Each has
/// a length that no other form has. Null for any other field.
KeyStatePointer decodeOlderForm(const Algorithm& algorithm, Bytes field) {
  const SchemeInfo& info = algorithm.info();
  if (!std::ranges::equal(info.oid.base, kNistArc)) return nullptr;
  if (field.size() == info.seedBytes()) return privateKeyFromSeed(algorithm, field);
  if (field.size() == info.privateKeyBytes) return privateKeyFromBytes(algorithm, field);

  // oqs-provider's: both keys in one OCTET STRING, whose header has 4 bytes.
  if (field.size() != 4 + info.privateKeyBytes + info.publicKeyBytes) return nullptr;
  Bytes pair = withLength(
      info, "key pair", der::Reader(field).read(der::kOctetString, "a key pair"), field.size() - 4);
  KeyStatePointer key = privateKeyFromBytes(algorithm, take(pair, info.privateKeyBytes));
  requireSame(info, publicBytesOf(*key), pair, kOtherPublicKey);
  return key;
}

}  // namespace

SecByteBlock encodePublicKeyInfo(const KeyState& key) {
  const SecByteBlock bits = der::element(der::kBitString, {kZero, bytesOf(key.bytes)});
  return der::element(der::kSequence, {bytesOf(encodeAlgorithm(*key.algorithm)), bytesOf(bits)});
}

SecByteBlock encodePrivateKeyField(const KeyState& key, Form form) {
  const PrivateKeyForm chosen = chooseForm(key, form);
  if (key.algorithm->info().keyField == KeyField::kBare) return key.bytes;
  if (chosen == PrivateKeyForm::Seed) return der::element(der::kImplicit0, {bytesOf(key.seed)});
  SecByteBlock expanded = der::element(der::kOctetString, {bytesOf(key.bytes)});
  if (chosen == PrivateKeyForm::Expanded) return expanded;
  return der::element(
      der::kSequence,
      {bytesOf(der::element(der::kOctetString, {bytesOf(key.seed)})), bytesOf(expanded)});
}

SecByteBlock encodePrivateKeyInfo(const KeyState& key, Form form) {
  const SecByteBlock version = der::element(der::kInteger, {kZero});
  const SecByteBlock field =
      der::element(der::kOctetString, {bytesOf(encodePrivateKeyField(key, form))});
  return der::element(der::kSequence,
                      {bytesOf(version), bytesOf(encodeAlgorithm(*key.algorithm)), bytesOf(field)});
}

KeyStatePointer decodePublicKeyInfo(Bytes encoding, const Admit& admit) {
  der::Reader fields = openSequence(encoding, "the SubjectPublicKeyInfo");
  const Algorithm& algorithm = decodeAlgorithm(fields, admit);
  const Bytes key = fields.readBits(der::kBitString, "the public key");
  fields.requireEnd("the public key");
  const SchemeInfo& info = algorithm.info();
  return publicKeyFromBytes(algorithm, withLength(info, "public key", key, info.publicKeyBytes));
}

KeyStatePointer decodePrivateKeyField(const Algorithm& algorithm, Bytes field) {
  const SchemeInfo& info = algorithm.info();
  const auto fromSeed = [&](Bytes seed) {
    return privateKeyFromSeed(algorithm, withLength(info, "seed", seed, info.seedBytes()));
  };
  const auto expanded = [&](der::Reader& reader) {
    const Bytes key = reader.read(der::kOctetString, "a seed, an expanded key, or both");
    reader.requireEnd("the expanded key");
    return withLength(info, "expanded key", key, info.privateKeyBytes);
  };

  if (info.keyField == KeyField::kBare)
    return privateKeyFromBytes(algorithm, withLength(info, "key", field, info.privateKeyBytes));
  if (KeyStatePointer key = decodeOlderForm(algorithm, field)) return key;
  der::Reader choice(field);
  if (choice.nextIs(der::kImplicit0)) {
    const Bytes seed = choice.read(der::kImplicit0, "the seed");
    choice.requireEnd("the seed");
    return fromSeed(seed);
  }
  if (choice.nextIs(der::kSequence)) {
    der::Reader both = openSequence(field, "the seed and expanded key");
    KeyStatePointer key = fromSeed(both.read(der::kOctetString, "the seed"));
    requireSame(info, key->bytes, expanded(both),
                "the seed does not give the expanded key stored with it");
    return key;
  }
  return privateKeyFromBytes(algorithm, expanded(choice));
}

KeyStatePointer decodePrivateKeyInfo(Bytes encoding, const Admit& admit) {
  der::Reader fields = openSequence(encoding, "the PKCS #8 structure");
  const Bytes version = fields.read(der::kInteger, "the PKCS #8 version");
  if (version.size() != 1 || version.front() > 1)
    der::fail("the PKCS #8 version is neither v1 nor v2");
  const Algorithm& algorithm = decodeAlgorithm(fields, admit);
  KeyStatePointer key =
      decodePrivateKeyField(algorithm, fields.read(der::kOctetString, "the private key"));
  if (fields.nextIs(der::kConstructed0)) fields.read(der::kConstructed0, "the list of attributes");
  if (version.front() == 1 && fields.nextIs(der::kImplicit1)) {
    requireSame(algorithm.info(), publicBytesOf(*key),
                fields.readBits(der::kImplicit1, "the public key"), kOtherPublicKey);
  }
  fields.requireEnd("the private key");
  return key;
}

}  // namespace pqcpp
