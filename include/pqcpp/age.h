/// \file
/// \brief Files in the age v1 format (c2sp.org/age), for mlkem768x25519 recipients or a
///  passphrase. Files for X25519 recipients are read too.
#pragma once

#include <cryptopp/cryptlib.h>
#include <cryptopp/secblock.h>
#include <cryptopp/simple.h>

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "pqcpp/byte_view.h"
#include "pqcpp/export.h"
#include "pqcpp/hybrid.h"
#include "pqcpp/message_filter.h"

namespace CryptoPP::PQC::Age {

/// \brief The most recipients, of any type, that a file may have.
inline constexpr std::size_t MAX_RECIPIENTS = 1024;
/// \brief The longest header that is read.
inline constexpr std::size_t MAX_HEADER_BYTES = std::size_t{2} << 20;

/// \name Work factors. For a factor of n, scrypt takes 2^n KiB of memory, and time to match.
/// \{
inline constexpr unsigned DEFAULT_WORK_FACTOR = 18;      ///< What is written: 256 MiB.
inline constexpr unsigned DEFAULT_MAX_WORK_FACTOR = 20;  ///< What a file may demand: 1 GiB.
inline constexpr unsigned HIGHEST_WORK_FACTOR = 30;      ///< How far that limit can be raised.
/// \}

/// \brief A private key: "AGE-SECRET-KEY-PQ-1...". No error message quotes one.
class PQCPP_API Identity {
 public:
  /// \brief Generates an identity.
  explicit Identity(RandomNumberGenerator& rng) : m_key(rng, XWing::GetScheme()) {}
  /// \throw CryptoMaterial::InvalidMaterial unless \p key is an X-Wing key
  explicit Identity(const DecapsulationKey& key);

  /// \throw CryptoMaterial::InvalidMaterial if \p text is anything but one identity
  [[nodiscard]] static Identity FromString(std::string_view text);

  /// \brief Reads the text of an identity file, which has one on each line. Blank lines, comments
  ///  and age's other types of identity are skipped. Keyring::AddText() keeps X25519 ones.
  /// \throw CryptoMaterial::InvalidMaterial naming a bad line, or if there is no identity
  [[nodiscard]] static std::vector<Identity> ListFromText(std::string_view text);

  /// \details std::string does not wipe itself.
  [[nodiscard]] std::string ToString() const;

  /// \brief The X-Wing key.
  [[nodiscard]] const DecapsulationKey& GetKey() const { return m_key; }

 private:
  DecapsulationKey m_key;
};

/// \brief A public key: "age1pq1...".
class PQCPP_API Recipient {
 public:
  /// \brief The public half of \p identity.
  explicit Recipient(const Identity& identity) : m_key(identity.GetKey()) {}
  /// \throw CryptoMaterial::InvalidMaterial unless \p key is an X-Wing key
  explicit Recipient(const EncapsulationKey& key);

  /// \throw CryptoMaterial::InvalidMaterial if \p text is anything but one such recipient
  [[nodiscard]] static Recipient FromString(std::string_view text);

  /// \brief Reads the text of a recipients file, which has one on each line. Only blank lines and
  ///  comments are skipped.
  /// \throw CryptoMaterial::InvalidMaterial naming a bad line, or if there is no recipient
  [[nodiscard]] static std::vector<Recipient> ListFromText(std::string_view text);

  [[nodiscard]] std::string ToString() const;  ///< The text that FromString() reads.

  /// \brief The X-Wing key.
  [[nodiscard]] const EncapsulationKey& GetKey() const { return m_key; }

 private:
  EncapsulationKey m_key;
};

/// \brief A classical private key: "AGE-SECRET-KEY-1...". It opens old files. It has no Recipient,
///  because a quantum computer could open whatever is encrypted to it.
class PQCPP_API X25519Identity {
 public:
  /// \throw CryptoMaterial::InvalidMaterial if \p text is anything but one such identity
  [[nodiscard]] static X25519Identity FromString(std::string_view text);

  /// \brief The 32 secret bytes.
  [[nodiscard]] const SecByteBlock& GetScalar() const { return m_scalar; }

 private:
  friend class Keyring;
  explicit X25519Identity(const SecByteBlock& scalar) : m_scalar(scalar) {}

  SecByteBlock m_scalar;
};

/// \brief A file's only recipient, in place of any key. Other programs expect UTF-8.
class PQCPP_API Passphrase {
 public:
  /// \param workFactor is for encryption. Decryption takes the file's.
  /// \throw InvalidArgument if it is empty, or the factor is zero or over DEFAULT_MAX_WORK_FACTOR
  explicit Passphrase(ByteView bytes, unsigned workFactor = DEFAULT_WORK_FACTOR);
  /// \brief The same for a literal or a C string, without its terminator.
  template <class TEXT, detail::IfCString<TEXT> = 0>
  explicit Passphrase(TEXT&& text, unsigned workFactor = DEFAULT_WORK_FACTOR)
      : Passphrase(ByteView(detail::textOf(text)), workFactor) {}

  /// \brief The passphrase, as it was given.
  [[nodiscard]] const SecByteBlock& GetBytes() const { return m_bytes; }
  /// \brief The factor that encryption uses.
  [[nodiscard]] unsigned GetWorkFactor() const { return m_workFactor; }

