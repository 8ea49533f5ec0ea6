// Signs a message that is never in memory whole, and verifies it in the same way. The scheme is
// ML-DSA-65, or the one that the argument names.
#define _DEFAULT_SOURCE  // For getentropy(), which C99 lacks.
#include <pqcpp/core.h>
#include <stdio.h>
#include <stdlib.h>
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

static pqcpp_env env = {.random = system_random};

static void check(pqcpp_status status) {
  if (status == PQCPP_OK) return;
  fprintf(stderr, "%s. %s\n", pqcpp_status_text(status), env.detail);
  exit(EXIT_FAILURE);
}

static void provide_workspace(size_t bytes) {
  free(env.workspace);
  env.workspace = malloc(bytes);
  env.workspace_bytes = bytes;
}

// Stands for reading a file or a flash chip.
static void read_message(int pieces, pqcpp_status (*update)(pqcpp_env*, const uint8_t*, size_t)) {
  static const uint8_t piece[] = "a piece of the message";
  for (int i = 0; i < pieces; ++i) check(update(&env, piece, sizeof piece));
}

int main(int argc, char** argv) {
  const char* name = argc > 1 ? argv[1] : "ML-DSA-65";
  const pqcpp_scheme* scheme = pqcpp_find_scheme(name);
  const pqcpp_verifier* verifier = pqcpp_find_verifier(name);
  const size_t public_key_bytes = pqcpp_public_key_bytes(scheme);
  const size_t private_key_bytes = pqcpp_private_key_bytes(scheme);
  size_t signature_bytes = pqcpp_signature_bytes(scheme);
  uint8_t* public_key = malloc(public_key_bytes);
  uint8_t* private_key = malloc(private_key_bytes);
  uint8_t* signature = malloc(signature_bytes);

  provide_workspace(pqcpp_keypair_workspace(scheme));
  check(pqcpp_keypair(&env, scheme, public_key, public_key_bytes, private_key, private_key_bytes));

  provide_workspace(pqcpp_sign_begin_workspace(scheme));
  check(pqcpp_sign_begin(&env, scheme, NULL, 0, private_key, private_key_bytes, 0));
  pqcpp_status status;
  do {
    read_message(1000, pqcpp_sign_update);
    status = pqcpp_sign_finish(&env, signature, &signature_bytes);
  } while (status == PQCPP_READ_AGAIN);
  check(status);
  printf("The signature has %zu bytes.\n", signature_bytes);

  provide_workspace(pqcpp_verify_workspace(verifier));
  check(pqcpp_verify_begin(&env, verifier, signature, signature_bytes, NULL, 0, public_key,
                           public_key_bytes));
  read_message(1000, pqcpp_verify_update);
  check(pqcpp_verify_finish(&env));
  puts("It is valid for the message.");

  check(pqcpp_verify_begin(&env, verifier, signature, signature_bytes, NULL, 0, public_key,
                           public_key_bytes));
  read_message(999, pqcpp_verify_update);
  status = pqcpp_verify_finish(&env);
  printf("Without the last piece, %s.\n", pqcpp_status_text(status));

  free(env.workspace);
  free(signature);
  free(private_key);
  free(public_key);
  return status == PQCPP_REJECTED ? EXIT_SUCCESS : EXIT_FAILURE;
}
