/// \file
/// \brief Certificates, requests and revocation lists (RFC 5280, RFC 2986) for a private PKI.
/// \details There is no network, no system trust store and no policy processing. The objects are
///  immutable, so copies are cheap and threads may share them. A file that is malformed or past a
///  limit throws BERDecodeErr. Text that comes out of one is safe to print: control and direction
///  characters are escaped. The namespace is not X509, because OpenSSL has a type of that name.
#pragma once

#include <cryptopp/asn.h>
#include <cryptopp/cryptlib.h>

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pqcpp/byte_view.h"
#include "pqcpp/export.h"
#include "pqcpp/kem.h"
#include "pqcpp/signature.h"

namespace pqcpp::x509 {  // Internal, and incomplete to users.
struct Access;
struct CertificateFields;
struct CrlFields;
struct RequestFields;
}  // namespace pqcpp::x509

namespace CryptoPP::PQC {
class StatefulSignerBase;
}

namespace CryptoPP::PQC::PKIX {

/// \name Limits. A file is at most 16 MiB.
/// \{
inline constexpr std::size_t MAX_CERTIFICATES = 4096;     ///< In one file.
inline constexpr std::size_t MAX_CRLS = 64;               ///< In one file, and of requests too.
inline constexpr std::size_t MAX_EXTENSIONS = 64;         ///< In one list.
inline constexpr std::size_t MAX_NAME_ATTRIBUTES = 64;    ///< In one distinguished name.
inline constexpr std::size_t MAX_ALT_NAMES = 4096;        ///< Also of purposes.
inline constexpr std::size_t MAX_PATH_CERTIFICATES = 16;  ///< With both ends.
inline constexpr std::size_t MAX_PATH_STEPS = 128;        ///< Issuers that a search tries in all.
/// \}

/// \brief Whole seconds, which reach the year 9999 where the system's clock may not.
using Time = std::chrono::time_point<std::chrono::system_clock, std::chrono::seconds>;

/// \brief The system's time.
[[nodiscard]] PQCPP_API Time Now();
/// \brief Reads "2027-01-31T12:00:00Z", the same with an offset such as "+01:00", or a date alone,
///  which is its first second in UTC.
/// \throw InvalidArgument for anything else
[[nodiscard]] PQCPP_API Time ParseTime(std::string_view text);
/// \brief As in "2027-01-31T12:00:00Z".
[[nodiscard]] PQCPP_API std::string FormatTime(Time time);

/// \brief A distinguished name.
class PQCPP_API Name {
 public:
  /// \brief The name without attributes.
  Name();
  /// \brief Copies. No moves: a moved-from object stays whole.
  Name(const Name&) = default;
  Name& operator=(const Name&) = default;  ///< Copies.

  /// \brief Reads "CN=Signer,O=Example,C=DE" (RFC 4514), or "/C=DE/O=Example/CN=Signer", which is
  ///  OpenSSL's way to write the same name.
  /// \throw InvalidArgument naming the cause
  [[nodiscard]] static Name FromString(std::string_view text);
  /// \brief Reads one Name, and nothing after it.
  [[nodiscard]] static Name FromDER(ByteView encoding);

  /// \brief In the form of RFC 4514.
  [[nodiscard]] std::string ToString() const;
  /// \brief A view of this object.
  [[nodiscard]] ByteView ToDER() const { return m_encoding; }
  /// \brief Whether it has no attribute.
  [[nodiscard]] bool IsEmpty() const { return m_comparable.empty(); }

  /// \brief Ignores string types, the case of ASCII letters, and repeated or outer spaces.
  bool operator==(const Name& other) const { return m_comparable == other.m_comparable; }
  /// \brief The opposite.
  bool operator!=(const Name& other) const { return !(*this == other); }

 private:
  friend struct pqcpp::x509::Access;

