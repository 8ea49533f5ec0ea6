// The hash functions of HashML-DSA and HashSLH-DSA, from Crypto++.
#pragma once

#include <cryptopp/cryptlib.h>

#include <cstddef>
#include <memory>

#include "pqcpp/signature_options.h"

namespace pqcpp {

struct PreHash {
  std::unique_ptr<CryptoPP::HashTransformation> hash;
  std::size_t digestBytes = 0;  ///< How much of its output is signed.
};

/// Throws InvalidArgument for an unknown value.
PreHash newPreHash(CryptoPP::PQC::PreHashFunction function);

}  // namespace pqcpp
