// Verifying a message representative (FIPS 204, section 6.3). It links no signing code.
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "dilithium/public_key.h"
#include "dilithium/sampling.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)

/// The `work` of verifyMu().
std::size_t verificationBytes(const Parameters& p);

/// ML-DSA.Verify_internal, Algorithm 8. The key stands for steps 1, 5 and 6, and mu is step 7. The
/// signature may have any length.
bool verifyMu(Arena& work, const Instance& p, Bytes signature, Bytes mu, const PublicKey& key);

PQCPP_END_BACKEND