  std::vector<byte> m_encoding;
  std::string m_comparable;
};

/// \brief What a key may do. A value is the number of its bit (RFC 5280, section 4.2.1.3).
enum class KeyUsage {
  DigitalSignature,  ///< Signs anything but certificates and lists.
  NonRepudiation,    ///< Signs, as a commitment to the content.
  KeyEncipherment,   ///< Receives keys: a KEM's only usage.
  DataEncipherment,  ///< Receives data without a key between.
  KeyAgreement,      ///< Takes part in Diffie-Hellman.
  KeyCertSign,       ///< Signs certificates.
  CRLSign,           ///< Signs revocation lists.
  EncipherOnly,      ///< Limits KeyAgreement to encrypting.
  DecipherOnly,      ///< Limits KeyAgreement to decrypting.
};

/// \brief An extended key usage, from its dotted OID or its name: serverAuth, clientAuth,
///  codeSigning, emailProtection, timeStamping, OCSPSigning or documentSigning.
/// \throw InvalidArgument listing the names
[[nodiscard]] PQCPP_API OID FindPurpose(std::string_view name);

/// \brief A certificate. That it could be read says nothing of whether to trust it.
class PQCPP_API Certificate {
 public:
  /// \brief Takes one certificate in DER from \p source, and leaves what follows it.
  explicit Certificate(BufferedTransformation& source);
  /// \brief Copies. No moves: a moved-from object stays whole.
  Certificate(const Certificate&) = default;
  Certificate& operator=(const Certificate&) = default;  ///< Copies.

  /// \brief Reads one certificate in DER, and nothing after it.
  [[nodiscard]] static Certificate FromDER(ByteView encoding);

  /// \brief Writes DER.
  void Save(BufferedTransformation& sink) const;
  /// \brief A view of this object.
  [[nodiscard]] ByteView ToDER() const;
  /// \brief A "CERTIFICATE" block.
  [[nodiscard]] std::string ToPEM() const;

  /// \name Fields. A view or a reference lasts as long as this object.
  /// \{

  /// \brief Whose key it is.
  [[nodiscard]] const Name& GetSubject() const;
  /// \brief Who signed it.
  [[nodiscard]] const Name& GetIssuer() const;
  /// \brief The contents of the INTEGER.
  [[nodiscard]] ByteView GetSerialNumber() const;
  /// \brief The first second of its validity.
  [[nodiscard]] Time GetNotBefore() const;
  /// \brief The last.
  [[nodiscard]] Time GetNotAfter() const;
  /// \brief Such as "ML-DSA-65" or "ECDSA with SHA-256". An unknown one is named by its OID.
  [[nodiscard]] std::string SignatureAlgorithmName() const;
  /// \brief Likewise for the subject's key.
  [[nodiscard]] std::string KeyAlgorithmName() const;
  /// \brief The SubjectPublicKeyInfo in DER, whatever its algorithm.
  [[nodiscard]] ByteView GetPublicKeyInfo() const;
  /// \}

  /// \name The subject's key. These throw what Load() does if it is of another kind.
  /// \{

  /// \brief That of a signature scheme.
  [[nodiscard]] VerifyingKey GetVerifyingKey(const LoadOptions& options = {}) const;
  /// \brief That of a KEM.
  [[nodiscard]] EncapsulationKey GetEncapsulationKey(const LoadOptions& options = {}) const;
  /// \}

  /// \name Extensions. What is absent is empty.
  /// \{

  /// \brief Whether the basic constraints allow issuing.
  [[nodiscard]] bool IsCA() const;
  /// \brief How many more authorities may stand below this one.
  [[nodiscard]] std::optional<word32> GetPathLength() const;
  /// \brief True of every usage if the certificate states none.
  [[nodiscard]] bool Allows(KeyUsage usage) const;
  /// \brief The names of the stated usages, such as "digitalSignature".
  [[nodiscard]] std::vector<std::string> KeyUsageNames() const;
  /// \brief The extended key usages, as FindPurpose() takes them.
  [[nodiscard]] std::vector<std::string> PurposeNames() const;
  /// \brief Such as "DNS:example.com", "IP:192.0.2.1", "email:a@example.com" or "URI:urn:a:b".
  [[nodiscard]] std::vector<std::string> GetAltNames() const;
  /// \brief Identifies the subject's key.
  [[nodiscard]] ByteView GetSubjectKeyID() const;
  /// \brief Identifies the issuer's key.
  [[nodiscard]] ByteView GetAuthorityKeyID() const;
  /// \}

  /// \brief Whether \p key is the subject's key.
  [[nodiscard]] bool Certifies(const PublicKeyBase& key) const;
  /// \brief Checks the signature and nothing else. VerifyChain() says whether to trust it.
  [[nodiscard]] bool IsSignedBy(const Certificate& issuer) const;

