/// \file
/// \brief Signed and encrypted messages in CMS (RFC 5652), for keys that have certificates.
/// \details Every filter works in constant memory. Those that read take DER, BER and PEM, and write
///  nothing before the whole message has been found good: until then its content waits in a
///  temporary file, if it is over MAX_CONTENT_IN_MEMORY. A message that is malformed, past a limit
///  or of an unknown algorithm throws BERDecodeErr, and trouble with that file an Exception of type
///  IO_ERROR.
#pragma once

#include <cryptopp/asn.h>
#include <cryptopp/cryptlib.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pqcpp/byte_view.h"
#include "pqcpp/export.h"
#include "pqcpp/kem.h"
#include "pqcpp/message_filter.h"
#include "pqcpp/x509.h"

namespace CryptoPP::PQC::CMS {

/// \name Limits of one message
/// \{
inline constexpr std::size_t MAX_STRUCTURE_BYTES = 8 << 20;  ///< All but the content.
inline constexpr std::size_t MAX_ATTRIBUTE_BYTES = 1 << 20;  ///< One signer's signed attributes.
inline constexpr std::size_t MAX_TEXT_AROUND_PEM = 1 << 20;  ///< Before and after the block.
inline constexpr std::size_t MAX_DEPTH = 64;                 ///< Of nested elements.
inline constexpr std::size_t MAX_SIGNERS = 16;               ///< Each must be valid.
inline constexpr std::size_t MAX_CERTIFICATES = 64;          ///< That it carries.
inline constexpr std::size_t MAX_RECIPIENTS = 1024;          ///< Of any type.
/// \}

/// \brief Longer content that has to wait does so in a temporary file.
inline constexpr std::size_t MAX_CONTENT_IN_MEMORY = 1 << 20;

/// \brief How a message is written.
enum class Format {
  BER,  ///< DER up to MAX_CONTENT_IN_MEMORY. Longer content streams, with indefinite lengths.
  DER,  ///< At any length. The content waits until its length is known.
  PEM,  ///< The first, in a "CMS" block.
};

/// \brief What the options of every filter have.
struct FilterOptions {
  /// \brief For the temporary file. By default it is the system's, which TMPDIR or TEMP names.
  std::string temporaryFolder;
};

/// \brief Options for a SigningFilter.
struct SigningOptions : FilterOptions {
  bool attach = false;                   ///< Whether the message holds the content.
  bool signedAttributes = true;          ///< Without them the content waits, and is itself signed.
  std::vector<PKIX::Certificate> chain;  ///< Carried beside the signer's certificate.
  Format format = Format::BER;           ///< A detached signature has definite lengths in each.
};

/// \brief Turns each message into a SignedData (RFC 9882, 9814 and 9708).
/// \details It signs in MessageEnd(), and only then does a stateful key spend an index.
class PQCPP_API SigningFilter : public detail::MessageFilter {
 public:
  /// \param rng must outlive the filter, and so must the signer that \p signer views
  /// \throw InvalidArgument if \p certificate is not that of the signer's key, or does not let it
  ///  sign, or there are over MAX_CERTIFICATES
  SigningFilter(RandomNumberGenerator& rng, const PKIX::AnySigner& signer,
                const PKIX::Certificate& certificate, BufferedTransformation* attachment = nullptr,
                SigningOptions options = {});

  /// \brief "CMS".
  [[nodiscard]] std::string AlgorithmName() const override { return "CMS"; }

 private:
  std::unique_ptr<pqcpp::Transform> StartMessage() override;

  RandomNumberGenerator* m_rng;
  PKIX::AnySigner m_signer;
  PKIX::Certificate m_certificate;
  SigningOptions m_options;
};

/// \brief Options for a VerificationFilter.
struct VerificationOptions : FilterOptions {
  /// \brief For each signer's chain. Its untrusted certificates may include the signer's own.
  PKIX::VerifyOptions chain;
  /// \brief False gives the verdict alone, so that detached content need not wait anywhere.
  bool putContent = true;
};

/// \brief What a VerificationFilter has found good.
struct Verified {
  /// \brief For each signer, the certificates from its own to the anchor.
  std::vector<std::vector<PKIX::Certificate>> paths;
  /// \brief What the signers say that the content is. Plain bytes are 1.2.840.113549.1.7.1.
  OID contentType;
};

/// \brief A signature does not hold, or its signer is not to be trusted.
class PQCPP_API VerificationFailed : public Exception {
 public:
  /// \param failure the rule of path validation that failed, if one did
  explicit VerificationFailed(const std::string& message,
                              std::optional<PKIX::Rule> failure = std::nullopt)
      : Exception(DATA_INTEGRITY_CHECK_FAILED, message), m_rule(failure) {}

