// AIMer's keys. A public key is iv || ct, and its secret is the pt that AIM3 takes to ct.
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/simd/target.h"
#include "core/algorithm.h"
#include "core/arena.h"
#include "core/status.h"
#include "kpqc/aimer/aim3.h"
#include "kpqc/aimer/elements.h"
#include "kpqc/aimer/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::aimer)

class PublicKey : public ExpandedKey {
 public:
  /// `bytes` is the key, or its iv alone if complete() follows.
  PublicKey(Arena& home, const Parameters& parameters, Bytes bytes)
      : p(parameters), aim3(home, p, bytes.first(p.bytes())) {
    append(bytes_, bytes);
  }

  static constexpr std::size_t homeBytes(const Parameters& p) {
    return Arena::bytesFor<PublicKey>() + Aim3::bytesTaken(p);
  }

  [[nodiscard]] Bytes bytes() const { return Bytes(bytes_).first(p.bytes(2)); }
  [[nodiscard]] Element ct() const { return Element::from(bytes().last(p.bytes())); }

  /// Key generation: sets ct.
  Status complete(Bytes pt) {
    Witness witness{Element::from(pt), {}};
    PQCPP_TRY(aim3.evaluate(witness));
    (witness.y[p.l] + witness.pt).store(MutableBytes(bytes_).subspan(p.bytes(), p.bytes()));
    ct::declassify(bytes());  // The public key.
    return kOk;
  }

  /// Refuses a pt that is not this key's secret.
  Status findWitness(Witness& witness, Bytes pt) const {
    witness.pt = Element::from(pt);
    PQCPP_TRY(aim3.evaluate(witness));
    // True for every real key, and the caller is told.
    return require((witness.y[p.l] + witness.pt + ct()).isZero().declassify(),
                   "the private key's secret does not give the public key that it holds");
  }

  const Parameters& p;
  const Aim3 aim3;

 private:
  ByteArray<2 * kMaxElementBytes> bytes_{};
};

class PrivateKey : public ExpandedKey {
 public:
  PrivateKey(const PublicKey& key, Bytes pt) : publicKey(key) { append(pt_, pt); }

  [[nodiscard]] Bytes pt() const { return Bytes(pt_).first(publicKey.p.bytes()); }

  const PublicKey& publicKey;

 private:
  ByteArray<kMaxElementBytes> pt_{};
};

PQCPP_END_BACKEND
