// Known answers for the schemes with state: a key from its seeds, and its signature at one index.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "pqcpp/scheme.h"

namespace pqcpp::kat {

/// A row of stateful.tsv, which also names its source. Bytes are in hexadecimal, and "-" is none.
struct StatefulCase {
  std::string_view scheme;
  std::string_view parameters;
  std::uint64_t index;
  std::string_view sha256;  ///< Of the public key and then the signature.
  std::string_view seeds;
  std::string_view message;
};

/// The cheapest comes first. A scheme without state has none.
std::vector<StatefulCase> statefulCasesOf(const CryptoPP::PQC::Scheme& scheme);

/// Throws Mismatch unless the result has its digest, and verifies for its own message only.
void verifyStatefulCase(const CryptoPP::PQC::Scheme& scheme, const StatefulCase& known);

}  // namespace pqcpp::kat
