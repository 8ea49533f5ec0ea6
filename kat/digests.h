// The digests of the official response files. A family's file in digests/ gives the source of each.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "pqcpp/scheme.h"

namespace pqcpp::kat {

/// SHA-256 over Record::text() of the first `records` records.
struct Digest {
  std::string_view scheme;
  std::size_t records;
  std::string_view sha256;
  /// Of the records' randomness: "drbg" or "shake256". "drbg-detached" is the first, in a program
  /// that signs under a random context and prints siglen and sig in place of smlen and sm.
  std::string_view generator;
  std::size_t privateKeyBytes;  ///< Of the records' field "sk".
};

std::span<const Digest> allDigests();

/// A scheme's digests, shortest run first. Throws Mismatch if it has none.
std::vector<Digest> digestsOf(const CryptoPP::PQC::Scheme& scheme);

/// How much of a private key the records hold, from its start. That is all of it, unless the
/// submitters' key lacks something that pqcpp's has at its end.
std::size_t recordedPrivateKeyBytes(const CryptoPP::PQC::Scheme& scheme);

}  // namespace pqcpp::kat
