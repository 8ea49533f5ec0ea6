// The two functions that read the message, PRF_msg and H_msg (section 11).
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/keccak/sponge.h"
#include "common/sha2/hash.h"
#include "common/simd/target.h"
#include "slhdsa/edition.h"
#include "slhdsa/keys.h"
#include "slhdsa/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::slhdsa)

using Digest = ByteArray<kMaxDigestBytes>;

/// The set's hash function for messages.
class MessageHash {
 public:
  void absorb(Bytes part) { isSha2() ? sha2_.absorb(part) : shake_.absorb(part); }

 protected:
  explicit MessageHash(const Instance& p) : p_(p), sha2_(function()) {}

  [[nodiscard]] bool isSha2() const { return p_.hash == HashFamily::kSha2; }
  [[nodiscard]] sha2::Function function() const { return p_.sha2ForLongInputs(); }

  const Instance& p_;
  sha2::Hash sha2_;
  keccak::Sponge shake_{keccak::kShake256};
};

/// R = PRF_msg(SK.prf, opt_rand, M): SHAKE256 of the three, or HMAC (FIPS 198-1).
class Randomizer : public MessageHash {
 public:
  Randomizer(const PrivateKey& key, Bytes optRand) : MessageHash(key.p), prf_(key.prf()) {
    isSha2() ? absorbHmacKey(sha2_, 0x36) : shake_.absorb(prf_);
    absorb(optRand);
  }

  Node finish() {
    Node r{};
    if (isSha2()) {
      sha2::Hash outer(function());
      absorbHmacKey(outer, 0x5C);
      outer.absorb(sha2_.finish());
      append(r, outer.finish().first(p_.n));
    } else {
      shake_.squeeze(MutableBytes(r).first(p_.n));
    }
    ct::declassify(r);  // The signature starts with it.
    return r;
  }

 private:
  void absorbHmacKey(sha2::Hash& hash, std::uint8_t pad) const {
    Wiped<ByteArray<sha2::kSha512.blockBytes()>> block;
    block.fill(pad);
    for (std::size_t i = 0; i < std::min(prf_.size(), kMaxN); ++i) block[i] ^= prf_[i];
    hash.absorb(Bytes(block).first(function().blockBytes()));
  }

  Bytes prf_;
};

/// H_msg(R, PK.seed, PK.root, M): SHAKE256 of the four, or MGF1 (RFC 8017, B.2.1) of R, PK.seed and
/// their SHA-2 digest.
class Digester : public MessageHash {
 public:
  Digester(const PublicKey& key, Bytes r) : MessageHash(key.p), mgf1_(function()) {
    absorb(r);
    absorb(key.bytes());
    if (!isSha2() || !p_.edition.mgf1RepeatsRAndSeed) return;
    mgf1_.absorb(r);
    mgf1_.absorb(key.seed());
  }

  Digest finish() {
    Digest digest{};
    MutableBytes rest = MutableBytes(digest).first(p_.digestBytes());
    if (!isSha2()) {
      shake_.squeeze(rest);
      return digest;
    }
    mgf1_.absorb(sha2_.finish());
    for (ByteArray<4> counter{}; !rest.empty(); ++counter.back()) {
      sha2::Hash block = mgf1_;
      block.absorb(counter);
      rest = append(rest, block.finish().first(std::min(rest.size(), function().digestBytes())));
    }
    return digest;
  }

 private:
  sha2::Hash mgf1_;
};

PQCPP_END_BACKEND
