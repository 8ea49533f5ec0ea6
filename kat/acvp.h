// Known answers for a scheme that has no response file: some of NIST's ACVP cases, each with the
// digest of its expected result. acvp_notice.txt gives their source.
#pragma once

#include <string_view>
#include <vector>

#include "pqcpp/scheme.h"

namespace pqcpp::kat {

/// A row of acvp.tsv. Bytes are in hexadecimal, and what the table gives as "-" is empty.
struct AcvpCase {
  std::string_view scheme;
  std::string_view mode;  ///< "keyGen" or "sigGen"
  std::string_view id;
  std::string_view sha256;   ///< Of pk || sk, or of the signature.
  std::string_view preHash;  ///< A PreHashFunction's value.
  std::string_view random;   ///< All that is drawn. Without any, signing is deterministic.
  std::string_view privateKey;
  std::string_view message;
  std::string_view context;
};

/// A key pair and then signatures, or nothing for a scheme that has a response file.
std::vector<AcvpCase> acvpCasesOf(const CryptoPP::PQC::Scheme& scheme);

/// Throws Mismatch unless the result has its digest. A signature must also verify, and for its own
/// message only.
void verifyAcvpCase(const CryptoPP::PQC::Scheme& scheme, const AcvpCase& acvp);

}  // namespace pqcpp::kat
