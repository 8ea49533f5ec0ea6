// What the schemes with state share behind the SignatureScheme interface, where they only verify.
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "common/merkle/nodes.h"
#include "common/simd/target.h"
#include "core/algorithm.h"
#include "core/signature_scheme.h"
#include "core/stateful.h"

PQCPP_BEGIN_BACKEND(pqcpp::merkle)

class StatefulScheme : public SignatureScheme, public StatefulSigning {
 public:
  [[nodiscard]] const StatefulSigning* statefulSigning() const final { return this; }

  Status expandPublicKey(Arena& /*work*/, KeyHome& home, Bytes publicKey) const final {
    PQCPP_TRY(check(publicKey));
    home.make<KeyCopy>(publicKey);
    return kOk;
  }

  [[nodiscard]] Verification& startVerification(Arena& home,
                                                const ExpandedKey& publicKey) const final {
    return makeVerification(home, static_cast<const KeyCopy&>(publicKey).bytes());
  }

  Status verify(Arena& work, Bytes signature, const Message& message, Bytes publicKey) const final {
    PQCPP_TRY(check(publicKey));
    const Arena::PublicScope scope(work);
    Verification& verification = makeVerification(work, publicKey);
    verification.begin(signature);
    verification.absorb(message.prefix);
    verification.absorb(message.body);
    return verification.finish(work, signature);
  }

  // An adapter refuses these before it gets here.
  Status generate(Arena& /*work*/, MutableBytes /*publicKey*/, MutableBytes /*privateKey*/,
                  Bytes /*seed*/) const final {
    trap();
  }
  Status recoverPublicKey(Arena& /*work*/, MutableBytes /*publicKey*/,
                          Bytes /*privateKey*/) const final {
    trap();
  }
  Status expandPrivateKey(Arena& /*work*/, KeyHome& /*home*/, Bytes /*privateKey*/,
                          const ExpandedKey* /*publicKey*/) const final {
    trap();
  }
  Status sign(Arena& /*work*/, MutableBytes& /*signature*/, const Message& /*message*/,
              Bytes /*privateKey*/, Random* /*random*/) const final {
    trap();
  }
  [[nodiscard]] Signing& startSigning(Arena& /*home*/,
                                      const ExpandedKey& /*privateKey*/) const final {
    trap();
  }

 protected:
  explicit constexpr StatefulScheme(const SchemeInfo& info)
      : SignatureScheme(info, simd::kThisBackend) {}
  ~StatefulScheme() = default;

  /// The key has been checked, and outlives the result.
  [[nodiscard]] virtual Verification& makeVerification(Arena& home, Bytes publicKey) const = 0;

  static MemoryNeeds needsToVerify(std::size_t messageBytes, std::size_t workBytes) {
    return {.publicKey = Arena::bytesFor<KeyCopy>(),
            .message = messageBytes,
            .publicUse = {.fromBytes = messageBytes + workBytes, .expanded = workBytes},
            .frames = Frames::kDeep};
  }

 private:
  class KeyCopy final : public ExpandedKey {
   public:
    explicit KeyCopy(Bytes bytes) : size_(bytes.size()) { append(room_, bytes); }

    [[nodiscard]] Bytes bytes() const { return Bytes(room_).first(size_); }

   private:
    ByteArray<4 + 2 * kMaxNodeBytes> room_{};
    std::size_t size_;
  };

  Status check(Bytes publicKey) const {
    KeyShape shape;
    return readPublicKey(shape, publicKey);
  }
};

PQCPP_END_BACKEND
