// AES-256 in counter mode, from Crypto++. It takes constant time only where Crypto++'s AES does:
// see docs/security.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "common/bytes.h"
#include "common/compiler.h"

namespace pqcpp::aes {

inline constexpr std::size_t kKeyBytes = 32;
inline constexpr std::size_t kBlockBytes = 16;

/// A block, as a big-endian number of 128 bits. It may be secret.
struct Counter {
  std::uint64_t high;
  std::uint64_t low;

  static Counter from(Bytes block);

  void increment() {
    const std::uint64_t next = opaque(low + 1);  // Or a loop's end might be tested on the counter.
    high += (low & ~next) >> 63;
    low = next;
  }
};

/// Allocates, and wipes its key at its end. One object serves one thread.
class Aes256 {
 public:
  explicit Aes256(Bytes key);
  Aes256(const Aes256&) = delete;
  Aes256& operator=(const Aes256&) = delete;
  ~Aes256();

  void setKey(Bytes key);

  /// Writes the encryptions of counter, counter + 1, ... and leaves `counter` after the last one
  /// used. The rest of a partial block is dropped.
  void keystream(MutableBytes out, Counter& counter);

 private:
  struct Cipher;
  std::unique_ptr<Cipher> cipher_;
};

}  // namespace pqcpp::aes
