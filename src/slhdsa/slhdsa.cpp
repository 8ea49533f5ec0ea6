// SLH-DSA (FIPS 205). Compiled once for each back end.
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "common/merkle/hashing.h"
#include "common/sha2/compact.h"
#include "common/simd/target.h"
#include "core/table.h"
#include "slhdsa/message_hashes.h"
#include "slhdsa/scheme.h"
#include "slhdsa/serial.h"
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

struct VerifyingInRows final : VerifyingOnly<Digester> {
  explicit constexpr VerifyingInRows(const ParameterSet& set)
      : VerifyingOnly(set, kFips205, suiteFor(set.parameters)) {}
};

template <class Digester, class Short, class Long = Short>
struct VerifyingSerially final : VerifyingOnly<Digester, SerialWorkspace<Short, Long>> {
  explicit constexpr VerifyingSerially(const ParameterSet& set)
      : VerifyingOnly<Digester, SerialWorkspace<Short, Long>>(set, kFips205) {}
};

template <class LongWord>
using SeriallyWithSha2 = VerifyingSerially<Sha2Digester<sha2::CompactHash<LongWord>>,
                                           Sha2Message<std::uint32_t>, Sha2Message<LongWord>>;

/// A serial verifier names its own set's hashes and no others.
template <std::size_t kRow>
struct VerifierChoice {
  static constexpr Instance kSet{kSlhDsaSets[kRow].parameters, kFips205, nullptr};
  using LongWord =
      std::conditional_t<kSet.sha2ForLongInputs().wordBytes == 4, std::uint32_t, std::uint64_t>;
  using Serial = std::conditional_t<kSet.hash == HashFamily::kSha2, SeriallyWithSha2<LongWord>,
                                    VerifyingSerially<ShakeDigester, ShakeMessage>>;
};

template <std::size_t kRow>
using Verifying = std::conditional_t<merkle::kVerifiesSerially,
                                     typename VerifierChoice<kRow>::Serial, VerifyingInRows>;

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(slhdsa::kSlhDsaSets, slhdsa::SlhDsa)
static_assert(pqcpp::slhdsa::kSlhDsaSets.size() == 12);
PQCPP_IMPLEMENT_VERIFIER(slhdsa::kSlhDsaSets, slhdsa::Verifying<0>, 0)
PQCPP_IMPLEMENT_VERIFIER(slhdsa::kSlhDsaSets, slhdsa::Verifying<1>, 1)
PQCPP_IMPLEMENT_VERIFIER(slhdsa::kSlhDsaSets, slhdsa::Verifying<2>, 2)
PQCPP_IMPLEMENT_VERIFIER(slhdsa::kSlhDsaSets, slhdsa::Verifying<3>, 3)
PQCPP_IMPLEMENT_VERIFIER(slhdsa::kSlhDsaSets, slhdsa::Verifying<4>, 4)
PQCPP_IMPLEMENT_VERIFIER(slhdsa::kSlhDsaSets, slhdsa::Verifying<5>, 5)
PQCPP_IMPLEMENT_VERIFIER(slhdsa::kSlhDsaSets, slhdsa::Verifying<6>, 6)
PQCPP_IMPLEMENT_VERIFIER(slhdsa::kSlhDsaSets, slhdsa::Verifying<7>, 7)
PQCPP_IMPLEMENT_VERIFIER(slhdsa::kSlhDsaSets, slhdsa::Verifying<8>, 8)
PQCPP_IMPLEMENT_VERIFIER(slhdsa::kSlhDsaSets, slhdsa::Verifying<9>, 9)
PQCPP_IMPLEMENT_VERIFIER(slhdsa::kSlhDsaSets, slhdsa::Verifying<10>, 10)
PQCPP_IMPLEMENT_VERIFIER(slhdsa::kSlhDsaSets, slhdsa::Verifying<11>, 11)
