/// \file
/// \brief Encryption to a KEM's public key: HPKE (RFC 9180) in its base and PSK modes.
/// \details The key is of ML-KEM, X-Wing, MLKEM768-P256 or MLKEM1024-P384, as draft-ietf-hpke-pq
///  assigns them; another scheme is an InvalidArgument. The base mode does not say who the sender
///  is.
#pragma once

#include <cryptopp/cryptlib.h>
#include <cryptopp/secblock.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "pqcpp/byte_view.h"
#include "pqcpp/export.h"
#include "pqcpp/kem.h"

namespace pqcpp::hpke {  // Internal, and incomplete to users.
class KeySchedule;
}

namespace CryptoPP::PQC::HPKE {

/// \brief The values are the registered identifiers.
/// \details With the last four, the info, a pre-shared key and its identifier each have at most
///  65,535 bytes.
enum class KDF : std::uint16_t {
  HKDF_SHA256 = 1,       ///< RFC 9180. The default.
  HKDF_SHA384 = 2,       ///< RFC 9180.
  HKDF_SHA512 = 3,       ///< RFC 9180.
  SHAKE128 = 0x10,       ///< One stage, on FIPS 202.
  SHAKE256 = 0x11,       ///< One stage, on FIPS 202.
  TurboSHAKE128 = 0x12,  ///< One stage, on RFC 9861.
  TurboSHAKE256 = 0x13,  ///< One stage, on RFC 9861.
};

/// \brief The values are the registered identifiers.
enum class AEAD : std::uint16_t {
  AES128_GCM = 1,         ///< With a key of 16 bytes.
  AES256_GCM = 2,         ///< With a key of 32 bytes.
  ChaCha20_Poly1305 = 3,  ///< The default.
  ExportOnly = 0xFFFF,    ///< For a context that encrypts nothing.
};

/// \brief With the key's scheme, a cipher suite. No ciphertext records it, so both sides must
///  agree.
struct Suite {
  KDF kdf = KDF::HKDF_SHA256;           ///< Derives the keys.
  AEAD aead = AEAD::ChaCha20_Poly1305;  ///< Encrypts the messages.
};

/// \brief Selects the PSK mode, in which a message opens only if its sender held this key too.
class PQCPP_API PreSharedKey {
 public:
  /// \param key is random, and never a password: a ciphertext lets its recipient test guesses.
  /// \param identifier names the key, and is not secret. No ciphertext records it.
  /// \throw InvalidArgument if \p key is shorter than 32 bytes, or \p identifier is empty
  PreSharedKey(ByteView key, ByteView identifier);
  /// \brief Copies. No moves: a moved-from object keeps its key.
  PreSharedKey(const PreSharedKey&) = default;
  PreSharedKey& operator=(const PreSharedKey&) = default;  ///< Copies.

  /// \brief The secret.
  [[nodiscard]] const SecByteBlock& Key() const { return *m_key; }
  /// \brief Its name.
  [[nodiscard]] const SecByteBlock& Identifier() const { return *m_identifier; }

 private:
  std::shared_ptr<const SecByteBlock> m_key;
  std::shared_ptr<const SecByteBlock> m_identifier;
};

/// \brief HPKE's DeriveKeyPair: the private key that \p keyMaterial determines.
/// \throw InvalidArgument if that is shorter than 32 bytes
[[nodiscard]] PQCPP_API DecapsulationKey DeriveKey(const Scheme& scheme, ByteView keyMaterial);

/// \brief What both ends of a sequence of messages have. It cannot be copied, since two senders
///  would repeat nonces.
class PQCPP_API Context {
 public:
  /// \brief A secret that both ends can derive, and that is unrelated for each \p exporterContext.
  /// \throw InvalidArgument if \p length is over 255 times HKDF's hash's, or else over 65,535
  [[nodiscard]] SecByteBlock Export(ByteView exporterContext, std::size_t length) const;

 protected:
  Context();
  Context(Context&&) noexcept;             ///< Takes the sequence over.
  Context& operator=(Context&&) noexcept;  ///< Takes the sequence over.
  ~Context();

 private:
  friend class Sender;
  friend class Receiver;

  [[nodiscard]] pqcpp::hpke::KeySchedule& Schedule() const;