  /// \brief Compares the encodings.
  bool operator==(const Certificate& other) const;
  /// \brief The opposite.
  bool operator!=(const Certificate& other) const { return !(*this == other); }

 private:
  friend struct pqcpp::x509::Access;
  explicit Certificate(std::shared_ptr<const pqcpp::x509::CertificateFields> fields);

  std::shared_ptr<const pqcpp::x509::CertificateFields> m_fields;
};

/// \brief A request for a certificate (PKCS #10), whose signature has been checked.
class PQCPP_API Request {
 public:
  /// \brief Copies. No moves: a moved-from object stays whole.
  Request(const Request&) = default;
  Request& operator=(const Request&) = default;  ///< Copies.

  /// \brief A view of this object.
  [[nodiscard]] ByteView ToDER() const;
  /// \brief A "CERTIFICATE REQUEST" block.
  [[nodiscard]] std::string ToPEM() const;

  /// \name As for a Certificate
  /// \{

  /// \brief Whose key it is.
  [[nodiscard]] const Name& GetSubject() const;
  /// \brief That of the subject's key.
  [[nodiscard]] std::string KeyAlgorithmName() const;
  /// \brief The SubjectPublicKeyInfo in DER.
  [[nodiscard]] ByteView GetPublicKeyInfo() const;
  /// \}
  /// \brief The names that it asks for. Issuing grants only those of the Profile.
  [[nodiscard]] std::vector<std::string> GetAltNames() const;

 private:
  friend struct pqcpp::x509::Access;
  explicit Request(std::shared_ptr<const pqcpp::x509::RequestFields> fields);

  std::shared_ptr<const pqcpp::x509::RequestFields> m_fields;
};

/// \brief A revocation list. VerifyChain() checks its signature and its dates.
class PQCPP_API CRL {
 public:
  /// \brief Copies. No moves: a moved-from object stays whole.
  CRL(const CRL&) = default;
  CRL& operator=(const CRL&) = default;  ///< Copies.

  /// \brief A view of this object.
  [[nodiscard]] ByteView ToDER() const;
  /// \brief An "X509 CRL" block.
  [[nodiscard]] std::string ToPEM() const;

  /// \name Fields
  /// \{

  /// \brief Who signed it.
  [[nodiscard]] const Name& GetIssuer() const;
  /// \brief When it was issued.
  [[nodiscard]] Time GetThisUpdate() const;
  /// \brief When it expires, if it says.
  [[nodiscard]] std::optional<Time> GetNextUpdate() const;
  /// \brief As for a Certificate.
  [[nodiscard]] std::string SignatureAlgorithmName() const;
  /// \brief The number of its entries.
  [[nodiscard]] std::size_t RevokedCount() const;
  /// \}

 private:
  friend struct pqcpp::x509::Access;
  explicit CRL(std::shared_ptr<const pqcpp::x509::CrlFields> fields);

  std::shared_ptr<const pqcpp::x509::CrlFields> m_fields;
};

/// \brief All that LoadAll() finds, each kind in the file's order.
struct FileContents {
  std::vector<Certificate> certificates;  ///< The certificates.
  std::vector<Request> requests;          ///< The requests.
  std::vector<CRL> lists;                 ///< The revocation lists.
};

/// \name Reading a whole file, DER or PEM. PEM blocks of other kinds are passed over.
/// \{

/// \brief For a file of unknown kind. Of a key or of other data, the result is empty.
[[nodiscard]] PQCPP_API FileContents LoadAll(ByteView file);
/// \brief At least one, in the file's order.
[[nodiscard]] PQCPP_API std::vector<Certificate> LoadCertificates(ByteView file);
/// \brief The file's one certificate or, of a chain in any order, the one at its lower end.
/// \throw BERDecodeErr also if the file has several such ends
[[nodiscard]] PQCPP_API Certificate LoadCertificate(ByteView file);
/// \brief At least one, in the file's order.
[[nodiscard]] PQCPP_API std::vector<CRL> LoadCRLs(ByteView file);
/// \throw CryptoMaterial::InvalidMaterial unless the request's own key has signed it
[[nodiscard]] PQCPP_API Request LoadRequest(ByteView file);
/// \}

/// \brief What VerifyChain() is given and asked. Each method returns a changed copy.
class PQCPP_API VerifyOptions {
 public:
  VerifyOptions() = default;
  /// \brief Copies. No moves, as for the other options.
  VerifyOptions(const VerifyOptions&) = default;
  VerifyOptions& operator=(const VerifyOptions&) = default;  ///< Copies.

