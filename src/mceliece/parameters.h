// The parameter sets of Classic McEliece, and the layout of a private key.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "common/base/bytes.h"
#include "core/scheme_info.h"

namespace pqcpp::mceliece {

/// Of GF(q), q = 2^m. Bit i is the coefficient of z^i.
using Element = std::uint16_t;

/// f(z), which defines GF(2^m) for m = 12 or 13.
constexpr std::uint32_t fieldPolynomial(std::size_t m) {
  return m == 12 ? 0b1'0000'0000'1001 : 0b10'0000'0001'1011;
}

inline constexpr std::size_t kHashBytes = 32;  ///< Also of a seed and of a shared secret.

/// In (mu, nu)-semi-systematic form, the last mu pivots may lie anywhere among nu columns.
inline constexpr std::size_t kMu = 32;
inline constexpr std::size_t kNu = 64;

/// The private key's c, a bit for each of those columns that has a pivot, in systematic form.
inline constexpr std::uint64_t kSystematicPivots = (std::uint64_t{1} << kMu) - 1;

/// A binary Goppa code of length n over GF(2^m), which corrects t errors.
struct Code {
  std::size_t m, n, t;
  std::array<Element, 11> extension;  ///< F(y) - y^t, where F defines GF(q^t).

  [[nodiscard]] constexpr std::size_t q() const { return std::size_t{1} << m; }

  /// The public key T has mt rows of k bits.
  [[nodiscard]] constexpr std::size_t rows() const { return m * t; }
  [[nodiscard]] constexpr std::size_t k() const { return n - rows(); }
  [[nodiscard]] constexpr std::size_t rowBytes() const { return (k() + 7) / 8; }

  [[nodiscard]] constexpr std::size_t syndromeBytes() const { return (rows() + 7) / 8; }
  [[nodiscard]] constexpr std::size_t errorBytes() const { return n / 8; }
  [[nodiscard]] constexpr std::size_t controlBytes() const { return (2 * m - 1) * q() / 16; }
  [[nodiscard]] constexpr std::size_t privateKeyBytes() const {
    return kHashBytes + kNu / 8 + 2 * t + controlBytes() + errorBytes();
  }
};

inline constexpr Code k348864{12, 3488, 64, {0b10, 1, 0, 1}};
inline constexpr Code k460896{13, 4608, 96, {1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 1}};
inline constexpr Code k6688128{13, 6688, 128, {1, 1, 1, 0, 0, 0, 0, 1}};
inline constexpr Code k6960119{13, 6960, 119, {1, 0, 0, 0, 0, 0, 0, 0, 1}};
inline constexpr Code k8192128{13, 8192, 128, k6688128.extension};

/// The code that needs most of each buffer.
inline constexpr Code kLargest = k8192128;

struct Variant {
  bool semiSystematic;  ///< "f": key generation retries less often.
  bool confirmed;       ///< "pc": the ciphertext ends with a hash of the error vector.
};

inline constexpr Variant kPlain{false, false};
inline constexpr Variant kF{true, false};
inline constexpr Variant kPc{false, true};
inline constexpr Variant kPcf{true, true};

/// 1.0.18033.2.2, the KEMs of ISO/IEC 18033-2.
inline constexpr Oid kIsoArc{1, 0, 18033, 2, 2};

struct ParameterSet {
  Code code;
  Variant variant;
  SchemeInfo info;

