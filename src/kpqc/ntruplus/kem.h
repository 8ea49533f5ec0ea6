// Encapsulation and decapsulation: Algorithms 12 and 13.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/simd/target.h"
#include "core/random.h"
#include "core/status.h"
#include "kpqc/ntruplus/keys.h"
#include "kpqc/ntruplus/parameters.h"
#include "kpqc/ntruplus/poly.h"

PQCPP_BEGIN_BACKEND(pqcpp::ntruplus)

/// An object is the scratch space of one operation, and its owner wipes it.
class Exchange {
 public:
  Status encap(Parameters p, MutableBytes ciphertext, MutableBytes secret, const PublicKey& key,
               Random& random) {
    const Ring ring(p.n);
    const MutableBytes message = MutableBytes(message_).first(p.messageBytes());
    PQCPP_TRY(random.fill(message));
    append(secret, deriveKeyAndR(p, r_, message, key.hashOfPublicKey));  // Steps 2 to 4.
    encodeMessage(p, m_, message, padFor(p, r_));
    ring.forward(c_, m_);
    ring.multiply(r_, key.h, r_);
    ring.accumulate(c_, r_);
    encodeQ(p, ciphertext, c_, poly_);
    ct::declassify(ciphertext);  // It is sent.
    return kOk;
  }

  Status decap(Parameters p, MutableBytes secret, Bytes ciphertext, const PrivateKey& key) {
    const Ring ring(p.n);
    // Were values of q or more reduced, other bytes would decapsulate to the same secret.
    if (!decodeQ(p, c_, ciphertext, poly_).declassify())  // The ciphertext is public.
      return rejected("the ciphertext has a coefficient of q or more");

    ring.multiply(r_, c_, key.f);  // Step 4.
    ring.inverse(m_, r_);
    for (std::size_t i = 0; i < p.n; i += Vector::kWidth)
      mod3(centred(Vector::load(&m_[i]))).store(&m_[i]);

    ring.forward(r_, m_);  // Steps 5 to 7.
    ring.accumulate<-1>(c_, r_);
    ring.multiply(r_, c_, key.hInverse);

    const MutableBytes message = MutableBytes(message_).first(p.messageBytes());
    const ct::Mask isMessage = decodeMessage(p, message, m_, padFor(p, r_));
    Spectrum& expected = c_;
    const Bytes derived = deriveKeyAndR(p, expected, message, key.hashOfPublicKey);
    ring.accumulate<-1>(expected, r_);

    // Step 12. The verdict is the result, but which of its two tests failed stays secret.
    if (!(isMessage & ring.isZero(expected)).declassify())
      return rejected("the ciphertext is not valid for this key");
    append(secret, derived);
    return kOk;
  }

 private:
  /// (K, r) = H(message, F(pk)). Returns K, and gives the transform of CBD1(r).
  Bytes deriveKeyAndR(Parameters p, Spectrum& r, Bytes message, const Digest& hashOfPublicKey) {
    const MutableBytes derived = MutableBytes(derived_).first(kSeedBytes + p.noiseBytes());
    hash(Hash::kH, derived, message, hashOfPublicKey);
    cbd1(p, poly_, derived.subspan(kSeedBytes));
    Ring(p.n).forward(r, poly_);
    return derived.first(kSeedBytes);
  }

  /// G(Encode_q(r))
  MutableBytes padFor(Parameters p, const Spectrum& r) {
    const MutableBytes encoded = MutableBytes(encoded_).first(p.polyBytes());
    encodeQ(p, encoded, r, poly_);
    hash(Hash::kG, encoded.first(p.noiseBytes()), encoded);
    return encoded.first(p.noiseBytes());
  }

  Spectrum c_, r_;
  Poly m_, poly_;
  ByteArray<kLargest.polyBytes()> encoded_;
  ByteArray<kSeedBytes + kLargest.noiseBytes()> derived_;
  ByteArray<kLargest.messageBytes()> message_;
};

PQCPP_END_BACKEND