 private:
  SecByteBlock m_bytes;
  unsigned m_workFactor;
};

/// \brief Everything that a DecryptionFilter may try. It starts empty.
class PQCPP_API Keyring {
 public:
  /// \brief Gives a passphrase when a file needs one.
  using PassphraseSource = std::function<Passphrase()>;

  Keyring& Add(const Identity& identity);        ///< Adds an identity to try.
  Keyring& Add(const X25519Identity& identity);  ///< Adds a classical identity to try.

  /// \brief Adds the identities of both types in the text of an identity file, which may have none.
  ///  Blank lines, comments and plugins' identities are skipped.
  /// \throw CryptoMaterial::InvalidMaterial naming a bad line. Nothing is added then.
  Keyring& AddText(std::string_view text);

  /// \brief Sets the one passphrase to try.
  Keyring& SetPassphrase(const Passphrase& passphrase);
  /// \brief The same, but \p source is called only for a file that needs a passphrase and whose
  ///  header is sound, so it can ask the user. What it throws passes through the filter.
  Keyring& SetPassphraseSource(PassphraseSource source);

  /// \throw InvalidArgument unless it is from 1 to HIGHEST_WORK_FACTOR
  Keyring& SetMaxWorkFactor(unsigned workFactor);

  /// \brief The post-quantum identities.
  [[nodiscard]] const std::vector<Identity>& GetIdentities() const { return m_identities; }
  /// \brief The classical identities.
  [[nodiscard]] const std::vector<X25519Identity>& GetX25519Identities() const {
    return m_x25519Identities;
  }
  /// \brief The identities of both types.
  [[nodiscard]] std::size_t IdentityCount() const {
    return m_identities.size() + m_x25519Identities.size();
  }
  /// \brief Empty if no passphrase was set.
  [[nodiscard]] const PassphraseSource& GetPassphraseSource() const { return m_passphraseSource; }
  /// \brief The most that a file may demand.
  [[nodiscard]] unsigned GetMaxWorkFactor() const { return m_maxWorkFactor; }

 private:
  std::vector<Identity> m_identities;
  std::vector<X25519Identity> m_x25519Identities;
  PassphraseSource m_passphraseSource;
  unsigned m_maxWorkFactor = DEFAULT_MAX_WORK_FACTOR;
};

/// \brief How a file is written.
enum class Format {
  Binary,   ///< As bytes.
  Armored,  ///< As Base64 between two lines, like PEM.
};

/// \brief Turns each message into an age file, in constant memory. MessageEnd() completes the file.
class PQCPP_API EncryptionFilter : public detail::MessageFilter {
 public:
  /// \param rng must outlive the filter
  /// \throw InvalidArgument unless there are 1 to MAX_RECIPIENTS recipients
  EncryptionFilter(RandomNumberGenerator& rng, std::vector<Recipient> recipients,
                   BufferedTransformation* attachment = nullptr, Format format = Format::Binary);
  /// \brief Encrypts under a passphrase. \p rng must outlive the filter.
  EncryptionFilter(RandomNumberGenerator& rng, const Passphrase& passphrase,
                   BufferedTransformation* attachment = nullptr, Format format = Format::Binary);

  /// \brief Always "age".
  [[nodiscard]] std::string AlgorithmName() const override { return "age"; }

 private:
  std::unique_ptr<pqcpp::Transform> StartMessage() override;

  RandomNumberGenerator* m_rng;
  std::variant<std::vector<Recipient>, Passphrase> m_audience;
  Format m_format;
};

/// \brief The file is well formed as far as can be told, but is for none of the identities, or
///  for another passphrase.
class PQCPP_API NoMatchingIdentity : public InvalidCiphertext {
 public:
  using InvalidCiphertext::InvalidCiphertext;
};

/// \brief The file demands more work for its passphrase than Keyring::SetMaxWorkFactor() allows.
class PQCPP_API WorkFactorTooHigh : public InvalidCiphertext {
 public:
  using InvalidCiphertext::InvalidCiphertext;
};

/// \brief Decrypts an age file of either Format, in constant memory.
/// \details Every byte that it writes is authenticated, but the file is whole only once
///  MessageEnd() has returned: if it throws InvalidCiphertext, the attachment may hold a prefix.
class PQCPP_API DecryptionFilter : public detail::MessageFilter {
 public:
  /// \throw InvalidArgument if there is no identity
  explicit DecryptionFilter(const std::vector<Identity>& identities,
                            BufferedTransformation* attachment = nullptr);
  /// \brief For files under a passphrase.
  explicit DecryptionFilter(const Passphrase& passphrase,
                            BufferedTransformation* attachment = nullptr);
  /// \throw InvalidArgument if there is neither an identity nor a passphrase
  explicit DecryptionFilter(Keyring keys, BufferedTransformation* attachment = nullptr);

  /// \brief Always "age".
  [[nodiscard]] std::string AlgorithmName() const override { return "age"; }

 private:
  std::unique_ptr<pqcpp::Transform> StartMessage() override;

  Keyring m_keys;
};

}  // namespace CryptoPP::PQC::Age
