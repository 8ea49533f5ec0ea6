// SLH-DSA (FIPS 205). Compiled once for each back end.
#include "common/simd/target.h"
#include "core/table.h"
#include "slhdsa/message_hashes.h"
#include "slhdsa/scheme.h"
#include "slhdsa/suites.h"

PQCPP_BEGIN_BACKEND(pqcpp::slhdsa)
namespace {

constexpr const HashSuite& suiteFor(const Parameters& p) {
  if (p.hash == HashFamily::kSha2) return kSha2Suite;
  return kShakeSuite;
}

struct SlhDsa final : Scheme<Randomizer, Digester> {
  explicit constexpr SlhDsa(const ParameterSet& set)
      : Scheme(set, kFips205, suiteFor(set.parameters)) {}
};

struct VerifyingSlhDsa final : VerifyingOnly<Digester> {
  explicit constexpr VerifyingSlhDsa(const ParameterSet& set)
      : VerifyingOnly(set, kFips205, suiteFor(set.parameters)) {}
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(slhdsa::kSlhDsaSets, slhdsa::SlhDsa)
PQCPP_IMPLEMENT_VERIFIERS(slhdsa::kSlhDsaSets, slhdsa::VerifyingSlhDsa)
