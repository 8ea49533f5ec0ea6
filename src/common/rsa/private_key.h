// RSA's private operation and the checks of its key (RFC 8017), in constant time. Crypto++'s
// Integer branches on its operands. It is for code that is compiled once: see operationsFor().
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/backend.h"
#include "common/base/bytes.h"

namespace pqcpp::rsa {

inline constexpr std::size_t kMaxModulusBytes = 512;

/// Big-endian numbers with no zero in front, whose lengths are public. n is odd, and has at most
/// kMaxModulusBytes. p and q have half as many, dP, dQ and qInv at most that, and d at most as
/// many.
struct PrivateKey {
  Bytes n;
  std::uint32_t e;
  Bytes d, p, q, dP, dQ, qInv;
};

/// Each erases the stack that it used. Only the verdicts are public.
struct Operations {
  /// Whether the numbers agree as section 3.2 says. It does not test p and q for being prime.
  bool (*isConsistent)(const PrivateKey& key);

  /// RSASP1, for m below n and as long. A signature that is wrong modulo one prime would give away
  /// the other, so it writes none unless s^e = m, and returns whether it did.
  bool (*sign)(MutableBytes signature, const PrivateKey& key, Bytes m);
};

}  // namespace pqcpp::rsa
