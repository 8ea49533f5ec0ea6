#include "dilithium/verification.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "common/keccak/sponge.h"
#include "dilithium/encoding.h"
#include "dilithium/products.h"
#include "dilithium/rounding.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)
namespace {

/// The values of one verification, and the steps of Algorithm 8 between them. All are public.
class Verifier {
  using Product = PublicKey::Product;

 public:
  static constexpr std::size_t bytesTaken(const Parameters& p) {
    return Arena::bytesFor<Verifier>() + Arena::bytesFor<Poly>(Product::sumCount(p)) +
           Product::bytesTaken(p, p.l + 1);
  }

  Verifier(Arena& memory, const Instance& p, const PublicKey& key)
      : p_(p),
        w_({memory, spare_, memory.take<Poly>(Product::sumCount(p))}, p, key.matrix(), p.l + 1) {}

  /// Returns whether z is small.
  bool takeResponse(Bytes encoded) {
    for (std::size_t j = 0; j < p_.l; ++j) {
      decodeZ(poly_, encoded, p_);
      if (!normIsBelow(poly_, p_.gamma1 - p_.beta()).declassify()) return false;  // z is public.
      w_.setElement(j, poly_);
    }
    return true;
  }

  void takeChallenge(Bytes commitment) {
    sampleInBall(poly_, commitment, p_);
    w_.setElement(p_.l, poly_);
  }

  /// Whether H(mu || w1) is the commitment. It has a frame of its own, since sampling A is deeper.
  PQCPP_NOINLINE bool reopens(Bytes commitment, Bytes mu, const Hints& hints) {
    keccak::Sponge hash(kH);
    hash.absorb(mu);
    for (std::size_t i = 0; i < p_.k; ++i) {
      w_.row(poly_, i);  // Of A z - c t1 2^d.
      useHints(hints.row(i));
      hash.absorb(encodeRow());
    }
    const MutableBytes expected = spareBytes().first(commitment.size());
    hash.squeeze(expected);
    return std::ranges::equal(commitment, expected);
  }

 private:
  MutableBytes spareBytes() { return bytesOfWords(std::span(spare_)); }

  /// Turns a row of w into one of w1.
  void useHints(Bytes positions) {
    Words& hint = spare_;
    hint.fill(0);
    for (const std::uint8_t position : positions) hint[position] = -1;
    const Rounding rounding = p_.rounding;
    for (std::size_t n = 0; n < kN; n += Vector::kWidth) {
      useHint(Vector::load(&hint[n]), Reducer::canonical(Vector::load(&poly_[n])), rounding)
          .store(&poly_[n]);
    }
  }

  Bytes encodeRow() {
    MutableBytes rest = spareBytes();
    encodeW1(rest, poly_, p_);
    return spareBytes().first(polyBytes(p_.w1Bits()));
  }

  Poly poly_;
  Spectrum spare_;
  const Parameters& p_;
  Product w_;
};

}  // namespace

std::size_t verificationBytes(const Parameters& p) { return Verifier::bytesTaken(p); }

bool verifyMu(Arena& work, const Instance& p, Bytes signature, Bytes mu, const PublicKey& key) {
  if (signature.size() != p.signatureBytes()) return false;
  const Bytes commitment = take(signature, p.commitmentBytes);  // 2
  const Bytes z = take(signature, p.l * polyBytes(p.zBits()));
  const Hints h(signature, p);
  if (!h.areWellFormed()) return false;  // 3
  const Scratch<Verifier> v(work, work, p, key);
  if (!v->takeResponse(z)) return false;  // Step 13's bound, as z is decoded.
  v->takeChallenge(commitment);           // 8
  return v->reopens(commitment, mu, h);   // 9-13
}

PQCPP_END_BACKEND
