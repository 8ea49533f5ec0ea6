#include "api/key_loading.h"

#include <cryptopp/asn.h>

#include <exception>
#include <string>

#include "api/backends.h"
#include "api/checks.h"
#include "common/base/constant_time.h"
#include "common/base/fixed_timing.h"
#include "encoding/der.h"
#include "encoding/error.h"
#include "encoding/pem.h"
#include "keyfile/certificate.h"
#include "keyfile/envelope.h"
#include "keyfile/foreign.h"
#include "keyfile/password.h"
#include "keyfile/pbes2.h"
#include "keyfile/private_field.h"
#include "pqcpp/any_key.h"

namespace CryptoPP::PQC {

BrokenSchemeError::BrokenSchemeError(const Scheme& scheme)
    : InvalidMaterial(pqcpp::describe(pqcpp::Access::algorithm(scheme).info(),
                                      "this scheme is broken and protects nothing; for research, "
                                      "pass LoadOptions().AllowBroken()")),
      m_scheme(scheme) {}
BrokenSchemeError::~BrokenSchemeError() = default;

}  // namespace CryptoPP::PQC

namespace pqcpp {
namespace {

using CryptoPP::PQC::PasswordError;
using keyfile::Half;
using keyfile::Structure;

/// In a bundle, each costs a key derivation.
constexpr std::size_t kMaxEncryptedKeys = 4;

constexpr const char* kOtherPublicKey =
    "the private key does not belong to the public key stored with it";

template <class Read>
KeyStatePointer readingAKey(const Read& read) {
  const FixedTiming fixedTiming;
  try {
    return read();
  } catch (const encoding::Error& error) {
    throw CryptoPP::BERDecodeErr(std::string("cannot read the key: ") + error.what());
  }
}

std::optional<KeyType> findType(Bytes oid, const Expected& expected) {
  if (expected.lookup != nullptr) return expected.lookup->byOid(oid);
  const Algorithm& own = Access::algorithm(expected.key->GetScheme());
  if (const auto identifier = own.info().identifierFor(oid)) return KeyType(own, *identifier);
  if (const std::string_view other = nameOfSchemeWith(oid); !other.empty())
    throw OtherScheme(own.info(), other);
  return std::nullopt;
}

/// A scheme is refused here, before its code sees the key.
KeyType admittedType(const keyfile::Envelope& envelope, const Expected& expected) {
  const std::optional<KeyType> type = findType(envelope.oid, expected);
  if (!type) {
    throw keyfile::ForeignKey("its algorithm, " + keyfile::describeAlgorithm(envelope.oid) +
                              ", is not a post-quantum scheme that this build has");
  }
  const SchemeInfo& info = type->info();
  if (envelope.hasParameters)
    encoding::fail(describe(info, "the algorithm must have no parameters, not even NULL"));
  if (expected.key != nullptr) Access::requireAccepts(*expected.key, *type->algorithm);
  const bool isNamedByType = expected.lookup == nullptr;
  if (info.standing == Standing::kBroken && !isNamedByType &&
      !Access::allowsBroken(*expected.options)) {
    throw CryptoPP::PQC::BrokenSchemeError(Access::scheme(*type->algorithm));
  }
  return *type;
}

void requireSame(const SchemeInfo& info, const SecByteBlock& derived, Bytes stored,
                 const char* problem) {
  // Equal in every real key, and the exception tells the caller.
  if (derived.size() == stored.size() && ct::Mask::ifEqual(bytesOf(derived), stored).declassify())
    return;
  throw CryptoPP::CryptoMaterial::InvalidMaterial(describe(info, problem));
}

KeyStatePointer decodePrivateField(const KeyType& type, Bytes encoding) {
  const SchemeInfo& info = type.info();
  if (info.features.isStateful)
    throw CryptoPP::CryptoMaterial::InvalidMaterial(describe(info, kNeedsState));
  if (const std::size_t length = type.algorithm->privateKeyLength(encoding);
      length != info.privateKeyBytes) {  // Only a bare key states its own.
    return privateKeyFromBytes(type, keyfile::withLength(info, "key", encoding, length));
  }
  const keyfile::PrivateField field = keyfile::decodePrivateField(info, type.identifier, encoding);
  KeyStatePointer key = field.seed.empty() ? privateKeyFromBytes(type, bytesOf(field.expanded))
                                           : privateKeyFromSeed(type, bytesOf(field.seed));
  if (!field.seed.empty() && !field.expanded.empty()) {
    requireSame(info, key->bytes, bytesOf(field.expanded),
                "the seed does not give the expanded key stored with it");
  }
  if (!field.publicKey.empty())
    requireSame(info, publicBytesOf(*key), bytesOf(field.publicKey), kOtherPublicKey);
  return key;
}

KeyStatePointer decodePrivateKey(Bytes encoding, const Expected& expected) {
  const keyfile::Envelope envelope = keyfile::openPrivateKeyInfo(encoding);
  KeyStatePointer key = decodePrivateField(admittedType(envelope, expected), envelope.key);
  if (envelope.publicKey)
    requireSame(key->info(), publicBytesOf(*key), *envelope.publicKey, kOtherPublicKey);
  return key;
}

/// The key's own bytes, from the contents of its BIT STRING.
Bytes unwrapPublicKey(const KeyType& type, Bytes field) {
  der::Reader reader(field);
  // RFC 8708 wraps a key with state, and RFC 9802 does not. A bare one begins with a zero.
  const bool mayBeWrapped = type.info().features.isStateful && reader.nextIs(der::kOctetString);
  if (!type.identifier.wrapsPublicKey && !mayBeWrapped) return field;
  const Bytes key = reader.read(der::kOctetString, "the public key's OCTET STRING");
  reader.requireEnd("the public key's OCTET STRING");
  return key;
}

KeyStatePointer decodePublicKey(Bytes encoding, const Expected& expected) {
  const keyfile::Envelope envelope = keyfile::openPublicKeyInfo(encoding);
  const KeyType type = admittedType(envelope, expected);
  const Bytes key = unwrapPublicKey(type, envelope.key);
  if (type.info().features.isStateful) return publicKeyFromBytes(type, key);
  return publicKeyFromBytes(type, keyfile::withLength(type.info(), "public key", key,
                                                      type.algorithm->publicKeyLength(key)));
}

KeyStatePointer decodeDer(Bytes encoding, const Expected& expected) {
  const Structure structure = keyfile::identify(encoding, expected.half);
  if (structure == Structure::kPublicKey) return decodePublicKey(encoding, expected);
  if (structure == Structure::kCertificate)
    return decodePublicKey(keyfile::openCertificate(encoding).publicKeyInfo, expected);
  if (structure == Structure::kPrivateKey) return decodePrivateKey(encoding, expected);
  return decodePrivateKey(bytesOf(decryptPrivateKey(encoding, *expected.options)), expected);
}

/// Keys of other kinds are passed over. A damaged one is not, since it may be the one that was
/// meant.
KeyStatePointer decodePem(Bytes file, const Expected& expected) {
  const pem::Text text(file);
  std::exception_ptr firstMisfit;
  std::size_t encryptedKeys = 0;
  const auto ifItFits = [&](const SecByteBlock& encoding) -> KeyStatePointer {
    try {
      if (keyfile::identify(bytesOf(encoding), expected.half) == Structure::kEncryptedPrivateKey &&
          ++encryptedKeys > kMaxEncryptedKeys) {
        encoding::fail("none of its first " + std::to_string(kMaxEncryptedKeys) +
                       " encrypted keys fits, and no more are tried");
      }
      return decodeDer(bytesOf(encoding), expected);
    } catch (const keyfile::ForeignKey&) {
      if (!firstMisfit) firstMisfit = std::current_exception();
    } catch (const OtherScheme&) {
      if (!firstMisfit) firstMisfit = std::current_exception();
    }
    return nullptr;
  };
  for (const Half half : {Half::kPrivate, Half::kPublic}) {
    if (expected.half != half && expected.half != Half::kEither) continue;
    for (const pem::Block& block : text.blocks()) {
      if (keyfile::halfOf(block.label) != half) continue;
      if (KeyStatePointer key = ifItFits(pem::decode(block))) return key;
    }
  }
  if (expected.half != Half::kPrivate) {
    for (const SecByteBlock& certificate : keyfile::lowestCertificates(text.blocks())) {
      if (KeyStatePointer key = ifItFits(certificate)) return key;
    }
  }
  if (firstMisfit) std::rethrow_exception(firstMisfit);
  keyfile::failForLackOfKey(text.blocks(), expected.half);
}

}  // namespace

SecByteBlock decryptPrivateKey(Bytes encoding, const CryptoPP::PQC::LoadOptions& options) {
  const keyfile::EncryptedKey key =
      keyfile::openEncryptedKey(encoding, Access::maxIterations(options));
  const keyfile::Password* const password = Access::password(options);
  if (password == nullptr)
    throw PasswordError("the private key is encrypted, and no password was given");
  const std::optional<SecByteBlock> plain = password->decrypt(key, defaultBackend());
  if (!plain) throw PasswordError("the password is wrong, or the encrypted key is damaged");
  return *plain;
}

KeyStatePointer loadDer(CryptoPP::BufferedTransformation& source, const Expected& expected) {
  return readingAKey([&] {
    if (CryptoPP::byte first = 0; source.Peek(first) != 0 && first == '-')
      encoding::fail("the input looks like PEM, not DER; use FromPEM()");
    return decodeDer(bytesOf(der::readSequence(source)), expected);
  });
}

KeyStatePointer loadPem(Bytes file, const Expected& expected) {
  return readingAKey([&] { return decodePem(file, expected); });
}

KeyStatePointer loadDerOrPem(Bytes file, const Expected& expected) {
  return readingAKey([&] {
    if (file.empty()) encoding::fail("the input is empty");
    der::requireWithinLimit(file);
    return keyfile::isDer(file) ? decodeDer(file, expected) : decodePem(file, expected);
  });
}

KeyStatePointer loadPublicField(const KeyType& type, CryptoPP::BufferedTransformation& source,
                                std::size_t size) {
  return readingAKey([&] {
    return publicKeyFromBytes(type, unwrapPublicKey(type, bytesOf(der::readBytes(source, size))));
  });
}

KeyStatePointer loadPrivateField(const KeyType& type, CryptoPP::BufferedTransformation& source,
                                 std::size_t size) {
  return readingAKey(
      [&] { return decodePrivateField(type, bytesOf(der::readBytes(source, size))); });
}

}  // namespace pqcpp
