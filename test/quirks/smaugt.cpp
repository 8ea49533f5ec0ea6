#include "test/support/quirks.h"

namespace pqcpp::test {
namespace {

void adjustForSmaugT(const CryptoPP::PQC::Scheme& scheme, Quirks& quirks) {
  if (scheme.Family() != "SMAUG-T") return;
  // d, which the public key follows.
  quirks.secondSecret = {scheme.PrivateKeyLength() - scheme.PublicKeyLength() - 32, 32};
  quirks.stackBytes = 48 * 1024;
}

[[maybe_unused]] const bool kSmaugTIsAdded = addQuirks(adjustForSmaugT);

}  // namespace
}  // namespace pqcpp::test
