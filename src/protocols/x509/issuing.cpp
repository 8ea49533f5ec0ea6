// Writing requests, certificates and revocation lists. Every check comes before the signature.
#include <cryptopp/sha.h>

#include <algorithm>
#include <bit>
#include <chrono>

#include "keyfile/envelope.h"
#include "protocols/x509/fields.h"
#include "protocols/x509/subject_key.h"

namespace pqcpp::x509 {
namespace {

using CryptoPP::InvalidArgument;
using CryptoPP::RandomNumberGenerator;

Blob smallInteger(std::uint32_t value) { return blobOf(bytesOf(der::unsignedInteger(value))); }

/// The kind of a key that may stand in what is issued.
KeyKind admittedKey(Bytes publicKeyInfo, const std::string& whose) {
  const std::string name = nameOfAlgorithm(keyfile::openPublicKeyInfo(publicKeyInfo).oid);
  if (name.starts_with("HashML-DSA"))
    throw InvalidArgument(whose + " key is one of " + name + ", which RFC 9881 rules out");
  try {
    return checkKey(publicKeyInfo);
  } catch (const encoding::Error& error) {
    throw InvalidArgument(whose + " key is refused: " + error.what());
  }
}

/// A signer, under the OID of the SubjectPublicKeyInfo that verifiers will have.
class Signing {
 public:
  Signing(RandomNumberGenerator& rng, const PKIX::AnySigner& signer, Bytes publicKeyInfo)
      : rng_(rng), signer_(signer.GetSigner()) {
    admittedKey(publicKeyInfo, "the signer's");
    const Bytes oid = keyfile::openPublicKeyInfo(publicKeyInfo).oid;
    algorithm_ = encode(der::kSequence, {encode(der::kObjectIdentifier, {oid})});
  }

  [[nodiscard]] const Blob& algorithm() const { return algorithm_; }

  template <class Object>
  Object sign(std::initializer_list<Bytes> fields) const {
    const Blob body = encode(der::kSequence, fields);
    Blob bits(1 + signer_.MaxSignatureLength());  // The first byte counts the unused bits.
    if (body.size() + bits.size() > der::kMaxInputBytes / 2)  // With room for PEM.
      throw InvalidArgument("the result would be over the limit of 8 MiB");
    bits.resize(1 + signer_.SignMessage(rng_, body.data(), body.size(), &bits[1]));
    return Access::decode<Object>(
        encode(der::kSequence, {body, algorithm_, encode(der::kBitString, {bits})}));
  }

