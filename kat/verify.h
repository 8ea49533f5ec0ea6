// Checking a scheme against known answers.
#pragma once

#include <cstddef>
#include <istream>
#include <vector>

#include "kat/digests.h"
#include "pqcpp/scheme.h"

namespace pqcpp::kat {

/// Regenerates the scheme's records and returns their number. Throws Mismatch unless they have each
/// of `digests`, which come shortest run first.
std::size_t verifyDigests(const CryptoPP::PQC::Scheme& scheme, const std::vector<Digest>& digests);

struct VerifiedFile {
  CryptoPP::PQC::Scheme scheme;
  std::size_t records;
};

/// Works out a response file's scheme from its first record, and recomputes every record.
/// Throws Mismatch, naming the first record and field that differ, or FormatError.
VerifiedFile verifyFile(std::istream& file);

}  // namespace pqcpp::kat
