// The keys, encoded and expanded, and the steps that expand them.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/wipe.h"
#include "common/keccak/batch.h"
#include "common/simd/target.h"
#include "core/algorithm.h"
#include "hqc/parameters.h"
#include "hqc/sampling.h"
#include "hqc/symmetric.h"
#include "hqc/vector.h"

PQCPP_BEGIN_BACKEND(pqcpp::hqc)

/// The parts of a whole key, which is a private key of 2025. Byte is std::uint8_t, or that with
/// const.
template <class Byte>
struct WholeKey {
  std::span<Byte> ek, dkPke, sigma, seed;

  WholeKey(const Parameters& p, std::span<Byte> key)
      : ek(take(key, p.publicKeyBytes())),
        dkPke(take(key, kSeedBytes)),
        sigma(take(key, p.k)),
        seed(key) {}
};

/// SampleVect.
inline void sampleVect(Vector& h, const Parameters& p, Symmetric& symmetric, Bytes seed) {
  symmetric.await(symmetric.xof(h.bytes().first(p.vectorBytes()), seed));
  h.clearPadding();
}

/// y and then x, which SampleFixedWeightVect$ draws from one stream.
class SecretVectors {
 public:
  SecretVectors(const Parameters& p, Symmetric& symmetric) : symmetric_(symmetric), sampler_(p) {}

  void startYAndX(Bytes dkPke) { start(supports_, dkPke); }
  /// Decryption needs no x.
  void startY(Bytes dkPke) { start(std::span<Support>(supports_).first(1), dkPke); }

  void writeY(Vector& y) { write(y, supports_[0]); }
  void writeX(Vector& x) { write(x, supports_[1]); }

 private:
  void start(std::span<Support> supports, Bytes dkPke) {
    sampler_.start(supports);
    sampling_ = symmetric_.xof(sampler_, dkPke);
  }

  void write(Vector& vector, const Support& support) {
    symmetric_.await(sampling_);
    support.writeTo(vector.bytes());
  }

  Symmetric& symmetric_;
  RejectionSampler sampler_;
  keccak::Batch::Job sampling_{};
  Wiped<std::array<Support, 2>> supports_;
};

/// (seed of HQC-PKE, sigma) = XOF(seed of HQC-KEM)
class ExpandedSeed {
 public:
  ExpandedSeed(const Parameters& p, Symmetric& symmetric, Bytes seed) {
    bytes_ = symmetric.seedXof(MutableBytes(room_).first(kSeedBytes + p.k), seed).get();
  }

  [[nodiscard]] Bytes seedPke() const { return bytes_.first(kSeedBytes); }
  [[nodiscard]] Bytes sigma() const { return bytes_.subspan(kSeedBytes); }

 private:
  Wiped<ByteArray<kSeedBytes + kLargest.k>> room_;
  Bytes bytes_;
};

/// The uniform vector h, and s = x + h y.
struct EncryptionKey {
  explicit EncryptionKey(const Parameters& p) : h(p), s(p) {}

  Vector h, s;
};

struct PublicKey : ExpandedKey {
  explicit PublicKey(const Parameters& p) : pke(p) {}

  Status decode(const Parameters& p, Symmetric& symmetric, Bytes ek) {
    PQCPP_TRY(
        require(ek.back() >> p.n % 8 == 0, "the public key has padding bits that are not zero"));
    const keccak::Pending hashing = symmetric.h(hash, ek);
    sampleVect(pke.h, p, symmetric, ek.first(kSeedBytes));
    pke.s.assign(ek.subspan(kSeedBytes));
    symmetric.await(hashing);
    return kOk;
  }

  EncryptionKey pke;
  Seed hash;  ///< H(ek)
};

struct PrivateKey : ExpandedKey {
  PrivateKey(const Parameters& p, const PublicKey& itsPublic) : y(p), sigma(p.k), ek(itsPublic) {}

  void decode(SecretVectors& secrets, Bytes dkPke, Bytes itsSigma) {
    secrets.startY(dkPke);
    secrets.writeY(y);
    append(sigma.bytes(), itsSigma);
  }

  Vector y;
  Buffer<kLargest.k> sigma;  ///< The rejection key.
  const PublicKey& ek;
};

PQCPP_END_BACKEND
