// The payload after its nonce: chunks of 64 KiB, each sealed under its number and whether it is the
// last.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "api/transform.h"
#include "common/base/bytes.h"
#include "encoding/buffer.h"
#include "protocols/chunker.h"
#include "protocols/hpke/aead.h"

namespace pqcpp::age {

inline constexpr std::size_t kPayloadNonceBytes = 16;
inline constexpr std::size_t kChunkBytes = 65536;
inline constexpr std::size_t kSealedChunkBytes = kChunkBytes + Aead::kTagBytes;

enum class Position : std::uint8_t { kInner = 0, kLast = 1 };

class PayloadWriter final : public Transform {
 public:
  PayloadWriter(std::unique_ptr<Aead> cipher, Emit emit);

  void put(Bytes input) override;
  void finish() override;

 private:
  void seal(Bytes chunk, Position position);

  std::unique_ptr<Aead> cipher_;
  Emit emit_;
  Chunker chunks_{kChunkBytes};
  SecByteBlock output_{kSealedChunkBytes};
  std::uint64_t index_ = 0;
};

/// Emits a chunk only once it has opened under its number.
class PayloadReader final : public Transform {
 public:
  PayloadReader(std::unique_ptr<Aead> cipher, Emit emit);

  void put(Bytes input) override;
  void finish() override;

 private:
  void open(Bytes sealed, Position position);

  std::unique_ptr<Aead> cipher_;
  Emit emit_;
  Chunker chunks_{kSealedChunkBytes};
  SecByteBlock output_{kChunkBytes};
  std::uint64_t index_ = 0;
};

}  // namespace pqcpp::age
