// K-PKE, the encryption scheme inside ML-KEM and Kyber (FIPS 203, section 5).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/keccak/batch.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "kyber/keys.h"
#include "kyber/parameters.h"
#include "kyber/symmetric.h"

PQCPP_BEGIN_BACKEND(pqcpp::kyber)

class Pke {
 public:
  /// Where keyGen() puts A.
  struct MatrixRoom {
    explicit MatrixRoom(Matrix& matrix) : a(matrix) {}

    Matrix& a;
    MatrixSampler sampler;
  };

  /// Takes bytesTaken() from `work`, and wipes them at its end.
  Pke(Arena& work, Parameters p, Symmetric& symmetric);
  static std::size_t bytesTaken(Parameters p);

  /// Algorithm 13, from step 2. `room` may be null where kStreamsMatrix.
  void keyGen(MutableBytes ek, MutableBytes dk, Bytes rho, Bytes sigma, MatrixRoom* room,
              Symmetric::HashOfNewKey& hashOfEk);

  /// Algorithm 14.
  void encrypt(MutableBytes c, const EncapsulationKey& ek, Bytes m, const keccak::Pending& r);

  /// Whether that gives `c`. It holds one polynomial of its own ciphertext at a time.
  ct::Mask encryptsTo(Bytes c, const EncapsulationKey& ek, Bytes m, const keccak::Pending& r);

  /// Algorithm 15, whose step 5 is decodeSecret().
  void decrypt(MutableBytes m, std::span<const Multiplier> s, Bytes c);

  /// As in the standard, a field of q or more stands for its residue.
  void decodeSecret(std::span<Multiplier> s, Bytes dk);

  /// The same into this object, until the next encryption.
  std::span<const Multiplier> decodeSecret(Bytes dk);

  /// Whether keyGen() could have made this pair: s is reduced, and s and t - As are both noise.
  bool isKeyPair(const EncapsulationKey& ek, const PrivateKeyParts<const std::uint8_t>& dk);

 private:
  void startEncrypting(const EncapsulationKey& ek, const keccak::Pending& r);
  void encryptPart(MutableBytes part, const EncapsulationKey& ek, Bytes m, std::size_t i);
  [[nodiscard]] std::size_t partBytes(std::size_t i) const;

  void startNoise(Bytes seed, std::size_t withEta1, std::size_t withEta2);
  MutableBytes noise(std::size_t n, std::size_t eta);
  void sampleNoise(ntt::Words<Ring>& f, std::size_t n, std::size_t eta);
  void sampleSecret(std::size_t i);

  // Between two rows their room is free, and every set has at least these two places in it.
  Spectrum& product() { return row_[0]; }
  Spectrum& spare() { return row_[1]; }

  Arena::SecretScope scope_;
  std::span<Multiplier> vector_;  ///< s when generating or decrypting, and y when encrypting.
  MutableRow row_;                ///< u, or a row of A or t.
  MutableBytes noise_;  ///< The PRF's outputs. Where kStreamsMatrix, each is made as it is used.
  Bytes noiseSeed_;
  Symmetric& symmetric_;
  Parameters p_;
};

PQCPP_END_BACKEND
