// XMSS and XMSS^MT private keys, and signing.
//
// A private key is the set's number in four big-endian bytes, and then SK_SEED, SK_PRF and
// PUB_SEED.
#pragma once

#include <string_view>

#include "common/base/bytes.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "core/stateful.h"
#include "xmss/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::xmss)

// As in StatefulSigning.
Status makePrivateKey(const ParameterSet& scheme, MutableBytes& privateKey,
                      std::string_view parameters, Random& random);
Status readPrivateKey(const ParameterSet& scheme, KeyShape& shape, Bytes privateKey);
SigningTrees& openTrees(const ParameterSet& scheme, Arena& home, Bytes privateKey, Bytes saved);

PQCPP_END_BACKEND
