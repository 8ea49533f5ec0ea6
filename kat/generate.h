// Making known-answer records as NIST's PQCgenKAT programs do, through the public API.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "kat/generator.h"
#include "kat/records.h"
#include "pqcpp/scheme.h"

namespace pqcpp::kat {

/// A scheme disagreed with a known answer, or with itself.
class Mismatch : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The records of NIST's request file, without end.
class StandardRequests {
 public:
  explicit StandardRequests(const CryptoPP::PQC::Scheme& scheme);
  Record next();

 private:
  CryptoPP::PQC::SchemeKind kind_;
  Generator generator_;
  std::size_t count_ = 0;
};

/// The public key that a signature scheme makes of a request's seed, without the cost of signing.
std::vector<std::uint8_t> publicKeyFor(const CryptoPP::PQC::Scheme& scheme, const Record& request);

/// Answers a request with the byte calls. Throws Mismatch if the answer does not open again.
Record respond(const CryptoPP::PQC::Scheme& scheme, const Record& request);

}  // namespace pqcpp::kat