 private:
  RandomNumberGenerator& rng_;
  const CryptoPP::PK_Signer& signer_;
  Blob algorithm_;
};

/// Sixteen bytes, of which 126 bits are random.
Blob randomSerialNumber(RandomNumberGenerator& rng) {
  ByteArray<16> digits;
  rng.GenerateBlock(digits.data(), digits.size());
  digits[0] = (digits[0] & 0x3F) | 0x40;
  return encode(der::kInteger, {digits});
}

/// RFC 7093, section 2, method 1.
Blob keyIdOf(Bytes publicKeyInfo) {
  const Bytes key = keyfile::openPublicKeyInfo(publicKeyInfo).key;
  Blob id(20);
  CryptoPP::SHA256().CalculateTruncatedDigest(id.data(), id.size(), key.data(), key.size());
  return id;
}

Blob authorityExtension(Bytes keyId) {
  return encodeExtension(kAuthorityKeyId, false,
                         encode(der::kSequence, {encode(der::kImplicit0, {keyId})}));
}

Blob keyIdOf(const PKIX::Certificate& issuer) {
  const Bytes stated = issuer.GetSubjectKeyID();
  return stated.empty() ? keyIdOf(issuer.GetPublicKeyInfo()) : blobOf(stated);
}

/// RFC 9935 lets a KEM have keyEncipherment alone.
Blob keyUsageExtension(KeyKind kind, bool isCA) {
  using enum PKIX::KeyUsage;
  const KeyUsages usages = kind == KeyKind::kKem ? usagesOf({KeyEncipherment})
                           : isCA ? usagesOf({DigitalSignature, KeyCertSign, CRLSign})
                                  : usagesOf({DigitalSignature});
  unsigned bits = 0;
  for (std::size_t i = 0; i < 8; ++i) bits |= usages[i] ? 0x80U >> i : 0;
  const ByteArray<2> contents{static_cast<std::uint8_t>(std::countr_zero(bits)),
                              static_cast<std::uint8_t>(bits)};
  return encodeExtension(kKeyUsage, true, encode(der::kBitString, {contents}));
}

/// An extension that is a list, or nothing if that is empty.
Blob listExtension(const Oid& type, Bytes elements) {
  if (elements.empty()) return Blob();
  std::size_t count = 0;
  for (der::Reader list(elements); !list.atEnd(); ++count) list.readAny("an element");
  if (count > PKIX::MAX_ALT_NAMES)
    throw InvalidArgument("a certificate has at most 4096 alternative names, and as many purposes");
  return encodeExtension(type, false, encode(der::kSequence, {elements}));
}

void requireNamed(const PKIX::Name& subject) {
  if (subject.IsEmpty()) throw InvalidArgument("the subject's name is empty");
}

void requireAuthority(const PKIX::AnySigner& signer, const PKIX::Certificate& issuer,
                      PKIX::KeyUsage usage, PKIX::Time time) {
  const std::string its = "the issuer's certificate, " + inQuotes(issuer.GetSubject()) + ", ";
  if (!issuer.Certifies(signer.GetPublicKey()))
    throw InvalidArgument(its + "does not match the signing key");
  if (!issuer.IsCA() || issuer.GetSubject().IsEmpty()) throw InvalidArgument(its + "is not a CA's");
  if (!issuer.Allows(usage))
    throw InvalidArgument(its + "lacks the key usage " +
                          kKeyUsageNames.at(static_cast<std::size_t>(usage)));
  if (time > issuer.GetNotAfter())
    throw InvalidArgument(its + "expired at " + PKIX::FormatTime(issuer.GetNotAfter()));
}

/// `issuer` is null if the subject signs for itself.
PKIX::Certificate issue(RandomNumberGenerator& rng, const PKIX::AnySigner& signer,
                        const PKIX::Certificate* issuer, const PKIX::Name& subject,
                        Bytes publicKeyInfo, const PKIX::Profile& profile) {
  const auto [isCA, pathLength, start, days, altNames, purposes] = Access::parts(profile);
  requireNamed(subject);
  const KeyKind kind = admittedKey(publicKeyInfo, "the subject's");
  if (isCA && kind == KeyKind::kKem) throw InvalidArgument("a KEM's key cannot be a CA's");

  const PKIX::Time notBefore = start.value_or(PKIX::Now());
  const Blob encodedStart = encodeTime(notBefore);  // Its check keeps the sum from overflowing.
  const std::int64_t usualDays =
      isCA ? PKIX::Profile::DEFAULT_CA_DAYS : PKIX::Profile::DEFAULT_DAYS;
  PKIX::Time notAfter = notBefore + std::chrono::seconds(86400 * (days ? *days : usualDays));
  if (issuer != nullptr) {
    requireAuthority(signer, *issuer, PKIX::KeyUsage::KeyCertSign, notBefore);
    if (isCA && issuer->GetPathLength() == 0U && subject != issuer->GetSubject())
      throw InvalidArgument("the issuer's path length of 0 allows no CA below it");
    if (!days) notAfter = std::min(notAfter, issuer->GetNotAfter());
  }

  constexpr ByteArray<3> kIsCA{der::kBoolean, 1, 0xFF};
  const Blob constraints = encode(
      der::kSequence, {isCA ? kIsCA : Bytes(), pathLength ? smallInteger(*pathLength) : Blob()});
  const Blob keyId = keyIdOf(publicKeyInfo);
  const Blob extensions =
      encode(der::kSequence,
             {encodeExtension(kBasicConstraints, true, constraints), keyUsageExtension(kind, isCA),
              listExtension(kExtendedKeyUsage, purposes), listExtension(kSubjectAltName, altNames),
              encodeExtension(kSubjectKeyId, false, encode(der::kOctetString, {keyId})),
              authorityExtension(issuer != nullptr ? keyIdOf(*issuer) : keyId)});

  const Signing signing(rng, signer,
                        issuer != nullptr ? Bytes(issuer->GetPublicKeyInfo()) : publicKeyInfo);
  return signing.sign<PKIX::Certificate>(
      {encode(der::kConstructed0, {smallInteger(2)}), randomSerialNumber(rng), signing.algorithm(),
       (issuer != nullptr ? issuer->GetSubject() : subject).ToDER(),
       encode(der::kSequence, {encodedStart, encodeTime(notAfter)}), subject.ToDER(), publicKeyInfo,
       encode(der::kConstructed3, {extensions})});
}

PKIX::Request request(RandomNumberGenerator& rng, const PKIX::AnySigner& signer,
                      const PKIX::Name& subject, const PKIX::Profile& wishes) {
  requireNamed(subject);
  [[maybe_unused]] const auto [isCA, pathLength, start, days, altNames, purposes] =
      Access::parts(wishes);
  Blob attribute;
  if (!altNames.empty()) {
    const Blob extensions = encode(der::kSequence, {listExtension(kSubjectAltName, altNames)});
    attribute =
        encode(der::kSequence, {encode(der::kObjectIdentifier, {kExtensionRequest.contents()}),
                                encode(der::kSet, {extensions})});
  }
  const Blob publicKeyInfo = publicKeyInfoOf(signer.GetPublicKey());
  return Signing(rng, signer, publicKeyInfo)
      .sign<PKIX::Request>({smallInteger(0), subject.ToDER(), publicKeyInfo,
                            encode(der::kConstructed0, {attribute})});
}

PKIX::CRL revocationList(RandomNumberGenerator& rng, const PKIX::AnySigner& signer,
                         const PKIX::Certificate& issuer,
                         std::span<const PKIX::Certificate> revoked, PKIX::Time thisUpdate,
                         PKIX::Time nextUpdate) {
  requireAuthority(signer, issuer, PKIX::KeyUsage::CRLSign, thisUpdate);
  if (thisUpdate <= PKIX::Time() || nextUpdate <= thisUpdate)
    throw InvalidArgument("a list's two updates must be in order, and after 1970");
  const Blob date = encodeTime(thisUpdate);
  Blob entries;
  for (const PKIX::Certificate& each : revoked) {
    if (each.GetIssuer() != issuer.GetSubject())
      throw InvalidArgument("the certificate " + inQuotes(each.GetSubject()) +
                            " is another issuer's");
    extend(entries,
           encode(der::kSequence, {encode(der::kInteger, {each.GetSerialNumber()}), date}));
  }
  ByteArray<8> number;
  CryptoPP::PutWord(false, CryptoPP::BIG_ENDIAN_ORDER, number.data(),
                    static_cast<CryptoPP::word64>(thisUpdate.time_since_epoch().count()));
  const Blob extensions = encode(
      der::kSequence, {authorityExtension(keyIdOf(issuer)),
                       encodeExtension(kCrlNumber, false, bytesOf(der::positiveInteger(number)))});
  const Signing signing(rng, signer, issuer.GetPublicKeyInfo());
  return signing.sign<PKIX::CRL>({smallInteger(1), signing.algorithm(), issuer.GetSubject().ToDER(),
                                  date, encodeTime(nextUpdate),
                                  entries.empty() ? Blob() : encode(der::kSequence, {entries}),
                                  encode(der::kConstructed0, {extensions})});
}

}  // namespace
}  // namespace pqcpp::x509