  constexpr ParameterSet(std::string_view name, std::uint32_t number, int level, Code c, Variant v,
                         Cost cost, bool isRepresentative = false)
      : code(c),
        variant(v),
        info{.name = name,
             .family = "McEliece",
             .kind = Kind::kKem,
             .level = level,
             .standing = Standing::kWeakened,
             .oid = {kProjectArc, {6, number}},
             .publicKeyBytes = c.rows() * c.rowBytes(),
             .privateKeyBytes = c.privateKeyBytes(),
             .outputBytes = c.syndromeBytes() + (v.confirmed ? kHashBytes : 0),
             .sharedSecretBytes = kHashBytes,
             .seedRequests = {kHashBytes},
             .keyField = KeyField::kExpanded,
             .features = {.publicHalf = PublicHalf::kPutOff},
             .cost = cost,
             .isRepresentative = isRepresentative} {
    if (c.n == k348864.n) return;  // ISO has the other sixteen, in this order.
    info.alias = Identifier{info.oid, info.keyField};
    info.oid = {kIsoArc, {6, number - 4}};
  }
};

inline constexpr bool kRepresentative = true;

// The name, the last arc of the project's OID, and the level come first.
inline constexpr auto kMcElieceSets = std::array{
    ParameterSet("mceliece348864", 1, 1, k348864, kPlain, Cost::kHigh),
    ParameterSet("mceliece348864f", 2, 1, k348864, kF, Cost::kHigh),
    ParameterSet("mceliece348864pc", 3, 1, k348864, kPc, Cost::kHigh),
    ParameterSet("mceliece348864pcf", 4, 1, k348864, kPcf, Cost::kHigh, kRepresentative),
    ParameterSet("mceliece460896", 5, 3, k460896, kPlain, Cost::kVeryHigh),
    ParameterSet("mceliece460896f", 6, 3, k460896, kF, Cost::kVeryHigh, kRepresentative),
    ParameterSet("mceliece460896pc", 7, 3, k460896, kPc, Cost::kVeryHigh),
    ParameterSet("mceliece460896pcf", 8, 3, k460896, kPcf, Cost::kVeryHigh),
    ParameterSet("mceliece6688128", 9, 5, k6688128, kPlain, Cost::kVeryHigh),
    ParameterSet("mceliece6688128f", 10, 5, k6688128, kF, Cost::kVeryHigh),
    ParameterSet("mceliece6688128pc", 11, 5, k6688128, kPc, Cost::kVeryHigh),
    ParameterSet("mceliece6688128pcf", 12, 5, k6688128, kPcf, Cost::kVeryHigh),
    ParameterSet("mceliece6960119", 13, 5, k6960119, kPlain, Cost::kVeryHigh),
    ParameterSet("mceliece6960119f", 14, 5, k6960119, kF, Cost::kVeryHigh),
    ParameterSet("mceliece6960119pc", 15, 5, k6960119, kPc, Cost::kVeryHigh),
    ParameterSet("mceliece6960119pcf", 16, 5, k6960119, kPcf, Cost::kVeryHigh),
    ParameterSet("mceliece8192128", 17, 5, k8192128, kPlain, Cost::kVeryHigh),
    ParameterSet("mceliece8192128f", 18, 5, k8192128, kF, Cost::kVeryHigh),
    ParameterSet("mceliece8192128pc", 19, 5, k8192128, kPc, Cost::kVeryHigh),
    ParameterSet("mceliece8192128pcf", 20, 5, k8192128, kPcf, Cost::kVeryHigh),
};

/// C = (C0, C1). Without "pc", C1 is empty.
template <class Byte>
struct CiphertextParts {
  std::span<Byte> c0;  ///< The syndrome.
  std::span<Byte> c1;  ///< The confirmation.

  CiphertextParts(const Code& code, std::span<Byte> c) : c0(take(c, code.syndromeBytes())), c1(c) {}
};

/// The parts of an encoded private key. Byte is std::uint8_t, or that with const.
template <class Byte>
struct PrivateKeyParts {
  std::span<Byte> delta;        ///< The seed of the attempt that made the key.
  std::span<Byte> pivots;       ///< c.
  std::span<Byte> goppa;        ///< g, without its leading 1.
  std::span<Byte> controlBits;  ///< Of the Benes network that orders the field.
  std::span<Byte> s;            ///< Stands in for an error vector that cannot be decoded.

  PrivateKeyParts(const Code& code, std::span<Byte> key)
      : delta(take(key, kHashBytes)),
        pivots(take(key, kNu / 8)),
        goppa(take(key, 2 * code.t)),
        controlBits(take(key, code.controlBytes())),
        s(key) {}
};

}  // namespace pqcpp::mceliece
