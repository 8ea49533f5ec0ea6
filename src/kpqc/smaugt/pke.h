// SMAUG-T.PKE, the encryption scheme inside the KEM: keys from module LWE, and ciphertexts from
// module LWR. Its streams go through a keccak::Batch that the KEM shares.
//
// The specification's figures transpose A in key generation, and the known answers in encryption.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/keccak/batch.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "core/status.h"
#include "kpqc/smaugt/message.h"
#include "kpqc/smaugt/parameters.h"
#include "kpqc/smaugt/poly.h"
#include "kpqc/smaugt/sampling.h"

PQCPP_BEGIN_BACKEND(pqcpp::smaugt)

/// The columns of A, and then b as one more: each output of encryption is one of them times r.
using EncryptionKey = std::array<Row, kMaxRank + 1>;

class Pke {
 public:
  explicit Pke(Parameters parameters) : p_(parameters) {}

  /// The hash runs once its value is wanted, or sooner beside another. An input of a block or more
  /// must live until then.
  keccak::Pending start(keccak::Function function, MutableBytes output,
                        const keccak::Batch::Input& input) {
    return {batch_, batch_.add(function, output, input), output};
  }

  /// A public key as bytes, which gives the parts of an EncryptionKey one at a time. Making it
  /// starts the streams of A. A Pke serves one such key.
  class EncodedKey {
   public:
    EncodedKey(Pke& pke, Bytes pk) : pke_(pke), p_(pke.p_), b_(pk.subspan(kSeedBytes)) {
      for (std::size_t i = 0; i < p_.k; ++i) {
        for (std::size_t j = 0; j < p_.k; ++j) {
          const ByteArray<2> place{static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(j)};
          jobs_[i][j] = pke.batch_.add(keccak::kShake128,
                                       MutableBytes(pke.matrix_[i][j]).first(polyBytes(p_.logQ)),
                                       {pk.first(kSeedBytes), place});
        }
      }
    }

    /// Valid until the next call, or the next decryption.
    const Row& operator[](std::size_t j) const {
      expand(pke_.row_, j);
      return pke_.row_;
    }

    void expand(Row& column, std::size_t j) const {
      for (std::size_t i = 0; i < p_.k; ++i)
        pke_.decodeEntry(column, i, j < p_.k ? a(i, j) : b(i), p_.logQ);
    }

    /// Row i of A, which is valid as long.
    [[nodiscard]] const Row& row(std::size_t i) const {
      for (std::size_t j = 0; j < p_.k; ++j) pke_.decodeEntry(pke_.row_, j, a(i, j), p_.logQ);
      return pke_.row_;
    }

    [[nodiscard]] Bytes b(std::size_t i) const { return b_.subspan(i * polyBytes(p_.logQ)); }

   private:
    [[nodiscard]] Bytes a(std::size_t i, std::size_t j) const {
      pke_.batch_.await(jobs_[i][j]);
      return pke_.matrix_[i][j];
    }

    Pke& pke_;
    const Parameters& p_;
    Bytes b_;
    std::array<std::array<keccak::Batch::Job, kMaxRank>, kMaxRank> jobs_;
  };

  void keyGen(MutableBytes pk, MutableBytes sk, Bytes seed) {
    Wiped<KeyStreams> streams;
    keccak::hash(keccak::kSha3With512, streams.seeds, {seed});
    const Bytes sigma = Bytes(streams.seeds).first(kSeedBytes);
    MutableBytes b = append(pk, Bytes(streams.seeds).last(kSeedBytes));
    ct::declassify(pk.first(kSeedBytes));  // The seed of A is part of the public key.

    for (std::size_t i = 0; i < p_.k; ++i)
      batch_.add(keccak::kShake256, streams.s[i], {sigma, ByteArray<2>{nonceOf(i), 0}});
    for (std::size_t i = 0; i < p_.k; ++i)
      batch_.add(keccak::kShake256, streams.e[i], {sigma, ByteArray<1>{nonceOf(i)}});
    const EncodedKey key(*this, pk);
    batch_.finish();

    for (std::size_t i = 0; i < p_.k; ++i) {
      for (std::uint8_t attempt = 1; !FixedWeight::sample(s_.poly, streams.s[i], p_.weight);
           ++attempt)
        keccak::hash(keccak::kShake256, streams.s[i], {sigma, ByteArray<2>{nonceOf(i), attempt}});
      encodeTernary(take(sk, polyBytes(2)), s_.poly);
      s_.crt.forward(s_.vector, i, s_.poly, 1);
    }

    // b = e - A s
    for (std::size_t i = 0; i < p_.k; ++i) {
      const Crt::Coefficients product = s_.crt.dot(key.row(i), s_.vector, p_.k);
      Gaussian::sample(s_.poly, streams.e[i]);
      addMultiple(s_.poly, product, -1);
      setMultiple(s_.poly, s_.poly, scaledOne(p_.logQ));
      encodeRounded(take(b, polyBytes(p_.logQ)), s_.poly, p_.logQ);
    }
  }

