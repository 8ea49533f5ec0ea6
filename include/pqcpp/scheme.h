/// \file
/// \brief Choosing a scheme at run time.
#pragma once

#include <cryptopp/asn.h>
#include <cryptopp/cryptlib.h>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pqcpp/byte_view.h"
#include "pqcpp/export.h"
#include "pqcpp/rng.h"
#include "pqcpp/signature_options.h"

namespace pqcpp {  // Internal, and incomplete to users.
class Algorithm;
struct Access;
struct Table;
}  // namespace pqcpp

namespace CryptoPP::PQC {

/// \brief What a scheme is for.
enum class SchemeKind {
  KEM,        ///< Key encapsulation.
  Signature,  ///< Signing.
};

/// \brief How far a scheme can be relied on. docs/schemes.md gives the reasons.
enum class SchemeStatus {
  Standard,  ///< A final standard.
  Draft,     ///< The final standard may differ, and will then get a new name.
  Legacy,    ///< Superseded, or not selected.
  Weakened,  ///< Attacks are estimated to cost less than the claimed level.
  Broken,    ///< For research only.
};

/// \brief How long a scheme's slowest operation takes, on a server.
enum class SchemeCost {
  Low,       ///< Each that is repeated with one key takes under a millisecond.
  High,      ///< Some take milliseconds, or the keys have hundreds of kilobytes.
  VeryHigh,  ///< Some take a tenth of a second or more.
};

/// \brief What only some schemes have.
enum class SchemeFeature {
  Context,             ///< SignatureOptions::Context().
  PreHash,             ///< SignatureOptions::PreHash().
  ExternalMu,          ///< SignMu(), ComputeMu() and VerifyMu().
  VariableLength,      ///< A signature may be shorter than SignatureLength(), so filters refuse it.
  SignatureFirst,      ///< Verification hashes a part of the signature before the message.
  Stateful,            ///< Each signature spends an index, so only a StatefulSigner signs.
  ExplicitRejection,   ///< Decapsulating a forged ciphertext throws InvalidCiphertext.
  PublicKeyFromBytes,  ///< A private key without its seed determines its public key.
};

/// \brief Whether a name may reach a scheme whose status is Broken.
enum class BrokenSchemes {
  Refuse,  ///< It throws.
  Allow,   ///< For research.
};

/// \brief The back ends that this build has and this CPU runs, slowest first.
/// \details Schemes use the last, unless the environment variable PQCPP_BACKEND names another.
PQCPP_API std::vector<std::string> AvailableBackends();

/// \brief One parameter set, such as ML-KEM-768. A small value that stays valid for ever.
class PQCPP_API Scheme {
 public:
  /// \brief Finds a scheme by name, ignoring case, '-' and '_'.
  /// \throw InvalidArgument listing the nearest names, or if the scheme is broken and not allowed,
  ///  or if PQCPP_BACKEND cannot be honoured
  static Scheme Find(std::string_view name, BrokenSchemes broken = BrokenSchemes::Refuse);

  /// \brief Finds the first scheme of a family, such as "Kyber", at a NIST security level.
  /// \throw InvalidArgument listing the families, or the levels that this one has
  static Scheme Find(std::string_view family, int level,
                     BrokenSchemes broken = BrokenSchemes::Refuse);

  /// \brief Every scheme in this build, broken ones included: check Status() before offering one.
  static std::vector<Scheme> All();

  /// \brief Those of one family, whose name is matched as in Find().
  /// \throw InvalidArgument listing the families
  static std::vector<Scheme> All(std::string_view family);

  [[nodiscard]] std::string Name() const;               ///< Such as "ML-KEM-768".
  [[nodiscard]] std::string Family() const;             ///< Such as "ML-KEM".
  [[nodiscard]] SchemeKind Kind() const;                ///< Whether it is a KEM or signs.
  [[nodiscard]] SchemeStatus Status() const;            ///< How far it can be relied on.
  [[nodiscard]] SchemeCost Cost() const;                ///< How slow its slowest operation is.
  [[nodiscard]] bool Has(SchemeFeature feature) const;  ///< Whether it has that feature.
  /// \brief Whether a short run over all schemes should take this one. True of every set of low
  ///  cost, and of a few others that between them run all their family's code.
  [[nodiscard]] bool IsRepresentative() const;
  /// \brief The NIST security category that the specification claims, from 1 to 5.
  [[nodiscard]] int Level() const;
  /// \brief The identifier that this scheme's new keys are written under.
  [[nodiscard]] OID AlgorithmID() const;

  /// \name Sizes in bytes. One that does not apply to the scheme's kind is zero.
  /// \details With SchemeFeature::Stateful they are the longest, and there is no seed.
  /// \{
  [[nodiscard]] std::size_t PublicKeyLength() const;     ///< Of a raw public key.
  [[nodiscard]] std::size_t PrivateKeyLength() const;    ///< Of a raw private key.
  [[nodiscard]] std::size_t SeedLength() const;          ///< Of what FromSeed() takes.
  [[nodiscard]] std::size_t CiphertextLength() const;    ///< Of a KEM's ciphertext.
  [[nodiscard]] std::size_t SharedSecretLength() const;  ///< Of a KEM's secret.
  [[nodiscard]] std::size_t SignatureLength() const;     ///< Of the longest signature.
  /// \}

