#include "kyber/pke.h"

#include <cstdint>
#include <span>

#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/lattice/sampling.h"
#include "common/ntt/in_place.h"
#include "common/ntt/ntt.h"
#include "kyber/poly.h"

PQCPP_BEGIN_BACKEND(pqcpp::kyber)
namespace {

using Side = MatrixSampler::Side;

constexpr std::size_t noiseBytes(std::size_t eta) { return 64 * eta; }

constexpr std::size_t keptNoiseBytes(Parameters p) {
  return kStreamsMatrix ? 0 : (2 * p.k + 1) * noiseBytes(p.eta1());
}

void sampleBinomial(Coefficients& f, Bytes in, std::size_t eta) {
  (eta == 2 ? sampling::centredBinomial<2, kN> : sampling::centredBinomial<3, kN>)(f, in);
}

/// `out` may be one of `a`.
void dot(Spectrum& out, Row a, std::span<const Multiplier> b) { ntt::dot<kMaxRank>(out, a, b); }

Coefficients& inverse(Spectrum& f) {
  ntt::inverseOfWords(f, f);
  return f;
}

}  // namespace

Pke::Pke(Arena& work, Parameters p, Symmetric& symmetric)
    : scope_(work),
      vector_(work.take<Multiplier>(p.k)),
      row_(work.take<Spectrum>(p.k)),
      noise_(work.take<std::uint8_t>(keptNoiseBytes(p))),
      symmetric_(symmetric),
      p_(p) {}

std::size_t Pke::bytesTaken(Parameters p) {
  return Arena::bytesFor<Multiplier>(p.k) + Arena::bytesFor<Spectrum>(p.k) +
         Arena::bytesFor<std::uint8_t>(keptNoiseBytes(p));
}

/// Given room, each row of A is sampled beside the hash of what the rows before it gave.
void Pke::keyGen(MutableBytes ek, MutableBytes dk, Bytes rho, Bytes sigma, MatrixRoom* room,
                 Symmetric::HashOfNewKey& hashOfEk) {
  ct::declassify(rho);  // It is part of the public key.
  const Bytes whole = ek;
  const bool keepsA = !kStreamsMatrix || (kHasKeyObjects && room != nullptr);
  keccak::Batch& batch = symmetric_.batch();
  sampling::Streams xof = symmetric_.xof(rho);
  if (keepsA) room->sampler.startRow(xof, room->a, p_.k, 0);  // 3-7
  startNoise(sigma, 2 * p_.k, 0);                             // 8-15
  for (std::size_t i = 0; i < p_.k; ++i) {
    const keccak::Batch::Job needed = batch.latest();
    if (keepsA && i + 1 < p_.k) room->sampler.startRow(xof, room->a, p_.k, i + 1);
    batch.awaitThrough(needed);
    for (std::size_t j = 0; i == 0 && j < p_.k; ++j) {
      sampleSecret(j);                                   // 16
      encodeSpectrum(take(dk, polyBytes(12)), spare());  // 20
    }
    const Row a = keepsA ? Row(room->a[i]).first(p_.k)
                         : MatrixSampler::sampleRow(row_, symmetric_, rho, Side::kA, i);
    dot(product(), a, vector_);
    sampleNoise(spare(), p_.k + i, p_.eta1());
    ntt::forwardInPlace(spare());                        // 17
    ntt::accumulate(product(), spare());                 // 18
    encodeSpectrum(take(ek, polyBytes(12)), product());  // 19
    hashOfEk.advance(ek.size());
  }
  append(ek, rho);
  ct::declassify(whole);  // The public key.
}

void Pke::encrypt(MutableBytes c, const EncapsulationKey& ek, Bytes m, const keccak::Pending& r) {
  startEncrypting(ek, r);
  for (std::size_t i = 0; i <= p_.k; ++i) encryptPart(take(c, partBytes(i)), ek, m, i);
}

ct::Mask Pke::encryptsTo(Bytes c, const EncapsulationKey& ek, Bytes m, const keccak::Pending& r) {
  startEncrypting(ek, r);
  ct::Mask isEqual = ct::Mask::ifZero(0);
  for (std::size_t i = 0; i <= p_.k; ++i) {
    const MutableBytes part = bytesOfWords(std::span<std::int16_t>(spare())).first(partBytes(i));
    encryptPart(part, ek, m, i);
    isEqual = isEqual & ct::Mask::ifEqual(take(c, part.size()), part);
  }
  return isEqual;
}

void Pke::startEncrypting(const EncapsulationKey& ek, const keccak::Pending& r) {
  ek.startExpanding();                  // 2-8
  startNoise(r.get(), p_.k, p_.k + 1);  // 9-17
  symmetric_.batch().finish();
  for (std::size_t i = 0; i < p_.k; ++i) sampleSecret(i);  // 18
}

