// The byte calls of the signature schemes.
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "api/checks.h"
#include "api/framing.h"
#include "api/key_state.h"
#include "api/message_sinks.h"
#include "core/signature_scheme.h"
#include "core/stateful.h"
#include "pqcpp/scheme.h"

namespace CryptoPP::PQC {
namespace {

using pqcpp::MutableBytes;

void requireRoom(const pqcpp::SchemeInfo& info, const char* role, MutableBytes buffer,
                 std::size_t needed) {
  if (buffer.size() >= needed) return;
  throw InvalidArgument(describe(info, std::string("the buffer for the ") + role +
                                           " must be at least " + std::to_string(needed) +
                                           " bytes long, but is " + std::to_string(buffer.size())));
}

/// In a scheme with state, the key and the signature tell where that ends. Verification reports a
/// malformed key.
pqcpp::Detached detach(const pqcpp::SignatureScheme& scheme, MutableBytes room,
                       pqcpp::Bytes signedMessage, pqcpp::Bytes publicKey) {
  const pqcpp::StatefulSigning* const stateful = scheme.statefulSigning();
  if (stateful == nullptr) return scheme.detach(room, signedMessage);
  if (pqcpp::KeyShape shape; !stateful->readPublicKey(shape, publicKey).ok()) return {};
  const std::size_t length = stateful->signatureBytesIn(signedMessage, publicKey);
  return {signedMessage.first(length), signedMessage.subspan(length)};
}

}  // namespace

void Scheme::Keypair(MutableByteView publicKey, MutableByteView privateKey,
                     RandomNumberGenerator& rng) const {
  generateKeyPair(signatureScheme(*m_algorithm), publicKey, privateKey, rng);
}

std::size_t Scheme::Signature(MutableByteView signature, ByteView message, ByteView privateKey,
                              RandomNumberGenerator& rng) const {
  return Signature(signature, message, privateKey, SignatureOptions(), rng);
}

std::size_t Scheme::Signature(MutableByteView signature, ByteView message, ByteView privateKey,
                              const SignatureOptions& options, RandomNumberGenerator& rng) const {
  const pqcpp::SignatureScheme& scheme = signatureScheme(*m_algorithm, options);
  const pqcpp::SchemeInfo& info = scheme.info();
  requireStateless(info);
  requireBuffers(info, {{"signature", signature, info.outputBytes}},
                 {{"message", message, message.size()},
                  {"private key", privateKey, scheme.privateKeyLength(privateKey)}});
  pqcpp::Framing framing(scheme, options);
  pqcpp::CallersRandom random(info, rng);
  return signWithBytes(scheme, signature, framing.whole(message), privateKey,
                       drawsRandomBytes(scheme, options) ? &random : nullptr);
}

bool Scheme::Verify(ByteView signature, ByteView message, ByteView publicKey,
                    RandomNumberGenerator& rng) const {
  return Verify(signature, message, publicKey, SignatureOptions(), rng);
}

bool Scheme::Verify(ByteView signature, ByteView message, ByteView publicKey,
                    const SignatureOptions& options, RandomNumberGenerator& /*rng*/) const {
  const pqcpp::SignatureScheme& scheme = signatureScheme(*m_algorithm, options);
  const pqcpp::SchemeInfo& info = scheme.info();
  requireBuffers(info, {}, {publicKeyArgument(scheme, publicKey)});
  pqcpp::Framing framing(scheme, options);
  return runVerification(scheme, scheme.memory().publicUse.fromBytes, [&](pqcpp::Arena& work) {
    return scheme.verify(work, signature, framing.whole(message), publicKey);
  });
}

std::size_t Scheme::SignedMessageLength(std::size_t messageLength) const {
  const pqcpp::SchemeInfo& info = signatureScheme(*m_algorithm).info();
  if (messageLength > std::numeric_limits<std::size_t>::max() - info.outputBytes) {
    throw InvalidArgument(describe(info, "the message is too long to attach a signature to"));
  }
  return messageLength + info.outputBytes;
}

std::size_t Scheme::Sign(MutableByteView signedMessage, ByteView message, ByteView privateKey,
                         RandomNumberGenerator& rng) const {
  const pqcpp::SignatureScheme& scheme = signatureScheme(*m_algorithm);
  const pqcpp::SchemeInfo& info = scheme.info();
  requireStateless(info);
  const std::size_t length = SignedMessageLength(message.size());
  requireRoom(info, "signed message", signedMessage, length);
  const MutableBytes room = MutableBytes(signedMessage).first(length);
  requireBuffers(info, {{"signed message", room, length}},
                 {{"message", message, message.size()},
                  {"private key", privateKey, scheme.privateKeyLength(privateKey)}});
  return pqcpp::wipingOnFailure({room}, [&] {
    std::vector<std::uint8_t> signature(info.outputBytes);
    signature.resize(Signature(signature, message, privateKey, rng));
    return scheme.attach(room, signature, message);
  });
}

std::optional<std::size_t> Scheme::Open(MutableByteView message, ByteView signedMessage,
                                        ByteView publicKey, RandomNumberGenerator& rng) const {
  const pqcpp::SignatureScheme& scheme = signatureScheme(*m_algorithm);
  const pqcpp::SchemeInfo& info = scheme.info();
  requireBuffers(info, {{"message", message, message.size()}},
                 {{"signed message", signedMessage, signedMessage.size()},
                  publicKeyArgument(scheme, publicKey)});
  std::vector<std::uint8_t> room(info.outputBytes);
  const auto [signature, body] = detach(scheme, room, signedMessage, publicKey);
  if (!Verify(signature, body, publicKey, rng)) return std::nullopt;
  requireRoom(info, "message", message, body.size());
  pqcpp::append(message, body);
  return body.size();
}

}  // namespace CryptoPP::PQC
