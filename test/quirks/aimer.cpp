#include "test/support/quirks.h"

namespace pqcpp::test {
namespace {

void adjustForAimer(const CryptoPP::PQC::Scheme& scheme, Quirks& quirks) {
  if (scheme.Family() != "AIMer") return;
  // The seed and the key begin with pt, and go on with the public key.
  const std::size_t ptBytes = scheme.PrivateKeyLength() / 3;
  quirks.secretSeedBytes = ptBytes;
  quirks.firstSecret = quirks.secondSecret = {0, ptBytes};
}

[[maybe_unused]] const bool kAimerIsAdded = addQuirks(adjustForAimer);

}  // namespace
}  // namespace pqcpp::test
