// The schemes that the benchmark has rows for: pqcpp's, and the classical ones that they replace.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "bench/contenders.h"

namespace pqcpp::bench {

inline constexpr const char* kRsa = "RSA-3072";
inline constexpr const char* kEcdsa = "ECDSA-P256";
inline constexpr const char* kEcdsaP384 = "ECDSA-P384";
inline constexpr const char* kEcdh = "ECDH-P256";
inline constexpr const char* kEcdhP384 = "ECDH-P384";
inline constexpr const char* kEd25519 = "Ed25519";
inline constexpr const char* kX25519 = "X25519";

struct Subject {
  std::string name;
  std::string family;
  int level;  ///< Zero for a classical scheme.
  std::size_t publicKeyBytes;
  std::size_t privateKeyBytes;
  std::size_t outputBytes;
  std::size_t secretBytes;  ///< Zero for a signature scheme.
  bool isSlow = false;      ///< One operation takes up to seconds in some implementation.

  [[nodiscard]] bool isKem() const { return secretBytes != 0; }

  /// Whether it runs without a filter.
  [[nodiscard]] bool isInDefaultSelection() const;

  [[nodiscard]] Case blankCase() const;
};

const std::vector<Subject>& subjects();

}  // namespace pqcpp::bench
