// Falcon behind the SignatureScheme interface. Compiled once for each back end.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "core/algorithm.h"
#include "core/arena.h"
#include "core/signature_scheme.h"
#include "core/table.h"
#include "core/verifying_scheme.h"
#include "falcon/encoding.h"
#include "falcon/keygen.h"
#include "falcon/mod_q.h"
#include "falcon/parameters.h"
#include "falcon/private_key.h"

PQCPP_BEGIN_BACKEND(pqcpp::falcon)
namespace {

using Nonce = ByteArray<kNonceBytes>;

/// A signature is a header, the nonce, and then the compressed s2.
constexpr std::size_t kPrefixBytes = 1 + kNonceBytes;

struct ExpandedPublicKey final : ExpandedKey {
  const PublicKey* key;
};

struct ExpandedPrivateKey final : ExpandedKey {
  ExpandedPrivateKey(const Parameters& p, MutableFft numbers) : key(p, numbers) {}
  PrivateKey key;
};

class FalconSigning final : public Signing {
 public:
  FalconSigning(const Parameters& p, const PrivateKey& key) : p_(p), key_(key) {}

  /// Algorithm 10, step 1.
  Status begin(Random* random) override {
    PQCPP_TRY(random->fill(nonce_));
    ct::declassify(nonce_);  // Public: it is part of the signature.
    message_.absorb(nonce_);
    return kOk;
  }

  void absorb(Bytes part) override { message_.absorb(part); }

  Status finish(Arena& work, MutableBytes& signature, Random* random) override {
    Wiped<ByteArray<kSeedBytes>> seed;
    PQCPP_TRY(random->fill(seed));
    keccak::Sponge randomness;
    randomness.absorb(seed);
    signature[0] = headerByte(p_.logN, Header::kSignature);
    MutableBytes rest = append(signature.subspan(1), nonce_);
    const std::size_t length =
        key_.sign(work, take(rest, p_.compressedBytes()), message_, randomness);
    wipe(rest);
    if (!p_.isPadded) signature = signature.first(kPrefixBytes + length);
    return kOk;
  }

 private:
  const Parameters& p_;
  const PrivateKey& key_;
  Nonce nonce_{};
  keccak::Sponge message_;
};

class FalconVerification final : public Verification {
 public:
  FalconVerification(const Parameters& p, const PublicKey& key) : p_(p), key_(key) {}

  void begin(Bytes signature) override {
    if (signature.size() >= kPrefixBytes) append(nonce_.emplace(), nonceOf(signature));
    if (nonce_) message_.absorb(*nonce_);
  }

  void absorb(Bytes part) override { message_.absorb(part); }

  Status finish(Arena& work, Bytes signature) override {
    return verdict(nonce_ && signature.size() >= kPrefixBytes &&
                   signature[0] == headerByte(p_.logN, Header::kSignature) &&
                   std::ranges::equal(*nonce_, nonceOf(signature)) &&
                   key_.verify(work, p_, signature.subspan(kPrefixBytes), message_));
  }

 private:
  static Bytes nonceOf(Bytes signature) { return signature.subspan(1, kNonceBytes); }

  const Parameters& p_;
  const PublicKey& key_;
  std::optional<Nonce> nonce_;
  keccak::Sponge message_;
};

class Falcon final : public SignatureScheme {
 public:
  explicit constexpr Falcon(const ParameterSet& set)
      : SignatureScheme(set.info, simd::kThisBackend), p_(set.parameters) {}

  [[nodiscard]] MemoryNeeds memory() const override {
    const std::size_t numbers = Arena::bytesFor<Double>(PrivateKey::numbersFor(p_));
    const std::size_t expanding = PrivateKey::expandBytes(p_);
    const std::size_t signing = PrivateKey::signBytes(p_);
    const std::size_t verifying = verificationBytes(p_);
    return {.publicKey = Arena::bytesFor<ExpandedPublicKey>() + loadedKeyBytes(p_),
            .privateKey = numbers + Arena::bytesFor<ExpandedPrivateKey>(),
            .message =
                std::max(Arena::bytesFor<FalconSigning>(), Arena::bytesFor<FalconVerification>()),
            .keyPair = keygenBytes(p_),
            .import = std::max(expanding, verifying),
            .publicUse = {loadedKeyBytes(p_) + verifying, verifying},
            .privateUse = {numbers + std::max(expanding, signing), signing},
            .frames = Frames::kDeep};
  }

  Status generate(Arena& work, MutableBytes publicKey, MutableBytes privateKey,
                  Bytes seed) const override {
    keygen(work, p_, publicKey, privateKey, seed);
    return kOk;
  }

  /// The checks of the basis need its tree, so expandPrivateKey() makes them, on every import.
  Status recoverPublicKey(Arena& work, MutableBytes publicKey, Bytes privateKey) const override {
    return derivePublicKey(work, p_, publicKey, privateKey);
  }

