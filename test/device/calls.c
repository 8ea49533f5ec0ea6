// calls.h through the C interface. It is compiled for each set, with SCHEME and VERIFIER as the
// functions of core.h that name it, where it has them.
#include "calls.h"

#include <pqcpp/core.h>

#if defined(SCHEME)
static const pqcpp_scheme* scheme(void) { return SCHEME(); }
#else
static const pqcpp_scheme* scheme(void) { return NULL; }
#endif

#if defined(VERIFIER)
static const pqcpp_verifier* verifier(void) { return VERIFIER(); }
#else
static const pqcpp_verifier* verifier(void) { return NULL; }
#endif

static int draw(void* state, uint8_t* out, size_t size) {
  (void)state;
  drawRandomBytes(out, size);
  return 0;
}

// Of each sum, one term is zero.
Sizes sizesOfSet(void) {
  return (Sizes){
      .publicKey = pqcpp_public_key_bytes(scheme()),
      .privateKey = pqcpp_private_key_bytes(scheme()),
      .output = pqcpp_ciphertext_bytes(scheme()) + pqcpp_signature_bytes(scheme()),
      .sharedSecret = pqcpp_secret_bytes(scheme()),
      .generationWork = pqcpp_keypair_workspace(scheme()),
      .publicWork = pqcpp_encapsulate_workspace(scheme()) + pqcpp_verify_workspace(verifier()),
      .privateWork = pqcpp_decapsulate_workspace(scheme()) + pqcpp_sign_workspace(scheme())};
}

#define SPAN(member) buffers->member.data, buffers->member.size

int perform(Call call, Buffers* buffers) {
  pqcpp_env env = {
      .workspace = buffers->work.data, .workspace_bytes = buffers->work.size, .random = draw};
  switch (call) {
    case kGenerate:
      return pqcpp_keypair(&env, scheme(), SPAN(first), SPAN(second));
    case kEncapsulate:
      return pqcpp_encapsulate(&env, scheme(), SPAN(first), SPAN(second), SPAN(key));
    case kDecapsulate:
      return pqcpp_decapsulate(&env, scheme(), SPAN(second), SPAN(input), SPAN(key));
    case kVerify:
      return pqcpp_verify(&env, verifier(), SPAN(input), SPAN(message), SPAN(context), SPAN(key));
    default:
      return pqcpp_sign(&env, scheme(), buffers->first.data, &buffers->first.size, SPAN(message),
                        SPAN(context), SPAN(key), call == kSign ? 0 : PQCPP_DETERMINISTIC);
  }
}
