// What Algorithm 7 of FIPS 204 needs of sk. Either kind of key has:
//
//   bytesTaken(p, sharesMatrix)  from the arena that it is made with, which its owner wipes
//   workBytes()                  for expand(work, p, encoded), which is steps 1 to 5 and fails if
//   s1
//                                or s2 is out of range
//   kViewsBytes                  whether `encoded` must outlive it
//   matrix()                     A, for its Product
//   rotations(r, ...)            of polynomial r of s1 || s2
//   t0(i, ...)                   transformed
//
// The last two may overwrite the rooms that they are given, and leave their result in the Spectrum.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/footprint.h"
#include "common/base/wipe.h"
#include "common/keccak/batch.h"
#include "common/ntt/in_place.h"
#include "common/ntt/ntt.h"
#include "common/simd/target.h"
#include "core/algorithm.h"
#include "core/arena.h"
#include "core/status.h"
#include "dilithium/challenge.h"
#include "dilithium/encoding.h"
#include "dilithium/masks.h"
#include "dilithium/matrix.h"
#include "dilithium/parameters.h"
#include "dilithium/products.h"
#include "dilithium/rounding.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)

/// The fields of skEncode, Algorithm 24.
template <class Span>
struct PrivateKeyParts {
  Span rho, k, tr, s, t0;

  PrivateKeyParts() = default;
  PrivateKeyParts(const Parameters& p, Span key)
      : rho(take(key, kSeedBytes)),
        k(take(key, kSeedBytes)),
        tr(take(key, p.trBytes)),
        s(take(key, (p.l + p.k) * polyBytes(p.sBits()))),
        t0(key) {}
};

inline PrivateKeyParts<Bytes> openPrivateKey(const Parameters& p, Bytes key) {
  const PrivateKeyParts parts(p, key);
  // These are part of the public key, and its hash.
  ct::declassify(parts.rho);
  ct::declassify(parts.tr);
  return parts;
}

inline Status decodeCheckedS(Poly& s, Bytes& in, const Parameters& p) {
  decodeS(s, in, p);
  return require(normIsBelow(s, p.eta + 1).declassify(),  // True for every real key.
                 "the private key has a coefficient of s1 or s2 outside its range");
}

class TransformedPrivateKey final : public ExpandedKey {
 public:
  using Product = KeptProduct<kMaxL>;
  using Masks = KeptMasks;
  static constexpr bool kViewsBytes = false;

  static constexpr std::size_t bytesTaken(const Parameters& p, bool sharesMatrix) {
    return (sharesMatrix ? 0 : Matrix::bytesFor(p.k, p.l)) + Arena::bytesFor<Spectrum>(p.k) +
           Arena::bytesFor<Rotations>(p.l + p.k);
  }
  static constexpr std::size_t workBytes() { return Arena::bytesFor<Expansion>(); }

  /// `shared` is null, or has A and outlives this.
  TransformedPrivateKey(Arena& memory, const Parameters& p, const Matrix* shared)
      : a_(shared == nullptr ? Matrix(memory, p.k, p.l) : *shared),
        sharesMatrix_(shared != nullptr),
        t0_(memory.take<Spectrum>(p.k)),
        s_(memory.take<Rotations>(p.l + p.k)) {}

  /// Only for a key in a Scratch. A is public, and large, so it stays.
  ~TransformedPrivateKey() {
    wipe(bytesOfWords(t0_));
    wipe(bytesOfWords(s_));
  }

  Status expand(Arena& work, const Instance& p, Bytes encoded) {
    const Scratch<Expansion> w(work);
    auto sk = openPrivateKey(p, encoded);  // 1
    append(k_, sk.k);
    append(tr, sk.tr);
    for (Rotations& s : s_) {  // In place of 2 and 3.
      PQCPP_TRY(decodeCheckedS(w->poly, sk.s, p));
      writeRotations(s, w->poly, p.eta);
    }
    for (Spectrum& t0 : t0_) {  // 4
      decodeT0(w->poly, sk.t0);
      ntt::forward<Ring>(t0, w->poly);
    }
    if (!sharesMatrix_) w->sampler.expand(a_, p, sk.rho, w->batch);  // 5
    return kOk;
  }

  [[nodiscard]] Bytes k() const { return k_; }
  [[nodiscard]] const Matrix& matrix() const { return a_; }

  Bytes rotations(std::size_t r, const Parameters& /*p*/, Poly& /*scratch*/,
                  Spectrum& /*room*/) const {
    return s_[r];
  }
  const Spectrum& t0(std::size_t i, Spectrum& /*room*/) const { return t0_[i]; }

  Hash tr;

 private:
  struct Expansion {
    Wiped<Poly> poly;
    keccak::Batch batch;
    MatrixSampler sampler;
  };

  Matrix a_;
  bool sharesMatrix_;
  std::span<Spectrum> t0_;
  std::span<Rotations> s_;
  Wiped<ByteArray<kSeedBytes>> k_;
};

/// Leaves steps 2 to 5 to each attempt.
class PackedPrivateKey final : public ExpandedKey {
 public:
  using Product = StreamedProduct;
  using Masks = ResampledMasks;
  static constexpr bool kViewsBytes = true;

  static constexpr std::size_t bytesTaken(const Parameters& /*p*/, bool /*sharesMatrix*/) {
    return 0;
  }
  static constexpr std::size_t workBytes() { return Arena::bytesFor<Wiped<Poly>>(); }

  PackedPrivateKey(Arena& /*memory*/, const Parameters& /*p*/, const Matrix* /*shared*/) {}

  Status expand(Arena& work, const Instance& p, Bytes encoded) {
    const Scratch<Wiped<Poly>> poly(work);
    sk_ = openPrivateKey(p, encoded);
    append(tr, sk_.tr);
    for (Bytes rest = sk_.s; !rest.empty();) PQCPP_TRY(decodeCheckedS(*poly, rest, p));
    return kOk;
  }

  [[nodiscard]] Bytes k() const { return sk_.k; }
  [[nodiscard]] MatrixSource matrix() const { return {sk_.rho}; }

  Bytes rotations(std::size_t r, const Parameters& p, Poly& scratch, Spectrum& room) const {
    static_assert(sizeof(Rotations) <= sizeof room);
    Bytes s = sk_.s.subspan(r * polyBytes(p.sBits()));
    decodeS(scratch, s, p);
    const MutableBytes bytes = bytesOfWords(std::span(room));
    writeRotations(bytes, scratch, p.eta);
    return bytes;
  }

  const Spectrum& t0(std::size_t i, Spectrum& room) const {
    Bytes t0 = sk_.t0.subspan(i * polyBytes(kD));
    decodeT0(room, t0);
    ntt::forwardInPlace(room);
    return room;
  }

  Hash tr;

 private:
  PrivateKeyParts<Bytes> sk_;
};

using PrivateKey = std::conditional_t<kLowMemory, PackedPrivateKey, TransformedPrivateKey>;

PQCPP_END_BACKEND
