/// \file
/// \brief Signatures: the run-time classes, and the template behind every typed signature scheme.
#pragma once

#include <cryptopp/cryptlib.h>
#include <cryptopp/secblock.h>

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <utility>

#include "pqcpp/byte_view.h"
#include "pqcpp/export.h"
#include "pqcpp/keys.h"
#include "pqcpp/rng.h"
#include "pqcpp/scheme.h"
#include "pqcpp/signature_options.h"

namespace CryptoPP::PQC {

/// \brief The private key of any signature scheme.
using SigningKey = RuntimePrivateKey<SchemeKind::Signature>;
/// \brief The public key of any signature scheme.
using VerifyingKey = RuntimePublicKey<SchemeKind::Signature>;

/// \brief What signers and verifiers share. OPERATION is PK_Signer or PK_Verifier.
template <class OPERATION>
class SignatureOperation : public OPERATION {
 public:
  /// \brief The longest message that is kept in memory. A longer one is an InvalidArgument.
  /// \details Falcon and SLH-DSA hash a part of the signature before the message, which a filter
  ///  with SIGNATURE_AT_END gives first. SLH-DSA reads a message twice to sign it, which a
  ///  SignerFilter or a pipe gives once. With a pre-hash, nothing is kept.
  static constexpr std::size_t MAX_BUFFERED_MESSAGE_LENGTH = std::size_t{64} << 20;

  /// \brief The constructor's options, with the pre-hash that its key is bound to, if any.
  [[nodiscard]] const SignatureOptions& GetOptions() const { return m_options; }

  /// \name No scheme here recovers messages from signatures.
  /// \{

  /// \brief Zero.
  [[nodiscard]] std::size_t MaxRecoverableLength() const final { return 0; }
  /// \brief Zero.
  [[nodiscard]] std::size_t MaxRecoverableLengthFromSignatureLength(
      std::size_t /*length*/) const final {
    return 0;
  }
  /// \brief True.
  [[nodiscard]] bool AllowNonrecoverablePart() const final { return true; }
  /// \brief False.
  [[nodiscard]] bool RecoverablePartFirst() const final { return false; }
  /// \}

 protected:
  SignatureOptions m_options;  ///< What GetOptions() gives.
};

/// \brief The interface of every signer, typed or not. It works in SignerFilter.
/// \details Where Crypto++'s methods take a bare pointer, it must have room for SignatureLength().
class PQCPP_API SignerBase : public SignatureOperation<PK_Signer> {
 public:
  using PK_Signer::Sign;
  /// \brief Returns the signature of \p message.
  [[nodiscard]] SecByteBlock Sign(RandomNumberGenerator& rng, ByteView message) const;

  /// \brief Signs the rest of a stream, in constant memory.
  /// \details SLH-DSA without a pre-hash reads it twice, or keeps it in memory if it cannot seek.
  /// \throw Exception of type IO_ERROR if the stream is not good(), cannot be read to its end, or
  ///  changes between two readings
  [[nodiscard]] SecByteBlock SignStream(RandomNumberGenerator& rng, std::istream& stream) const;
  /// \brief The same, with the arguments of ed25519Signer.
  std::size_t SignStream(RandomNumberGenerator& rng, std::istream& stream, byte* signature) const;

  /// \brief Signs a message's digest under the options' pre-hash, as Sign() would the message.
  /// \throw InvalidArgument if there is no pre-hash, or the length is not its DigestLength()
  [[nodiscard]] SecByteBlock SignDigest(RandomNumberGenerator& rng, ByteView digest) const;

  /// \brief ML-DSA's external mu: signs the 64 bytes from VerifierBase::ComputeMu().
  /// \details Any context or pre-hash is already in them.
  [[nodiscard]] SecByteBlock SignMu(RandomNumberGenerator& rng, ByteView mu) const;

  virtual SigningKey& AccessKey() = 0;                         ///< The key, to load or to generate.
  [[nodiscard]] virtual const SigningKey& GetKey() const = 0;  ///< The key.
  /// \brief AccessKey(), as Crypto++'s type.
  PrivateKey& AccessPrivateKey() final { return AccessKey(); }

  /// \brief That of the longest signature.
  [[nodiscard]] std::size_t SignatureLength() const final {
    return GetKey().GetScheme().SignatureLength();
  }
  /// \brief Whether signing draws random bytes.
  [[nodiscard]] bool IsProbabilistic() const final;
  /// \brief Writes the signature, and returns its length.
  std::size_t SignMessage(RandomNumberGenerator& rng, const byte* message, std::size_t length,
                          byte* signature) const final;
  /// \details \p rng must outlive the accumulator: Falcon draws from it when a message starts.
  /// \throw NotImplemented if the scheme's signatures vary in length
  PK_MessageAccumulator* NewSignatureAccumulator(RandomNumberGenerator& rng) const final;
  /// \brief Throws NotImplemented unless the message is empty.
  void InputRecoverableMessage(PK_MessageAccumulator& accumulator, const byte* message,
                               std::size_t length) const final;
  /// \brief Signs what the accumulator was given, and returns the length.
  std::size_t SignAndRestart(RandomNumberGenerator& rng, PK_MessageAccumulator& accumulator,
                             byte* signature, bool restart = true) const final;

