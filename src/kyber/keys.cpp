#include "kyber/keys.h"

#include <utility>

#include "kyber/poly.h"

PQCPP_BEGIN_BACKEND(pqcpp::kyber)
namespace {

/// Takes one polynomial of t from `ek`.
Status decodeChecked(Spectrum& f, Bytes& ek) {
  return require(decodeAndCheckSpectrum(f, take(ek, polyBytes(12))).declassify(),  // ek is public.
                 "the public key fails the modulus check: a coefficient is 3329 or more");
}

}  // namespace

void ExpandedPublicKey::completeFromA(Parameters p, const PrivateKeyParts<const std::uint8_t>& dk) {
  Bytes ek = dk.ek;
  for (std::size_t i = 0; i < p.k; ++i) {
    for (std::size_t j = 0; j < i; ++j) std::swap(aTransposed[i][j], aTransposed[j][i]);
    decodeSpectrum(t[i], take(ek, polyBytes(12)));
  }
  append(hash, dk.h);
}

void MatrixSampler::startRow(sampling::Streams& xof, Matrix& a, std::size_t k, std::size_t i) {
  for (std::size_t j = 0; j < k; ++j) startEntry(xof, readers_[i][j].into(a[i][j]), i, j);
}

void MatrixSampler::startTransposed(sampling::Streams& xof, Matrix& aTransposed, std::size_t k) {
  for (std::size_t i = 0; i < k; ++i) {
    for (std::size_t j = 0; j < k; ++j)
      startEntry(xof, readers_[i][j].into(aTransposed[j][i]), i, j);
  }
}

Row MatrixSampler::sampleRow(MutableRow room, Symmetric& symmetric, Bytes rho, Side side,
                             std::size_t i) {
  sampling::Streams xof = symmetric.xof(rho);
  Column<Reader> readers;
  for (std::size_t j = 0; j < room.size(); ++j) {
    startEntry(xof, readers[j].into(room[j]), side == Side::kA ? i : j, side == Side::kA ? j : i);
  }
  symmetric.batch().finish();
  return room;
}

void MatrixSampler::startEntry(sampling::Streams& xof, Reader& reader, std::size_t i,
                               std::size_t j) {
  xof.add(reader, std::array{static_cast<std::uint8_t>(j), static_cast<std::uint8_t>(i)});
}

Status EncapsulationKey::Expansion::decode(Bytes ek) {
  ek_ = ek;
  for (std::size_t i = 0; i < p_.k; ++i) PQCPP_TRY(decodeChecked(key_.t[i], ek));
  return kOk;
}

Status EncapsulationKey::Stream::decode(Bytes ek) {
  ek_ = ek;
  Spectrum unused;
  for (std::size_t i = 0; i < p_.k; ++i) PQCPP_TRY(decodeChecked(unused, ek));
  return kOk;
}

void EncapsulationKey::Expansion::start() {
  if (std::exchange(hasStarted_, true)) return;
  hashing_ = symmetric_.start(Hash::kH, key_.hash, {ek_}).job();  // First, as it is the longest.
  sampling::Streams xof = symmetric_.xof(ek_.last(kSeedBytes));
  sampler_.startTransposed(xof, key_.aTransposed, p_.k);
}

Bytes EncapsulationKey::hash() const {
  if (isStreamed())
    return stream_->symmetric_.start(Hash::kH, stream_->hash_, {stream_->ek_}).get();
  if (expansion_ != nullptr) {
    expansion_->start();
    expansion_->symmetric_.batch().await(expansion_->hashing_);
  }
  return key_->hash;
}

void EncapsulationKey::startExpanding() const {
  if (!isStreamed() && expansion_ != nullptr) expansion_->start();
}

Row EncapsulationKey::row(MutableRow room, MatrixSampler::Side side, std::size_t i) const {
  if (isStreamed()) {
    const Bytes rho = stream_->ek_.last(kSeedBytes);
    return MatrixSampler::sampleRow(room, stream_->symmetric_, rho, side, i);
  }
  if (side == MatrixSampler::Side::kATransposed)
    return Row(key_->aTransposed[i]).first(room.size());
  for (std::size_t j = 0; j < room.size(); ++j) room[j] = key_->aTransposed[j][i];
  return room;
}

Row EncapsulationKey::t(MutableRow room) const {
  if (!isStreamed()) return Row(key_->t).first(room.size());
  Bytes ek = stream_->ek_;
  for (Spectrum& f : room) decodeSpectrum(f, take(ek, polyBytes(12)));
  return room;
}

PQCPP_END_BACKEND
