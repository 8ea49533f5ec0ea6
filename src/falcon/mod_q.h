// Everything that Falcon computes modulo q: the public key, G, and verification.
//
// One ring serves every degree n, since x -> x^(1024/n) embeds Z_q[x] / (x^n + 1) in the largest.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.h"
#include "common/base/constant_time.h"
#include "common/keccak/sponge.h"
#include "common/ntt/ring.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "core/status.h"
#include "falcon/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::falcon)

using RingQ = ntt::Ring<std::int16_t, kQ, kMaxN, 1, 7>;

/// h, transformed.
using PublicKey = ntt::Multiplier<RingQ>;

/// Algorithm 3, from a sponge that has absorbed the nonce and the message. Both are public.
void hashToPoint(MutableCoefficients c, keccak::Sponge& sponge);

/// h = g / f, in [0, q). The mask tells whether f is invertible.
[[nodiscard]] ct::Mask computePublicKey(Arena& work, const Parameters& p, MutableCoefficients h,
                                        const Basis& basis);

/// G = g F / f, centred. The mask tells whether f is invertible.
[[nodiscard]] ct::Mask completeBasis(Arena& work, const Parameters& p, Basis& basis);

/// The work of either of those two.
std::size_t divisionBytes();

Status loadPublicKey(Arena& work, const Parameters& p, PublicKey& key, Bytes encoded);

/// Algorithm 16, from a sponge that has absorbed the nonce and the message.
[[nodiscard]] bool verifyCompressed(Arena& work, const Parameters& p, Bytes compressed,
                                    keccak::Sponge& sponge, const PublicKey& key);

/// The work of either of those two.
std::size_t verificationBytes();

PQCPP_END_BACKEND
