// Signing, of a whole message and of one in pieces.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "c/secret_call.h"
#include "common/base/wipe.h"
#include "core/signature_scheme.h"
#include "pqcpp/core.h"

namespace pqcpp::c {
namespace {

const SignatureScheme& signerOf(const pqcpp_scheme* scheme) {
  return static_cast<const SignatureScheme&>(algorithmOf(scheme));
}

bool drawsRandomBytes(const SchemeInfo& info, unsigned flags) {
  return info.features.randomness != Randomness::kNever && flags != PQCPP_DETERMINISTIC;
}

pqcpp_status startSigningCall(pqcpp_env* env, const pqcpp_scheme* scheme, std::size_t contextBytes,
                              std::size_t privateKeyBytes, unsigned flags) {
  PQCPP_C_TRY(startCall(env, scheme, Kind::kSignature));
  const SchemeInfo& info = signerOf(scheme).info();
  const bool mustDraw = info.features.randomness == Randomness::kAlways;
  if (flags != 0 && (flags != PQCPP_DETERMINISTIC || mustDraw)) return PQCPP_BAD_FLAGS;
  if (privateKeyBytes != info.privateKeyBytes) return PQCPP_PRIVATE_KEY_LENGTH;
  return checkContext(info.features.frame, contextBytes);
}

/// The room that the caller states, which is zero until there is a signature.
std::size_t takeRoom(std::size_t* signatureBytes) {
  return signatureBytes == nullptr ? 0 : std::exchange(*signatureBytes, 0);
}

pqcpp_status checkRoom(const SchemeInfo& info, const std::size_t* signatureBytes,
                       std::size_t room) {
  if (signatureBytes == nullptr) return PQCPP_NULL_POINTER;
  return room < info.outputBytes ? PQCPP_SIGNATURE_ROOM : PQCPP_OK;
}

/// All that stands before the message.
class Prefix {
 public:
  Bytes write(MessageFrame frame, Bytes context) {
    const MutableBytes rest =
        append(append(room_, FrameHead(frame, context.size()).bytes()), context);
    return Bytes(room_).first(room_.size() - rest.size());
  }

 private:
  ByteArray<2 + PQCPP_MAX_CONTEXT_BYTES> room_;
};

struct MessageToSign final : SecretsInWorkspace {
  void erase() override { wipe(block); }