namespace CryptoPP::PQC::PKIX {

Request MakeRequest(RandomNumberGenerator& rng, const AnySigner& signer, const Name& subject,
                    const std::vector<std::string>& altNames) {
  Profile wishes;
  for (const std::string& name : altNames) wishes = wishes.AltName(name);
  return pqcpp::x509::request(rng, signer, subject, wishes);
}

Certificate SelfSign(RandomNumberGenerator& rng, const AnySigner& signer, const Name& subject,
                     const Profile& profile) {
  return pqcpp::x509::issue(rng, signer, nullptr, subject,
                            pqcpp::x509::publicKeyInfoOf(signer.GetPublicKey()), profile);
}

Certificate Issue(RandomNumberGenerator& rng, const AnySigner& signer, const Certificate& issuer,
                  const Name& subject, const PublicKeyBase& key, const Profile& profile) {
  return pqcpp::x509::issue(rng, signer, &issuer, subject, pqcpp::x509::publicKeyInfoOf(key),
                            profile);
}

Certificate Issue(RandomNumberGenerator& rng, const AnySigner& signer, const Certificate& issuer,
                  const Request& request, const Profile& profile) {
  return pqcpp::x509::issue(rng, signer, &issuer, request.GetSubject(), request.GetPublicKeyInfo(),
                            profile);
}

CRL IssueCRL(RandomNumberGenerator& rng, const AnySigner& signer, const Certificate& issuer,
             const std::vector<Certificate>& revoked, Time thisUpdate, Time nextUpdate) {
  return pqcpp::x509::revocationList(rng, signer, issuer, revoked, thisUpdate, nextUpdate);
}

}  // namespace CryptoPP::PQC::PKIX
