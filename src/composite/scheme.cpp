#include "composite/scheme.h"

#include <cryptopp/cryptlib.h>

#include <algorithm>
#include <cstdint>
#include <string>

#include "composite/representative.h"
#include "encoding/der.h"
#include "encoding/error.h"

namespace pqcpp::tables {
extern const Table kMlDsa;  // cmake/Families.cmake builds that family with this one.
}

namespace pqcpp::composite {
namespace {

/// How far the length of another library's key may be from that of ours. The most is for an
/// ECPrivateKey of P-521 that holds its public key.
constexpr std::size_t kLeewayBytes = 144;

template <class Byte>
struct Halves {
  std::span<Byte> mlDsa, traditional;
};

template <class Byte>
Halves<Byte> split(std::span<Byte> whole, std::size_t mlDsaBytes) {
  return {whole.first(mlDsaBytes), whole.subspan(mlDsaBytes)};
}

struct Key : ExpandedKey {
  const ExpandedKey* mlDsa = nullptr;
  Bytes traditional;
  const Key* publicKey = nullptr;  ///< Of a private key.
};

std::size_t homeBytes(std::size_t mlDsaHomeBytes, std::size_t traditionalBytes) {
  return Arena::bytesFor<Key>() + mlDsaHomeBytes +
         Arena::bytesFor<std::uint8_t>(traditionalBytes + kLeewayBytes);
}

/// Makes a key from its traditional half, and from what expandMlDsa(home) leaves.
template <class ExpandMlDsa>
Status makeKey(KeyHome& home, Bytes traditional, const Key* publicKey,
               const ExpandMlDsa& expandMlDsa) {
  auto& key = home.make<Key>();
  const MutableBytes kept = home.memory.take<std::uint8_t>(traditional.size());
  append(kept, traditional);
  KeyHome inner{home.memory};
  PQCPP_TRY(expandMlDsa(inner));
  key.mlDsa = inner.key;
  key.traditional = kept;
  key.publicKey = publicKey;
  return kOk;
}

template <class Sink>
Sink& absorbWhole(Sink& sink, const Message& message) {
  sink.absorb(message.prefix);
  sink.absorb(message.body);
  return sink;
}

}  // namespace

const SignatureScheme& Scheme::mlDsa() const {
  for (const Algorithm* const set : tables::kMlDsa.on(backend())) {
    if (set->info().name == set_->mlDsa.name) return static_cast<const SignatureScheme&>(*set);
  }
  trap();
}

template <class Use>
Status Scheme::withMlDsaKey(Arena& work, Bytes seed, const Use& use) const {
  const MlDsa& sizes = set_->mlDsa;
  SecretArray<std::uint8_t> pair(work, sizes.publicKeyBytes + sizes.privateKeyBytes);
  const MutableBytes publicKey = pair.all().first(sizes.publicKeyBytes);
  const MutableBytes privateKey = pair.all().last(sizes.privateKeyBytes);
  PQCPP_TRY(mlDsa().generate(work, publicKey, privateKey, seed));
  return use(publicKey, privateKey);
}

void Scheme::refuseKey(const char* problem) const {
  throw CryptoPP::CryptoMaterial::InvalidMaterial(std::string(info().name) + ": " + problem);
}

// Keys.

std::size_t Scheme::statedLength(Bytes key, std::size_t offset, std::size_t usual) {
  if (key.size() <= offset) return usual;
  const std::size_t stated = offset + der::statedSequenceBytes(key.subspan(offset));
  const bool isLikely =
      stated > offset && stated <= usual + kLeewayBytes && usual <= stated + kLeewayBytes;
  return isLikely ? stated : usual;
}

Status Scheme::generate(Arena& work, MutableBytes publicKey, MutableBytes privateKey,
                        Bytes seed) const {
  const auto seeds = split(seed, kSeedBytes);
  return withMlDsaKey(work, seeds.mlDsa, [&](Bytes mlDsaPublicKey, Bytes /*mlDsaPrivateKey*/) {
    generateTraditional(append(publicKey, mlDsaPublicKey), append(privateKey, seeds.mlDsa),
                        seeds.traditional);
    return kOk;
  });
}

Status Scheme::recoverPublicKey(Arena& work, MutableBytes publicKey, Bytes privateKey) const {
  const auto key = split(privateKey, kSeedBytes);
  return namingErrors([&] {
    return withMlDsaKey(work, key.mlDsa, [&](Bytes mlDsaPublicKey, Bytes /*mlDsaPrivateKey*/) {
      recoverTraditional(append(publicKey, mlDsaPublicKey), key.traditional);
      return kOk;
    });
  });
}

Status Scheme::expandPublicKey(Arena& work, KeyHome& home, Bytes publicKey) const {
  const auto key = split(publicKey, set_->mlDsa.publicKeyBytes);
  return namingErrors([&] {
    checkTraditional(key.traditional);
    return makeKey(home, key.traditional, nullptr,
                   [&](KeyHome& inner) { return mlDsa().expandPublicKey(work, inner, key.mlDsa); });
  });
}

Status Scheme::expandPrivateKey(Arena& work, KeyHome& home, Bytes privateKey,
                                const ExpandedKey* publicKey) const {
  const auto key = split(privateKey, kSeedBytes);
  const auto* const publicHalf = static_cast<const Key*>(publicKey);
  return withMlDsaKey(work, key.mlDsa, [&](Bytes /*mlDsaPublicKey*/, Bytes mlDsaPrivateKey) {
    return makeKey(home, key.traditional, publicHalf, [&](KeyHome& inner) {
      return mlDsa().expandPrivateKey(work, inner, mlDsaPrivateKey, publicHalf->mlDsa);
    });
  });
}

// Composite-ML-DSA.Sign.

class Scheme::CompositeSigning final : public Signing {
 public:
  CompositeSigning(const Scheme& scheme, const Key& key)
      : scheme_(scheme), key_(key), representative_(*scheme.set_) {}

