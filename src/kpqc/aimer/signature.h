// Signing and verifying a message's digest mu. A signature proves knowledge of pt: the signer
// commits to parties that share it (h1), simulates their check (h2), and opens all of them but one
// in each repetition.
#pragma once

#include <cstddef>

#include "common/base/bytes.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "core/status.h"
#include "kpqc/aimer/keys.h"
#include "kpqc/aimer/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::aimer)

/// `rnd` is as long as pt.
Status signDigest(Arena& work, MutableBytes signature, Bytes mu, const PublicKey& key, Bytes pt,
                  Bytes rnd);
std::size_t signWorkBytes(const Parameters& p);

bool verifyDigest(Arena& work, Bytes signature, Bytes mu, const PublicKey& key);
std::size_t verifyWorkBytes(const Parameters& p);

PQCPP_END_BACKEND
