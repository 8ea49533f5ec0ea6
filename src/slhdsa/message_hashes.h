// The two functions that read the message, PRF_msg and H_msg (section 11).
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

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

/// R = PRF_msg(SK.prf, opt_rand, M): SHAKE256 of the three, or HMAC (FIPS 198-1).
class Randomizer {
 public:
  Randomizer(const PrivateKey& key, Bytes optRand) : p_(key.p), prf_(key.prf()), sha2_(function()) {
    isSha2() ? absorbHmacKey(sha2_, 0x36) : shake_.absorb(prf_);
    absorb(optRand);
  }

  void absorb(Bytes part) { isSha2() ? sha2_.absorb(part) : shake_.absorb(part); }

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
  [[nodiscard]] bool isSha2() const { return p_.hash == HashFamily::kSha2; }
  [[nodiscard]] sha2::Function function() const { return p_.sha2ForLongInputs(); }

  void absorbHmacKey(sha2::Hash& hash, std::uint8_t pad) const {
    Wiped<ByteArray<sha2::kSha512.blockBytes()>> block;
    block.fill(pad);
    for (std::size_t i = 0; i < std::min(prf_.size(), kMaxN); ++i) block[i] ^= prf_[i];
    hash.absorb(Bytes(block).first(function().blockBytes()));
  }

  const Instance& p_;
  Bytes prf_;
  sha2::Hash sha2_;
  keccak::Sponge shake_{keccak::kShake256};
};

// H_msg(R, PK.seed, PK.root, M). The key and R outlive each of these.

/// SHAKE256 of the four.
class ShakeDigester {
 public:
  ShakeDigester(const PublicKey& key, Bytes r) {
    absorb(r);
    absorb(key.bytes());
  }

  void absorb(Bytes part) { shake_.absorb(part); }

  Digest finish() {
    Digest digest{};
    shake_.squeeze(digest);
    return digest;
  }

 private:
  keccak::Sponge shake_{keccak::kShake256};
};

/// MGF1 (RFC 8017, B.2.1) of R, PK.seed and the SHA-2 digest of the four.
template <class Hash>
class Sha2Digester {
 public:
  Sha2Digester(const PublicKey& key, Bytes r) : key_(key), r_(r), inner_(newHash()) {
    absorb(r);
    absorb(key.bytes());
  }

  void absorb(Bytes part) { inner_.absorb(part); }

  Digest finish() {
    const Bytes inner = inner_.finish();
    Digest digest{};
    MutableBytes rest = MutableBytes(digest).first(key_.p.digestBytes());
    for (ByteArray<4> counter{}; !rest.empty(); ++counter.back()) {
      Hash block = newHash();
      if (key_.p.edition.mgf1RepeatsRAndSeed) {
        block.absorb(r_);
        block.absorb(key_.seed());
      }
      block.absorb(inner);
      block.absorb(counter);
      rest = append(rest, block.finish().first(std::min(rest.size(), inner.size())));
    }
    return digest;
  }

 private:
  [[nodiscard]] Hash newHash() const {
    if constexpr (std::is_default_constructible_v<Hash>) {
      return Hash();
    } else {
      return Hash(key_.p.sha2ForLongInputs());
    }
  }

  const PublicKey& key_;
  Bytes r_;
  Hash inner_;
};

/// Whichever the set has.
class Digester {
 public:
  Digester(const PublicKey& key, Bytes r) {
    if (key.p.hash == HashFamily::kSha2) {
      sha2_.emplace(key, r);
    } else {
      shake_.emplace(key, r);
    }
  }

  void absorb(Bytes part) { sha2_ ? sha2_->absorb(part) : shake_->absorb(part); }
  Digest finish() { return sha2_ ? sha2_->finish() : shake_->finish(); }

 private:
  std::optional<Sha2Digester<sha2::Hash>> sha2_;
  std::optional<ShakeDigester> shake_;
};

PQCPP_END_BACKEND
