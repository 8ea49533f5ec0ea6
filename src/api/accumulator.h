// A message that arrives in parts, from a filter, a stream or a single call.
#pragma once

#include <cryptopp/cryptlib.h>

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <vector>

#include "api/fork_guard.h"
#include "api/framing.h"
#include "api/key_state.h"
#include "api/message_sinks.h"
#include "core/signature_scheme.h"
#include "pqcpp/signature.h"

namespace pqcpp {

/// It keeps its key and options alive, and starts no work before the first byte: SignerFilter makes
/// one accumulator more than it uses.
class Accumulator : public CryptoPP::PK_MessageAccumulator {
 public:
  void Update(const CryptoPP::byte* input, std::size_t length) final;
  void Restart() override;

  /// Reads a stream to its end. Throws an Exception of type IO_ERROR if it cannot.
  void read(std::istream& stream);

  [[nodiscard]] bool isFor(const CryptoPP::PQC::KeyBase& key) const {
    return key_ == Access::state(key);
  }

 protected:
  Accumulator(const CryptoPP::PQC::KeyBase& key, const CryptoPP::PQC::SignatureOptions& options);

  /// Hands over the sink with the whole message in it, and restarts.
  std::unique_ptr<Sink> endMessage();

  /// The sink of the message so far.
  Sink& sink();

  [[nodiscard]] Bytes prefix() const { return framing_.value().prefix(); }

  KeyStatePointer key_;
  CryptoPP::PQC::SignatureOptions options_;
  const SignatureScheme& scheme_;

 private:
  [[nodiscard]] virtual std::unique_ptr<Sink> newSink() = 0;

  std::optional<Framing> framing_;
  std::unique_ptr<Sink> sink_;
};

/// A scheme that hashes a nonce first draws it from `rng` when the message's first byte comes. For
/// one that reads the message twice, it is held, unless it comes from a stream that can seek.
class SigningAccumulator final : public Accumulator {
 public:
  SigningAccumulator(const CryptoPP::PQC::SignerBase& signer, CryptoPP::RandomNumberGenerator& rng)
      : Accumulator(signer.GetKey(), signer.GetOptions()), rng_(&rng) {}

  /// Takes the rest of a stream for the whole message. Throws as read() does.
  void readWhole(std::istream& stream);

  std::size_t sign(CryptoPP::RandomNumberGenerator& rng, CryptoPP::byte* signature);

 private:
  [[nodiscard]] std::unique_ptr<Sink> newSink() override;

  CryptoPP::RandomNumberGenerator* rng_;
  bool canRewind_ = false;
  std::optional<ForkGuard> nonceOrigin_;  ///< Of the present message, if it began with a nonce.
};

/// Crypto++ gives the signature before the message or after it, depending on the caller. If the
/// scheme needs it first and it comes later, the message is held until then.
class VerifyingAccumulator final : public Accumulator {
 public:
  explicit VerifyingAccumulator(const CryptoPP::PQC::VerifierBase& verifier)
      : Accumulator(verifier.GetKey(), verifier.GetOptions()) {}

  void Restart() override;
  void setSignature(Bytes signature);
  bool verify();
  /// The same, but throws InvalidDataFormat if the signature has been cut in the wrong place.
  bool verifyForFilter();
  void finishMu(const ExternalMu& scheme, MutableBytes mu);

 private:
  [[nodiscard]] std::unique_ptr<Sink> newSink() override;
  Status checkCut(Bytes signature) const;

  std::optional<std::vector<std::uint8_t>> signature_;
};

}  // namespace pqcpp