  Status expandPublicKey(Arena& work, KeyHome& home, Bytes publicKey) const override {
    return publicKeyLoader(p_)(work, home.memory, home.make<ExpandedPublicKey>().key, publicKey);
  }

  Status expandPrivateKey(Arena& work, KeyHome& home, Bytes privateKey,
                          const ExpandedKey* /*publicKey*/) const override {
    const MutableFft numbers = home.memory.take<Double>(PrivateKey::numbersFor(p_));
    return home.make<ExpandedPrivateKey>(p_, numbers).key.expand(work, privateKey);
  }

  Status sign(Arena& work, MutableBytes& signature, const Message& message, Bytes privateKey,
              Random* random) const override {
    SecretArray<Double> numbers(work, PrivateKey::numbersFor(p_));
    PrivateKey key(p_, numbers.all());
    PQCPP_TRY(key.expand(work, privateKey));
    FalconSigning signing(p_, key);
    PQCPP_TRY(signing.begin(random));
    signing.absorb(message.prefix);
    signing.absorb(message.body);
    return signing.finish(work, signature, random);
  }

  Status verify(Arena& work, Bytes signature, const Message& message,
                Bytes publicKey) const override {
    const Arena::PublicScope scope(work);
    const PublicKey* key = nullptr;
    PQCPP_TRY(publicKeyLoader(p_)(work, work, key, publicKey));
    FalconVerification verification(p_, *key);
    verification.begin(signature);
    verification.absorb(message.prefix);
    verification.absorb(message.body);
    return verification.finish(work, signature);
  }

  [[nodiscard]] Signing& startSigning(Arena& home, const ExpandedKey& privateKey) const override {
    return home.make<FalconSigning>(p_, static_cast<const ExpandedPrivateKey&>(privateKey).key);
  }

  [[nodiscard]] Verification& startVerification(Arena& home,
                                                const ExpandedKey& publicKey) const override {
    return home.make<FalconVerification>(p_, *static_cast<const ExpandedPublicKey&>(publicKey).key);
  }

  /// Section 3.11.6: the length of the tail in two bytes, the nonce, the message, and the tail,
  /// which is a header and the compressed s2.
  [[nodiscard]] std::size_t attach(MutableBytes out, Bytes signature,
                                   Bytes message) const override {
    if (p_.isPadded) return SignatureScheme::attach(out, signature, message);
    const std::size_t tailBytes = signature.size() - kNonceBytes;
    out = append(out, ByteArray<2>{static_cast<std::uint8_t>(tailBytes >> 8),
                                   static_cast<std::uint8_t>(tailBytes)});
    out = append(append(out, signature.subspan(1, kNonceBytes)), message);
    out[0] = headerByte(p_.logN, Header::kAttachedSignature);
    append(out.subspan(1), signature.subspan(kPrefixBytes));
    return 2 + signature.size() + message.size();
  }

  [[nodiscard]] Detached detach(MutableBytes room, Bytes in) const override {
    if (p_.isPadded) return SignatureScheme::detach(room, in);
    if (in.size() < 2 + kNonceBytes) return {};
    const Bytes length = take(in, 2);
    const Bytes nonce = take(in, kNonceBytes);
    const std::size_t tailBytes = std::size_t{length[0]} << 8 | length[1];
    if (tailBytes == 0 || tailBytes > std::min(in.size(), room.size() - kNonceBytes)) return {};
    const Bytes message = take(in, in.size() - tailBytes);
    if (in[0] != headerByte(p_.logN, Header::kAttachedSignature)) return {};
    room[0] = headerByte(p_.logN, Header::kSignature);
    append(append(room.subspan(1), nonce), in.subspan(1));
    return {room.first(kNonceBytes + tailBytes), message};
  }

 private:
  Parameters p_;
};

class VerifyingFalcon final : public VerifyingScheme {
 public:
  explicit constexpr VerifyingFalcon(const ParameterSet& set)
      : VerifyingScheme(set.info), p_(set.parameters), loadKey_(publicKeyLoader(p_)) {}

  [[nodiscard]] std::size_t workBytes() const override {
    return loadedKeyBytes(p_) + Arena::bytesFor<FalconVerification>() + verificationBytes(p_);
  }

  Status start(Arena& work, Verification*& made, Bytes publicKey) const override {
    const PublicKey* key = nullptr;
    PQCPP_TRY(loadKey_(work, work, key, publicKey));
    made = &work.make<FalconVerification>(p_, *key);
    return kOk;
  }

 private:
  Parameters p_;
  PublicKeyLoader loadKey_;
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(falcon::kFalconSets, falcon::Falcon)
PQCPP_IMPLEMENT_VERIFIERS(falcon::kFalconSets, falcon::VerifyingFalcon)
