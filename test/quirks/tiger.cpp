#include "test/support/quirks.h"

namespace pqcpp::test {
namespace {

void adjustForTiger(const CryptoPP::PQC::Scheme& scheme, Quirks& quirks) {
  if (scheme.Family() != "TiGER") return;
  // The end of s and u, which the public key follows.
  quirks.secondSecret = {scheme.PrivateKeyLength() - scheme.PublicKeyLength() - 32, 32};
  quirks.soakSeeds = 0;  // Every back end runs the same code.
}

[[maybe_unused]] const bool kTigerIsAdded = addQuirks(adjustForTiger);

}  // namespace
}  // namespace pqcpp::test