  std::unique_ptr<pqcpp::hpke::KeySchedule> m_schedule;
};

/// \brief Encrypts a sequence of messages under one encapsulation.
class PQCPP_API Sender : public Context {
 public:
  /// \param info names the purpose. The receiver must give the same.
  Sender(RandomNumberGenerator& rng, const EncapsulationKey& key, Suite suite = {},
         ByteView info = {}, const std::optional<PreSharedKey>& psk = {});

  /// \brief The RFC's <tt>enc</tt>, which the receiver needs.
  [[nodiscard]] const SecByteBlock& EncapsulatedKey() const { return m_encapsulatedKey; }

  /// \brief Encrypts the next message, which grows by 16 bytes.
  /// \throw Exception in a child of fork(), whose copy would repeat the parent's nonces
  [[nodiscard]] SecByteBlock Seal(ByteView plaintext, ByteView associatedData = {});

 private:
  SecByteBlock m_encapsulatedKey;
};

/// \brief Decrypts a Sender's messages, in their order.
class PQCPP_API Receiver : public Context {
 public:
  /// \details A wrong key, suite, info or pre-shared key shows only when Open() fails.
  /// \throw InvalidCiphertext if \p encapsulatedKey has the wrong length, or a point that is not
  ///  on its curve
  Receiver(const DecapsulationKey& key, ByteView encapsulatedKey, Suite suite = {},
           ByteView info = {}, const std::optional<PreSharedKey>& psk = {});

  /// \throw InvalidCiphertext unless this is the next message, unaltered. The receiver then still
  ///  expects that one.
  [[nodiscard]] SecByteBlock Open(ByteView ciphertext, ByteView associatedData = {});
};

/// \brief Decrypts what an Encryptor wrote. Its filter holds the whole message, and releases it
///  only once it is authenticated. After a bad ciphertext it takes the next.
class PQCPP_API Decryptor : public PK_Decryptor {
 public:
  /// \brief With an empty key, to be filled through AccessKey().
  Decryptor() = default;
  /// \brief With a copy of \p key. Both sides need the same suite, info and pre-shared key.
  explicit Decryptor(const DecapsulationKey& key, Suite suite = {}, ByteView info = {},
                     const std::optional<PreSharedKey>& psk = {});
  /// \brief Loads the key from DER.
  explicit Decryptor(BufferedTransformation& source, Suite suite = {}, ByteView info = {},
                     const std::optional<PreSharedKey>& psk = {})
      : Decryptor(Decapsulator(source).GetKey(), suite, info, psk) {}
  /// \brief Generates a key.
  Decryptor(RandomNumberGenerator& rng, const Scheme& scheme, Suite suite = {}, ByteView info = {},
            const std::optional<PreSharedKey>& psk = {})
      : Decryptor(DecapsulationKey(rng, scheme), suite, info, psk) {}
  /// \brief Copies. No moves: a moved-from object keeps its info.
  Decryptor(const Decryptor&) = default;
  Decryptor& operator=(const Decryptor&) = default;  ///< Copies.

  /// \brief Draws nothing from \p rng. On failure, \p plaintext holds no decrypted byte.
  /// \details \p plaintext may overlap \p ciphertext, which a failure then leaves as it was.
  DecodingResult Decrypt(RandomNumberGenerator& rng, const byte* ciphertext,
                         std::size_t ciphertextLength, byte* plaintext,
                         const NameValuePairs& parameters = g_nullNameValuePairs) const override;
  /// \brief What PK_DecryptorFilter runs.
  BufferedTransformation* CreateDecryptionFilter(
      RandomNumberGenerator& rng, BufferedTransformation* attachment = nullptr,
      const NameValuePairs& parameters = g_nullNameValuePairs) const override;

  /// \brief The ciphertext less the encapsulated key and the tag, or zero if it is too short.
  [[nodiscard]] std::size_t MaxPlaintextLength(std::size_t ciphertextLength) const override;
  /// \brief The plaintext, the encapsulated key and a tag of 16 bytes.
  [[nodiscard]] std::size_t CiphertextLength(std::size_t plaintextLength) const override;
  /// \brief True of Name::EncodingParameters() and Name::KeyDerivationParameters().
  bool ParameterSupported(const char* name) const override;
  [[nodiscard]] std::string AlgorithmName() const override;  ///< Names the suite.

