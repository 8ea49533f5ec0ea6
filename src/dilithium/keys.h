// Generating and checking keys (FIPS 204, sections 6.1 and 7.2).
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "core/status.h"
#include "dilithium/parameters.h"
#include "dilithium/public_key.h"
#include "dilithium/sampling.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)

/// The `work` of the next two functions. Both also fill `kept`, unless that is null, as it is in a
/// build with another PublicKey.
std::size_t keyPairBytes(const Parameters& p);

/// ML-DSA.KeyGen_internal, Algorithm 6.
void generateKeyPair(Arena& work, const Instance& p, MutableBytes publicKey,
                     MutableBytes privateKey, Bytes xi, TransformedPublicKey* kept);

/// Recomputes t. Fails unless s1 and s2 are in range, and t0 and tr follow from them.
Status derivePublicKey(Arena& work, const Instance& p, MutableBytes publicKey, Bytes privateKey,
                       TransformedPublicKey* kept);

PQCPP_END_BACKEND
