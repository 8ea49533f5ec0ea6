// A boot verifier: it starts the image in the slot only if that has a valid ML-DSA-65 signature.
#include <pqcpp/core.h>

#include "board.h"

enum { kSlotAddress = 0x1FF000, kImageRoom = 2 << 20, kPageBytes = 1024 };

/// What an update leaves in flash. None of it is trusted.
typedef struct {
  uint32_t imageBytes;
  uint8_t signature[4092];
  uint8_t image[kImageRoom];
} Slot;

/// What `pqcpp pubkey --raw` wrote. It is a part of the verifier, which an update cannot change.
static const uint8_t kPublicKey[] = {
#include "public_key.inc"
};
_Static_assert(sizeof kPublicKey == pqcpp_ml_dsa_65_PUBLIC_KEY_BYTES,
               "BOOT_PUBLIC_KEY is not a raw ML-DSA-65 public key");

/// As in `pqcpp sign --context`: what this key has signed for another purpose does not boot.
static const uint8_t kContext[] = "firmware-v1";

/// At least pqcpp_verify_workspace().
static uint8_t workspace[12 << 10];

/// Page by page, as from a flash that is not mapped into memory.
static pqcpp_status verify(const Slot* slot) {
  const size_t size = slot->imageBytes;
  if (size > sizeof slot->image) return PQCPP_REJECTED;
  pqcpp_env env = {.workspace = workspace, .workspace_bytes = sizeof workspace};
  pqcpp_status status = pqcpp_verify_begin(&env, pqcpp_ml_dsa_65_verifier(), slot->signature,
                                           pqcpp_ml_dsa_65_SIGNATURE_BYTES, kContext,
                                           sizeof kContext - 1, kPublicKey, sizeof kPublicKey);
  for (size_t done = 0; status == PQCPP_OK && done < size; done += kPageBytes) {
    const size_t left = size - done;
    status = pqcpp_verify_update(&env, slot->image + done, left < kPageBytes ? left : kPageBytes);
  }
  return status == PQCPP_OK ? pqcpp_verify_finish(&env) : status;
}

/// An image begins with its vector table, and that with its stack and its entry point.
static void start(const uint8_t* image) {
  *(const uint8_t* volatile*)0xE000ED08 = image;  // VTOR.
  __asm__ volatile("dsb\n ldm %0, {r0, r1}\n msr msp, r0\n bx r1"
                   :
                   : "r"(image)
                   : "r0", "r1", "memory");
}

int main(void) {
  const Slot* const slot = (const Slot*)kSlotAddress;
  const pqcpp_status status = verify(slot);
  if (status == PQCPP_OK) {
    print("The image is accepted.\n");
    start(slot->image);
  }
  print("The image is refused: ");
  print(pqcpp_status_text(status));
  print("\n");
  return 1;
}
