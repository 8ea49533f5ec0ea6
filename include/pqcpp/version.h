/// \file
/// \brief The version of the headers, and of the library that runs. This one serves C and C++.
#pragma once

#include "pqcpp/export.h"

#define PQCPP_VERSION_MAJOR 0  ///< Zero while the binary interface may change.
#define PQCPP_VERSION_MINOR 2  ///< Rises with new features.
#define PQCPP_VERSION_PATCH 0  ///< Rises with fixes alone.

/// \brief The three as one number, for the preprocessor: 0.2.0 is 200, and 1.2.3 is 10203.
#define PQCPP_VERSION \
  (PQCPP_VERSION_MAJOR * 10000 + PQCPP_VERSION_MINOR * 100 + PQCPP_VERSION_PATCH)

/// \brief The same as text.
#define PQCPP_VERSION_STRING "0.2.0"

#if defined(__cplusplus)
namespace CryptoPP::PQC {

/// \brief The PQCPP_VERSION that the library was built with. From C, call pqcpp_version().
[[nodiscard]] PQCPP_API int Version();

}  // namespace CryptoPP::PQC
#endif