  MutableBytes block;  ///< All of the workspace that is in use.
  const SignatureScheme* scheme;
  Signing* signing;
  MutableBytes work;
  Bytes privateKey;
  Bytes prefix;
  Prefix prefixRoom;
  bool drawsRandomBytes;
  bool mustReadAgain;
};

MessageToSign* messageIn(const pqcpp_env& env) {
  return static_cast<MessageToSign*>(static_cast<SecretsInWorkspace*>(env.signing));
}

bool needsPublicHalf(const SignatureScheme& scheme) {
  return scheme.info().features.publicHalf == PublicHalf::kNeeded;
}

std::size_t arenaBytesInPieces(const SignatureScheme& scheme) {
  const MemoryNeeds needs = scheme.memory();
  const std::size_t withExpandedKey = Arena::bytesFor<std::uint8_t>(needs.privateKey) +
                                      std::max(needs.import, needs.privateUse.expanded);
  return Arena::bytesFor<MessageToSign>() + needs.message +
         (needsPublicHalf(scheme) ? needs.privateUse.fromBytes : withExpandedKey);
}

Status startSigning(Arena& work, MessageToSign& message) {
  const SignatureScheme& scheme = *message.scheme;
  if (needsPublicHalf(scheme))
    return scheme.startSigningAlone(work, message.signing, message.privateKey);
  Arena room(work.take<std::uint8_t>(scheme.memory().privateKey));
  KeyHome home{room};
  PQCPP_TRY(scheme.expandPrivateKey(work, home, message.privateKey, nullptr));
  message.signing = &scheme.startSigning(work, *home.key);
  return kOk;
}

/// Ends the message, and keeps the reason for `status`.
pqcpp_status endMessage(pqcpp_env& env, pqcpp_status status) {
  const char* const detail = env.detail;
  pqcpp_cancel(&env);
  env.detail = detail;
  return status;
}

pqcpp_status readAgain(pqcpp_env& env, MessageToSign& message) {
  PQCPP_C_TRY(runIn(env, message.work, message.scheme->memory().frames, {}, [&](Arena& /*work*/) {
    message.signing->rewind();
    message.signing->absorb(message.prefix);
    return kOk;
  }));
  return PQCPP_READ_AGAIN;
}

pqcpp_status finish(pqcpp_env& env, MessageToSign& message, std::uint8_t* signature,
                    std::size_t* signatureBytes, std::size_t room) {
  const SchemeInfo& info = message.scheme->info();
  PQCPP_C_TRY(checkRoom(info, signatureBytes, room));
  const Output output{signature, info.outputBytes};
  PQCPP_C_TRY(
      checkBuffers(env, {output}, {{message.privateKey.data(), message.privateKey.size()}}));
  if (std::exchange(message.mustReadAgain, false)) {
    *signatureBytes = room;
    return readAgain(env, message);
  }
  return runIn(env, message.work, message.scheme->memory().frames, {output}, [&](Arena& work) {
    CallersRandom random(env);
    MutableBytes written(output.data, output.size);
    PQCPP_TRY(message.signing->finish(work, written, message.drawsRandomBytes ? &random : nullptr));
    *signatureBytes = written.size();
    return kOk;
  });
}

}  // namespace

extern "C" {

PQCPP_API std::size_t pqcpp_signature_bytes(const pqcpp_scheme* scheme) {
  return isOfKind(scheme, Kind::kSignature) ? signerOf(scheme).info().outputBytes : 0;
}

PQCPP_API std::size_t pqcpp_sign_workspace(const pqcpp_scheme* scheme) {
  if (!isOfKind(scheme, Kind::kSignature)) return 0;
  return workspaceFor(signerOf(scheme).memory().privateUse.fromBytes);
}

PQCPP_API std::size_t pqcpp_sign_begin_workspace(const pqcpp_scheme* scheme) {
  return isOfKind(scheme, Kind::kSignature) ? workspaceFor(arenaBytesInPieces(signerOf(scheme)))
                                            : 0;
}

PQCPP_API pqcpp_status pqcpp_sign(pqcpp_env* env, const pqcpp_scheme* scheme,
                                  std::uint8_t* signature, std::size_t* signatureBytes,
                                  const std::uint8_t* message, std::size_t messageBytes,
                                  const std::uint8_t* context, std::size_t contextBytes,
                                  const std::uint8_t* privateKey, std::size_t privateKeyBytes,
                                  unsigned flags) {
  const std::size_t room = takeRoom(signatureBytes);
  PQCPP_C_TRY(startSigningCall(env, scheme, contextBytes, privateKeyBytes, flags));
  const SignatureScheme& signer = signerOf(scheme);
  const SchemeInfo& info = signer.info();
  PQCPP_C_TRY(checkRoom(info, signatureBytes, room));
  const MemoryNeeds needs = signer.memory();
  Prefix prefix;  // Outside the frames that are erased, which it would only deepen.
  return run(*env, needs.privateUse.fromBytes, needs.frames, {{signature, info.outputBytes}},
             {{message, messageBytes}, {context, contextBytes}, {privateKey, privateKeyBytes}},
             [&](Arena& work) {
               const Message whole{prefix.write(info.features.frame, {context, contextBytes}),
                                   {message, messageBytes}};
               CallersRandom random(*env);
               MutableBytes written(signature, info.outputBytes);
               PQCPP_TRY(signer.sign(work, written, whole, {privateKey, privateKeyBytes},
                                     drawsRandomBytes(info, flags) ? &random : nullptr));
               *signatureBytes = written.size();
               return kOk;
             });
}

PQCPP_API pqcpp_status pqcpp_sign_begin(pqcpp_env* env, const pqcpp_scheme* scheme,
                                        const std::uint8_t* context, std::size_t contextBytes,
                                        const std::uint8_t* privateKey, std::size_t privateKeyBytes,
                                        unsigned flags) {
  PQCPP_C_TRY(startSigningCall(env, scheme, contextBytes, privateKeyBytes, flags));
  const SignatureScheme& signer = signerOf(scheme);
  const SchemeInfo& info = signer.info();
  MutableBytes block;
  PQCPP_C_TRY(claimWorkspace(*env, block, arenaBytesInPieces(signer)));
  PQCPP_C_TRY(checkBuffers(*env, {}, {{context, contextBytes}, {privateKey, privateKeyBytes}}));
  const pqcpp_status status = runIn(*env, block, signer.memory().frames, {}, [&](Arena& work) {
    auto& message = work.make<MessageToSign>();
    message.block = block;
    env->signing = static_cast<SecretsInWorkspace*>(&message);
    message.scheme = &signer;
    message.privateKey = {privateKey, privateKeyBytes};
    message.prefix = message.prefixRoom.write(info.features.frame, {context, contextBytes});
    message.drawsRandomBytes = drawsRandomBytes(info, flags);
    message.mustReadAgain = info.features.readsMessageTwice;
    PQCPP_TRY(startSigning(work, message));
    message.work = work.unused();
    CallersRandom random(*env);
    PQCPP_TRY(message.signing->begin(message.drawsRandomBytes ? &random : nullptr));
    message.signing->absorb(message.prefix);
    return kOk;
  });
  return status == PQCPP_OK ? status : endMessage(*env, status);
}

PQCPP_API pqcpp_status pqcpp_sign_update(pqcpp_env* env, const std::uint8_t* piece,
                                         std::size_t pieceBytes) {
  if (env == nullptr) return PQCPP_NULL_POINTER;
  const MessageToSign* const message = messageIn(*env);
  const pqcpp_status status =
      message == nullptr ? PQCPP_NO_MESSAGE : checkBuffer(*env, piece, pieceBytes);
  if (status == PQCPP_OK) {
    message->signing->absorb({piece, pieceBytes});
  } else {
    pqcpp_cancel(env);
  }
  return status;
}

PQCPP_API pqcpp_status pqcpp_sign_finish(pqcpp_env* env, std::uint8_t* signature,
                                         std::size_t* signatureBytes) {
  const std::size_t room = takeRoom(signatureBytes);
  if (env == nullptr) return PQCPP_NULL_POINTER;
  env->detail = "";
  MessageToSign* const message = messageIn(*env);
  const pqcpp_status status = message == nullptr
                                  ? PQCPP_NO_MESSAGE
                                  : finish(*env, *message, signature, signatureBytes, room);
  return status == PQCPP_READ_AGAIN ? status : endMessage(*env, status);
}

}  // extern "C"
}  // namespace pqcpp::c
