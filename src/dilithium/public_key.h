// What Algorithm 8 of FIPS 204 needs of pk. Either kind of key has:
//
//   bytesTaken(p)                from the arena that it is made with
//   workBytes()                  for expand(work, p, encoded), which is steps 1, 5 and 6
//   kViewsBytes                  whether `encoded` must outlive it
//   matrix()                     for its Product: A, and then -t1 2^d, so that Az - c t1 2^d is one
//   kept()                       that matrix if it is in memory, and else null
#pragma once

#include <cstddef>
#include <type_traits>

#include "common/base/bytes.h"
#include "common/base/footprint.h"
#include "common/keccak/batch.h"
#include "common/keccak/sponge.h"
#include "common/ntt/ntt.h"
#include "common/simd/target.h"
#include "core/algorithm.h"
#include "core/arena.h"
#include "dilithium/encoding.h"
#include "dilithium/matrix.h"
#include "dilithium/parameters.h"
#include "dilithium/products.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)

class TransformedPublicKey final : public ExpandedKey {
 public:
  using Product = KeptProduct<kMaxL + 1>;
  static constexpr bool kViewsBytes = false;

  static constexpr std::size_t bytesTaken(const Parameters& p) {
    return Matrix::bytesFor(p.k, p.l + 1);
  }
  static constexpr std::size_t workBytes() { return Arena::bytesFor<Expansion>(); }

  TransformedPublicKey(Arena& memory, const Parameters& p) : a_(memory, p.k, p.l + 1) {}

  void expand(Arena& work, const Instance& p, Bytes encoded) {
    const Scratch<Expansion> w(work);
    const Bytes rho = encoded.first(kSeedBytes);  // 1
    transformT1(w->poly, p, encoded);
    w->batch.add(kH, MutableBytes(tr).first(p.trBytes), {encoded});  // 6, which runs beside 5.
    w->sampler.expand(a_, p, rho, w->batch);                         // 5
  }

  /// In place of that, for key generation, which samples A into kept() and knows tr.
  void complete(Poly& scratch, const Parameters& p, Bytes encoded, Bytes hash) {
    transformT1(scratch, p, encoded);
    append(tr, hash);
  }

  [[nodiscard]] const Matrix& matrix() const { return a_; }
  [[nodiscard]] const Matrix* kept() const { return &a_; }
  Matrix* kept() { return &a_; }

  Hash tr;

 private:
  struct Expansion {
    Poly poly;
    keccak::Batch batch;
    MatrixSampler sampler;
  };

  void transformT1(Poly& scratch, const Parameters& p, Bytes encoded) {
    Bytes t1 = encoded.subspan(kSeedBytes);
    for (std::size_t i = 0; i < p.k; ++i) {
      decodeMinusScaledT1(scratch, t1);
      ntt::forward<Ring>(a_.row(i).back(), scratch);
    }
  }

  Matrix a_;
};

/// Leaves steps 1 and 5 to each verification.
class PackedPublicKey final : public ExpandedKey {
 public:
  using Product = StreamedProduct;
  static constexpr bool kViewsBytes = true;

  static constexpr std::size_t bytesTaken(const Parameters& /*p*/) { return 0; }
  static constexpr std::size_t workBytes() { return 0; }

  PackedPublicKey(Arena& /*memory*/, const Parameters& /*p*/) {}

  void expand(Arena& /*work*/, const Instance& p, Bytes encoded) {
    encoded_ = encoded;
    keccak::hash(kH, MutableBytes(tr).first(p.trBytes), {encoded});
  }

  [[nodiscard]] MatrixSource matrix() const {
    return {encoded_.first(kSeedBytes), encoded_.subspan(kSeedBytes)};
  }
  [[nodiscard]] static const Matrix* kept() { return nullptr; }

  Hash tr;

 private:
  Bytes encoded_;
};

/// One verification uses each entry of A once, so without lanes it gains nothing by keeping them.
using PublicKey =
    std::conditional_t<kIsMicrocontroller || kLowMemory, PackedPublicKey, TransformedPublicKey>;

PQCPP_END_BACKEND
