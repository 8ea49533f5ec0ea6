#include "api/key_state.h"

#include <cryptopp/simple.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "api/adapter.h"
#include "api/checks.h"
#include "common/base/constant_time.h"
#include "core/kem.h"
#include "core/signature_scheme.h"

namespace pqcpp {
namespace {

using InvalidMaterial = CryptoPP::CryptoMaterial::InvalidMaterial;

std::unique_ptr<Expansion> roomFor(const Algorithm& algorithm, bool isPrivate) {
  const MemoryNeeds needs = algorithm.memory();
  return isPrivate ? std::make_unique<Expansion>(needs.privateKey, Secrecy::kSecret)
                   : std::make_unique<Expansion>(needs.publicKey, Secrecy::kPublic);
}

/// Gives `key` its public half through derive(work, homes, publicBytes), and keeps the by-products.
template <class Derive>
void makePublicHalf(KeyState& key, std::size_t length, const Derive& derive,
                    const CallersRandom* random = nullptr) {
  const Algorithm& algorithm = *key.algorithm;
  const auto publicKey = std::make_shared<KeyState>(static_cast<const KeyType&>(key), false);
  publicKey->bytes.New(length);

  const ByProducts kept = key.info().features.byProducts;
  auto ofPublic = kept != ByProducts::kNone ? roomFor(algorithm, false) : nullptr;
  auto ofPrivate = kept == ByProducts::kBothKeys ? roomFor(algorithm, true) : nullptr;
  const KeyHomes homes{ofPublic ? &ofPublic->home : nullptr,
                       ofPrivate ? &ofPrivate->home : nullptr};
  run({algorithm, algorithm.memory().keyPair, {}, random},
      [&](Arena& work) { return derive(work, homes, bytesOf(publicKey->bytes)); });

  if (ofPublic) publicKey->keep(std::move(ofPublic));
  if (ofPrivate) key.keep(std::move(ofPrivate));
  key.publicKey = publicKey;
}

bool exchangeAgrees(const KeyState& privateKey, const KeyState& publicKey, CallersRandom& random) {
  const auto& kem = static_cast<const Kem&>(*privateKey.algorithm);
  SecByteBlock ciphertext(kem.info().outputBytes);
  SecByteBlock sent(kem.info().sharedSecretBytes);
  SecByteBlock received(sent.size());
  const ExpandedKey& recipient = publicKey.expanded();
  const ExpandedKey& own = privateKey.expanded();
  run({kem, kem.memory().publicUse.expanded, {}, &random}, [&](Arena& work) {
    return kem.encapsulate(work, bytesOf(ciphertext), bytesOf(sent), recipient, random);
  });
  run({kem, kem.memory().privateUse.expanded}, [&](Arena& work) {
    return kem.decapsulate(work, bytesOf(received), bytesOf(ciphertext), own);
  });
  return ct::Mask::ifEqual(bytesOf(sent), bytesOf(received)).declassify();  // The verdict.
}

bool signatureVerifies(const KeyState& privateKey, const KeyState& publicKey,
                       CallersRandom& random) {
  const auto& scheme = static_cast<const SignatureScheme&>(*privateKey.algorithm);
  const Features& features = scheme.info().features;
  SecByteBlock room(scheme.info().outputBytes);
  MutableBytes signature = bytesOf(room);
  run({scheme, scheme.memory().privateUse.fromBytes, {}, &random}, [&](Arena& work) {
    return scheme.sign(work, signature, {}, bytesOf(privateKey.bytes),
                       features.randomness == Randomness::kNever ? nullptr : &random);
  });
  return runVerification(scheme, scheme.memory().publicUse.fromBytes, [&](Arena& work) {
    return scheme.verify(work, signature, {}, bytesOf(publicKey.bytes));
  });
}

}  // namespace

const ExpandedKey& KeyState::expanded() const {
  if (const Expansion* const made = expansion_.load()) return *made->home.key;
  const bool needsPublicKey = isPrivate && info().features.publicHalf == PublicHalf::kNeeded;
  const ExpandedKey* const ofPublicKey = needsPublicKey ? &publicKey->expanded() : nullptr;
  auto expansion = roomFor(*algorithm, isPrivate);
  run({.algorithm = *algorithm,
       .workBytes = algorithm->memory().import,
       .secrecy = isPrivate ? Secrecy::kSecret : Secrecy::kPublic},
      [&](Arena& work) {
        KeyHome& home = expansion->home;
        return isPrivate ? algorithm->expandPrivateKey(work, home, bytesOf(bytes), ofPublicKey)
                         : algorithm->expandPublicKey(work, home, bytesOf(bytes));
      });
  return keep(std::move(expansion));
}

const ExpandedKey& KeyState::keep(std::unique_ptr<Expansion> expansion) const {
  const Expansion* first = nullptr;
  if (expansion_.compare_exchange_strong(first, expansion.get())) first = expansion.release();
  return *first->home.key;
}

KeyStatePointer publicKeyFromBytes(const KeyType& type, Bytes bytes) {
  requireBuffers(type.info(), {}, {publicKeyArgument(*type.algorithm, bytes)});
  const auto key = std::make_shared<KeyState>(type, false);
  key->bytes.Assign(bytes.data(), bytes.size());
  static_cast<void>(key->expanded());  // That checks it.
  return key;
}

KeyStatePointer privateKeyFromBytes(const KeyType& type, Bytes bytes) {
  requireStateless(type.info());
  const Algorithm& algorithm = *type.algorithm;
  if (isShortKey(algorithm, bytes))
    return privateKeyFromBytes(type, bytesOf(lengthened(algorithm, bytes)));
  requireBuffers(type.info(), {}, {{"private key", bytes, algorithm.privateKeyLength(bytes)}});
  const auto key = std::make_shared<KeyState>(type, true);
  key->bytes.Assign(bytes.data(), bytes.size());
  const PublicHalf half = type.info().features.publicHalf;
  if (half == PublicHalf::kPutOff || half == PublicHalf::kLost) {
    run({algorithm, algorithm.memory().import},
        [&](Arena& work) { return algorithm.checkWithoutPublicKey(work, bytesOf(key->bytes)); });
  } else {
    const std::size_t length = algorithm.publicHalfLength(bytes);
    makePublicHalf(*key, length, [&](Arena& work, KeyHomes homes, MutableBytes publicKey) {
      return algorithm.recoverAndKeep(work, homes, publicKey, bytesOf(key->bytes));
    });
  }
  static_cast<void>(key->expanded());  // That ends its checks.
  return key;
}

KeyStatePointer privateKeyFromSeed(const KeyType& type, Bytes seed) {
  requireStateless(type.info());
  requireBuffers(type.info(), {}, {{"seed", seed, type.info().seedBytes()}});
  const auto key = std::make_shared<KeyState>(type, true);
  key->seed.Assign(seed.data(), seed.size());
  key->bytes.New(type.info().privateKeyBytes);
  const std::size_t length = type.info().publicKeyBytes;
  makePublicHalf(*key, length, [&](Arena& work, KeyHomes homes, MutableBytes publicKey) {
    return type.algorithm->generateAndKeep(work, homes, publicKey, bytesOf(key->bytes), seed);
  });
  return key;
}

KeyStatePointer generatePrivateKey(const KeyType& type, CryptoPP::RandomNumberGenerator& rng) {
  requireStateless(type.info());
  const auto key = std::make_shared<KeyState>(type, true);
  key->seed.New(type.info().seedBytes());
  key->bytes.New(type.info().privateKeyBytes);
  CallersRandom random(type.info(), rng);
  const bool redraws = type.info().features.redrawsSeed;
  if (!redraws) random.drawSeed(bytesOf(key->seed));
  const auto generate = [&](Arena& work, KeyHomes homes, MutableBytes publicKey) {
    const MutableBytes seed = bytesOf(key->seed);
    SeedParts parts(seed, random);
    return redraws
               ? type.algorithm->generateFromParts(work, publicKey, bytesOf(key->bytes), parts)
               : type.algorithm->generateAndKeep(work, homes, publicKey, bytesOf(key->bytes), seed);
  };
  makePublicHalf(*key, type.info().publicKeyBytes, generate, &random);
  return key;
}

SecByteBlock lengthened(const Algorithm& algorithm, Bytes shortKey) {
  SecByteBlock key(algorithm.info().privateKeyBytes);
  run({algorithm, algorithm.memory().keyPair}, [&](Arena& work) {
    algorithm.lengthenPrivateKey(work, bytesOf(key), shortKey);
    return kOk;
  });
  return key;
}

SecByteBlock publicBytesOf(const KeyState& privateKey) {
  if (privateKey.publicKey) return privateKey.publicKey->bytes;
  if (privateKey.info().features.publicHalf == PublicHalf::kLost) {
    throw InvalidMaterial(
        describe(privateKey.info(),
                 "this scheme's expanded private key does not determine its public key; load the "
                 "public key itself, or the private key from its seed"));
  }
  const Algorithm& algorithm = *privateKey.algorithm;
  SecByteBlock bytes(privateKey.info().publicKeyBytes);
  run({algorithm, algorithm.memory().keyPair}, [&](Arena& work) {
    return algorithm.recoverPublicKey(work, bytesOf(bytes), bytesOf(privateKey.bytes));
  });
  return bytes;
}

KeyStatePointer publicHalf(const KeyState& privateKey) {
  if (privateKey.publicKey) return privateKey.publicKey;
  return publicKeyFromBytes(privateKey, bytesOf(publicBytesOf(privateKey)));
}

std::optional<KeyShape> statefulShapeOf(const KeyState& publicKey) {
  if (!publicKey.info().features.isStateful) return std::nullopt;
  const auto& scheme = static_cast<const SignatureScheme&>(*publicKey.algorithm);
  KeyShape shape;
  if (!scheme.statefulSigning()->readPublicKey(shape, bytesOf(publicKey.bytes)).ok()) trap();
  return shape;
}

void generateKeyPair(const Algorithm& algorithm, MutableBytes publicKey, MutableBytes privateKey,
                     CryptoPP::RandomNumberGenerator& rng) {
  const SchemeInfo& info = algorithm.info();
  requireStateless(info);
  requireBuffers(info,
                 {{"public key", publicKey, info.publicKeyBytes},
                  {"private key", privateKey, info.privateKeyBytes}},
                 {});
  const std::size_t workBytes =
      Arena::bytesFor<std::uint8_t>(info.seedBytes()) + algorithm.memory().keyPair;
  CallersRandom random(info, rng);
  run({algorithm, workBytes, {publicKey, privateKey}, &random}, [&](Arena& work) {
    SecretArray<std::uint8_t> seed(work, info.seedBytes());
    if (SeedParts parts(seed.all(), random); info.features.redrawsSeed)
      return algorithm.generateFromParts(work, publicKey, privateKey, parts);
    random.drawSeed(seed.all());
    return algorithm.generate(work, publicKey, privateKey, seed.all());
  });
}

bool worksWithItsPublicHalf(const KeyState& privateKey) {
  const SchemeInfo& info = privateKey.info();
  CallersRandom random(info, CryptoPP::PQC::SystemRNG());  // Validate() must take NullRNG().
  try {
    const auto trial = info.kind == Kind::kKem ? exchangeAgrees : signatureVerifies;
    return trial(privateKey, *publicHalf(privateKey), random);
  } catch (const InvalidMaterial&) {
    return false;
  } catch (const CryptoPP::InvalidCiphertext&) {
    return false;
  }
}

}  // namespace pqcpp
