// The matrix A times a vector, in three ways that keep less and less of A. Each has:
//
//   bytesTaken(p, columns)   from the arena
//   sumCount(p)              the length of Room::sums that it needs
//   setElement(j, v)         for j = 0, 1, ... in turn. Unless `v` is const, this overwrites it.
//   row(out, i)              then for i = 0, 1, ... in turn, the coefficients as inverse() gives
//   them
//
// Except for a PassingProduct, the caller wipes the memory if the vector is secret.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "common/base/bytes.h"
#include "common/base/wipe.h"
#include "common/keccak/batch.h"
#include "common/lattice/streams.h"
#include "common/ntt/in_place.h"
#include "common/ntt/ntt.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "dilithium/encoding.h"
#include "dilithium/matrix.h"
#include "dilithium/parameters.h"
#include "dilithium/sampling.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)

struct Room {
  Arena& memory;
  Spectrum& spare;       ///< The caller's again after each call.
  std::span<Poly> sums;  ///< One for each row, and the caller's again after its row().
};

/// What the products share that go a row at a time.
template <std::size_t kMaxColumns>
class TransformedVector {
 public:
  static constexpr std::size_t sumCount(const Parameters& /*p*/) { return 0; }
  static constexpr std::size_t bytesTaken(const Parameters& /*p*/, std::size_t columns) {
    return Arena::bytesFor<Multiplier>(columns);
  }

  void setElement(std::size_t j, const Poly& v) {
    ntt::forward(spare_, v);
    ntt::prepare(elements_[j], spare_);
  }

 protected:
  TransformedVector(const Room& room, std::size_t columns)
      : spare_(room.spare), elements_(room.memory.take<Multiplier>(columns)) {}

  PQCPP_NOINLINE void multiply(Poly& out, std::span<const Spectrum> row) {
    ntt::dot<kMaxColumns>(spare_, row.first(elements_.size()), elements_);
    ntt::inverse(out, spare_);
  }

  void wipeElements() { wipe(bytesOfWords(elements_)); }

 private:
  Spectrum& spare_;
  std::span<Multiplier> elements_;
};

/// The first columns of a matrix that is in memory.
template <std::size_t kMaxColumns>
class KeptProduct : public TransformedVector<kMaxColumns> {
 public:
  KeptProduct(const Room& room, const Instance& /*p*/, const Matrix& a, std::size_t columns)
      : TransformedVector<kMaxColumns>(room, columns), a_(a) {}

  void row(Poly& out, std::size_t i) { this->multiply(out, a_.row(i)); }

 private:
  const Matrix& a_;
};

/// One pass over A, as it is sampled. The next row is begun in the lanes that the present one
/// leaves free. Unless it is given a matrix to keep them in, it holds only those two.
class PassingProduct : public TransformedVector<kMaxL> {
 public:
  static constexpr std::size_t bytesTaken(const Parameters& p, std::size_t columns) {
    return TransformedVector::bytesTaken(p, columns) + Matrix::bytesFor(2, p.l);
  }

  /// `rho` must outlive this. Its jobs come after those that are already in the batch.
  PassingProduct(const Room& room, const Instance& p, Bytes rho, keccak::Batch& batch, Matrix* kept)
      : TransformedVector(room, p.l),
        p_(p),
        lastTwo_(room.memory, 2, p.l),
        kept_(kept),
        batch_(batch),
        streams_(p.shake128(batch, rho)) {
    start(0);
  }
  PassingProduct(const PassingProduct&) = delete;
  PassingProduct& operator=(const PassingProduct&) = delete;
  ~PassingProduct() { wipeElements(); }

  void row(Poly& out, std::size_t i) {
    const keccak::Batch::Job needed = batch_.latest();
    if (i + 1 < p_.k) start(i + 1);
    batch_.awaitThrough(needed);
    multiply(out, roomFor(i));
  }

 private:
  std::span<Spectrum> roomFor(std::size_t r) {
    return kept_ == nullptr ? lastTwo_.row(r % 2) : kept_->row(r).first(p_.l);
  }

  void start(std::size_t r) { samplers_[r % 2].start(streams_, roomFor(r), r); }

  const Parameters& p_;
  Matrix lastTwo_;
  Matrix* kept_;
  keccak::Batch& batch_;
  sampling::Streams streams_;
  std::array<RowSampler, 2> samplers_;
};

/// What a matrix is computed from: A, and in a public key one more column, -t1 2^d.
struct MatrixSource {
  Bytes rho;
  Bytes t1 = {};
};

/// Goes a column at a time, and so holds one entry of the matrix and one element of the vector.
class StreamedProduct {
 public:
  static constexpr std::size_t sumCount(const Parameters& p) { return p.k; }
  static constexpr std::size_t bytesTaken(const Parameters& /*p*/, std::size_t /*columns*/) {
    return 0;
  }

  StreamedProduct(const Room& room, const Instance& p, MatrixSource source, std::size_t /*columns*/)
      : p_(p), source_(source), entry_(room.spare), sums_(room.sums) {}

  /// In place of a PassingProduct, with no matrix to keep.
  StreamedProduct(const Room& room, const Instance& p, Bytes rho, keccak::Batch& /*batch*/,
                  Matrix* /*kept*/)
      : StreamedProduct(room, p, {rho}, p.l) {}

  void setElement(std::size_t j, Poly& v) {
    static_assert(kMaxL + 1 <= ntt::Factor<Ring>::kMaxTerms);
    const ntt::Factor<Ring> element(v);
    for (std::size_t i = 0; i < p_.k; ++i) {
      if (j == 0) sums_[i].fill(0);
      j < p_.l ? sampleEntry(i, j) : transformT1(i);
      element.multiplyAdd(sums_[i], entry_);
    }
  }

  void row(Poly& out, std::size_t i) { ntt::inverseOfWords(out, sums_[i]); }

 private:
  PQCPP_NOINLINE void sampleEntry(std::size_t i, std::size_t j) {
    keccak::Batch batch;
    EntryReader reader;
    p_.shake128(batch, source_.rho).add(reader.into(entry_), entryNonce(i, j));
    batch.finish();
  }

  void transformT1(std::size_t i) {
    Bytes t1 = source_.t1.subspan(i * polyBytes(kT1Bits));
    decodeMinusScaledT1(entry_, t1);
    ntt::forwardInPlace(entry_);
  }

  const Instance& p_;
  MatrixSource source_;
  Spectrum& entry_;
  std::span<Poly> sums_;
};

PQCPP_END_BACKEND
