// Everything that Falcon computes modulo q: the public key, G, and verification.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/keccak/sponge.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "core/status.h"
#include "falcon/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::falcon)

/// Algorithm 3, from a sponge that has absorbed the nonce and the message. Both are public.
void hashToPoint(MutableCoefficients c, keccak::Sponge& sponge);

/// h = g / f, in [0, q). The mask tells whether f is invertible.
[[nodiscard]] ct::Mask computePublicKey(Arena& work, const Parameters& p, MutableCoefficients h,
                                        const Basis& basis);

/// G = g F / f, centred. The mask tells whether f is invertible.
[[nodiscard]] ct::Mask completeBasis(Arena& work, const Parameters& p, Basis& basis);

/// The work of either of those two.
std::size_t divisionBytes();

/// h, transformed.
class PublicKey {
 public:
  /// Algorithm 16, from a sponge that has absorbed the nonce and the message.
  [[nodiscard]] virtual bool verify(Arena& work, const Parameters& p, Bytes compressed,
                                    keccak::Sponge& sponge) const = 0;

 protected:
  ~PublicKey() = default;
};

/// Leaves the key in `home`, which may be `work`. There is one for each log n, so that a verifier
/// links the transforms of its own degree alone.
template <std::size_t kLogN>
Status loadPublicKey(Arena& work, Arena& home, const PublicKey*& made, Bytes encoded);

using PublicKeyLoader = decltype(&loadPublicKey<kMaxLogN>);

constexpr PublicKeyLoader publicKeyLoader(const Parameters& p) {
  static_assert(kMinLogN == 8 && kMaxLogN == 10);
  return p.logN == 8 ? loadPublicKey<8> : p.logN == 9 ? loadPublicKey<9> : loadPublicKey<10>;
}

/// What a key takes of its home: n words, and the room that aligns them after a pointer.
constexpr std::size_t loadedKeyBytes(const Parameters& p) {
  return Arena::bytesFor<std::uint8_t>(kVectorAlignment + 2 * p.n());
}

/// The work of loading a key, or of verifying.
constexpr std::size_t verificationBytes(const Parameters& p) {
  return Arena::bytesFor<std::int16_t>(p.n());
}

PQCPP_END_BACKEND
