#include "protocols/cms/recipients.h"

#include <cryptopp/hkdf.h>
#include <cryptopp/sha.h>

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "api/pre_hash.h"
#include "encoding/error.h"
#include "encoding/oid.h"
#include "protocols/cms/ciphers.h"

namespace pqcpp::cms {
namespace {

using encoding::fail;

constexpr der::Tag kOtherRecipient{0xA4};
constexpr Oid kKemRecipient{kSmimeArc, {13, 3}};
constexpr Oid kHkdfSha256{kSmimeArc, {3, 28}};
constexpr Oid kHkdfSha384{kSmimeArc, {3, 29}};
constexpr Oid kHkdfSha512{kSmimeArc, {3, 30}};
constexpr Oid kKdf3{1, 3, 133, 16, 840, 9, 44, 1, 2};

/// Section 3, as views.
struct KemRecipient {
  CertificateId id;
  AlgorithmIdentifier kem{};
  Bytes ciphertext{};
  AlgorithmIdentifier kdf{};
  std::uint32_t kekBytes = 0;
  Bytes ukm{};  ///< Its whole [0], or empty.
  AlgorithmIdentifier wrap{};
  Bytes wrappedKey{};
};

/// Nothing for a recipient of another type.
std::optional<KemRecipient> readRecipient(const der::Element& element) {
  std::optional<KemRecipient> found;
  der::Reader other(element.contents);
  if (element.tag != kOtherRecipient || !kKemRecipient.is(oid::read(other))) return found;
  der::Reader fields(other.read(der::kSequence, "a KEMRecipientInfo"));
  other.requireEnd("a KEMRecipientInfo");
  requireVersion(fields, 0, "a recipient's version");
  KemRecipient& recipient = found.emplace(KemRecipient{CertificateId(fields)});
  recipient.kem = x509::readAlgorithm(fields);
  recipient.ciphertext = fields.read(der::kOctetString, "a KEM's ciphertext");
  recipient.kdf = x509::readAlgorithm(fields);
  recipient.kekBytes = fields.readUnsigned("the length of the wrapping key");
  if (fields.nextIs(der::kConstructed0))
    recipient.ukm = fields.readWhole(der::kConstructed0, "the user's keying material");
  recipient.wrap = x509::readAlgorithm(fields);
  recipient.wrappedKey = fields.read(der::kOctetString, "a wrapped key");
  fields.requireEnd("a wrapped key");
  return found;
}

/// The user's keying material of what pqcpp writes. Nothing else in a message binds its key to GCM,
/// and CBC under the same key would test guesses at the content. The wrapping key is derived from
/// this field, so it cannot be removed.
Blob authenticatedOnly() {
  return encode(der::kConstructed0, {encode(der::kOctetString, {asBytes("AuthEnvelopedData")})});
}

/// CMSORIforKEMOtherInfo, section 5.
Blob kdfInfoOf(Bytes wrapAlgorithm, std::size_t kekBytes, Bytes ukm) {
  return encode(der::kSequence, {wrapAlgorithm, encodeSmallInteger(kekBytes), ukm});
}

/// RFC 8619, without a salt.
template <class Hash>
SecByteBlock hkdf(std::size_t length, Bytes secret, Bytes info) {
  SecByteBlock key(length);
  CryptoPP::HKDF<Hash>().DeriveKey(key.data(), key.size(), secret.data(), secret.size(), nullptr, 0,
                                   info.data(), info.size());
  return key;
}

/// RFC 9690, appendix B.1, and Bouncy Castle's default. One digest is as long as any AES key.
SecByteBlock kdf3(std::size_t length, Bytes secret, Bytes info, der::Reader parameters) {
  const PreHash digest = newPreHash(digestOf(x509::readAlgorithm(parameters)));
  constexpr ByteArray<4> kCounter{0, 0, 0, 1};
  for (const Bytes part : {Bytes(kCounter), secret, info})
    digest.hash->Update(part.data(), part.size());
  SecByteBlock key(length);
  digest.hash->TruncatedFinal(key.data(), key.size());
  return key;
}

SecByteBlock deriveKek(const KemRecipient& recipient, Bytes secret) {
  const std::size_t length = aesKeyBytesOf(recipient.wrap.oid, AesMode::kWrap);
  if (recipient.kekBytes != length) fail("the length of the wrapping key is not its algorithm's");
  const Blob info = kdfInfoOf(recipient.wrap.encoding, length, recipient.ukm);
  const Bytes kdf = recipient.kdf.oid;
  if (kHkdfSha256.is(kdf)) return hkdf<CryptoPP::SHA256>(length, secret, info);
  if (kHkdfSha384.is(kdf)) return hkdf<CryptoPP::SHA384>(length, secret, info);
  if (kHkdfSha512.is(kdf)) return hkdf<CryptoPP::SHA512>(length, secret, info);
  if (kKdf3.is(kdf)) return kdf3(length, secret, info, der::Reader(recipient.kdf.parameters));
  failAsUnsupported("key derivation", kdf, "HKDF with SHA-2, or KDF3");
}

/// Nothing if it is for another key.
std::optional<SecByteBlock> openRecipient(const KemRecipient& recipient,
                                          const PQC::DecapsulationKey& key) {
  const std::size_t length = key.GetScheme().CiphertextLength();
  if (recipient.ciphertext.size() != length)
    fail(encoding::describeLength("KEM's ciphertext", length, recipient.ciphertext.size()));
  const std::size_t keyBytes = recipient.wrappedKey.size() - kWrapBytes;
  if (keyBytes != 16 && keyBytes != 24 && keyBytes != 32)
    fail("the wrapped key has not the length of an AES key");
  SecByteBlock secret;
  try {
    secret = PQC::Decapsulator(key).Decapsulate(recipient.ciphertext);
  } catch (const CryptoPP::InvalidCiphertext&) {
    return std::nullopt;
  } catch (const CryptoPP::CryptoMaterial::InvalidMaterial&) {  // Such as a point off its curve.
    return std::nullopt;
  }
  return unwrapKey(bytesOf(deriveKek(recipient, bytesOf(secret))), recipient.wrappedKey);
}

bool isKemOf(const PQC::DecapsulationKey& key, Bytes oid) {
  const Blob named = x509::blobOf(oid);
  return named == x509::contentsOf(key.GetAlgorithmID()) ||
         named == x509::contentsOf(key.GetScheme().AlgorithmID());
}

}  // namespace

Oid oidOfAes(AesMode mode, std::size_t keyBytes) {
  const std::size_t arc = static_cast<std::size_t>(mode) + (keyBytes - 16) / 8 * 20;
  return {kNistArc, {1, static_cast<std::uint32_t>(arc)}};
}

std::size_t aesKeyBytesOf(Bytes oid, AesMode mode) {
  for (const std::size_t keyBytes : {16U, 24U, 32U}) {
    if (oidOfAes(mode, keyBytes).is(oid)) return keyBytes;
  }
  failAsUnsupported("cipher", oid,
                    mode == AesMode::kWrap  ? "AES key wrap"
                    : mode == AesMode::kGcm ? "AES-GCM"
                                            : "AES-CBC");
}

Blob encodeRecipient(CryptoPP::RandomNumberGenerator& rng, const PKIX::Certificate& certificate,
                     Bytes contentKey) {
  constexpr std::size_t kKekBytes = aes::kAes256KeyBytes;
  const PQC::EncapsulationKey key = certificate.GetEncapsulationKey();
  const PQC::Encapsulation sent = PQC::Encapsulator(key).Encapsulate(rng);
  const Blob wrap = encodeAlgorithm(oidOfAes(AesMode::kWrap, kKekBytes).contents());
  const Blob ukm = authenticatedOnly();
  const SecByteBlock kek = hkdf<CryptoPP::SHA256>(kKekBytes, bytesOf(sent.sharedSecret),
                                                  kdfInfoOf(wrap, kKekBytes, ukm));
  const Blob info =
      encode(der::kSequence,
             {encodeSmallInteger(0), encodeIssuerAndSerial(certificate),
              encodeAlgorithm(x509::contentsOf(key.GetAlgorithmID())),
              encode(der::kOctetString, {bytesOf(sent.ciphertext)}),
              encodeAlgorithm(kHkdfSha256.contents()), encodeSmallInteger(kKekBytes), ukm, wrap,
              encode(der::kOctetString, {bytesOf(wrapKey(bytesOf(kek), contentKey))})});
  return encode(kOtherRecipient, {encodeOid(kKemRecipient), info});
}

SecByteBlock findContentKey(Bytes recipients, const PQC::DecapsulationKey& key,
                            const std::optional<PKIX::Certificate>& certificate,
                            bool isAuthenticated) {
  std::string reason = "none of its recipients is a KEM's (RFC 9629)";
  std::string obstacle;  // It may be another recipient's, and so ends no search.
  for (const der::Element& each : elementsOf(recipients, CMS::MAX_RECIPIENTS, "recipients")) {
    const std::optional<KemRecipient> recipient = readRecipient(each);
    if (!recipient) continue;
    if (!isAuthenticated && x509::same(recipient->ukm, authenticatedOnly())) {
      throw CryptoPP::InvalidCiphertext(
          "CMS: the message has been altered: it was sent as an AuthEnvelopedData, and now is "
          "none");
    }
    reason = certificate ? "it is not for " + describe(*certificate) + ", or is damaged"
                         : "it is not for this " + key.AlgorithmName() + " key, or is damaged";
    if (!isKemOf(key, recipient->kem.oid) || (certificate && !recipient->id.names(*certificate)))
      continue;
    try {
      if (auto contentKey = openRecipient(*recipient, key)) return *contentKey;
    } catch (const encoding::Error& error) {
      obstacle = error.what();
    }
  }
  if (!obstacle.empty()) fail(obstacle);
  throw CMS::NoMatchingRecipient("CMS: the message cannot be opened: " + reason);
}

}  // namespace pqcpp::cms