  void absorb(Bytes part) override { representative_.absorb(part); }

  Status finish(Arena& work, MutableBytes& signature, Random* random) override {
    const Message message = representative_.finish();
    const SignatureScheme& mlDsa = scheme_.mlDsa();
    auto halves = split(signature, mlDsa.info().outputBytes);

    SecretArray<std::uint8_t> room(work, mlDsa.memory().message);
    Arena home(room.all());
    Signing& signing = mlDsa.startSigning(home, *key_.mlDsa);
    PQCPP_TRY(signing.begin(random));
    PQCPP_TRY(absorbWhole(signing, message).finish(work, halves.mlDsa, random));
    return scheme_.namingErrors([&] {
      return scheme_.signTraditional(halves.traditional, message.body, key_.traditional,
                                     key_.publicKey->traditional, random);
    });
  }

 private:
  const Scheme& scheme_;
  const Key& key_;
  Representative representative_;
};

Signing& Scheme::startSigning(Arena& home, const ExpandedKey& privateKey) const {
  return home.make<CompositeSigning>(*this, static_cast<const Key&>(privateKey));
}

Status Scheme::sign(Arena& work, MutableBytes& signature, const Message& message, Bytes privateKey,
                    Random* random) const {
  Representative representative(*set_);
  const Message signedByBoth = absorbWhole(representative, message).finish();
  const auto key = split(privateKey, kSeedBytes);
  auto halves = split(signature, set_->mlDsa.signatureBytes);
  PQCPP_TRY(withMlDsaKey(work, key.mlDsa, [&](Bytes /*mlDsaPublicKey*/, Bytes mlDsaPrivateKey) {
    return mlDsa().sign(work, halves.mlDsa, signedByBoth, mlDsaPrivateKey, random);
  }));
  return namingErrors([&] {
    return signTraditional(halves.traditional, signedByBoth.body, key.traditional, {}, random);
  });
}

// Composite-ML-DSA.Verify: valid only if both halves are.

class Scheme::CompositeVerification final : public Verification {
 public:
  CompositeVerification(const Scheme& scheme, const Key& key)
      : scheme_(scheme), key_(key), representative_(*scheme.set_) {}

  void absorb(Bytes part) override { representative_.absorb(part); }

  Status finish(Arena& work, Bytes signature) override {
    const Message message = representative_.finish();
    const SignatureScheme& mlDsa = scheme_.mlDsa();
    PQCPP_TRY(verdict(signature.size() > mlDsa.info().outputBytes));
    const auto halves = split(signature, mlDsa.info().outputBytes);

    const Arena::PublicScope scope(work);
    Arena home(work.take<std::uint8_t>(mlDsa.memory().message));
    Verification& verification = mlDsa.startVerification(home, *key_.mlDsa);
    verification.begin(halves.mlDsa);
    PQCPP_TRY(absorbWhole(verification, message).finish(work, halves.mlDsa));
    return verdict(scheme_.verifyTraditional(halves.traditional, message.body, key_.traditional));
  }

 private:
  const Scheme& scheme_;
  const Key& key_;
  Representative representative_;
};

Verification& Scheme::startVerification(Arena& home, const ExpandedKey& publicKey) const {
  return home.make<CompositeVerification>(*this, static_cast<const Key&>(publicKey));
}

Status Scheme::verify(Arena& work, Bytes signature, const Message& message, Bytes publicKey) const {
  const Arena::PublicScope scope(work);
  Arena room(work.take<std::uint8_t>(memory().publicKey));
  KeyHome home{room};
  PQCPP_TRY(expandPublicKey(work, home, publicKey));
  CompositeVerification verification(*this, static_cast<const Key&>(*home.key));
  return absorbWhole(verification, message).finish(work, signature);
}

MemoryNeeds Scheme::memory() const {
  constexpr auto bytes = Arena::bytesFor<std::uint8_t>;
  const MlDsa& sizes = set_->mlDsa;
  const MemoryNeeds inner = mlDsa().memory();
  const auto withKey = [&](std::size_t use) {
    return bytes(sizes.publicKeyBytes + sizes.privateKeyBytes) + std::max(inner.keyPair, use);
  };
  const std::size_t publicKey =
      homeBytes(inner.publicKey, info().publicKeyBytes - sizes.publicKeyBytes);
  const std::size_t verifying = bytes(inner.message) + inner.publicUse.expanded;
  return {.publicKey = publicKey,
          .privateKey = homeBytes(inner.privateKey, info().privateKeyBytes - kSeedBytes),
          .message = std::max(Arena::bytesFor<CompositeSigning>(),
                              Arena::bytesFor<CompositeVerification>()),
          .keyPair = withKey(0),
          .import = withKey(inner.import),
          .publicUse = {.fromBytes = bytes(publicKey) + std::max(inner.import, verifying),
                        .expanded = verifying},
          .privateUse = {.fromBytes = withKey(inner.privateUse.fromBytes),
                         .expanded = bytes(inner.message) + inner.privateUse.expanded},
          .frames = Frames::kDeep};
}

}  // namespace pqcpp::composite
