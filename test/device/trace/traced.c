// Runs one set's secret-handling operations twice, for plugins/comparer.cpp.
//
// The second run has another generator and, once it has made a key pair, another private key. Where
// the library declassifies bytes, it gets those of the first. So the two agree on all that is
// public and on no secret, and only the first decapsulates a ciphertext that is valid for its key.
// This code is in the trace too, and so tells the runs apart by a mask alone.
//
// PLANT_BRANCH or PLANT_ADDRESS adds a leak that the comparison must find.
#include <stdbool.h>
#include <string.h>

#include "calls.h"
#include "markers.h"

/// The exit status.
enum { kAgreed, kOperationFailed = 3, kOutOfRoom, kSameSecret };
enum { kWorkAlignment = 64, kSecretBytes = 16 };

static uint8_t pool[2 << 20] __attribute__((aligned(kWorkAlignment)));
static uint8_t declassified[1536 << 10];
static size_t poolUsed, declassifiedUsed;
static uint32_t generatorState;
static volatile uint8_t inSecondRun;  // All ones, or zero.

void declassifyInTrace(const void* bytes, size_t size) {
  if (size > sizeof declassified - declassifiedUsed) __builtin_trap();
  const uint8_t mask = inSecondRun;
  for (uint8_t* byte = (uint8_t*)bytes; size != 0; --size, ++byte, ++declassifiedUsed) {
    *byte ^= (*byte ^ declassified[declassifiedUsed]) & mask;
    declassified[declassifiedUsed] = *byte;
  }
}

static uint8_t randomByte(void) {
  generatorState = generatorState * 1664525 + 1013904223;
  return (uint8_t)(generatorState >> 24);
}

void drawRandomBytes(uint8_t* out, size_t size) {
  for (size_t i = 0; i < size; ++i) out[i] = randomByte();
}

/// At an odd address, where a Cortex-M faults on an access to several words.
static Bytes allocate(size_t size) {
  poolUsed = (poolUsed | 1) + size;
  return (Bytes){pool + poolUsed - size, size};
}

__attribute__((noipa, unused)) static void doNothing(void) {}

static void plantLeak(uint8_t secret) {
#if defined(PLANT_BRANCH)
  if (secret % 2 == 0) doNothing();
#elif defined(PLANT_ADDRESS)
  static volatile uint8_t table[256];
  (void)table[secret];
#endif
  (void)secret;
}

static size_t larger(size_t a, size_t b) { return a > b ? a : b; }

/// Leaves in `secret` some bytes that the library has computed and must not have declassified.
__attribute__((noipa)) static int run(uint8_t secret[kSecretBytes], bool isWatched) {
  const Sizes sizes = sizesOfSet();
  const Bytes work = {pool,
                      larger(sizes.generationWork, larger(sizes.publicWork, sizes.privateWork))};
  poolUsed = work.size;
  const Bytes publicKey = allocate(sizes.publicKey);
  const Bytes privateKey = allocate(sizes.privateKey);
  const Bytes output = allocate(sizes.output);
  const Bytes shared = allocate(sizes.sharedSecret);
  if (poolUsed > sizeof pool) return kOutOfRoom;

  Buffers keyPair = {.first = publicKey, .second = privateKey, .work = work};
  declassifiedUsed = 0;

  if (isWatched) beginWatching();
  int status = perform(kGenerate, &keyPair);
  memset(secret, 0, kSecretBytes);
  for (size_t i = 0; i < privateKey.size; ++i) {
    secret[i % kSecretBytes] ^= privateKey.data[i];
    privateKey.data[i] ^= randomByte() & inSecondRun;
  }
  if (shared.size != 0) {
    status |=
        perform(kEncapsulate,
                &(Buffers){.key = publicKey, .first = output, .second = shared, .work = work});
    status |=
        perform(kDecapsulate,
                &(Buffers){.key = privateKey, .input = output, .second = shared, .work = work});
    memcpy(secret, shared.data, kSecretBytes);
  } else {
    const Bytes message = {publicKey.data, kSecretBytes};
    status |= perform(
        kSign, &(Buffers){.key = privateKey, .message = message, .first = output, .work = work});
  }
  for (size_t i = 0; i < kSecretBytes; ++i) plantLeak(secret[i]);
  if (isWatched) endWatching();
  return status == 0 ? kAgreed : kOperationFailed;
}

int main(void) {
  static uint8_t first[kSecretBytes], latest[kSecretBytes];
  generatorState = 1;
  run(latest, false);  // A first use fills a curve's table, or asks what the CPU has.
  int status = run(latest, true);
  if (status != kAgreed) return status;
  memcpy(first, latest, kSecretBytes);
  generatorState = 2;
  inSecondRun = 0xFF;
  status = run(latest, true);
  if (status != kAgreed) return status;
  return memcmp(first, latest, kSecretBytes) == 0 ? kSameSecret : kAgreed;
}
