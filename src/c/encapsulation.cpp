// Encapsulation and decapsulation.
#include <cstddef>
#include <cstdint>

#include "c/secret_call.h"
#include "core/kem.h"
#include "pqcpp/core.h"

namespace pqcpp::c {
namespace {

const Kem& kemOf(const pqcpp_scheme* scheme) {
  return static_cast<const Kem&>(algorithmOf(scheme));
}

pqcpp_status startExchange(pqcpp_env* env, const pqcpp_scheme* scheme, std::size_t ciphertextBytes,
                           std::size_t secretBytes) {
  PQCPP_C_TRY(startCall(env, scheme, Kind::kKem));
  const SchemeInfo& info = kemOf(scheme).info();
  if (ciphertextBytes != info.outputBytes) return PQCPP_CIPHERTEXT_LENGTH;
  return secretBytes != info.sharedSecretBytes ? PQCPP_SECRET_LENGTH : PQCPP_OK;
}

}  // namespace

extern "C" {

PQCPP_API std::size_t pqcpp_ciphertext_bytes(const pqcpp_scheme* scheme) {
  return isOfKind(scheme, Kind::kKem) ? kemOf(scheme).info().outputBytes : 0;
}

PQCPP_API std::size_t pqcpp_secret_bytes(const pqcpp_scheme* scheme) {
  return isOfKind(scheme, Kind::kKem) ? kemOf(scheme).info().sharedSecretBytes : 0;
}

PQCPP_API std::size_t pqcpp_encapsulate_workspace(const pqcpp_scheme* scheme) {
  return isOfKind(scheme, Kind::kKem) ? workspaceFor(kemOf(scheme).memory().publicUse.fromBytes)
                                      : 0;
}

PQCPP_API std::size_t pqcpp_decapsulate_workspace(const pqcpp_scheme* scheme) {
  return isOfKind(scheme, Kind::kKem) ? workspaceFor(kemOf(scheme).memory().privateUse.fromBytes)
                                      : 0;
}

PQCPP_API pqcpp_status pqcpp_encapsulate(pqcpp_env* env, const pqcpp_scheme* scheme,
                                         std::uint8_t* ciphertext, std::size_t ciphertextBytes,
                                         std::uint8_t* secret, std::size_t secretBytes,
                                         const std::uint8_t* publicKey,
                                         std::size_t publicKeyBytes) {
  PQCPP_C_TRY(startExchange(env, scheme, ciphertextBytes, secretBytes));
  const Kem& kem = kemOf(scheme);
  if (publicKeyBytes != kem.info().publicKeyBytes) return PQCPP_PUBLIC_KEY_LENGTH;
  const MemoryNeeds needs = kem.memory();
  return run(*env, needs.publicUse.fromBytes, needs.frames,
             {{ciphertext, ciphertextBytes}, {secret, secretBytes}}, {{publicKey, publicKeyBytes}},
             [=, &kem](Arena& work) {
               CallersRandom random(*env);
               return kem.encapsulate(work, {ciphertext, ciphertextBytes}, {secret, secretBytes},
                                      Bytes(publicKey, publicKeyBytes), random);
             });
}

PQCPP_API pqcpp_status pqcpp_decapsulate(pqcpp_env* env, const pqcpp_scheme* scheme,
                                         std::uint8_t* secret, std::size_t secretBytes,
                                         const std::uint8_t* ciphertext,
                                         std::size_t ciphertextBytes,
                                         const std::uint8_t* privateKey,
                                         std::size_t privateKeyBytes) {
  PQCPP_C_TRY(startExchange(env, scheme, ciphertextBytes, secretBytes));
  const Kem& kem = kemOf(scheme);
  if (privateKeyBytes != kem.info().privateKeyBytes) return PQCPP_PRIVATE_KEY_LENGTH;
  const MemoryNeeds needs = kem.memory();
  return run(*env, needs.privateUse.fromBytes, needs.frames, {{secret, secretBytes}},
             {{ciphertext, ciphertextBytes}, {privateKey, privateKeyBytes}},
             [=, &kem](Arena& work) {
               return kem.decapsulate(work, {secret, secretBytes}, {ciphertext, ciphertextBytes},
                                      Bytes(privateKey, privateKeyBytes));
             });
}

}  // extern "C"
}  // namespace pqcpp::c
