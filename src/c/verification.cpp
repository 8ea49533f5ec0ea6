// Verification. A boot loader links this, call.cpp and one VerifyingScheme, so it is kept small.
#include <cstddef>
#include <cstdint>

#include "c/call.h"
#include "core/verifying_scheme.h"
#include "pqcpp/core.h"

namespace pqcpp::c {
namespace {

/// What pqcpp_env::verifying points to.
struct MessageToVerify {
  Verification* verification;
  Bytes signature;
  MutableBytes work;
};

const VerifyingScheme& schemeOf(const pqcpp_verifier* verifier) {
  return *reinterpret_cast<const VerifyingScheme*>(verifier);
}

std::size_t arenaBytes(const VerifyingScheme& scheme) {
  return Arena::bytesFor<MessageToVerify>() + scheme.workBytes();
}

}  // namespace

extern "C" {

PQCPP_API std::size_t pqcpp_verify_workspace(const pqcpp_verifier* verifier) {
  return verifier == nullptr ? 0 : workspaceFor(arenaBytes(schemeOf(verifier)));
}

PQCPP_API pqcpp_status pqcpp_verify_begin(pqcpp_env* env, const pqcpp_verifier* verifier,
                                          const std::uint8_t* signature, std::size_t signatureBytes,
                                          const std::uint8_t* context, std::size_t contextBytes,
                                          const std::uint8_t* publicKey,
                                          std::size_t publicKeyBytes) {
  PQCPP_C_TRY(startCall(env, verifier));
  const VerifyingScheme& scheme = schemeOf(verifier);
  if (scheme.publicKeyBytes != 0 && publicKeyBytes != scheme.publicKeyBytes)
    return PQCPP_PUBLIC_KEY_LENGTH;
  PQCPP_C_TRY(checkContext(scheme.frame, contextBytes));
  MutableBytes block;
  PQCPP_C_TRY(claimWorkspace(*env, block, arenaBytes(scheme)));
  PQCPP_C_TRY(checkBuffer(*env, signature, signatureBytes));
  PQCPP_C_TRY(checkBuffer(*env, context, contextBytes));
  PQCPP_C_TRY(checkBuffer(*env, publicKey, publicKeyBytes));

  Arena home(block);
  auto& message = home.make<MessageToVerify>();
  PQCPP_C_TRY(report(*env, scheme.start(home, message.verification, {publicKey, publicKeyBytes})));
  message.signature = {signature, signatureBytes};
  message.work = home.unused();
  message.verification->begin(message.signature);
  message.verification->absorb(FrameHead(scheme.frame, contextBytes).bytes());
  message.verification->absorb({context, contextBytes});
  env->verifying = &message;
  return PQCPP_OK;
}

PQCPP_API pqcpp_status pqcpp_verify_update(pqcpp_env* env, const std::uint8_t* piece,
                                           std::size_t pieceBytes) {
  if (env == nullptr) return PQCPP_NULL_POINTER;
  const auto* const message = static_cast<const MessageToVerify*>(env->verifying);
  const pqcpp_status status =
      message == nullptr ? PQCPP_NO_MESSAGE : checkBuffer(*env, piece, pieceBytes);
  if (status == PQCPP_OK) {
    message->verification->absorb({piece, pieceBytes});
  } else {
    pqcpp_cancel(env);
  }
  return status;
}

PQCPP_API pqcpp_status pqcpp_verify_finish(pqcpp_env* env) {
  if (env == nullptr) return PQCPP_NULL_POINTER;
  const auto* const message = static_cast<const MessageToVerify*>(env->verifying);
  pqcpp_cancel(env);
  if (message == nullptr) return PQCPP_NO_MESSAGE;
  Arena work(message->work);
  return report(*env, message->verification->finish(work, message->signature));
}

PQCPP_API pqcpp_status pqcpp_verify(pqcpp_env* env, const pqcpp_verifier* verifier,
                                    const std::uint8_t* signature, std::size_t signatureBytes,
                                    const std::uint8_t* message, std::size_t messageBytes,
                                    const std::uint8_t* context, std::size_t contextBytes,
                                    const std::uint8_t* publicKey, std::size_t publicKeyBytes) {
  // First, since a beginning writes to the workspace.
  PQCPP_C_TRY(startCall(env, verifier));
  PQCPP_C_TRY(checkBuffer(*env, message, messageBytes));
  PQCPP_C_TRY(pqcpp_verify_begin(env, verifier, signature, signatureBytes, context, contextBytes,
                                 publicKey, publicKeyBytes));
  PQCPP_C_TRY(pqcpp_verify_update(env, message, messageBytes));
  return pqcpp_verify_finish(env);
}

}  // extern "C"
}  // namespace pqcpp::c
