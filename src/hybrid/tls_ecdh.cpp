// SecP256r1MLKEM768 and SecP384r1MLKEM1024 (RFC 10024). Nothing is hashed: TLS's key schedule does
// that.
#include "hybrid/combiner.h"
#include "hybrid/ecdh_group.h"
#include "hybrid/parameters.h"

PQCPP_BEGIN_BACKEND(pqcpp::hybrid)
namespace {

class TlsEcdh final : public Combiner {
 public:
  constexpr explicit TlsEcdh(const ParameterSet& set) : Combiner(set), group_(set.t.curve) {}

 private:
  [[nodiscard]] const Group& group() const override { return group_; }

  EcdhGroup group_;
};

}  // namespace
PQCPP_END_BACKEND

PQCPP_IMPLEMENT_SETS(hybrid::kTlsEcdhSets, hybrid::TlsEcdh)
