#include "pqcpp/core.h"

const char* pqcpp_status_text(pqcpp_status status) {
  switch (status) {
    case PQCPP_OK:
      return "success";
    case PQCPP_REJECTED:
      return "the signature or ciphertext is not valid";
    case PQCPP_MALFORMED:
      return "the key, seed or ciphertext is malformed";
    case PQCPP_NO_RANDOMNESS:
      return "the call needs random bytes, and the generator is null or failed";
    case PQCPP_MESSAGE_CHANGED:
      return "the message changed between its two readings";
    case PQCPP_READ_AGAIN:
      return "this scheme reads the message twice: give it again, and finish again";
    case PQCPP_NO_SCHEME:
      return "the scheme is null: its name is unknown, its family is not in this build, or "
             "PQCPP_BACKEND names no back end that can run";
    case PQCPP_WRONG_KIND:
      return "the call needs a KEM and got a signature scheme, or the reverse";
    case PQCPP_NULL_POINTER:
      return "a pointer is null, and is not that of an empty buffer";
    case PQCPP_OVERLAP:
      return "an output overlaps another buffer, or a buffer overlaps the workspace";
    case PQCPP_NO_MESSAGE:
      return "no such message was begun, or it has ended";
    case PQCPP_BAD_FLAGS:
      return "a flag is unknown, or the scheme has no deterministic mode";
    case PQCPP_SMALL_WORKSPACE:
      return "the workspace is null, or too small for this operation";
    case PQCPP_PUBLIC_KEY_LENGTH:
      return "the public key has the wrong length for this scheme";
    case PQCPP_PRIVATE_KEY_LENGTH:
      return "the private key has the wrong length for this scheme";
    case PQCPP_SEED_LENGTH:
      return "the seed has the wrong length for this scheme";
    case PQCPP_CIPHERTEXT_LENGTH:
      return "the ciphertext has the wrong length for this scheme";
    case PQCPP_SECRET_LENGTH:
      return "the shared secret has the wrong length for this scheme";
    case PQCPP_SIGNATURE_ROOM:
      return "the buffer is shorter than this scheme's longest signature";
    case PQCPP_CONTEXT_LENGTH:
      return "the context is longer than 255 bytes";
    case PQCPP_NO_CONTEXT:
      return "this scheme has no context, but one was given";
    default:
      return "the number is no status of pqcpp";
  }
}