 protected:
  /// \brief Takes them, if the key's scheme has them.
  void SetOptions(const SignatureOptions& options);
};

/// \brief The interface of every verifier, typed or not. It works in SignatureVerificationFilter.
/// \details A bad signature, even of the wrong length, is false and never an exception.
class PQCPP_API VerifierBase : public SignatureOperation<PK_Verifier> {
 public:
  using PK_Verifier::Verify;
  /// \brief Whether the signature is valid.
  [[nodiscard]] bool Verify(ByteView message, ByteView signature) const;

  /// \brief Verifies the rest of a stream, in constant memory.
  /// \throw Exception of type IO_ERROR if the stream is not good() or cannot be read to its end
  [[nodiscard]] bool VerifyStream(std::istream& stream, ByteView signature) const;
  /// \brief The same, with the arguments of ed25519Verifier.
  [[nodiscard]] bool VerifyStream(std::istream& stream, const byte* signature,
                                  std::size_t length) const;

  /// \brief Verifies from the message's digest under the options' pre-hash.
  /// \throw InvalidArgument if there is no pre-hash, or the length is not its DigestLength()
  [[nodiscard]] bool VerifyDigest(ByteView digest, ByteView signature) const;

  /// \name ML-DSA's external mu
  /// \details mu binds the public key, this verifier's options and the message into 64 bytes, so
  ///  that whoever holds the private key need not see the message.
  /// \{
  [[nodiscard]] SecByteBlock ComputeMu(ByteView message) const;  ///< The mu of a message.
  /// \brief The mu of the rest of a stream.
  [[nodiscard]] SecByteBlock ComputeMu(std::istream& stream) const;
  /// \brief Whether the signature is valid for that mu.
  [[nodiscard]] bool VerifyMu(ByteView mu, ByteView signature) const;
  /// \}

  virtual VerifyingKey& AccessKey() = 0;  ///< The key, to load or to generate.
  [[nodiscard]] virtual const VerifyingKey& GetKey() const = 0;  ///< The key.
  /// \brief AccessKey(), as Crypto++'s type.
  PublicKey& AccessPublicKey() final { return AccessKey(); }

  /// \details With SchemeFeature::Stateful it is the key's own. An HSS key tells only its top
  ///  level, and this takes any others to be alike.
  [[nodiscard]] std::size_t SignatureLength() const final;
  /// \brief Whether signing draws random bytes.
  [[nodiscard]] bool IsProbabilistic() const final;
  /// \brief True, so that a filter keeps no signature from one message to the next.
  [[nodiscard]] bool SignatureUpfront() const final { return true; }
  /// \brief Whether the signature is valid.
  bool VerifyMessage(const byte* message, std::size_t length, const byte* signature,
                     std::size_t signatureLength) const final;
  /// \throw NotImplemented if the scheme's signatures vary in length
  [[nodiscard]] PK_MessageAccumulator* NewVerificationAccumulator() const final;
  /// \details May come at any time before the verdict. An empty signature replaces no other.
  void InputSignature(PK_MessageAccumulator& accumulator, const byte* signature,
                      std::size_t length) const final;
  /// \throw InvalidDataFormat if a filter has been given a signature of another length than
  ///  SignatureLength(): another library's composite, or one of HSS with unlike levels.
  ///  Verify() and VerifyStream() take those.
  bool VerifyAndRestart(PK_MessageAccumulator& accumulator) const final;
  /// \brief Verifies, and recovers no bytes.
  DecodingResult RecoverAndRestart(byte* recovered, PK_MessageAccumulator& accumulator) const final;

 protected:
  /// \brief Takes them, if the key's scheme has them.
  void SetOptions(const SignatureOptions& options);
};

/// \brief A signer with its own copy of a KEY.
template <class KEY>
class BasicSigner : public KeyedOperation<SignerBase, KEY> {
  using Keyed = KeyedOperation<SignerBase, KEY>;

 public:
  /// \brief With an empty key, to be filled through AccessKey().
  BasicSigner() = default;
  /// \brief With a copy of \p key.
  explicit BasicSigner(const KEY& key, const SignatureOptions& options = {}) : Keyed(key) {
    this->SetOptions(options);
  }
  /// \brief Loads the key from DER.
  explicit BasicSigner(BufferedTransformation& source, const SignatureOptions& options = {})
      : Keyed(source) {
    this->SetOptions(options);
  }
  /// \brief Generates a key. For typed signers only.
  explicit BasicSigner(RandomNumberGenerator& rng, const SignatureOptions& options = {})
      : BasicSigner(KEY(rng), options) {}
  /// \brief Generates a key. For run-time signers only.
  BasicSigner(RandomNumberGenerator& rng, const Scheme& scheme,
              const SignatureOptions& options = {})
      : BasicSigner(KEY(rng, scheme), options) {}
};

/// \brief A verifier with its own copy of a KEY.
template <class KEY>
class BasicVerifier : public KeyedOperation<VerifierBase, KEY> {
  using Keyed = KeyedOperation<VerifierBase, KEY>;

