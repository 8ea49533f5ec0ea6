// The hash functions of HashML-DSA, from Crypto++.
#pragma once

#include <cryptopp/cryptlib.h>

#include <memory>

#include "pqcpp/signature_options.h"

namespace pqcpp {

/// Its DigestSize() is the length that FIPS 204 signs. Throws InvalidArgument for an unknown value.
std::unique_ptr<CryptoPP::HashTransformation> newPreHash(CryptoPP::PQC::PreHashFunction function);

}  // namespace pqcpp
