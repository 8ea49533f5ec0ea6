// Signing a message representative (FIPS 204, section 6.2).
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "common/simd/target.h"
#include "core/algorithm.h"
#include "dilithium/private_key.h"
#include "dilithium/sampling.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)

/// The `work` of signMu().
std::size_t signingBytes(const Parameters& p);

/// ML-DSA.Sign_internal, Algorithm 7. The key stands for steps 1 to 5, and mu is step 6. Without
/// `random`, rnd is zero.
Status signMu(Arena& work, const Instance& p, MutableBytes signature, Bytes mu,
              const PrivateKey& key, Random* random);

PQCPP_END_BACKEND
