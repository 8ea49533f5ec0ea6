// An edition behind the SignatureScheme interface. Its `Randomizer` and `Digester` are PRF_msg and
// H_msg, as in message_hashes.h.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include "common/base/compiler.h"
#include "common/base/fixed_timing.h"
#include "common/base/stack_eraser.h"
#include "common/base/wipe.h"
#include "common/simd/target.h"
#include "core/algorithm.h"
#include "core/signature_scheme.h"
#include "core/verifying_scheme.h"
#include "slhdsa/edition.h"
#include "slhdsa/keys.h"
#include "slhdsa/message_hashes.h"
#include "slhdsa/parameters.h"
#include "slhdsa/signature.h"
#include "slhdsa/workspace.h"

PQCPP_BEGIN_BACKEND(pqcpp::slhdsa)

inline constexpr Frames kFrames = Frames::kDeep;

inline constexpr Status kMessageChanged{
    Outcome::kMessageChanged, "the message changed between its two readings, and was not signed"};

/// opt_rand (Algorithm 19, step 2). Deterministic signing takes PK.seed.
class OptRand {
 public:
  Status draw(const PrivateKey& key, Random* random) {
    bytes_ = MutableBytes(room_).first(key.p.n);
    if (random != nullptr) return random->fill(bytes_);
    append(bytes_, key.publicKey.seed());
    return kOk;
  }

  [[nodiscard]] Bytes bytes() const { return bytes_; }

 private:
  Wiped<Node> room_;
  MutableBytes bytes_;
};

template <class Hash>
auto hashWhole(Hash hash, const Message& message) {
  hash.absorb(message.prefix);
  hash.absorb(message.body);
  return hash.finish();
}

/// The first reading of the message gives R, and the second the digest. R must belong to the
/// message that is signed, or whoever can change a file in between would choose a message knowing
/// its R. So the second reading computes R again. That is a MAC, which nobody without SK.prf can
/// match.
template <class Randomizer, class Digester>
class TwoPassSigning final : public Signing {
 public:
  explicit TwoPassSigning(const PrivateKey& key) : key_(key) {}

  Status begin(Random* random) override {
    OptRand optRand;
    PQCPP_TRY(optRand.draw(key_, random));
    second_.emplace(first_.emplace(key_, optRand.bytes()));
    return kOk;
  }

  void absorb(Bytes part) override {
    if (digester_) digester_->absorb(part);
    const FixedTiming fixedTiming;
    const StackEraser eraser(kFrames);
    absorbInOwnFrame(begun(digester_ ? second_ : first_), part);
  }

  void rewind() override {
    r_ = begun(first_).finish();
    digester_.emplace(key_.publicKey, Bytes(r_).first(key_.p.n));
  }

  Status finish(Arena& work, MutableBytes& signature, Random* /*random*/) override {
    if (!digester_ || begun(second_).finish() != r_) return kMessageChanged;
    return signDigest(work, signature, r_, digester_->finish(), key_);
  }

 private:
  static Randomizer& begun(std::optional<Randomizer>& randomizer) {
    if (!randomizer) trap();  // The adapter calls begin() first.
    return *randomizer;
  }

  PQCPP_NOINLINE static void absorbInOwnFrame(Randomizer& randomizer, Bytes part) {
    randomizer.absorb(part);
  }

  const PrivateKey& key_;
  std::optional<Randomizer> first_;
  std::optional<Randomizer> second_;
  std::optional<Digester> digester_;
  Node r_{};
};

template <class Digester, class Workspace = PublicWorkspace>
class SlhDsaVerification final : public Verification {
 public:
  explicit SlhDsaVerification(const PublicKey& key) : key_(key) {}

  void begin(Bytes signature) override {
    if (signature.size() != key_.p.signatureBytes()) return;
    append(r_, signature.first(key_.p.n));
    digester_.emplace(key_, r());
  }

  void absorb(Bytes part) override {
    if (digester_) digester_->absorb(part);
  }

  /// A caller may have replaced the signature since begin().
  Status finish(Arena& work, Bytes signature) override {
    return verdict(digester_ && signature.size() == key_.p.signatureBytes() &&
                   std::ranges::equal(signature.first(key_.p.n), r()) &&
                   verifyDigest<Workspace>(work, signature, digester_->finish(), key_));
  }

 private:
  [[nodiscard]] Bytes r() const { return Bytes(r_).first(key_.p.n); }

  const PublicKey& key_;
  std::optional<Digester> digester_;
  Node r_{};
};