  /// \brief The key, to load or to generate.
  DecapsulationKey& AccessKey() { return m_key; }
  /// \brief The key.
  [[nodiscard]] const DecapsulationKey& GetKey() const { return m_key; }
  /// \brief AccessKey(), as Crypto++'s type.
  PrivateKey& AccessPrivateKey() final { return m_key; }

 private:
  friend class Encryptor;

  DecapsulationKey m_key;
  Suite m_suite;
  std::shared_ptr<const SecByteBlock> m_info;  // Or null. Assigning it cannot fail.
  std::optional<PreSharedKey> m_psk;
};

/// \brief Encrypts one message at a time, in the place of ECIES. A ciphertext is the encapsulated
///  key followed by the sealed message. Its filter streams.
/// \details As in ECIES, the parameter Name::EncodingParameters() is associated data.
///  Name::KeyDerivationParameters() takes the place of the constructor's \p info. Input and output
///  must not overlap.
class PQCPP_API Encryptor : public PK_Encryptor {
 public:
  /// \brief With an empty key, to be filled through AccessKey().
  Encryptor() = default;
  /// \brief With a copy of \p key. Both sides need the same suite, info and pre-shared key.
  explicit Encryptor(const EncapsulationKey& key, Suite suite = {}, ByteView info = {},
                     const std::optional<PreSharedKey>& psk = {});
  /// \brief With the public half of its key, and its suite, info and pre-shared key.
  explicit Encryptor(const Decryptor& decryptor);
  /// \brief With the public half of \p key.
  explicit Encryptor(const DecapsulationKey& key, Suite suite = {}, ByteView info = {},
                     const std::optional<PreSharedKey>& psk = {})
      : Encryptor(EncapsulationKey(key), suite, info, psk) {}
  /// \brief Loads the key from DER.
  explicit Encryptor(BufferedTransformation& source, Suite suite = {}, ByteView info = {},
                     const std::optional<PreSharedKey>& psk = {})
      : Encryptor(Encapsulator(source).GetKey(), suite, info, psk) {}
  /// \brief Copies. No moves: a moved-from object keeps its info.
  Encryptor(const Encryptor&) = default;
  Encryptor& operator=(const Encryptor&) = default;  ///< Copies.

  /// \brief Writes CiphertextLength() bytes to \p ciphertext.
  void Encrypt(RandomNumberGenerator& rng, const byte* plaintext, std::size_t plaintextLength,
               byte* ciphertext,
               const NameValuePairs& parameters = g_nullNameValuePairs) const override;
  /// \brief What PK_EncryptorFilter runs.
  BufferedTransformation* CreateEncryptionFilter(
      RandomNumberGenerator& rng, BufferedTransformation* attachment = nullptr,
      const NameValuePairs& parameters = g_nullNameValuePairs) const override;

  /// \brief The ciphertext less the encapsulated key and the tag, or zero if it is too short.
  [[nodiscard]] std::size_t MaxPlaintextLength(std::size_t ciphertextLength) const override;
  /// \brief The plaintext, the encapsulated key and a tag of 16 bytes.
  [[nodiscard]] std::size_t CiphertextLength(std::size_t plaintextLength) const override;
  /// \brief True of Name::EncodingParameters() and Name::KeyDerivationParameters().
  bool ParameterSupported(const char* name) const override;
  [[nodiscard]] std::string AlgorithmName() const override;  ///< Names the suite.

  /// \brief The key, to load or to generate.
  EncapsulationKey& AccessKey() { return m_key; }
  /// \brief The key.
  [[nodiscard]] const EncapsulationKey& GetKey() const { return m_key; }
  /// \brief AccessKey(), as Crypto++'s type.
  PublicKey& AccessPublicKey() final { return m_key; }

 private:
  EncapsulationKey m_key;
  Suite m_suite;
  std::shared_ptr<const SecByteBlock> m_info;  // Or null. Assigning it cannot fail.
  std::optional<PreSharedKey> m_psk;
};

}  // namespace CryptoPP::PQC::HPKE
