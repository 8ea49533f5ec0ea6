#include <cryptopp/simple.h>

#include <memory>
#include <utility>

#include "api/access.h"
#include "api/adapter.h"
#include "api/checks.h"
#include "api/streams.h"
#include "pqcpp/stateful_signer.h"
#include "state/open_key.h"

namespace CryptoPP::PQC {
namespace {

using pqcpp::state::OpenKey;
using pqcpp::state::SpentMessage;

/// Spends no index before the first byte: SignerFilter makes one accumulator more than it uses.
class SpendingAccumulator final : public PK_MessageAccumulator {
 public:
  explicit SpendingAccumulator(std::shared_ptr<OpenKey> key) : key_(std::move(key)) {}

  [[nodiscard]] bool isFor(const OpenKey& key) const { return key_.get() == &key; }

  void Update(const byte* input, std::size_t length) override {
    if (length == 0) return;
    const ByteView part(input, length);
    if (!message_ && !std::exchange(lacksItsStart_, true)) {
      message_ = key_->start();
      lacksItsStart_ = false;
    }
    if (lacksItsStart_) refuseTheRest();
    message_->absorb(part);
  }

  void Restart() override {
    message_.reset();
    lacksItsStart_ = false;
  }

  std::size_t sign(byte* signature) {
    const MutableByteView output(signature, key_->shape().signatureBytes);
    pqcpp::wipingOnFailure({output}, [&] {
      if (std::exchange(lacksItsStart_, false)) refuseTheRest();
      key_->finish(output, message_ ? std::move(message_) : key_->start());
    });
    return output.size();
  }

 private:
  /// A caller that goes on after the store has failed would get a signature of the rest alone.
  [[noreturn]] void refuseTheRest() const {
    throw Exception(Exception::OTHER_ERROR,
                    describe(key_->info(), "no index could be spent for this message; begin anew"));
  }

  std::shared_ptr<OpenKey> key_;
  std::unique_ptr<SpentMessage> message_;
  bool lacksItsStart_ = false;
};

}  // namespace

KeyExhausted::KeyExhausted(const std::string& message) : Exception(OTHER_ERROR, message) {}
KeyExhausted::~KeyExhausted() = default;

StatefulOptions StatefulOptions::Batch(word64 indices) const {
  if (indices == 0) throw InvalidArgument("a batch must have at least one index");
  StatefulOptions changed = *this;
  changed.m_batch = indices;
  return changed;
}

StatefulOptions StatefulOptions::Threads(unsigned int threads) const {
  StatefulOptions changed = *this;
  changed.m_threads = threads;
  return changed;
}

StatefulOptions StatefulOptions::Progress(ProgressFunction progress) const {
  StatefulOptions changed = *this;
  changed.m_progress = std::move(progress);
  return changed;
}

StatefulSignerBase::StatefulSignerBase() = default;
StatefulSignerBase::~StatefulSignerBase() = default;

void StatefulSignerBase::Open(VerifyingKey& publicKey, std::shared_ptr<StateStore> store,
                              const StatefulOptions& options) {
  m_key = OpenKey::open(publicKey, std::move(store), options);
}

void StatefulSignerBase::Generate(VerifyingKey& publicKey, std::shared_ptr<StateStore> store,
                                  RandomNumberGenerator& rng, const Scheme& scheme,
                                  std::string_view parameters, const StatefulOptions& options) {
  m_key = OpenKey::generate(publicKey, std::move(store), pqcpp::Access::algorithm(scheme),
                            parameters, options, rng);
}

std::string StatefulSignerBase::Parameters() const { return m_key->shape().name.data(); }
std::size_t StatefulSignerBase::SignatureLength() const { return m_key->shape().signatureBytes; }
word64 StatefulSignerBase::Remaining() const { return m_key->remaining(); }
void StatefulSignerBase::Split(StateStore& part, word64 count) { m_key->split(part, count); }

void StatefulSignerBase::ChangePassword(const SaveOptions& options, RandomNumberGenerator& rng) {
  m_key->changePassword(options, rng);
}

PrivateKey& StatefulSignerBase::AccessPrivateKey() {
  throw NotImplemented(describe(
      m_key->info(), "the private key cannot leave its store; GetPublicKey() has the public one"));
}

SecByteBlock StatefulSignerBase::Sign(RandomNumberGenerator& rng, ByteView message) const {
  SecByteBlock signature(SignatureLength());
  SignMessage(rng, message.data(), message.size(), signature.data());
  return signature;
}

std::size_t StatefulSignerBase::SignMessage(RandomNumberGenerator& /*rng*/, const byte* message,
                                            std::size_t length, byte* signature) const {
  const ByteView input(message, length);
  const MutableByteView output(signature, SignatureLength());
  pqcpp::wipingOnFailure({output}, [&] { m_key->sign(output, input); });
  return output.size();
}

SecByteBlock StatefulSignerBase::SignStream(RandomNumberGenerator& /*rng*/,
                                            std::istream& stream) const {
  SpendingAccumulator accumulator(m_key);
  pqcpp::readToEnd(m_key->info(), stream, accumulator);
  SecByteBlock signature(SignatureLength());
  accumulator.sign(signature.data());
  return signature;
}

PK_MessageAccumulator* StatefulSignerBase::NewSignatureAccumulator(
    RandomNumberGenerator& /*rng*/) const {
  return new SpendingAccumulator(m_key);
}

void StatefulSignerBase::InputRecoverableMessage(PK_MessageAccumulator& /*accumulator*/,
                                                 const byte* /*message*/,
                                                 std::size_t length) const {
  if (length != 0)
    throw NotImplemented(describe(m_key->info(), "this scheme has no message recovery"));
}

std::size_t StatefulSignerBase::SignAndRestart(RandomNumberGenerator& /*rng*/,
                                               PK_MessageAccumulator& accumulator, byte* signature,
                                               bool /*restart*/) const {
  auto* const own = dynamic_cast<SpendingAccumulator*>(&accumulator);
  if (own != nullptr && own->isFor(*m_key)) return own->sign(signature);
  throw InvalidArgument(
      describe(m_key->info(), "the accumulator was made for another key or operation"));
}

}  // namespace CryptoPP::PQC
