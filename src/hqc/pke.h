// HQC-PKE. Addition and subtraction are the same.
#pragma once

#include <array>
#include <cstddef>

#include "common/base/bytes.h"
#include "common/base/wipe.h"
#include "common/simd/target.h"
#include "hqc/keys.h"
#include "hqc/parameters.h"
#include "hqc/reed_muller.h"
#include "hqc/reed_solomon.h"
#include "hqc/ring.h"
#include "hqc/sampling.h"
#include "hqc/symmetric.h"
#include "hqc/vector.h"

PQCPP_BEGIN_BACKEND(pqcpp::hqc)

class Pke {
 public:
  Pke(const Parameters& p, Symmetric& symmetric, SecretVectors& secrets)
      : p_(p),
        symmetric_(symmetric),
        secrets_(secrets),
        ring_(p),
        decoder_(p),
        factor_(p),
        sum_(p) {}

  /// HQC-PKE.Keygen: s = x + h y. It gives each key both encoded and expanded.
  void keyGen(MutableBytes ek, MutableBytes dk, EncryptionKey& key, Vector& y, Bytes seed) {
    const auto [seedDk, seedEk] = symmetric_.i(s_.seeds, seed).halves();
    secrets_.startYAndX(seedDk.get());
    append(dk, seedDk.get());
    sampleVect(key.h, p_, symmetric_, seedEk.get());

    secrets_.writeY(y);
    secrets_.writeX(key.s);
    ring_.addProduct(key.s, key.h, y);
    append(append(ek, seedEk.get()), key.s.bytes().first(p_.vectorBytes()));
  }

  /// HQC-PKE.Encrypt: u = r1 + h r2, and v = Encode(m) + Truncate(s r2 + e).
  void encrypt(MutableBytes c, const EncryptionKey& key, Bytes m, Bytes theta) {
    const MutableBytes coins = MutableBytes(s_.coins).first(3 * 4 * p_.wr);
    sampleWithoutRejection(s_.supports, p_, symmetric_.xof(coins, theta).get());
    const auto& [r2, e, r1] = s_.supports;

    r2.writeTo(factor_.bytes());
    r1.writeTo(sum_.bytes());
    ring_.addProduct(sum_, key.h, factor_);
    c = append(c, sum_.bytes().first(p_.vectorBytes()));

    e.writeTo(sum_.bytes());
    ring_.addProduct(sum_, key.s, factor_);
    reed_solomon::encode(symbols(), p_, m);
    reed_muller::addCodewords(sum_.bytes(), p_, symbols());
    append(c, sum_.bytes().first(p_.codewordBytes()));
  }

  /// HQC-PKE.Decrypt: m = Decode(v - Truncate(u y)). It ignores the padding bits of u.
  void decrypt(MutableBytes m, const Vector& y, Bytes c) {
    factor_.assign(take(c, p_.vectorBytes()));
    sum_.assign(c);
    ring_.addProduct(sum_, factor_, y);
    decoder_.decode(symbols(), sum_.bytes());
    reed_solomon::decode(m, p_, symbols());
  }

 private:
  MutableBytes symbols() { return MutableBytes(s_.symbols).first(p_.n1); }

  struct Secrets {
    std::array<Support, 3> supports;
    ByteArray<2 * kSeedBytes> seeds;
    ByteArray<3 * 4 * kLargest.wr> coins;
    ByteArray<kLargest.n1> symbols;  ///< A word of the Reed-Solomon code.
  };

  const Parameters& p_;
  Symmetric& symmetric_;
  SecretVectors& secrets_;
  Ring ring_;
  reed_muller::Decoder decoder_;
  Vector factor_;
  Vector sum_;
  Wiped<Secrets> s_;
};

PQCPP_END_BACKEND
