#include "test/support/quirks.h"

namespace pqcpp::test {
namespace {

void adjustForComposite(const CryptoPP::PQC::Scheme& scheme, Quirks& quirks) {
  if (scheme.Family() != "Composite-ML-DSA") return;
  quirks.keyHoldsBareSeed = true;
  quirks.usesCryptoppInteger = scheme.Name().find("RSA") != std::string::npos;
  quirks.soakSeeds = 100;  // RSA's keys take long to generate.
  quirks.secondSecret = {0, 32};
  // Ed25519's key, the start of ECDSA's scalar, or the end of RSA's coefficient.
  const bool hasEcdsa = scheme.Name().find("ECDSA") != std::string::npos;
  quirks.firstSecret = {hasEcdsa ? 39 : scheme.PrivateKeyLength() - 32, 32};
}

[[maybe_unused]] const bool kCompositeIsAdded = addQuirks(adjustForComposite);

}  // namespace
}  // namespace pqcpp::test
