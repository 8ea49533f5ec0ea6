// Uses the verifier VERIFIER alone, or the KEM KEM alone. What it links is checked.
#include <pqcpp/core.h>

int main(void) {
  static uint8_t workspace[1 << 17];
  pqcpp_env env = {.workspace = workspace, .workspace_bytes = sizeof workspace};
#if defined(VERIFIER)
  return pqcpp_verify(&env, VERIFIER(), NULL, 0, NULL, 0, NULL, 0, NULL, 0) == PQCPP_OK;
#else
  return pqcpp_decapsulate(&env, KEM(), NULL, 0, NULL, 0, NULL, 0) == PQCPP_OK;
#endif
}
