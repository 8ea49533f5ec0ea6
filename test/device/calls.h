// The operations of one parameter set in one form, for the programs that run them all alike.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint8_t* data;
  size_t size;
} Bytes;

/// As in scripts/m4/emulator.py.
typedef enum { kGenerate, kEncapsulate, kDecapsulate, kSign, kSignDeterministically, kVerify } Call;

/// In bytes. A signature scheme has no shared secret.
typedef struct {
  size_t publicKey, privateKey, output, sharedSecret;
  size_t generationWork, publicWork, privateWork;
} Sizes;

typedef struct {
  Bytes key;
  Bytes input;  ///< A ciphertext or a signature.
  Bytes message;
  Bytes context;
  Bytes first;   ///< Takes a public key, a ciphertext, or a signature and its length.
  Bytes second;  ///< Takes a private key or a shared secret.
  Bytes work;
} Buffers;

Sizes sizesOfSet(void);

/// Returns zero, or the status of a failure.
int perform(Call call, Buffers* buffers);

/// The generator. The program defines it.
void drawRandomBytes(uint8_t* out, size_t size);
