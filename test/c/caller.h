// The C interface with the test's buffers, and with exactly the workspace that it asks for.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "pqcpp/core.h"
#include "test/support/support.h"

/// A pointer and its length, as two arguments.
#define SIZED(buffer) (buffer).data(), (buffer).size()

namespace pqcpp::test {

class Caller {
 public:
  Caller(const std::string& name, CryptoPP::RandomNumberGenerator& rng)
      : scheme(pqcpp_find_scheme(name.c_str())),
        verifier(pqcpp_find_verifier(name.c_str())),
        pk(pqcpp_public_key_bytes(scheme)),
        sk(pqcpp_private_key_bytes(scheme)),
        ct(pqcpp_ciphertext_bytes(scheme)),
        ss(pqcpp_secret_bytes(scheme)) {
    env.random_state = &rng;
    env.random = [](void* state, std::uint8_t* out, std::size_t bytes) {
      try {
        static_cast<CryptoPP::RandomNumberGenerator*>(state)->GenerateBlock(out, bytes);
        return 0;
      } catch (const FailingRng::Failure&) {
        return 1;
      }
    };
  }

  /// A new workspace, full of ones, at an odd address and at the end of its block.
  pqcpp_env* with(std::size_t bytes) {
    pqcpp_cancel(&env);
    memory = Buffer(bytes + 1, 0xFF);
    env.workspace = memory.data() + 1;
    env.workspace_bytes = bytes - std::min(bytes, withheld);
    return &env;
  }

  pqcpp_status keypair() {
    return pqcpp_keypair(with(pqcpp_keypair_workspace(scheme)), scheme, SIZED(pk), SIZED(sk));
  }
  pqcpp_status keypairFrom(const Buffer& seed) {
    return pqcpp_keypair_from_seed(with(pqcpp_keypair_workspace(scheme)), scheme, SIZED(pk),
                                   SIZED(sk), SIZED(seed));
  }
  pqcpp_status encapsulate() {
    return pqcpp_encapsulate(with(pqcpp_encapsulate_workspace(scheme)), scheme, SIZED(ct),
                             SIZED(ss), SIZED(pk));
  }
  pqcpp_status decapsulate() {
    return pqcpp_decapsulate(with(pqcpp_decapsulate_workspace(scheme)), scheme, SIZED(ss),
                             SIZED(ct), SIZED(sk));
  }

  pqcpp_status sign(const Buffer& message) {
    return writeSignature([&](std::size_t* length) {
      return pqcpp_sign(with(pqcpp_sign_workspace(scheme)), scheme, signature.data(), length,
                        SIZED(message), SIZED(context), SIZED(sk), flags);
    });
  }
  pqcpp_status beginSigning() {
    return pqcpp_sign_begin(with(pqcpp_sign_begin_workspace(scheme)), scheme, SIZED(context),
                            SIZED(sk), flags);
  }
  pqcpp_status finishSigning(const Buffer& message) {
    feed(pqcpp_sign_update, message);
    return writeSignature(
        [&](std::size_t* length) { return pqcpp_sign_finish(&env, signature.data(), length); });
  }
  pqcpp_status signInPieces(const Buffer& message) {
    if (const pqcpp_status status = beginSigning(); status != PQCPP_OK) return status;
    const pqcpp_status status = finishSigning(message);
    return status == PQCPP_READ_AGAIN ? finishSigning(message) : status;
  }

  pqcpp_status verify(const Buffer& message) {
    return pqcpp_verify(with(pqcpp_verify_workspace(verifier)), verifier, SIZED(signature),
                        SIZED(message), SIZED(context), SIZED(pk));
  }
  pqcpp_status beginVerifying() {
    return pqcpp_verify_begin(with(pqcpp_verify_workspace(verifier)), verifier, SIZED(signature),
                              SIZED(context), SIZED(pk));
  }
  pqcpp_status verifyInPieces(const Buffer& message) {
    if (const pqcpp_status status = beginVerifying(); status != PQCPP_OK) return status;
    feed(pqcpp_verify_update, message);
    return pqcpp_verify_finish(&env);
  }

  const pqcpp_scheme* scheme;
  const pqcpp_verifier* verifier;
  pqcpp_env env{};
  Buffer memory;
  std::size_t withheld = 0;  ///< Of the workspace.
  unsigned flags = 0;
  Buffer pk, sk, ct, ss, context;
  Buffer signature;
  std::size_t signatureLength = 0;  ///< As reported. After a failure `signature` is all the room.

 private:
  /// In pieces of 0, 1, 2, ... bytes.
  void feed(pqcpp_status (*update)(pqcpp_env*, const std::uint8_t*, std::size_t),
            const Buffer& message) {
    for (std::size_t done = 0, size = 0; done < message.size(); done += size++)
      EXPECT_EQ(update(&env, &message[done], std::min(size, message.size() - done)), PQCPP_OK);
  }

  pqcpp_status writeSignature(const std::function<pqcpp_status(std::size_t*)>& write) {
    signatureLength = pqcpp_signature_bytes(scheme);
    signature.assign(signatureLength, 0xFF);
    const pqcpp_status status = write(&signatureLength);
    if (status == PQCPP_OK) signature.resize(signatureLength);
    return status;
  }
};

inline bool isAll(const Buffer& bytes, std::uint8_t value) {
  return bytes == Buffer(bytes.size(), value);
}

/// Composite signatures use Crypto++, and so are no part of the cores.
inline bool isInCores(const PQC::Scheme& scheme) { return !scheme.Name().starts_with("MLDSA"); }

}  // namespace pqcpp::test
