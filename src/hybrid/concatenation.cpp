// X25519MLKEM768 (RFC 10024). Nothing is hashed: TLS's key schedule does that.
#include "hybrid/combiner.h"
#include "hybrid/parameters.h"
#include "hybrid/x25519_group.h"

PQCPP_BEGIN_BACKEND(pqcpp::hybrid)
namespace {

class Concatenation final : public Combiner {
 public:
  constexpr explicit Concatenation(const ParameterSet& set) : Combiner(set) {}

 private:
  /// RFC 8446, section 7.4.2.
  [[nodiscard]] const Group& group() const override { return kStrictX25519; }
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(hybrid::kConcatenationSets, hybrid::Concatenation)
