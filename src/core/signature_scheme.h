// The seam's operations for signatures. algorithm.h has its rules.
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "core/algorithm.h"

namespace pqcpp {

/// What is signed: `prefix`, then `body`.
struct Message {
  Bytes prefix;
  Bytes body;
};

/// One message on its way into a signature or a verdict. The key must outlive it. No destructor
/// runs: its owner wipes the memory.
class MessageSink {
 public:
  MessageSink(const MessageSink&) = delete;
  MessageSink& operator=(const MessageSink&) = delete;

  /// No adapter stands around this, so it erases the stack itself if its hash has a secret key.
  virtual void absorb(Bytes part) = 0;

 protected:
  MessageSink() = default;
  ~MessageSink() = default;
};

class Signing : public MessageSink {
 public:
  /// Comes before the message, for a scheme that hashes a nonce first. `random` is as in finish().
  virtual Status begin(Random* /*random*/) { return kOk; }

  /// Comes between the two readings, for a scheme with readsMessageTwice. If they differ, finish()
  /// gives Outcome::kMessageChanged.
  virtual void rewind() {}

  /// Shortens `signature` to what it wrote. `random` is null for deterministic signing.
  virtual Status finish(Arena& work, MutableBytes& signature, Random* random) = 0;

 protected:
  ~Signing() = default;
};

class Verification : public MessageSink {
 public:
  /// Comes before the message. A scheme with needsSignatureFirst gets the signature here too.
  virtual void begin(Bytes /*signature*/) {}

  /// Gives a verdict(). The signature may have any length.
  virtual Status finish(Arena& work, Bytes signature) = 0;

 protected:
  ~Verification() = default;
};

/// ML-DSA's interface to the message representative (FIPS 204, Algorithm 7, step 6). Its work is
/// that of an expanded key.
class ExternalMu {
 public:
  static constexpr std::size_t kBytes = 64;

  /// Ends one of this scheme's verifications, in place of its finish().
  virtual void finishMu(MutableBytes mu, Verification& verification) const = 0;
  virtual Status signMu(Arena& work, MutableBytes signature, Bytes mu,
                        const ExpandedKey& privateKey, Random* random) const = 0;
  virtual Status verifyMu(Arena& work, Bytes signature, Bytes mu,
                          const ExpandedKey& publicKey) const = 0;

 protected:
  ~ExternalMu() = default;
};

class StatefulSigning;

/// The parts of a signed message. Where it has no such parts, both are empty.
struct Detached {
  Bytes signature;
  Bytes message;
};

class SignatureScheme : public Algorithm {
 public:
  /// Whole messages, with keys as bytes. The rules of each finish() apply.
  virtual Status sign(Arena& work, MutableBytes& signature, const Message& message,
                      Bytes privateKey, Random* random) const = 0;
  virtual Status verify(Arena& work, Bytes signature, const Message& message,
                        Bytes publicKey) const = 0;

  /// These make their result in `home`, which has memory().message bytes.
  [[nodiscard]] virtual Signing& startSigning(Arena& home, const ExpandedKey& privateKey) const = 0;
  [[nodiscard]] virtual Verification& startVerification(Arena& home,
                                                        const ExpandedKey& publicKey) const = 0;

  /// With PublicHalf::kNeeded, for a private key that came as bytes, which outlive the result. That
  /// stays in `work`, whose rest is for its finish(), and the caller wipes all. Between them they
  /// take memory().message more than sign() does.
  virtual Status startSigningAlone(Arena& /*work*/, Signing*& /*made*/,
                                   Bytes /*privateKey*/) const {
    trap();
  }

  /// For a scheme whose own signatures fill info().outputBytes, while other libraries' may not.
  /// Refuses that many bytes if they hold a shorter signature and a piece of its message.
  virtual Status checkCut(Bytes /*signature*/) const { return kOk; }

  [[nodiscard]] virtual const ExternalMu* externalMu() const { return nullptr; }
  [[nodiscard]] virtual const StatefulSigning* statefulSigning() const { return nullptr; }

  /// The signed message of NIST's API: by default, the signature and then the message. `out` has
  /// room for the message and info().outputBytes. Returns the length written.
  [[nodiscard]] virtual std::size_t attach(MutableBytes out, Bytes signature, Bytes message) const {
    append(append(out, signature), message);
    return signature.size() + message.size();
  }

  /// Undoes that, for any input. A signature that is not in one piece is put together in `room`,
  /// which holds info().outputBytes.
  [[nodiscard]] virtual Detached detach(MutableBytes room, Bytes signedMessage) const {
    if (signedMessage.size() < room.size()) return {};
    return {signedMessage.first(room.size()), signedMessage.subspan(room.size())};
  }

 protected:
  using Algorithm::Algorithm;
  ~SignatureScheme() = default;
};

}  // namespace pqcpp
