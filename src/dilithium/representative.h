// The message representative mu = H(tr || M') (FIPS 204, Algorithm 7, step 6).
#pragma once

#include "common/base/bytes.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "core/signature_scheme.h"
#include "dilithium/parameters.h"
#include "dilithium/sampling.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)

template <class Key>
Hash representativeOf(const Message& message, const Parameters& p, const Key& key) {
  Hash mu;
  keccak::hash(kH, mu, {Bytes(key.tr).first(p.trBytes), message.prefix, message.body});
  return mu;
}

/// The same in parts, for a Signing or a Verification.
template <class Sink, class Key>
class Representative : public Sink {
 public:
  Representative(const Instance& p, const Key& key) : p_(p), key_(key) {
    sponge_.absorb(Bytes(key.tr).first(p.trBytes));
  }

  void absorb(Bytes part) final { sponge_.absorb(part); }

  Hash mu() {
    Hash mu;
    sponge_.squeeze(mu);
    return mu;
  }

 protected:
  const Instance& p_;
  const Key& key_;

 private:
  keccak::Sponge sponge_{kH};
};

PQCPP_END_BACKEND
