// libFuzzer targets. One program holds them all, and PQCPP_FUZZ_TARGET picks one.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "pqcpp/pqcpp.h"

namespace pqcpp::fuzz {

namespace PQC = CryptoPP::PQC;
using Buffer = std::vector<std::uint8_t>;

struct Target {
  std::function<std::vector<Buffer>()> seeds;
  /// May throw CryptoPP::Exception, which is how bad input is refused. Anything else is a finding.
  std::function<void(const Buffer&)> run;
};

/// Returns true, so that a constant can call it before main().
bool add(const std::string& name, Target target);

/// Aborts unless the property holds.
void require(bool holds, const char* property);

inline Buffer copyOf(PQC::ByteView bytes) { return {bytes.begin(), bytes.end()}; }

/// Every scheme, but of the families that take milliseconds only a few sets with distinct code.
const std::vector<PQC::Scheme>& schemes();

}  // namespace pqcpp::fuzz
