#include "keyfile/recognition.h"

#include "encoding/der.h"
#include "encoding/error.h"
#include "encoding/names.h"
#include "keyfile/certificate.h"
#include "keyfile/foreign.h"

namespace pqcpp::keyfile {
namespace {

using encoding::fail;

constexpr const char* kOnlyCertificate = "expected a private key, but this is a certificate";

/// The tags of its first fields tell a structure from the others that people mistake for it.
Structure structureOf(Bytes encoding) {
  der::Reader fields = der::openSequence(encoding, "the key's structure");
  if (fields.nextIs(der::kInteger)) {
    const Bytes version = fields.read(der::kInteger, "the PKCS #8 version");
    if (fields.nextIs(der::kInteger))
      throw ForeignKey("this is an RSA or DSA key, not a post-quantum one");
    if (fields.nextIs(der::kOctetString))
      throw ForeignKey("this is an elliptic-curve key, not a post-quantum one");
    if (version.size() == 1 && version.front() == 3)
      fail("this is a PKCS #12 file; `openssl pkcs12 -nocerts` extracts its key");
    return Structure::kPrivateKey;
  }
  fields.read(der::kSequence, "a version or an AlgorithmIdentifier");
  if (fields.nextIs(der::kSequence)) return Structure::kCertificate;
  return fields.nextIs(der::kOctetString) ? Structure::kEncryptedPrivateKey : Structure::kPublicKey;
}

void requireHalf(Half expected, Half found) {
  if (expected == Half::kEither || expected == found) return;
  fail(found == Half::kPublic ? "expected a private key, but this is a public key"
                              : "expected a public key, but this is a private key");
}

}  // namespace

/// Text can begin with '0', which is DER's first byte, and a key's bytes can spell a PEM block.
bool isDer(Bytes file) {
  if (file.front() != der::kSequence) return false;
  return der::isOneSequence(file) || pem::Text(file).blocks().empty();
}

Structure identify(Bytes encoding, Half expected) {
  const Structure structure = structureOf(encoding);
  if (structure != Structure::kCertificate) {
    requireHalf(expected, structure == Structure::kPublicKey ? Half::kPublic : Half::kPrivate);
  } else if (expected == Half::kPrivate) {
    fail(kOnlyCertificate);
  }
  return structure;
}

/// Some programs put the scheme's name first, as in "ML-DSA-65 PRIVATE KEY". The OID decides all
/// the same.
Half halfOf(std::string_view label) {
  for (const std::string_view neverPkcs8 : {"RSA ", "DSA ", "EC ", "OPENSSH "}) {
    if (label.starts_with(neverPkcs8)) return Half::kEither;
  }
  if (label == kStatefulKeyLabel) return Half::kEither;
  if (label.ends_with(kPublicKeyLabel)) return Half::kPublic;
  return label.ends_with(kPrivateKeyLabel) ? Half::kPrivate : Half::kEither;
}

void failForLackOfKey(std::span<const pem::Block> blocks, Half expected) {
  if (blocks.empty()) fail("the input has no PEM block: it has no whole -----BEGIN line");
  for (const pem::Block& block : blocks) {
    if (halfOf(block.label) != Half::kEither) requireHalf(expected, halfOf(block.label));
  }
  for (const pem::Block& block : blocks) {
    if (block.label == kStatefulKeyLabel)
      fail("this is a private key with state, which a StatefulSigner opens through a FileStore");
    if (block.label.ends_with(" KEY"))
      fail("its PEM block is labelled " + quoted(block.label) +
           ": not a post-quantum key in PKCS #8 or SubjectPublicKeyInfo");
  }
  if (isCertificateLabel(blocks.front().label)) fail(kOnlyCertificate);
  fail("expected a key, but found a PEM block labelled " + quoted(blocks.front().label));
}

}  // namespace pqcpp::keyfile