/// Part i of a ciphertext is u[i], and part k is v. `part` may lie in spare().
void Pke::encryptPart(MutableBytes part, const EncapsulationKey& ek, Bytes m, std::size_t i) {
  const bool isV = i == p_.k;
  dot(product(), isV ? ek.t(row_) : ek.row(row_, Side::kATransposed, i), vector_);  // 19, 21
  Coefficients& sum = inverse(product());
  sampleNoise(spare(), p_.k + i, Parameters::kEta2);
  add(sum, spare());
  if (isV) {
    decodeCompressed<1>(spare(), m);  // 20
    add(sum, spare());
    (p_.dv() == 4 ? encodeCompressed<4> : encodeCompressed<5>)(part, sum);  // 23
  } else {
    (p_.du() == 10 ? encodeCompressed<10> : encodeCompressed<11>)(part, sum);  // 22
  }
}

std::size_t Pke::partBytes(std::size_t i) const { return polyBytes(i == p_.k ? p_.dv() : p_.du()); }

void Pke::decrypt(MutableBytes m, std::span<const Multiplier> s, Bytes c) {
  for (Spectrum& u : row_) {
    (p_.du() == 10 ? decodeCompressed<10> : decodeCompressed<11>)(u, take(c, partBytes(0)));  // 3
    ntt::forwardInPlace(u);
  }
  dot(product(), row_, s);
  Coefficients& w = spare();
  (p_.dv() == 4 ? decodeCompressed<4> : decodeCompressed<5>)(w, c);  // 4
  add<-1>(w, inverse(product()));                                    // 6
  encodeCompressed<1>(m, w);                                         // 7
}

void Pke::decodeSecret(std::span<Multiplier> s, Bytes dk) {
  for (std::size_t i = 0; i < p_.k; ++i) {
    decodeSpectrum(spare(), take(dk, polyBytes(12)));
    ntt::prepare(s[i], spare());
  }
}

std::span<const Multiplier> Pke::decodeSecret(Bytes dk) {
  decodeSecret(vector_, dk);
  return vector_;
}

bool Pke::isKeyPair(const EncapsulationKey& ek, const PrivateKeyParts<const std::uint8_t>& dk) {
  const auto eta = static_cast<std::int16_t>(p_.eta1());
  ct::Mask valid = ct::Mask::ifZero(0);
  for (std::size_t i = 0; i < p_.k; ++i) {
    valid = valid & decodeAndCheckSpectrum(spare(), dk.dkPke.subspan(i * polyBytes(12)));
    ntt::prepare(vector_[i], spare());
    valid = valid & isSmall(inverse(spare()), eta);
  }
  for (std::size_t i = 0; i < p_.k; ++i) {
    dot(product(), ek.row(row_, Side::kA, i), vector_);
    decodeSpectrum(spare(), dk.ek.subspan(i * polyBytes(12)));
    ntt::accumulate<-1>(spare(), product());
    valid = valid & isSmall(inverse(spare()), eta);
  }
  return valid.declassify();  // True for every real key, and the caller reports it.
}

/// PRF(seed, 0), PRF(seed, 1), ...: first those for eta1, then those for eta2.
void Pke::startNoise(Bytes seed, std::size_t withEta1, std::size_t withEta2) {
  noiseSeed_ = seed;
  if constexpr (kStreamsMatrix) return;
  sampling::Streams prf = symmetric_.prf(seed);
  for (std::size_t n = 0; n < withEta1 + withEta2; ++n) {
    const std::size_t eta = n < withEta1 ? p_.eta1() : Parameters::kEta2;
    prf.add(noise(n, eta), std::array{static_cast<std::uint8_t>(n)});
  }
}

MutableBytes Pke::noise(std::size_t n, std::size_t eta) {
  return noise_.subspan(n * noiseBytes(p_.eta1()), noiseBytes(eta));
}

void Pke::sampleNoise(Coefficients& f, std::size_t n, std::size_t eta) {
  if constexpr (kStreamsMatrix) {
    Wiped<ByteArray<noiseBytes(3)>> longest;
    const MutableBytes bytes = MutableBytes(longest).first(noiseBytes(eta));
    symmetric_.prf(noiseSeed_).add(bytes, std::array{static_cast<std::uint8_t>(n)});
    symmetric_.batch().finish();
    sampleBinomial(f, bytes, eta);
  } else {
    sampleBinomial(f, noise(n, eta), eta);
  }
}

/// Element i of s or y, whose transform is left in spare() too.
void Pke::sampleSecret(std::size_t i) {
  sampleNoise(spare(), i, p_.eta1());
  ntt::forwardInPlace(spare());
  ntt::prepare(vector_[i], spare());
}

PQCPP_END_BACKEND