 public:
  /// \brief With an empty key, to be filled through AccessKey().
  BasicVerifier() = default;
  /// \brief With a copy of \p key.
  explicit BasicVerifier(const KEY& key, const SignatureOptions& options = {}) : Keyed(key) {
    this->SetOptions(options);
  }
  /// \brief Loads the key from DER.
  explicit BasicVerifier(BufferedTransformation& source, const SignatureOptions& options = {})
      : Keyed(source) {
    this->SetOptions(options);
  }
  /// \brief With the public half of \p key.
  explicit BasicVerifier(const SigningKey& key, const SignatureOptions& options = {})
      : BasicVerifier(KEY(key), options) {}
  /// \brief With the signer's public key and options.
  explicit BasicVerifier(const SignerBase& signer)
      : BasicVerifier(KEY(signer.GetKey()), signer.GetOptions()) {}
  /// \brief With a stateful signer's public key.
  template <class SIGNER, class = decltype(std::declval<const SIGNER&>().Remaining())>
  explicit BasicVerifier(const SIGNER& signer) : BasicVerifier(KEY(signer.GetPublicKey())) {}
};

/// \brief A PK_Signer with a private key of any signature scheme.
using Signer = BasicSigner<SigningKey>;
/// \brief A PK_Verifier with a public key of any signature scheme.
using Verifier = BasicVerifier<VerifyingKey>;

/// \brief The types and byte calls of one signature scheme. Scheme documents the byte calls.
/// \tparam INFO has StaticAlgorithmName(), StaticTable() and the constants PUBLICKEYBYTES,
///  SECRETKEYBYTES, SIGNATUREBYTES and SEEDBYTES
template <class INFO>
struct TypedSignatureScheme : INFO {
  /// \brief A public key of this scheme alone.
  using PublicKey = TypedPublicKey<INFO, SchemeKind::Signature>;
  /// \brief A private key of this scheme alone.
  using PrivateKey = TypedPrivateKey<INFO, SchemeKind::Signature>;
  using Signer = BasicSigner<PrivateKey>;     ///< A PK_Signer.
  using Verifier = BasicVerifier<PublicKey>;  ///< A PK_Verifier.

  /// \brief This scheme as a run-time value.
  static Scheme GetScheme() { return detail::SchemeOf<INFO>(); }

  /// \sa Scheme::Keypair()
  static void Keypair(MutableByteView publicKey, MutableByteView privateKey,
                      RandomNumberGenerator& rng = SystemRNG()) {
    GetScheme().Keypair(publicKey, privateKey, rng);
  }
  /// \sa Scheme::Signature()
  static std::size_t Signature(MutableByteView signature, ByteView message, ByteView privateKey,
                               RandomNumberGenerator& rng = SystemRNG()) {
    return GetScheme().Signature(signature, message, privateKey, rng);
  }
  /// \sa Scheme::Signature()
  static std::size_t Signature(MutableByteView signature, ByteView message, ByteView privateKey,
                               const SignatureOptions& options,
                               RandomNumberGenerator& rng = SystemRNG()) {
    return GetScheme().Signature(signature, message, privateKey, options, rng);
  }
  /// \sa Scheme::Verify()
  [[nodiscard]] static bool Verify(ByteView signature, ByteView message, ByteView publicKey,
                                   RandomNumberGenerator& rng = SystemRNG()) {
    return GetScheme().Verify(signature, message, publicKey, rng);
  }
  /// \sa Scheme::Verify()
  [[nodiscard]] static bool Verify(ByteView signature, ByteView message, ByteView publicKey,
                                   const SignatureOptions& options,
                                   RandomNumberGenerator& rng = SystemRNG()) {
    return GetScheme().Verify(signature, message, publicKey, options, rng);
  }
  /// \sa Scheme::SignedMessageLength()
  [[nodiscard]] static std::size_t SignedMessageLength(std::size_t messageLength) {
    return GetScheme().SignedMessageLength(messageLength);
  }
  /// \sa Scheme::Sign()
  static std::size_t Sign(MutableByteView signedMessage, ByteView message, ByteView privateKey,
                          RandomNumberGenerator& rng = SystemRNG()) {
    return GetScheme().Sign(signedMessage, message, privateKey, rng);
  }
  /// \sa Scheme::Open()
  [[nodiscard]] static std::optional<std::size_t> Open(MutableByteView message,
                                                       ByteView signedMessage, ByteView publicKey,
                                                       RandomNumberGenerator& rng = SystemRNG()) {
    return GetScheme().Open(message, signedMessage, publicKey, rng);
  }
};

}  // namespace CryptoPP::PQC
