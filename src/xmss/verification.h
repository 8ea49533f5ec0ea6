// XMSS and XMSS^MT verification. It links no signing code.
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "core/signature_scheme.h"
#include "xmss/hashes.h"
#include "xmss/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::xmss)

/// Section 4.1.7.
struct PublicKey {
  Parameters p{};
  Bytes root;
  Bytes seed;

  Status read(const ParameterSet& scheme, Bytes in);
};

/// The work of verifyDigest() and of Verifier::finish().
std::size_t bytesToVerify(const Parameters& p);

/// Algorithms 14 and 17, given M' and a signature of the right length.
bool verifyDigest(Arena& work, const PublicKey& key, Bytes signature, Bytes digest);

class Verifier final : public Verification {
 public:
  /// The key's bytes outlive it.
  explicit Verifier(const PublicKey& key) : key_(key) {}

  void begin(Bytes signature) override;
  void absorb(Bytes part) override;
  Status finish(Arena& work, Bytes signature) override;

 private:
  /// All that the message's hash takes from a signature: the index and r.
  [[nodiscard]] Bytes preambleOf(Bytes signature) const {
    return signature.first(key_.p.indexBytes() + key_.p.n());
  }

  alignas(
      Arena::kAlignment) ByteArray<HashFunction::kStreamBytes> room_;  ///< Of the message's hash.
  PublicKey key_;
  ByteArray<8 + kMaxN> preamble_{};
  HashStream* message_ = nullptr;  ///< Null unless the signature has the right length.
};

PQCPP_END_BACKEND
