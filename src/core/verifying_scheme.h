// The seam for a program that only verifies. Such an object refers to no signing code and to no row
// of its table, so a linker that drops unused sections keeps neither.
#pragma once

#include <cstddef>

#include "common/base/backend.h"
#include "common/base/bytes.h"
#include "core/arena.h"
#include "core/scheme_info.h"
#include "core/signature_scheme.h"
#include "core/status.h"

namespace pqcpp {

/// One constant object for each parameter set and back end.
class VerifyingScheme {
 public:
  /// What start() and the verification's finish() take between them.
  [[nodiscard]] virtual std::size_t workBytes() const = 0;

  /// Leaves a verification in `work`, whose rest is for its finish(). The key may be refused, and
  /// its bytes outlive the result.
  virtual Status start(Arena& work, Verification*& made, Bytes publicKey) const = 0;

  const std::size_t publicKeyBytes;  ///< Zero if the key tells its length, which start() checks.
  const MessageFrame frame;

 protected:
  constexpr explicit VerifyingScheme(const SchemeInfo& info)
      : publicKeyBytes(info.features.isStateful ? 0 : info.publicKeyBytes),
        frame(info.features.frame) {}
  ~VerifyingScheme() = default;
};

/// Each back end's unit specialises this through PQCPP_IMPLEMENT_VERIFIERS. It is a function for
/// each row, since an array would link them all.
template <const auto& kSets, std::size_t kRow, Backend kBackend>
const VerifyingScheme* verifierOf();

template <class Derived, const auto& kSets, std::size_t kRow>
const VerifyingScheme* verifierIfInTable() {
  static_assert(kSets.size() <= 24, "PQCPP_IMPLEMENT_VERIFIERS reaches no further");
  if constexpr (kRow < kSets.size()) {
    static constexpr Derived kVerifier{kSets[kRow]};
    return &kVerifier;
  } else {
    return nullptr;
  }
}

}  // namespace pqcpp

/// Makes one constant Derived of a row, on this back end. It stands as PQCPP_IMPLEMENT_SETS does.
#define PQCPP_IMPLEMENT_VERIFIER(sets, Derived, row)                                               \
  template <>                                                                                      \
  const pqcpp::VerifyingScheme* pqcpp::verifierOf<pqcpp::sets, row, pqcpp::simd::kThisBackend>() { \
    return verifierIfInTable<Derived, sets, row>();                                                \
  }

#define PQCPP_IMPLEMENT_4_VERIFIERS(sets, Derived, first) \
  PQCPP_IMPLEMENT_VERIFIER(sets, Derived, first)          \
  PQCPP_IMPLEMENT_VERIFIER(sets, Derived, (first) + 1)    \
  PQCPP_IMPLEMENT_VERIFIER(sets, Derived, (first) + 2)    \
  PQCPP_IMPLEMENT_VERIFIER(sets, Derived, (first) + 3)

/// The same of each row.
#define PQCPP_IMPLEMENT_VERIFIERS(sets, Derived) \
  PQCPP_IMPLEMENT_4_VERIFIERS(sets, Derived, 0)  \
  PQCPP_IMPLEMENT_4_VERIFIERS(sets, Derived, 4)  \
  PQCPP_IMPLEMENT_4_VERIFIERS(sets, Derived, 8)  \
  PQCPP_IMPLEMENT_4_VERIFIERS(sets, Derived, 12) \
  PQCPP_IMPLEMENT_4_VERIFIERS(sets, Derived, 16) \
  PQCPP_IMPLEMENT_4_VERIFIERS(sets, Derived, 20)
