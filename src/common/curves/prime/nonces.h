// The candidates for ECDSA's nonce: HMAC_DRBG, as RFC 6979 runs it in section 3.2.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "common/base/bytes.h"
#include "common/sha2/hash.h"
#include "common/simd/target.h"

PQCPP_BEGIN_BACKEND(pqcpp::ec)

/// The caller erases the stack.
class Nonces {
 public:
  /// Steps b to g. `hashBytes` is 32, 48 or 64, and `digest` has been reduced modulo n.
  Nonces(std::size_t hashBytes, Bytes scalar, Bytes digest, Bytes noise)
      : hashBytes_(hashBytes), inner_(newHash()), outer_(inner_) {
    setKey({});  // HMAC pads a key with zeros.
    v_.fill(1);
    update(0, {scalar, digest, noise});
    update(1, {scalar, digest, noise});
  }

  /// Step h.2.
  void generate(MutableBytes out) {
    while (!out.empty()) {
      advance();
      const MutableBytes part = take(out, std::min(out.size(), hashBytes_));
      append(part, v().first(part.size()));
    }
  }

  /// Step h.3, after a candidate that did not serve.
  void reject() { update(0, {}); }

 private:
  [[nodiscard]] Bytes v() const { return Bytes(v_).first(hashBytes_); }

  [[nodiscard]] sha2::Function function() const {
    return hashBytes_ == 32 ? sha2::kSha256 : sha2::kSha512;
  }

  [[nodiscard]] sha2::Hash newHash() const {
    return hashBytes_ == 48 ? sha2::Hash::sha384() : sha2::Hash(function());
  }

  [[nodiscard]] sha2::Hash keyedHash(Bytes key, std::uint8_t pad) const {
    ByteArray<sha2::kSha512.blockBytes()> block{};
    append(block, key);
    for (std::uint8_t& byte : block) byte ^= pad;
    sha2::Hash hash = newHash();
    hash.absorb(Bytes(block).first(function().blockBytes()));
    return hash;
  }

  void setKey(Bytes key) {
    inner_ = keyedHash(key, 0x36);
    outer_ = keyedHash(key, 0x5C);
  }

  /// V = HMAC_K(V)
  void advance() {
    sha2::Hash inner = inner_;
    inner.absorb(v());
    sha2::Hash outer = outer_;
    outer.absorb(inner.finish());
    append(v_, outer.finish());
  }

  /// K = HMAC_K(V || separator || parts), and a new V.
  void update(std::uint8_t separator, std::initializer_list<Bytes> parts) {
    inner_.absorb(v());
    inner_.absorb({&separator, 1});
    for (const Bytes part : parts) inner_.absorb(part);
    sha2::Hash outer = outer_;
    outer.absorb(inner_.finish());
    setKey(outer.finish());
    advance();
  }

  std::size_t hashBytes_;
  sha2::Hash inner_, outer_;  ///< After the key's block.
  ByteArray<64> v_;
};

PQCPP_END_BACKEND
