#include "test/support/quirks.h"

namespace pqcpp::test {
namespace {

void adjustForSlhDsa(const CryptoPP::PQC::Scheme& scheme, Quirks& quirks) {
  if (scheme.Family() != "SLH-DSA" && scheme.Family() != "SPHINCS+") return;
  // The seed and the key begin with SK.seed and SK.prf, and go on with the public key.
  const std::size_t n = scheme.PrivateKeyLength() / 4;
  quirks.secretSeedBytes = 2 * n;
  quirks.firstSecret = {0, 2 * n};
  quirks.secondSecret = {n, n};
  quirks.neverRetries = true;
}

[[maybe_unused]] const bool kSlhDsaIsAdded = addQuirks(adjustForSlhDsa);

}  // namespace
}  // namespace pqcpp::test
