// Key generation, and the lengths of keys.
#include <cstddef>
#include <cstdint>

#include "c/secret_call.h"
#include "pqcpp/core.h"

namespace pqcpp::c {
namespace {

/// A seed that is drawn lies in the workspace too.
std::size_t arenaBytes(const SchemeInfo& info, const MemoryNeeds& needs) {
  return Arena::bytesFor<std::uint8_t>(info.seedBytes()) + needs.keyPair;
}

pqcpp_status generate(pqcpp_env& env, const Algorithm& algorithm, Output publicKey,
                      Output privateKey, Input seed, CoreOperation operation) {
  const SchemeInfo& info = algorithm.info();
  if (publicKey.size != info.publicKeyBytes) return PQCPP_PUBLIC_KEY_LENGTH;
  if (privateKey.size != info.privateKeyBytes) return PQCPP_PRIVATE_KEY_LENGTH;
  const MemoryNeeds needs = algorithm.memory();
  return run(env, arenaBytes(info, needs), needs.frames, {publicKey, privateKey}, {seed},
             operation);
}

Status drawAndGenerate(Arena& work, const Algorithm& algorithm, MutableBytes publicKey,
                       MutableBytes privateKey, Random& random) {
  const SchemeInfo& info = algorithm.info();
  SecretArray<std::uint8_t> seed(work, info.seedBytes());
  SeedParts parts(seed.all(), random);
  if (info.features.redrawsSeed)
    return algorithm.generateFromParts(work, publicKey, privateKey, parts);
  for (const std::size_t size : info.seedRequests) {
    if (size != 0) PQCPP_TRY(parts.next(size));
  }
  return algorithm.generate(work, publicKey, privateKey, seed.all());
}

}  // namespace

extern "C" {

PQCPP_API std::size_t pqcpp_public_key_bytes(const pqcpp_scheme* scheme) {
  return scheme == nullptr ? 0 : algorithmOf(scheme).info().publicKeyBytes;
}

PQCPP_API std::size_t pqcpp_private_key_bytes(const pqcpp_scheme* scheme) {
  return scheme == nullptr ? 0 : algorithmOf(scheme).info().privateKeyBytes;
}

PQCPP_API std::size_t pqcpp_seed_bytes(const pqcpp_scheme* scheme) {
  return scheme == nullptr ? 0 : algorithmOf(scheme).info().seedBytes();
}

PQCPP_API std::size_t pqcpp_keypair_workspace(const pqcpp_scheme* scheme) {
  if (scheme == nullptr) return 0;
  return workspaceFor(arenaBytes(algorithmOf(scheme).info(), algorithmOf(scheme).memory()));
}

PQCPP_API pqcpp_status pqcpp_keypair(pqcpp_env* env, const pqcpp_scheme* scheme,
                                     std::uint8_t* publicKey, std::size_t publicKeyBytes,
                                     std::uint8_t* privateKey, std::size_t privateKeyBytes) {
  PQCPP_C_TRY(startCall(env, scheme));
  const Algorithm& algorithm = algorithmOf(scheme);
  return generate(*env, algorithm, {publicKey, publicKeyBytes}, {privateKey, privateKeyBytes}, {},
                  [=, &algorithm](Arena& work) {
                    CallersRandom random(*env);
                    return drawAndGenerate(work, algorithm, {publicKey, publicKeyBytes},
                                           {privateKey, privateKeyBytes}, random);
                  });
}

PQCPP_API pqcpp_status pqcpp_keypair_from_seed(pqcpp_env* env, const pqcpp_scheme* scheme,
                                               std::uint8_t* publicKey, std::size_t publicKeyBytes,
                                               std::uint8_t* privateKey,
                                               std::size_t privateKeyBytes,
                                               const std::uint8_t* seed, std::size_t seedBytes) {
  PQCPP_C_TRY(startCall(env, scheme));
  const Algorithm& algorithm = algorithmOf(scheme);
  if (seedBytes != algorithm.info().seedBytes()) return PQCPP_SEED_LENGTH;
  return generate(*env, algorithm, {publicKey, publicKeyBytes}, {privateKey, privateKeyBytes},
                  {seed, seedBytes}, [=, &algorithm](Arena& work) {
                    return algorithm.generate(work, {publicKey, publicKeyBytes},
                                              {privateKey, privateKeyBytes}, {seed, seedBytes});
                  });
}

}  // extern "C"
}  // namespace pqcpp::c
