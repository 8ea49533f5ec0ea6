// The keys (section 9.1).
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/base/wipe.h"
#include "common/simd/target.h"
#include "core/algorithm.h"
#include "slhdsa/edition.h"
#include "slhdsa/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::slhdsa)

/// Room for a seed or a node, of which a set uses the first n bytes.
using Node = ByteArray<kMaxN>;

/// PK.seed || PK.root
class PublicKey final : public ExpandedKey {
 public:
  PublicKey(const Instance& parameters, Bytes bytes) : p(parameters) {
    append(bytes_, bytes);
    ct::declassify(bytes_);  // It may come from the second half of a private key.
  }

  [[nodiscard]] Bytes bytes() const { return Bytes(bytes_).first(2 * p.n); }
  [[nodiscard]] Bytes seed() const { return bytes().first(p.n); }
  [[nodiscard]] Bytes root() const { return bytes().last(p.n); }

  const Instance& p;

 private:
  ByteArray<2 * kMaxN> bytes_{};
};

/// SK.seed || SK.prf || PK.seed || PK.root
class PrivateKey final : public ExpandedKey {
 public:
  PrivateKey(const Instance& parameters, Bytes bytes)
      : p(parameters), publicKey(p, bytes.last(2 * p.n)) {
    append(secrets_, bytes.first(2 * p.n));
  }

  [[nodiscard]] Bytes seed() const { return Bytes(secrets_).first(p.n); }
  [[nodiscard]] Bytes prf() const { return Bytes(secrets_).subspan(p.n, p.n); }

  const Instance& p;
  const PublicKey publicKey;

 private:
  Wiped<ByteArray<2 * kMaxN>> secrets_;
};

PQCPP_END_BACKEND