  /// \brief The rule of path validation that failed, if one did.
  [[nodiscard]] std::optional<PKIX::Rule> GetRule() const { return m_rule; }

 private:
  std::optional<PKIX::Rule> m_rule;
};

/// \brief Checks a SignedData, and only then writes its content.
/// \details Every signer must have a valid chain to one of the anchors, and a valid signature.
///  Otherwise it throws VerificationFailed, by the time that MessageEnd() returns.
class PQCPP_API VerificationFilter : public detail::MessageFilter {
 public:
  /// \brief Its input is a message that holds its content. A detached one is an InvalidArgument.
  explicit VerificationFilter(std::vector<PKIX::Certificate> anchors,
                              BufferedTransformation* attachment = nullptr,
                              VerificationOptions options = {});
  /// \brief Its input is the content of the detached \p signature, which it copies. One that holds
  ///  content of its own is an InvalidArgument.
  VerificationFilter(std::vector<PKIX::Certificate> anchors, ByteView signature,
                     BufferedTransformation* attachment = nullptr,
                     VerificationOptions options = {});

  /// \brief Of the latest message, and empty unless that has been found good. The attachment may
  ///  already ask for it when it gets its first byte.
  [[nodiscard]] const std::optional<Verified>& GetLastResult() const { return m_result; }

  /// \brief "CMS".
  [[nodiscard]] std::string AlgorithmName() const override { return "CMS"; }

 private:
  std::unique_ptr<pqcpp::Transform> StartMessage() override;

  std::vector<PKIX::Certificate> m_anchors;
  std::optional<std::vector<byte>> m_signature;
  VerificationOptions m_options;
  std::optional<Verified> m_result;
};

/// \brief Options for an EncryptionFilter.
struct EncryptionOptions : FilterOptions {
  Format format = Format::BER;  ///< Only DER makes long content wait, and that encrypted.
};

/// \brief Turns each message into an AuthEnvelopedData with AES-256-GCM (RFC 5083, 9629 and 9936).
/// \details GCM takes less than 64 GiB, and more is an InvalidArgument. Whether the recipients'
///  certificates are to be trusted is for PKIX::VerifyChain() to say.
class PQCPP_API EncryptionFilter : public detail::MessageFilter {
 public:
  /// \param rng must outlive the filter
  /// \throw InvalidArgument unless there are 1 to MAX_RECIPIENTS certificates, each of a KEM's key
  ///  that may encipher keys
  EncryptionFilter(RandomNumberGenerator& rng, std::vector<PKIX::Certificate> recipients,
                   BufferedTransformation* attachment = nullptr, EncryptionOptions options = {});

  /// \brief "CMS".
  [[nodiscard]] std::string AlgorithmName() const override { return "CMS"; }

 private:
  std::unique_ptr<pqcpp::Transform> StartMessage() override;

  RandomNumberGenerator* m_rng;
  std::vector<PKIX::Certificate> m_recipients;
  EncryptionOptions m_options;
};

/// \brief Options for a DecryptionFilter.
struct DecryptionOptions : FilterOptions {
  /// \brief The key's own. With it, only the recipient that it names is tried.
  std::optional<PKIX::Certificate> certificate;
  /// \brief Also reads EnvelopedData with AES-CBC, whose content anybody can alter unnoticed.
  bool allowUnauthenticated = false;
};

/// \brief The message is well formed, but none of its recipients opens with the key.
class PQCPP_API NoMatchingRecipient : public InvalidCiphertext {
 public:
  using InvalidCiphertext::InvalidCiphertext;
};

/// \brief Checks the tag of an AuthEnvelopedData, and only then decrypts it.
/// \details MessageEnd() throws InvalidCiphertext if that fails. What waits is the ciphertext.
class PQCPP_API DecryptionFilter : public detail::MessageFilter {
 public:
  /// \throw InvalidArgument if the options have a certificate of another key
  explicit DecryptionFilter(const DecapsulationKey& key,
                            BufferedTransformation* attachment = nullptr,
                            DecryptionOptions options = {});

  /// \brief Whether the latest message has been decrypted, and was an AuthEnvelopedData.
  [[nodiscard]] bool WasAuthenticated() const { return m_wasAuthenticated; }

  /// \brief "CMS".
  [[nodiscard]] std::string AlgorithmName() const override { return "CMS"; }

 private:
  std::unique_ptr<pqcpp::Transform> StartMessage() override;

  DecapsulationKey m_key;
  DecryptionOptions m_options;
  bool m_wasAuthenticated = false;
};

}  // namespace CryptoPP::PQC::CMS
