// HSS private keys, and signing.
//
// A private key is the number of levels and each level's two type codes, in four big-endian bytes
// each, and then the top tree's SEED and I.
#pragma once

#include <string_view>

#include "common/base/bytes.h"
#include "common/simd/target.h"
#include "core/arena.h"
#include "core/stateful.h"

PQCPP_BEGIN_BACKEND(pqcpp::lms)

// As in StatefulSigning.
Status makePrivateKey(MutableBytes& privateKey, std::string_view parameters, Random& random);
Status readPrivateKey(KeyShape& shape, Bytes privateKey);
SigningTrees& openTrees(Arena& home, Bytes privateKey, Bytes saved);

PQCPP_END_BACKEND
