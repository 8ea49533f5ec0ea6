// The AES variant of round-3 Dilithium: AES-256 in ExpandA, ExpandS and ExpandMask.
#include "common/lattice/streams.h"
#include "common/simd/target.h"
#include "core/table.h"
#include "dilithium/scheme.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)
namespace {

struct DilithiumAes final : Scheme {
  constexpr explicit DilithiumAes(const ParameterSet& set) : Scheme(set, &sampling::kAesStreams) {}
};

struct VerifyingWithAes final : VerifyingOnly {
  constexpr explicit VerifyingWithAes(const ParameterSet& set)
      : VerifyingOnly(set, &sampling::kAesStreams) {}
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(dilithium::kDilithiumAesSets, dilithium::DilithiumAes)
PQCPP_IMPLEMENT_VERIFIERS(dilithium::kDilithiumAesSets, dilithium::VerifyingWithAes)