template <class Randomizer, class Digester>
class Scheme : public SignatureScheme {
  using OwnSigning = TwoPassSigning<Randomizer, Digester>;
  using OwnVerification = SlhDsaVerification<Digester>;

 public:
  constexpr Scheme(const ParameterSet& set, const Edition& edition, const HashSuite& hashes)
      : SignatureScheme(set.info, simd::kThisBackend), p_{set.parameters, edition, &hashes} {}

  [[nodiscard]] MemoryNeeds memory() const override {
    const std::size_t toVerify = PublicWorkspace::bytesTaken(p_);
    const std::size_t toSign = SecretWorkspace::bytesTaken(p_);
    return {.publicKey = Arena::bytesFor<PublicKey>(),
            .privateKey = Arena::bytesFor<PrivateKey>(),
            .message = std::max(Arena::bytesFor<OwnSigning>(), Arena::bytesFor<OwnVerification>()),
            .keyPair = toSign,
            .publicUse = {toVerify, toVerify},
            .privateUse = {toSign, toSign},
            .frames = kFrames};
  }

  Status generate(Arena& work, MutableBytes publicKey, MutableBytes privateKey,
                  Bytes seed) const override {
    derivePublicKey(work, p_, publicKey, seed);
    append(append(privateKey, seed), publicKey.last(p_.n));
    return kOk;
  }

  Status recoverPublicKey(Arena& work, MutableBytes publicKey, Bytes privateKey) const override {
    derivePublicKey(work, p_, publicKey, privateKey);
    return requireRoot(PublicKey(p_, privateKey.last(2 * p_.n)), publicKey.last(p_.n));
  }

  Status expandPublicKey(Arena& /*work*/, KeyHome& home, Bytes publicKey) const override {
    home.make<PublicKey>(p_, publicKey);
    return kOk;
  }

  Status expandPrivateKey(Arena& /*work*/, KeyHome& home, Bytes privateKey,
                          const ExpandedKey* /*publicKey*/) const override {
    home.make<PrivateKey>(p_, privateKey);
    return kOk;
  }

  /// Algorithm 19.
  Status sign(Arena& work, MutableBytes& signature, const Message& message, Bytes privateKey,
              Random* random) const override {
    const PrivateKey key(p_, privateKey);
    OptRand optRand;
    PQCPP_TRY(optRand.draw(key, random));
    const Node r = hashWhole(Randomizer(key, optRand.bytes()), message);
    const Digest digest = hashWhole(Digester(key.publicKey, Bytes(r).first(p_.n)), message);
    return signDigest(work, signature, r, digest, key);
  }

  /// Algorithm 20.
  Status verify(Arena& work, Bytes signature, const Message& message,
                Bytes publicKey) const override {
    if (signature.size() != p_.signatureBytes()) return verdict(false);
    const PublicKey key(p_, publicKey);
    const Digest digest = hashWhole(Digester(key, signature.first(p_.n)), message);
    return verdict(verifyDigest(work, signature, digest, key));
  }

  [[nodiscard]] Signing& startSigning(Arena& home, const ExpandedKey& privateKey) const override {
    return home.make<OwnSigning>(static_cast<const PrivateKey&>(privateKey));
  }

  [[nodiscard]] Verification& startVerification(Arena& home,
                                                const ExpandedKey& publicKey) const override {
    return home.make<OwnVerification>(static_cast<const PublicKey&>(publicKey));
  }

 protected:
  ~Scheme() = default;

 private:
  Instance p_;
};

template <class Digester, class Workspace = PublicWorkspace>
class VerifyingOnly : public VerifyingScheme {
  using OwnVerification = SlhDsaVerification<Digester, Workspace>;

 public:
  constexpr VerifyingOnly(const ParameterSet& set, const Edition& edition, const HashSuite& hashes)
      : VerifyingScheme(set.info), p_{set.parameters, edition, &hashes} {}
  /// With a SerialWorkspace.
  constexpr VerifyingOnly(const ParameterSet& set, const Edition& edition)
      : VerifyingScheme(set.info), p_{set.parameters, edition, nullptr} {}

  [[nodiscard]] std::size_t workBytes() const override {
    return Arena::bytesFor<PublicKey>() + Arena::bytesFor<OwnVerification>() +
           Workspace::bytesTaken(p_);
  }

  Status start(Arena& work, Verification*& made, Bytes publicKey) const override {
    const auto& key = work.make<PublicKey>(p_, publicKey);
    made = &work.make<OwnVerification>(key);
    return kOk;
  }

 protected:
  ~VerifyingOnly() = default;

 private:
  Instance p_;
};

PQCPP_END_BACKEND
