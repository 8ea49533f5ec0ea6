// Checking a scheme against known answers.
#pragma once

#include <cstddef>
#include <functional>
#include <istream>
#include <string>
#include <vector>

#include "kat/digests.h"
#include "pqcpp/scheme.h"

namespace pqcpp::kat {

/// Is told the number of each record, from 1, as work on it begins.
using OnRecord = std::function<void(std::size_t)>;

/// Regenerates the scheme's records and returns their number. Throws Mismatch unless they have each
/// of `digests`, which come shortest run first.
std::size_t verifyDigests(const CryptoPP::PQC::Scheme& scheme, const std::vector<Digest>& digests,
                          const OnRecord& onRecord);

struct VerifiedFile {
  CryptoPP::PQC::Scheme scheme;
  std::size_t records;
  std::vector<std::string> omitted;  ///< A file may leave out its keys, which can be very large.
};

/// Works out a response file's scheme from its first record, and recomputes every record.
/// Throws Mismatch, naming the first record and field that differ, or FormatError.
VerifiedFile verifyFile(std::istream& file, const OnRecord& onRecord);

}  // namespace pqcpp::kat
