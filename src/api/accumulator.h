// A message that arrives in parts, from a filter, a stream or a single call.
#pragma once

#include <cryptopp/cryptlib.h>
#include <cryptopp/secblock.h>

#include <cstddef>
#include <iosfwd>
#include <memory>
#include <optional>
#include <vector>

#include "api/framing.h"
#include "api/key_state.h"
#include "common/signature_scheme.h"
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
  Accumulator(const CryptoPP::PQC::KeyBase& key, CryptoPP::PQC::SignatureOptions options);

  /// Hands over the sink with the whole message in it, and restarts.
  std::unique_ptr<MessageSink> endMessage();

  /// Passes a part of the message on to the sink.
  virtual void absorb(Bytes part);

  KeyStatePointer key_;
  CryptoPP::PQC::SignatureOptions options_;
  const SignatureScheme& scheme_;

 private:
  [[nodiscard]] virtual std::unique_ptr<MessageSink> newSink() const = 0;
  void start();

  std::optional<Framing> framing_;
  std::unique_ptr<MessageSink> sink_;
};

/// A scheme that hashes a nonce first draws it from `rng` when the message's first byte comes.
class SigningAccumulator final : public Accumulator {
 public:
  SigningAccumulator(const CryptoPP::PQC::SignerBase& signer, CryptoPP::RandomNumberGenerator& rng)
      : Accumulator(signer.GetKey(), signer.GetOptions()), rng_(&rng) {}

  std::size_t sign(CryptoPP::RandomNumberGenerator& rng, CryptoPP::byte* signature);

 private:
  [[nodiscard]] std::unique_ptr<MessageSink> newSink() const override;

  CryptoPP::RandomNumberGenerator* rng_;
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
  void finishMu(const ExternalMu& scheme, MutableBytes mu);

 private:
  [[nodiscard]] std::unique_ptr<MessageSink> newSink() const override;
  void absorb(Bytes part) override;
  void hold(Bytes part);

  std::optional<std::vector<std::uint8_t>> signature_;
  std::vector<std::uint8_t, CryptoPP::AllocatorWithCleanup<std::uint8_t>> held_;
  bool lostPart_ = false;  ///< A part could not be held, so no verdict on the rest may be true.
};

}  // namespace pqcpp
