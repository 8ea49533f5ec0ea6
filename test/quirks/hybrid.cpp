#include "test/support/quirks.h"

namespace pqcpp::test {
namespace {

void adjustForHybrid(const CryptoPP::PQC::Scheme& scheme, Quirks& quirks) {
  if (scheme.Family() != "Hybrid" || scheme.Name() == "X-Wing") return;
  // Only the protocol's transcript binds the X25519 share, whose top bit is ignored.
  quirks.narrowByte = scheme.CiphertextLength() - 1;
  quirks.unboundBytes = 32;
}

[[maybe_unused]] const bool kHybridIsAdded = addQuirks(adjustForHybrid);

}  // namespace
}  // namespace pqcpp::test
