/// \file
/// \brief The C interface: C99, with no heap, operating system, C++ run-time library or Crypto++.
///
/// Every buffer comes with its length, which is checked, and may be null if that is zero. No output
/// may overlap another buffer, and no buffer the workspace. A call that refuses its arguments
/// writes no output, and one that fails later leaves zeros. See docs/c-interface.md.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "pqcpp/export.h"
#include "pqcpp/version.h"

/// \cond
#if defined(__GNUC__)
#define PQCPP_CHECKED PQCPP_API __attribute__((warn_unused_result))
#else
#define PQCPP_CHECKED PQCPP_API
#endif
/// \endcond

#if defined(__cplusplus)
extern "C" {
#endif

/// \brief The PQCPP_VERSION that the library was built with.
PQCPP_API int pqcpp_version(void);

/// \brief How a call ended. The numbers are permanent, and only PQCPP_OK is success.
typedef int pqcpp_status;
enum {
  PQCPP_OK = 0,                   ///< Success.
  PQCPP_REJECTED = 1,             ///< A bad signature, or an explicitly rejected ciphertext.
  PQCPP_MALFORMED = 2,            ///< A key, seed or ciphertext fails the scheme's checks.
  PQCPP_NO_RANDOMNESS = 3,        ///< The generator is null, or failed.
  PQCPP_MESSAGE_CHANGED = 4,      ///< The two readings of a message differ.
  PQCPP_READ_AGAIN = 5,           ///< See pqcpp_sign_finish().
  PQCPP_NO_SCHEME = 6,            ///< The scheme is null.
  PQCPP_WRONG_KIND = 7,           ///< A KEM in place of a signature scheme, or the reverse.
  PQCPP_NULL_POINTER = 8,         ///< A null pointer that is not an empty buffer.
  PQCPP_OVERLAP = 9,              ///< An output or the workspace overlaps another buffer.
  PQCPP_NO_MESSAGE = 10,          ///< No message was begun, or it has ended.
  PQCPP_BAD_FLAGS = 11,           ///< A flag is unknown, or the scheme lacks it.
  PQCPP_SMALL_WORKSPACE = 12,     ///< The workspace is null, or too small.
  PQCPP_PUBLIC_KEY_LENGTH = 13,   ///< The public key has the wrong length.
  PQCPP_PRIVATE_KEY_LENGTH = 14,  ///< The private key has the wrong length.
  PQCPP_SEED_LENGTH = 15,         ///< The seed has the wrong length.
  PQCPP_CIPHERTEXT_LENGTH = 16,   ///< The ciphertext has the wrong length.
  PQCPP_SECRET_LENGTH = 17,       ///< The shared secret has the wrong length.
  PQCPP_SIGNATURE_ROOM = 18,      ///< The room for the signature is too small.
  PQCPP_CONTEXT_LENGTH = 19,      ///< The context is too long.
  PQCPP_NO_CONTEXT = 20           ///< The scheme takes no context.
};

/// \brief A sentence for a person to read. Never null.
PQCPP_API const char* pqcpp_status_text(pqcpp_status status);

/// \brief Fills `out` with secret random bytes and returns zero, or fails and returns any other.
typedef int (*pqcpp_random)(void* state, uint8_t* out, size_t bytes);

/// \brief What the caller provides. Members that it does not set must start as zero. One thread
/// uses it at a time.
typedef struct pqcpp_env {
  void* workspace;         ///< Of any alignment and contents. A call leaves no secret in it.
  size_t workspace_bytes;  ///< Its length.
  pqcpp_random random;     ///< May be null for a call that draws nothing.
  void* random_state;      ///< The generator's first argument.
  const char* detail;  ///< Each call sets it: to the scheme's own reason for a failure, or to "".
  void* signing;       ///< The library's own.
  void* verifying;     ///< The library's own.
} pqcpp_env;

/// \brief A parameter set of a KEM, or of a signature scheme for making keys and signatures.
typedef struct pqcpp_scheme pqcpp_scheme;
/// \brief A parameter set of a signature scheme, for verification alone.
typedef struct pqcpp_verifier pqcpp_verifier;

/// \name The parameter sets
/// A line of core_schemes.h gives, for example, pqcpp_ml_dsa_65(), pqcpp_ml_dsa_65_verifier() and
/// the constant pqcpp_ml_dsa_65_SIGNATURE_BYTES. A function returns null if the build leaves its
/// family out, and every call then reports PQCPP_NO_SCHEME.
/// \{

/// \cond
#define PQCPP_KEM(name, ...) PQCPP_API const pqcpp_scheme* pqcpp_##name(void);
#define PQCPP_VERIFIER(name, ...) PQCPP_API const pqcpp_verifier* pqcpp_##name##_verifier(void);
#define PQCPP_SIGNATURE(name, ...) PQCPP_KEM(name, 0) PQCPP_VERIFIER(name, 0)
#include "pqcpp/core_schemes.h"

enum {
#define PQCPP_KEM(name, public_key, private_key, seed, ciphertext, secret)              \
  pqcpp_##name##_PUBLIC_KEY_BYTES = (public_key),                                       \
  pqcpp_##name##_PRIVATE_KEY_BYTES = (private_key), pqcpp_##name##_SEED_BYTES = (seed), \
  pqcpp_##name##_CIPHERTEXT_BYTES = (ciphertext), pqcpp_##name##_SECRET_BYTES = (secret),
#define PQCPP_SIGNATURE(name, public_key, private_key, seed, signature)                 \
  pqcpp_##name##_PUBLIC_KEY_BYTES = (public_key),                                       \
  pqcpp_##name##_PRIVATE_KEY_BYTES = (private_key), pqcpp_##name##_SEED_BYTES = (seed), \
  pqcpp_##name##_SIGNATURE_BYTES = (signature),
#define PQCPP_VERIFIER(name, public_key, signature)   \
  pqcpp_##name##_MAX_PUBLIC_KEY_BYTES = (public_key), \
  pqcpp_##name##_MAX_SIGNATURE_BYTES = (signature),
#include "pqcpp/core_schemes.h"
};
/// \endcond

enum {
  PQCPP_MAX_CONTEXT_BYTES = 255  ///< The longest context of a signature.
};

/// By a name such as "ML-KEM-768", whatever its case, hyphens and underscores, or else null. These
/// two link every scheme.
PQCPP_API const pqcpp_scheme* pqcpp_find_scheme(const char* name);
/// The same for a verifier.
PQCPP_API const pqcpp_verifier* pqcpp_find_verifier(const char* name);
/// \}

/// \name Lengths at run time
/// Zero for a null scheme, and for what a scheme of that kind lacks.
/// \{
PQCPP_API size_t pqcpp_public_key_bytes(const pqcpp_scheme* scheme);   ///< Of a raw public key.
PQCPP_API size_t pqcpp_private_key_bytes(const pqcpp_scheme* scheme);  ///< Of a raw private key.
PQCPP_API size_t pqcpp_seed_bytes(const pqcpp_scheme* scheme);         ///< Of a seed.
PQCPP_API size_t pqcpp_ciphertext_bytes(const pqcpp_scheme* scheme);   ///< Of a ciphertext.
PQCPP_API size_t pqcpp_secret_bytes(const pqcpp_scheme* scheme);       ///< Of a shared secret.
PQCPP_API size_t pqcpp_signature_bytes(const pqcpp_scheme* scheme);  ///< Of the longest signature.
/// \}

/// \name The workspace of each operation
/// In bytes, or zero as above. It depends on the set, the build and the back end, and on no input.
/// \{

/// For pqcpp_keypair() and pqcpp_keypair_from_seed().
PQCPP_API size_t pqcpp_keypair_workspace(const pqcpp_scheme* scheme);
/// For pqcpp_encapsulate().
PQCPP_API size_t pqcpp_encapsulate_workspace(const pqcpp_scheme* scheme);
/// For pqcpp_decapsulate().
PQCPP_API size_t pqcpp_decapsulate_workspace(const pqcpp_scheme* scheme);
/// For pqcpp_sign().
PQCPP_API size_t pqcpp_sign_workspace(const pqcpp_scheme* scheme);
/// For signing a message in pieces.
PQCPP_API size_t pqcpp_sign_begin_workspace(const pqcpp_scheme* scheme);
PQCPP_API size_t pqcpp_verify_workspace(const pqcpp_verifier* verifier);  ///< Also in pieces.
/// \}

/// \name Keys
/// \{

/// Generates a key pair.
PQCPP_CHECKED pqcpp_status pqcpp_keypair(pqcpp_env* env, const pqcpp_scheme* scheme,
                                         uint8_t* public_key, size_t public_key_bytes,
                                         uint8_t* private_key, size_t private_key_bytes);

/// The seed is as secret as the private key.
PQCPP_CHECKED pqcpp_status pqcpp_keypair_from_seed(pqcpp_env* env, const pqcpp_scheme* scheme,
                                                   uint8_t* public_key, size_t public_key_bytes,
                                                   uint8_t* private_key, size_t private_key_bytes,
                                                   const uint8_t* seed, size_t seed_bytes);
/// \}

/// \name Key encapsulation
/// \{

/// Makes a shared secret, and the ciphertext that carries it.
PQCPP_CHECKED pqcpp_status pqcpp_encapsulate(pqcpp_env* env, const pqcpp_scheme* scheme,
                                             uint8_t* ciphertext, size_t ciphertext_bytes,
                                             uint8_t* secret, size_t secret_bytes,
                                             const uint8_t* public_key, size_t public_key_bytes);

/// Most KEMs answer a forged ciphertext with PQCPP_OK and a secret that nobody else has.
PQCPP_CHECKED pqcpp_status pqcpp_decapsulate(pqcpp_env* env, const pqcpp_scheme* scheme,
                                             uint8_t* secret, size_t secret_bytes,
                                             const uint8_t* ciphertext, size_t ciphertext_bytes,
                                             const uint8_t* private_key, size_t private_key_bytes);
/// \}

/// \name Signatures
/// The context is at most 255 bytes long, and empty in a scheme that has none.
/// \{

enum {
  /// The one flag of signing, for a scheme that has such a mode. Without it, signing draws from the
  /// generator wherever the scheme allows that.
  PQCPP_DETERMINISTIC = 1
};

/// `*signature_bytes` is the room, at least pqcpp_signature_bytes(). It becomes the signature's
/// length, or zero on a failure.
PQCPP_CHECKED pqcpp_status pqcpp_sign(pqcpp_env* env, const pqcpp_scheme* scheme,
                                      uint8_t* signature, size_t* signature_bytes,
                                      const uint8_t* message, size_t message_bytes,
                                      const uint8_t* context, size_t context_bytes,
                                      const uint8_t* private_key, size_t private_key_bytes,
                                      unsigned flags);

/// PQCPP_OK if the signature is valid. One of the wrong length is PQCPP_REJECTED.
PQCPP_CHECKED pqcpp_status pqcpp_verify(pqcpp_env* env, const pqcpp_verifier* verifier,
                                        const uint8_t* signature, size_t signature_bytes,
                                        const uint8_t* message, size_t message_bytes,
                                        const uint8_t* context, size_t context_bytes,
                                        const uint8_t* public_key, size_t public_key_bytes);
/// \}

/// \name A message in pieces
/// Between a begin and its finish the workspace is in use, and the key and the signature must stay
/// where and as they are. A failure ends the message, and so does any other operation with `env`.
/// \{

/// The workspace then holds secrets. Never copy it, by fork() or otherwise: two Falcon signatures
/// from one beginning reveal a part of the key.
PQCPP_CHECKED pqcpp_status pqcpp_sign_begin(pqcpp_env* env, const pqcpp_scheme* scheme,
                                            const uint8_t* context, size_t context_bytes,
                                            const uint8_t* private_key, size_t private_key_bytes,
                                            unsigned flags);
/// Takes the next piece of the message to sign.
PQCPP_CHECKED pqcpp_status pqcpp_sign_update(pqcpp_env* env, const uint8_t* piece,
                                             size_t piece_bytes);

/// As in pqcpp_sign(). SLH-DSA and SPHINCS+ read a message twice, so their first finish writes
/// nothing and returns PQCPP_READ_AGAIN: give the whole message again, and finish again.
PQCPP_CHECKED pqcpp_status pqcpp_sign_finish(pqcpp_env* env, uint8_t* signature,
                                             size_t* signature_bytes);

/// Begins a verification, with the arguments of pqcpp_verify().
PQCPP_CHECKED pqcpp_status pqcpp_verify_begin(pqcpp_env* env, const pqcpp_verifier* verifier,
                                              const uint8_t* signature, size_t signature_bytes,
                                              const uint8_t* context, size_t context_bytes,
                                              const uint8_t* public_key, size_t public_key_bytes);
/// Takes the next piece of the message to verify.
PQCPP_CHECKED pqcpp_status pqcpp_verify_update(pqcpp_env* env, const uint8_t* piece,
                                               size_t piece_bytes);

/// Only this gives the verdict.
PQCPP_CHECKED pqcpp_status pqcpp_verify_finish(pqcpp_env* env);

/// Ends the message, if there is one, and wipes its secrets.
PQCPP_API void pqcpp_cancel(pqcpp_env* env);
/// \}

#undef PQCPP_CHECKED

#if defined(__cplusplus)
}
#endif
