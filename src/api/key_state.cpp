#include "api/key_state.h"

#include <memory>

#include "api/checks.h"

namespace pqcpp {
namespace {

std::shared_ptr<KeyState> newState(const Algorithm& algorithm) {
  auto state = std::make_shared<KeyState>();
  state->algorithm = &algorithm;
  return state;
}

}  // namespace

KeyStatePointer publicKeyFromBytes(const Algorithm& algorithm, Bytes bytes) {
  const SchemeInfo& info = algorithm.info();
  requireBuffers(info, {}, {{"public key", bytes, info.publicKeyBytes}});
  const auto state = newState(algorithm);
  state->bytes.Assign(bytes.data(), bytes.size());
  state->expanded =
      guarded(info, {}, [&] { return algorithm.expandPublicKey(bytesOf(state->bytes)); });
  return state;
}

KeyStatePointer privateKeyFromBytes(const Algorithm& algorithm, Bytes bytes) {
  const SchemeInfo& info = algorithm.info();
  requireBuffers(info, {}, {{"private key", bytes, info.privateKeyBytes}});
  const auto state = newState(algorithm);
  state->isPrivate = true;
  state->bytes.Assign(bytes.data(), bytes.size());
  state->expanded = guarded(info, {}, [&] {
    state->publicHalfIsPutOff = algorithm.checkWithoutPublicKey(bytesOf(state->bytes));
    if (!state->publicHalfIsPutOff) {
      if (info.privateKeyGivesPublicKey) state->publicBytes.New(info.publicKeyBytes);
      algorithm.recoverPublicKey(bytesOf(state->publicBytes), bytesOf(state->bytes));
    }
    return algorithm.expandPrivateKey(bytesOf(state->bytes));
  });
  return state;
}

KeyStatePointer privateKeyFromSeed(const Algorithm& algorithm, Bytes seed) {
  const SchemeInfo& info = algorithm.info();
  requireBuffers(info, {}, {{"seed", seed, info.seedBytes()}});
  const auto state = newState(algorithm);
  state->isPrivate = true;
  state->seed.Assign(seed.data(), seed.size());
  state->bytes.New(info.privateKeyBytes);
  state->publicBytes.New(info.publicKeyBytes);
  state->expanded = guarded(info, {}, [&] {
    algorithm.generate(bytesOf(state->publicBytes), bytesOf(state->bytes), seed);
    return algorithm.expandPrivateKey(bytesOf(state->bytes));
  });
  return state;
}

CryptoPP::SecByteBlock publicBytesOf(const KeyState& privateKey) {
  if (privateKey.publicHalfIsPutOff) {
    const Algorithm& algorithm = *privateKey.algorithm;
    CryptoPP::SecByteBlock bytes(algorithm.info().publicKeyBytes);
    guarded(algorithm.info(), {},
            [&] { algorithm.recoverPublicKey(bytesOf(bytes), bytesOf(privateKey.bytes)); });
    return bytes;
  }
  if (privateKey.publicBytes.empty()) {
    throw CryptoPP::CryptoMaterial::InvalidMaterial(
        describe(privateKey.algorithm->info(),
                 "this scheme's expanded private key does not determine its public key; load the "
                 "public key itself, or the private key from its seed"));
  }
  return privateKey.publicBytes;
}

KeyStatePointer publicHalf(const KeyState& privateKey) {
  const Algorithm& algorithm = *privateKey.algorithm;
  ExpandedKeyPointer shared = algorithm.publicPart(*privateKey.expanded);
  if (!shared) return publicKeyFromBytes(algorithm, bytesOf(publicBytesOf(privateKey)));
  const auto state = newState(algorithm);
  state->bytes = privateKey.publicBytes;
  state->expanded = std::move(shared);
  return state;
}

}  // namespace pqcpp
