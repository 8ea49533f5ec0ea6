#include "api/key_encoding.h"

#include <cryptopp/asn.h>
#include <cryptopp/filters.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

#include "api/checks.h"
#include "api/der.h"
#include "api/registry.h"
#include "common/constant_time.h"
#include "pqcpp/byte_view.h"

namespace pqcpp {
namespace {

using CryptoPP::SecByteBlock;

constexpr ByteArray<1> kZero{0};

/// An AlgorithmIdentifier without parameters.
SecByteBlock encodeAlgorithm(const Algorithm& algorithm) {
  std::string oid;
  CryptoPP::StringSink sink(oid);
  Access::scheme(algorithm).AlgorithmID().DEREncode(sink);
  return der::element(der::kSequence, {CryptoPP::PQC::ByteView(oid)});
}

/// For messages only, so a malformed identifier just gives odd numbers.
std::string dotted(Bytes oid) {
  std::string text;
  std::uint64_t arc = 0;
  for (const std::uint8_t digit : oid.first(std::min<std::size_t>(oid.size(), 64))) {
    arc = arc << 7 | (digit & 0x7FU);
    if (digit >= 0x80) continue;
    if (text.empty()) {
      const std::uint64_t root = std::min<std::uint64_t>(arc / 40, 2);
      text = std::to_string(root);
      arc -= 40 * root;
    }
    text.append(".").append(std::to_string(std::exchange(arc, 0)));
  }
  return text;
}

const Algorithm& decodeAlgorithm(der::Reader& outer) {
  der::Reader identifier(outer.read(der::kSequence, "the AlgorithmIdentifier"));
  const Bytes oid = identifier.read(der::kObjectIdentifier, "the algorithm's OID");
  const SecByteBlock wanted =
      der::element(der::kSequence, {bytesOf(der::element(der::kObjectIdentifier, {oid}))});
  for (std::size_t i = 0; i < registry::size(); ++i) {
    const Algorithm& algorithm = registry::at(i);
    if (encodeAlgorithm(algorithm) != wanted) continue;
    if (!identifier.atEnd())
      der::fail(describe(algorithm.info(), "the algorithm must have no parameters, not even NULL"));
    return algorithm;
  }
  der::fail("its algorithm, " + dotted(oid) + ", is not a scheme that this build has");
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

der::Reader openSequence(Bytes encoding, const char* what) {
  der::Reader whole(encoding);
  const Bytes contents = whole.read(der::kSequence, what);
  whole.requireEnd(what);
  return der::Reader(contents);
}

}  // namespace

SecByteBlock encodePublicKeyInfo(const KeyState& key) {
  const SecByteBlock bits = der::element(der::kBitString, {kZero, bytesOf(key.bytes)});
  return der::element(der::kSequence, {bytesOf(encodeAlgorithm(*key.algorithm)), bytesOf(bits)});
}

SecByteBlock encodePrivateKeyField(const KeyState& key) {
  if (key.algorithm->info().keyField == KeyField::kBare) return key.bytes;
  return key.seed.empty() || key.algorithm->info().keyField == KeyField::kExpanded
             ? der::element(der::kOctetString, {bytesOf(key.bytes)})
             : der::element(der::kImplicit0, {bytesOf(key.seed)});
}

SecByteBlock encodePrivateKeyInfo(const KeyState& key) {
  const SecByteBlock version = der::element(der::kInteger, {kZero});
  const SecByteBlock field = der::element(der::kOctetString, {bytesOf(encodePrivateKeyField(key))});
  return der::element(der::kSequence,
                      {bytesOf(version), bytesOf(encodeAlgorithm(*key.algorithm)), bytesOf(field)});
}

KeyStatePointer decodePublicKeyInfo(Bytes encoding) {
  der::Reader fields = openSequence(encoding, "the SubjectPublicKeyInfo");
  if (fields.nextIs(der::kInteger))
    der::fail("expected a public key, but this looks like a private key");
  const Algorithm& algorithm = decodeAlgorithm(fields);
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

KeyStatePointer decodePrivateKeyInfo(Bytes encoding) {
  der::Reader fields = openSequence(encoding, "the PKCS #8 structure");
  if (fields.nextIs(der::kSequence))
    der::fail(
        "expected a private key, but this looks like a public key, a certificate or an encrypted "
        "key");
  const Bytes version = fields.read(der::kInteger, "the PKCS #8 version");
  if (version.size() != 1 || version.front() > 1)
    der::fail("the PKCS #8 version is neither v1 nor v2");
  const Algorithm& algorithm = decodeAlgorithm(fields);
  KeyStatePointer key =
      decodePrivateKeyField(algorithm, fields.read(der::kOctetString, "the private key"));
  if (fields.nextIs(der::kConstructed0)) fields.read(der::kConstructed0, "the list of attributes");
  if (version.front() == 1 && fields.nextIs(der::kImplicit1)) {
    requireSame(algorithm.info(), key->publicBytes,
                fields.readBits(der::kImplicit1, "the public key"),
                "the private key does not belong to the public key stored with it");
  }
  fields.requireEnd("the private key");
  return key;
}

}  // namespace pqcpp
