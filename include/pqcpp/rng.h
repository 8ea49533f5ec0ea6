/// \file
/// \brief The operating system's random number generator.
#pragma once

#include <cryptopp/cryptlib.h>

#include "pqcpp/export.h"

namespace CryptoPP::PQC {

/// \brief A generator that asks the operating system for every byte.
/// \details It has no state, so it is safe across threads and fork(), and during static
///  initialisation and destruction.
PQCPP_API RandomNumberGenerator& SystemRNG();

}  // namespace CryptoPP::PQC
