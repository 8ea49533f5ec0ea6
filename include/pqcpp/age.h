/// \file
/// \brief Files in the age v1 format (c2sp.org/age), with its mlkem768x25519 recipients.
#pragma once

#include <cryptopp/cryptlib.h>
#include <cryptopp/simple.h>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "pqcpp/export.h"
#include "pqcpp/hybrid.h"
#include "pqcpp/message_filter.h"

namespace CryptoPP::PQC::Age {

/// \brief The most recipients, of any type, that a file may have.
inline constexpr std::size_t MAX_RECIPIENTS = 1024;
/// \brief The longest header that is read.
inline constexpr std::size_t MAX_HEADER_BYTES = std::size_t{2} << 20;

/// \brief A private key: "AGE-SECRET-KEY-PQ-1...". No error message quotes one.
class PQCPP_API Identity {
 public:
  explicit Identity(RandomNumberGenerator& rng) : m_key(rng, XWing::GetScheme()) {}
  /// \throw CryptoMaterial::InvalidMaterial unless \p key is an X-Wing key
  explicit Identity(const DecapsulationKey& key);

  /// \throw CryptoMaterial::InvalidMaterial if \p text is anything but one identity
  [[nodiscard]] static Identity FromString(std::string_view text);

  /// \brief Reads the text of an identity file, which has one on each line. Blank lines, comments
  ///  and age's other types of identity are skipped.
  /// \throw CryptoMaterial::InvalidMaterial naming a bad line, or if there is no identity
  [[nodiscard]] static std::vector<Identity> ListFromText(std::string_view text);

  /// \details std::string does not wipe itself.
  [[nodiscard]] std::string ToString() const;

  [[nodiscard]] const DecapsulationKey& GetKey() const { return m_key; }

 private:
  DecapsulationKey m_key;
};

/// \brief A public key: "age1pq1...".
class PQCPP_API Recipient {
 public:
  explicit Recipient(const Identity& identity) : m_key(identity.GetKey()) {}
  /// \throw CryptoMaterial::InvalidMaterial unless \p key is an X-Wing key
  explicit Recipient(const EncapsulationKey& key);

  /// \throw CryptoMaterial::InvalidMaterial if \p text is anything but one such recipient
  [[nodiscard]] static Recipient FromString(std::string_view text);

  /// \brief Reads the text of a recipients file, which has one on each line. Only blank lines and
  ///  comments are skipped.
  /// \throw CryptoMaterial::InvalidMaterial naming a bad line, or if there is no recipient
  [[nodiscard]] static std::vector<Recipient> ListFromText(std::string_view text);

  [[nodiscard]] std::string ToString() const;

  [[nodiscard]] const EncapsulationKey& GetKey() const { return m_key; }

 private:
  EncapsulationKey m_key;
};

/// \brief Armor is Base64 between two lines, as in PEM.
enum class Format { Binary, Armored };

/// \brief Turns each message into an age file, in constant memory. MessageEnd() completes the file.
class PQCPP_API EncryptionFilter : public detail::MessageFilter {
 public:
  /// \param rng must outlive the filter
  /// \throw InvalidArgument unless there are 1 to MAX_RECIPIENTS recipients
  EncryptionFilter(RandomNumberGenerator& rng, std::vector<Recipient> recipients,
                   BufferedTransformation* attachment = nullptr, Format format = Format::Binary);

  [[nodiscard]] std::string AlgorithmName() const override { return "age"; }

 private:
  std::unique_ptr<pqcpp::Transform> StartMessage() override;

  RandomNumberGenerator* m_rng;
  std::vector<Recipient> m_recipients;
  Format m_format;
};

/// \brief The file is well formed as far as can be told, but is for none of the identities.
class PQCPP_API NoMatchingIdentity : public InvalidCiphertext {
 public:
  using InvalidCiphertext::InvalidCiphertext;
};

/// \brief Decrypts an age file of either Format, in constant memory.
/// \details Every byte that it writes is authenticated, but the file is whole only once
///  MessageEnd() has returned: if it throws InvalidCiphertext, the attachment may hold a prefix.
class PQCPP_API DecryptionFilter : public detail::MessageFilter {
 public:
  /// \throw InvalidArgument if there is no identity
  explicit DecryptionFilter(std::vector<Identity> identities,
                            BufferedTransformation* attachment = nullptr);

  [[nodiscard]] std::string AlgorithmName() const override { return "age"; }

 private:
  std::unique_ptr<pqcpp::Transform> StartMessage() override;

  std::vector<Identity> m_identities;
};

}  // namespace CryptoPP::PQC::Age
