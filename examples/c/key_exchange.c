// ML-KEM-768 from C: Alice makes a key pair, and Bob sends her a secret.
#define _DEFAULT_SOURCE  // For getentropy(), which C99 lacks.
#include <pqcpp/core.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

// getentropy() gives at most 256 bytes at a time.
static int system_random(void* state, uint8_t* out, size_t bytes) {
  (void)state;
  for (size_t done = 0; done < bytes; done += 256) {
    if (getentropy(out + done, bytes - done < 256 ? bytes - done : 256) != 0) return -1;
  }
  return 0;
}

static uint8_t workspace[32 * 1024];
static pqcpp_env env = {
    .workspace = workspace, .workspace_bytes = sizeof workspace, .random = system_random};

static void check(pqcpp_status status) {
  if (status == PQCPP_OK) return;
  fprintf(stderr, "%s. %s\n", pqcpp_status_text(status), env.detail);
  exit(EXIT_FAILURE);
}

int main(void) {
  const pqcpp_scheme* kem = pqcpp_ml_kem_768();
  uint8_t public_key[pqcpp_ml_kem_768_PUBLIC_KEY_BYTES];
  uint8_t private_key[pqcpp_ml_kem_768_PRIVATE_KEY_BYTES];
  uint8_t ciphertext[pqcpp_ml_kem_768_CIPHERTEXT_BYTES];
  uint8_t bobs[pqcpp_ml_kem_768_SECRET_BYTES];
  uint8_t alices[pqcpp_ml_kem_768_SECRET_BYTES];

  check(pqcpp_keypair(&env, kem, public_key, sizeof public_key, private_key, sizeof private_key));
  check(pqcpp_encapsulate(&env, kem, ciphertext, sizeof ciphertext, bobs, sizeof bobs, public_key,
                          sizeof public_key));
  check(pqcpp_decapsulate(&env, kem, alices, sizeof alices, ciphertext, sizeof ciphertext,
                          private_key, sizeof private_key));

  if (memcmp(alices, bobs, sizeof bobs) != 0) return EXIT_FAILURE;
  printf("Alice and Bob share a secret of %zu bytes.\n", sizeof bobs);
  return EXIT_SUCCESS;
}