  /// \brief Adds certificates that the path may go through. They get no trust from this.
  [[nodiscard]] VerifyOptions Untrusted(const std::vector<Certificate>& certificates) const;
  /// \brief Adds revocation lists. One must then come from the issuer of the certificate under
  ///  test. Any that comes from an issuer further up is applied too.
  /// \throw InvalidArgument if there is none
  [[nodiscard]] VerifyOptions CRLs(const std::vector<CRL>& lists) const;
  /// \brief In place of the present.
  [[nodiscard]] VerifyOptions At(Time time) const;
  /// \brief A DNS name or an IP address that must be among the alternative names.
  /// \throw InvalidArgument if it is neither
  [[nodiscard]] VerifyOptions Host(std::string_view host) const;
  /// \brief An extended key usage that no certificate of the path may rule out.
  [[nodiscard]] VerifyOptions Purpose(const OID& purpose) const;
  /// \brief Adds a usage. The certificate under test must allow one of those that are added.
  [[nodiscard]] VerifyOptions Usage(KeyUsage usage) const;

  /// \brief All that Untrusted() has added.
  [[nodiscard]] const std::vector<Certificate>& GetUntrusted() const { return m_untrusted; }

 private:
  friend struct pqcpp::x509::Access;

  std::vector<Certificate> m_untrusted;
  std::vector<CRL> m_lists;
  std::optional<Time> m_time;
  std::vector<byte> m_host;     // A GeneralName.
  std::vector<byte> m_purpose;  // The contents of an OID.
  std::vector<KeyUsage> m_usages;
};

/// \brief A rule of path validation. docs/certificates.md states each.
enum class Rule {
  TrustedIssuer,      ///< Names lead from the certificate to an anchor.
  PathLimit,          ///< The search stays within MAX_PATH_CERTIFICATES and MAX_PATH_STEPS.
  Algorithm,          ///< Signatures and keys are of algorithms that are known and not broken.
  Signature,          ///< The issuer's key has signed the certificate.
  NotBefore,          ///< Its validity has begun.
  NotAfter,           ///< Its validity has not ended.
  CriticalExtension,  ///< It has no critical extension that is unknown.
  Constraint,         ///< It has no name or policy constraint, since these are not enforced.
  BasicConstraints,   ///< An issuer is an authority.
  PathLength,         ///< No more authorities stand below one than it allows.
  KeyUsage,           ///< A key does only what its certificate and its algorithm allow.
  Purpose,            ///< The extended key usage that was asked for.
  Host,               ///< The host that was asked for.
  CRL,                ///< The lists are present, signed, current and understood.
  Revocation,         ///< No list names the certificate.
};

/// \brief Why a certificate is not to be trusted.
struct Failure {
  Rule rule;            ///< The rule that failed.
  std::size_t depth;    ///< The certificate that failed it, as an index of Verdict::path.
  std::string message;  ///< Names both, and is safe to print.
};

/// \brief The result of VerifyChain().
struct [[nodiscard]] Verdict {
  /// \brief From the certificate under test to its anchor, or as far as a failed search came.
  std::vector<Certificate> path;
  /// \brief Empty if the path is valid.
  std::optional<Failure> failure;

  /// \brief Whether the path is valid.
  explicit operator bool() const { return !path.empty() && !failure; }
};

/// \brief Looks for a valid path from \p certificate to one of \p anchors (RFC 5280, section 6).
/// \details An anchor is held to its own dates and extensions. A bad path is a result, and not an
///  exception.
PQCPP_API Verdict VerifyChain(const Certificate& certificate,
                              const std::vector<Certificate>& anchors,
                              const VerifyOptions& options = {});

/// \brief All that an issuer decides of a certificate. Each method returns a changed copy.
/// \details The key usage follows from the key and from CA().
class PQCPP_API Profile {
 public:
  static constexpr word32 DEFAULT_DAYS = 365;      ///< For an end certificate.
  static constexpr word32 DEFAULT_CA_DAYS = 3650;  ///< For an authority.

