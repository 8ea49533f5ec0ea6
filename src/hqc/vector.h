// Vectors of n bits, and the buffers that hold them.
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "common/base/wipe.h"
#include "common/gf2/ring.h"
#include "common/simd/target.h"
#include "hqc/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::hqc)

/// Has room for the largest set, but uses and wipes only what this one needs. Starts uninitialised.
template <std::size_t kCapacity>
class Buffer {
 public:
  explicit Buffer(std::size_t size) : size_(size) {}
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { clear(); }

  void clear() { wipe(bytes()); }

  MutableBytes bytes() { return MutableBytes(storage_).first(size_); }
  [[nodiscard]] Bytes bytes() const { return Bytes(storage_).first(size_); }

 private:
  alignas(kVectorAlignment) ByteArray<kCapacity> storage_;
  std::size_t size_;
};

/// Coefficient i is bit i % 8 of byte i / 8, as in keys and ciphertexts. Those from n on are zero.
class Vector : public Buffer<kLargest.paddedBytes()> {
 public:
  explicit Vector(const Parameters& p) : Buffer(p.paddedBytes()), n_(p.n) {}

  void assign(Bytes from) { gf2::assign(bytes(), n_, from); }
  void clearPadding() { gf2::clearPadding(bytes(), n_); }

 private:
  std::size_t n_;
};

PQCPP_END_BACKEND