  /// `pk` is an EncryptionKey or an EncodedKey.
  template <class Key>
  void encrypt(MutableBytes c, const Key& pk, Bytes mu, Bytes coins) {
    sampleEphemeral(coins);
    // c1 = round(p/q A^T r)
    for (std::size_t j = 0; j < p_.k; ++j) {
      setMultiple(s_.poly, s_.crt.dot(pk[j], s_.vector, p_.k), scaledOne(p_.logQ));
      encodeRounded(take(c, polyBytes(p_.logP)), s_.poly, p_.logP);
    }
    // c2 = round(p'/q b^T r + p'/2 mu)
    const Crt::Coefficients product = s_.crt.dot(pk[p_.k], s_.vector, p_.k);
    encodeMessage(s_.poly, mu, p_);
    addMultiple(s_.poly, product, scaledOne(p_.logQ));
    encodeRounded(c, s_.poly, p_.logP2);
  }

  /// mu = round(2/p c1^T s + 2/p' c2)
  void decrypt(MutableBytes mu, const SecretVector& s, Bytes c) {
    for (std::size_t j = 0; j < p_.k; ++j)
      decodeEntry(row_, j, take(c, polyBytes(p_.logP)), p_.logP);
    decodeScaled(s_.poly, c, p_.logP2);
    addMultiple(s_.poly, s_.crt.dot(row_, s, p_.k), scaledOne(p_.logP));
    decodeMessage(mu, s_.poly, p_);
  }

  /// Fails for a vector that HWT cannot give.
  Status decodeSecret(SecretVector& s, Bytes sk) {
    ct::Mask isTernary = ct::Mask::ifZero(0);
    ct::Mask weighsRight = isTernary;
    for (std::size_t i = 0; i < p_.k; ++i) {
      decodeTernary(s_.poly, take(sk, polyBytes(2)));
      isTernary = isTernary & power_of_two::isSmall(s_.poly, 1);
      weighsRight = weighsRight & hasWeight(s_.poly, p_.weight);
      s_.crt.forward(s, i, s_.poly, 2);
    }
    // Both are true for every real key, and the caller is told.
    PQCPP_TRY(require(isTernary.declassify(),
                      "the private key's secret vector has a coefficient out of range"));
    return require(weighsRight.declassify(),
                   "the private key's secret vector has the wrong weight");
  }

  /// Whether b + A s is a noise that dGaussian can give.
  ct::Mask belongTogether(const EncodedKey& pk, const SecretVector& s) {
    ct::Mask isNoise = ct::Mask::ifZero(0);
    Wiped<ByteArray<polyBytes(kLargest.logQ)>> e;
    for (std::size_t i = 0; i < p_.k; ++i) {
      const Crt::Coefficients product = s_.crt.dot(pk.row(i), s, p_.k);
      decodeScaled(s_.poly, pk.b(i), p_.logQ);
      addMultiple(s_.poly, product, scaledOne(p_.logQ));
      encodeRounded(e, s_.poly, p_.logQ);
      decodeCentred(s_.poly, e, p_.logQ);
      isNoise = isNoise & power_of_two::isSmall(s_.poly, Gaussian::kBound);
    }
    return isNoise;
  }

  /// A place for decodeSecret(), until keyGen() or encrypt().
  SecretVector& heldSecret() { return s_.vector; }

 private:
  struct KeyStreams {
    ByteArray<2 * kSeedBytes> seeds;  ///< sigma, for s and e, and then the seed of A.
    std::array<ByteArray<FixedWeight::kBytes>, kMaxRank> s;
    std::array<ByteArray<Gaussian::kBytes>, kMaxRank> e;
  };

  [[nodiscard]] std::uint8_t nonceOf(std::size_t i) const {
    return static_cast<std::uint8_t>(i * p_.k);
  }

  /// Makes r the vector that is held.
  void sampleEphemeral(Bytes coins) {
    Wiped<std::array<ByteArray<polyBytes(kLargest.coinBits)>, kMaxRank>> streams;
    std::array<keccak::Batch::Job, kMaxRank> jobs{};
    for (std::size_t i = 0; i < p_.k; ++i) {
      jobs[i] =
          batch_.add(keccak::kShake256, MutableBytes(streams[i]).first(polyBytes(p_.coinBits)),
                     {coins, ByteArray<1>{static_cast<std::uint8_t>(i)}});
    }
    for (std::size_t i = 0; i < p_.k; ++i) {
      batch_.await(jobs[i]);
      sampleSparseBinomial(s_.poly, streams[i], p_.coinBits);
      s_.crt.forward(s_.vector, i, s_.poly, 1);
    }
  }

  void decodeEntry(Row& row, std::size_t j, Bytes in, std::size_t bits) {
    decodeCentred(s_.poly, in, bits);
    Crt::forward(row, j, s_.poly, kHalfQ);
  }

  struct Secrets {
    SecretVector vector;
    Crt crt;
    Poly poly;
  };

  Wiped<Secrets> s_;
  std::array<std::array<ByteArray<polyBytes(kLargest.logQ)>, kMaxRank>, kMaxRank> matrix_;
  Row row_;
  keccak::Batch batch_;
  Parameters p_;
};

PQCPP_END_BACKEND
