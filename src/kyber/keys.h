// The keys, encoded and expanded.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "common/base/bytes.h"
#include "common/base/footprint.h"
#include "common/keccak/batch.h"
#include "common/lattice/sampling.h"
#include "common/simd/target.h"
#include "core/algorithm.h"
#include "kyber/parameters.h"
#include "kyber/symmetric.h"

PQCPP_BEGIN_BACKEND(pqcpp::kyber)

template <class Element>
using Column = std::array<Element, kMaxRank>;
using Matrix = Column<Column<Spectrum>>;

/// k transforms.
using Row = std::span<const Spectrum>;
using MutableRow = std::span<Spectrum>;

/// Whether an operation on bytes holds A a row at a time. That leaves some of several lanes idle,
/// and costs a microcontroller nothing.
inline constexpr bool kStreamsMatrix = kLowMemory || kIsMicrocontroller;

/// dk_PKE || ek || H(ek) || z. Byte is std::uint8_t, or that with const.
template <class Byte>
struct PrivateKeyParts {
  std::span<Byte> dkPke, ek, h, z;

  PrivateKeyParts(Parameters p, std::span<Byte> dk)
      : dkPke(take(dk, p.vectorBytes())),
        ek(take(dk, p.publicKeyBytes())),
        h(take(dk, kSeedBytes)),
        z(dk) {}
};

/// What Algorithm 14 has after step 8, and H(ek).
struct ExpandedPublicKey : ExpandedKey {
  /// After key generation has left A itself in aTransposed.
  void completeFromA(Parameters p, const PrivateKeyParts<const std::uint8_t>& dk);

  Matrix aTransposed;
  Column<Spectrum> t;
  Seed hash;
};

/// Entry (i, j) of A is SampleNTT(rho || j || i). This must outlive the jobs that it starts.
class MatrixSampler {
 public:
  /// Algorithm 13, steps 4 to 6.
  void startRow(sampling::Streams& xof, Matrix& a, std::size_t k, std::size_t i);
  /// Algorithm 14, steps 4 to 8.
  void startTransposed(sampling::Streams& xof, Matrix& aTransposed, std::size_t k);

  enum class Side : std::uint8_t { kA, kATransposed };

  /// Row i alone, to the end.
  static Row sampleRow(MutableRow room, Symmetric& symmetric, Bytes rho, Side side, std::size_t i);

 private:
  using Reader = sampling::UniformReader<Ring, 12>;
  static void startEntry(sampling::Streams& xof, Reader& reader, std::size_t i, std::size_t j);

  Column<Column<Reader>> readers_;
};

/// ek within one operation. One that came as bytes is expanded on first use, so that its matrix and
/// its hash share lanes with the hashes that the operation has asked for by then.
class EncapsulationKey {
 public:
  explicit EncapsulationKey(const ExpandedPublicKey& key) : key_(&key) {}

  /// What turns bytes into such a key.
  class Expansion {
   public:
    Expansion(Parameters p, Symmetric& symmetric, ExpandedPublicKey& key)
        : p_(p), symmetric_(symmetric), key_(key) {}

    /// Algorithm 14, steps 2 and 3, with the modulus check of section 7.2.
    Status decode(Bytes ek);

   private:
    friend class EncapsulationKey;
    void start();

    Parameters p_;
    Symmetric& symmetric_;
    ExpandedPublicKey& key_;
    Bytes ek_;
    MatrixSampler sampler_;
    keccak::Batch::Job hashing_{};
    bool hasStarted_ = false;
  };

  /// What keeps the bytes instead, where kStreamsMatrix. Each use computes what it needs.
  class Stream {
   public:
    Stream(Parameters p, Symmetric& symmetric) : p_(p), symmetric_(symmetric) {}

    /// The modulus check of section 7.2.
    Status decode(Bytes ek);

   private:
    friend class EncapsulationKey;

    Parameters p_;
    Symmetric& symmetric_;
    Bytes ek_;
    Seed hash_;
  };

  explicit EncapsulationKey(Expansion& expansion) : key_(&expansion.key_), expansion_(&expansion) {}
  explicit EncapsulationKey(Stream& stream) : stream_(&stream) {}

  /// H(ek).
  [[nodiscard]] Bytes hash() const;

  /// The rows may be asked for once the batch has finished after this.
  void startExpanding() const;

  // Each is in `room` unless the key holds it.
  [[nodiscard]] Row row(MutableRow room, MatrixSampler::Side side, std::size_t i) const;
  [[nodiscard]] Row t(MutableRow room) const;

 private:
  [[nodiscard]] bool isStreamed() const {
    return !kHasKeyObjects || (kStreamsMatrix && stream_ != nullptr);
  }

  const ExpandedPublicKey* key_ = nullptr;
  Expansion* expansion_ = nullptr;
  Stream* stream_ = nullptr;
};

/// Algorithm 18, steps 1 to 4.
struct DecapsulationKey {
  std::span<const Multiplier> dkPke;
  EncapsulationKey ekPke;
  Bytes h;
  Bytes z;
};

PQCPP_END_BACKEND
