// Round-3 Dilithium with SHAKE.
#include "common/simd/target.h"
#include "core/table.h"
#include "dilithium/scheme.h"

PQCPP_BEGIN_BACKEND(pqcpp::dilithium)
namespace {

struct Dilithium final : Scheme {
  constexpr explicit Dilithium(const ParameterSet& set) : Scheme(set) {}
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(dilithium::kDilithiumSets, dilithium::Dilithium)
PQCPP_IMPLEMENT_VERIFIERS(dilithium::kDilithiumSets, dilithium::VerifyingOnly)