  Profile() = default;
  /// \brief Copies. No moves, as for the other options.
  Profile(const Profile&) = default;
  Profile& operator=(const Profile&) = default;  ///< Copies.

  /// \brief An authority, with at most \p pathLength others below it.
  [[nodiscard]] Profile CA(std::optional<word32> pathLength = std::nullopt) const;
  /// \brief When its validity begins, in place of the present.
  [[nodiscard]] Profile NotBefore(Time time) const;
  /// \brief How long it is valid. The defaults end no later than the issuer's certificate.
  /// \throw InvalidArgument if it is zero
  [[nodiscard]] Profile Days(word32 days) const;
  /// \brief Adds a name that begins with "DNS:", "IP:", "email:" or "URI:".
  /// \throw InvalidArgument naming the cause
  [[nodiscard]] Profile AltName(std::string_view name) const;
  /// \brief Adds an extended key usage.
  [[nodiscard]] Profile Purpose(const OID& purpose) const;

 private:
  friend struct pqcpp::x509::Access;

  bool m_isCA = false;
  std::optional<word32> m_pathLength;
  std::optional<Time> m_notBefore;
  std::optional<word32> m_days;
  std::vector<byte> m_altNames;  // GeneralNames, one after another.
  std::vector<byte> m_purposes;  // Whole OIDs, likewise.
};

/// \brief A view of a signer of either kind, with its public key. It owns no private key.
/// \details Whatever takes one checks its arguments before it signs, so that an error costs a
///  stateful key no index.
class PQCPP_API AnySigner {
 public:
  /// \throw InvalidArgument if it has a context or a pre-hash that no OID stands for
  AnySigner(const SignerBase& signer);  // NOLINT(*-explicit-*)
  /// \brief Each signature spends an index of its store.
  AnySigner(const StatefulSignerBase& signer);  // NOLINT(*-explicit-*)

  /// \brief The signer itself.
  [[nodiscard]] const PK_Signer& GetSigner() const { return *m_signer; }
  /// \brief Its public key.
  [[nodiscard]] const VerifyingKey& GetPublicKey() const { return m_publicKey; }

 private:
  const PK_Signer* m_signer;
  VerifyingKey m_publicKey;
};

/// \name Issuing. Serial numbers are random.
/// \throw InvalidArgument if the signer's key is not the issuer's, or the issuer's certificate or
///  the subject's key rules out what is asked
/// \{

/// \brief A request for a certificate of the signer's key.
/// \param altNames as Profile::AltName() takes them
[[nodiscard]] PQCPP_API Request MakeRequest(RandomNumberGenerator& rng, const AnySigner& signer,
                                            const Name& subject,
                                            const std::vector<std::string>& altNames = {});
/// \brief A certificate for the signer's own key. With Profile::CA() it is a root.
[[nodiscard]] PQCPP_API Certificate SelfSign(RandomNumberGenerator& rng, const AnySigner& signer,
                                             const Name& subject, const Profile& profile = {});
/// \brief A certificate for a signature or KEM key.
[[nodiscard]] PQCPP_API Certificate Issue(RandomNumberGenerator& rng, const AnySigner& signer,
                                          const Certificate& issuer, const Name& subject,
                                          const PublicKeyBase& key, const Profile& profile = {});
/// \brief Takes the subject and the key from \p request, and nothing else.
[[nodiscard]] PQCPP_API Certificate Issue(RandomNumberGenerator& rng, const AnySigner& signer,
                                          const Certificate& issuer, const Request& request,
                                          const Profile& profile = {});
/// \brief A complete list, which must name every unexpired certificate that was ever revoked.
/// \details Its number is \p thisUpdate in seconds, so that later lists have higher ones.
[[nodiscard]] PQCPP_API CRL IssueCRL(RandomNumberGenerator& rng, const AnySigner& signer,
                                     const Certificate& issuer,
                                     const std::vector<Certificate>& revoked, Time thisUpdate,
                                     Time nextUpdate);
/// \}

}  // namespace CryptoPP::PQC::PKIX
