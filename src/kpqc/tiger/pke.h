// TiGER's encryption scheme: keys from ring LWR, and ciphertexts from ring LWE. It follows the
// known answers, which have no noise e2, and only the positive terms of e1.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "core/status.h"
#include "kpqc/tiger/message.h"
#include "kpqc/tiger/parameters.h"
#include "kpqc/tiger/poly.h"
#include "kpqc/tiger/sparse.h"

PQCPP_BEGIN_BACKEND(pqcpp::tiger)

class Pke {
 public:
  explicit Pke(const Parameters& parameters) : p_(parameters) {}

  void keyGen(MutableBytes pk, MutableBytes sk, Bytes seedOfA, Bytes seedOfS) {
    s_.list.sample(seedOfS, p_.weight, p_.n());
    s_.list.encode(sk, p_.logN);
    encodeB(append(pk, seedOfA), seedOfA);
  }

  void encrypt(MutableBytes c, Bytes pk, Bytes message, const Seed& coins) {
    const std::size_t n = p_.n();
    s_.list.sample(coins, p_.weight, n);
    multiplyByList(1);  // r

    // c1 = round(k1/q (a r + e1))
    s_.seed = coins;
    ++s_.seed.back();
    s_.list.sample(s_.seed, p_.noiseWeight, n);
    s_.list.expand(s_.sum, n, 1, 0);
    expandA(take(pk, kSeedBytes));
    addProduct();
    compress(take(c, p_.polyBytes(p_.logK1)), s_.sum, n, p_.logK1);

    // c2 = round(k2/q (q/p b r + q/2 m))
    encodeMessage(s_.sum, message, p_);
    decompress(public_, pk, n, kLogP);
    addProduct();
    compress(c, s_.sum, n, kLogK2);
  }

  /// The message is decoded from q/k2 c2 - q/k1 c1 s.
  void decrypt(MutableBytes message, Bytes sk, Bytes c) {
    const std::size_t n = p_.n();
    s_.list.decode(sk, p_.weight, p_.logN);
    multiplyByList(-1);  // -s
    decompress(public_, take(c, p_.polyBytes(p_.logK1)), n, p_.logK1);
    decompress(s_.sum, c, n, kLogK2);
    addProduct();
    decodeMessage(message, s_.sum, p_);
  }

  /// Fails unless key generation could have made these. Each condition is true for every real key,
  /// and the caller is told.
  Status checkKeyPair(Bytes pk, Bytes sk) {
    s_.list.decode(sk, p_.weight, p_.logN);
    PQCPP_TRY(require(s_.list.countIsInRange().declassify(),
                      "the private key counts more positive terms than it has terms"));

    s_.list.expand(s_.sum, p_.n(), 1, 0);
    std::uint32_t repeats = 0;
    for (const std::int16_t count : s_.sum) repeats |= static_cast<std::uint32_t>(count >> 1);
    PQCPP_TRY(
        require(ct::Mask::ifZero(repeats).declassify(), "the private key repeats a positive term"));

    const Bytes seedOfA = take(pk, kSeedBytes);
    Wiped<ByteArray<kLargest.polyBytes(kLogP)>> b;
    encodeB(b, seedOfA);
    return require(ct::Mask::ifEqual(pk, Bytes(b).first(pk.size())).declassify(),
                   "the private key's secret polynomial does not belong to its public key");
  }

 private:
  /// b = round(p/q a s), for the s that is listed.
  void encodeB(MutableBytes out, Bytes seedOfA) {
    multiplyByList(1);
    s_.sum.fill(0);
    expandA(seedOfA);
    addProduct();
    compress(out, s_.sum, p_.n(), kLogP);
  }

  void expandA(Bytes seed) {
    ByteArray<kMaxN> bytes;
    keccak::hash(keccak::kShake256, MutableBytes(bytes).first(p_.n()), {seed});
    decompress(public_, bytes, p_.n(), kLogQ);
  }

  /// Makes the listed polynomial, times `sign`, the factor of the products that follow.
  void multiplyByList(std::int16_t sign) {
    s_.list.expand(s_.sum, p_.n(), sign, static_cast<std::int16_t>(-sign));
    s_.multiplier.setFactor(s_.sum, p_);
  }

  /// Adds to the sum the product of the public polynomial and that factor.
  void addProduct() { s_.multiplier.addProduct(s_.sum, public_, p_); }

  struct Secrets {
    Sparse list;
    Multiplier multiplier;
    Poly sum;
    Seed seed;
  };

  Wiped<Secrets> s_;
  Poly public_;
  Parameters p_;
};

PQCPP_END_BACKEND
