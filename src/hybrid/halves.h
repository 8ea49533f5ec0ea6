// What a hybrid is made of: a post-quantum KEM, M, and a traditional Diffie-Hellman group, T.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/curves/curve.h"
#include "common/curves/words.h"
#include "core/scheme_info.h"

namespace pqcpp::hybrid {

struct KemHalf {
  std::string_view name;
  int level;
  std::size_t publicKeyBytes, privateKeyBytes, ciphertextBytes;
  /// The random bytes of an encapsulation. Zero for a KEM that makes its own requests.
  std::size_t messageBytes;
};

inline constexpr std::size_t kKemSecretBytes = 32;
inline constexpr std::size_t kMlKemSeedBytes = 64;
inline constexpr std::size_t kMlKemMessageBytes = 32;

/// FIPS 203, section 8.
inline constexpr KemHalf kMlKem768{"ML-KEM-768", 3, 1184, 2400, 1088, kMlKemMessageBytes};
inline constexpr KemHalf kMlKem1024{"ML-KEM-1024", 5, 1568, 3168, 1568, kMlKemMessageBytes};
inline constexpr KemHalf kSntrup761{"sntrup761", 2, 1158, 1763, 1039, 0};

struct GroupHalf {
  const ec::Curve* curve;   ///< Null for X25519.
  std::size_t scalarBytes;  ///< Also those of its secret.
  std::size_t pointBytes;
  std::size_t seedBytes;  ///< The random bytes that make a scalar.
};

inline constexpr std::size_t kMaxGroupSeedBytes = 96;

inline constexpr GroupHalf kX25519{nullptr, x25519::kBytes, x25519::kBytes, x25519::kBytes};

/// A scalar is the remainder of a number that is 64 bits longer, so every seed gives one.
constexpr GroupHalf reducing(const ec::Curve& curve) {
  return {&curve, curve.bytes, curve.pointBytes(), curve.bytes + 8};
}

/// A scalar is the first of so many candidates that is in range.
constexpr GroupHalf choosing(const ec::Curve& curve, std::size_t candidates) {
  return {&curve, curve.bytes, curve.pointBytes(), candidates * curve.bytes};
}

/// Of the halves in keys, ciphertexts and secrets. In random bytes, the KEM's always come first.
enum class Order : std::uint8_t { kKemFirst, kGroupFirst };

struct ParameterSet {
  SchemeInfo info;
  KemHalf m;
  GroupHalf t;
  Order order = Order::kKemFirst;
  std::string_view label{};  ///< Of a secret that SHA3-256 binds to both points.
};

}  // namespace pqcpp::hybrid