  /// \brief The name of the back end that runs this value's operations.
  [[nodiscard]] std::string Backend() const;

  /// \brief The same scheme on another of AvailableBackends(). All give the same bytes.
  [[nodiscard]] Scheme WithBackend(std::string_view backend) const;

  /// \brief The set with the same keys that pads its signatures to one length, if this one's vary,
  ///  or the other way round. Most sets have none.
  [[nodiscard]] std::optional<Scheme> WithOtherPadding() const;

  /// \name The byte calls of NIST's KEM API
  /// \details Every buffer must have exactly its scheme's length, and no output may overlap another
  ///  buffer; otherwise the call throws InvalidArgument and writes nothing. A malformed key throws
  ///  CryptoMaterial::InvalidMaterial. That, or a generator's exception, leaves the outputs zero.
  /// \{

  /// \brief Generates a key pair.
  void KemKeypair(MutableByteView publicKey, MutableByteView privateKey,
                  RandomNumberGenerator& rng = SystemRNG()) const;
  /// \brief Makes a shared secret, and the ciphertext that carries it.
  void KemEnc(MutableByteView ciphertext, MutableByteView sharedSecret, ByteView publicKey,
              RandomNumberGenerator& rng = SystemRNG()) const;
  /// \details With most schemes a forged ciphertext gives an unrelated secret, and no error.
  ///  Draws nothing from \p rng.
  /// \throw InvalidCiphertext if the ciphertext is forged or for another key, and the scheme has
  ///  SchemeFeature::ExplicitRejection. \p sharedSecret then holds no secret.
  void KemDec(MutableByteView sharedSecret, ByteView ciphertext, ByteView privateKey,
              RandomNumberGenerator& rng = SystemRNG()) const;
  /// \}

  /// \name The byte calls of NIST's signature API
  /// \details The rules of the KEM calls apply. A bad signature, even of the wrong length, is a
  ///  result and not an exception. Verify() and Open() draw nothing from \p rng.
  /// \{

  /// \brief Generates a key pair.
  void Keypair(MutableByteView publicKey, MutableByteView privateKey,
               RandomNumberGenerator& rng = SystemRNG()) const;
  /// \brief Signs a message.
  /// \return the signature's length
  std::size_t Signature(MutableByteView signature, ByteView message, ByteView privateKey,
                        RandomNumberGenerator& rng = SystemRNG()) const;
  /// \brief The same, with options.
  std::size_t Signature(MutableByteView signature, ByteView message, ByteView privateKey,
                        const SignatureOptions& options,
                        RandomNumberGenerator& rng = SystemRNG()) const;
  /// \brief Whether the signature is valid.
  [[nodiscard]] bool Verify(ByteView signature, ByteView message, ByteView publicKey,
                            RandomNumberGenerator& rng = SystemRNG()) const;
  /// \brief The same, with options.
  [[nodiscard]] bool Verify(ByteView signature, ByteView message, ByteView publicKey,
                            const SignatureOptions& options,
                            RandomNumberGenerator& rng = SystemRNG()) const;

  /// \brief The room that Sign() needs for a message of this length.
  [[nodiscard]] std::size_t SignedMessageLength(std::size_t messageLength) const;
  /// \brief Writes the message with its signature attached.
  /// \details \p signedMessage may be longer than needed.
  /// \return the number of bytes written
  std::size_t Sign(MutableByteView signedMessage, ByteView message, ByteView privateKey,
                   RandomNumberGenerator& rng = SystemRNG()) const;
  /// \brief Verifies what Sign() wrote, and only then copies the message out.
  /// \details A buffer as long as \p signedMessage is always enough.
  /// \return the message's length, or nothing if the signature is bad
  [[nodiscard]] std::optional<std::size_t> Open(MutableByteView message, ByteView signedMessage,
                                                ByteView publicKey,
                                                RandomNumberGenerator& rng = SystemRNG()) const;
  /// \}

  /// \brief Compares parameter sets, whatever the back ends.
  bool operator==(const Scheme& other) const;
  /// \brief The opposite of ==.
  bool operator!=(const Scheme& other) const { return !(*this == other); }

 private:
  friend struct pqcpp::Access;
  explicit Scheme(const pqcpp::Algorithm& algorithm) : m_algorithm(&algorithm) {}

  const pqcpp::Algorithm* m_algorithm;
};

namespace detail {

/// How a typed class finds its set, without linking any other table.
PQCPP_API Scheme FindIn(const pqcpp::Table& table, const char* name);

}  // namespace detail
}  // namespace CryptoPP::PQC
