// Signing and verifying, from mu on.
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "core/random.h"
#include "core/status.h"
#include "kpqc/haetae/keys.h"
#include "kpqc/haetae/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::haetae)

/// The `work` of signMu().
std::size_t signingBytes();

/// Without `random`, rnd is zero.
Status signMu(Arena& work, const Parameters& p, MutableBytes signature, const Hash& mu,
              const PrivateKey& key, Random* random);

/// The `work` of verifyMu().
std::size_t verificationBytes();

bool verifyMu(Arena& work, const Parameters& p, Bytes signature, const Hash& mu,
              const PublicKey& key);

PQCPP_END_BACKEND
