#include "test/support/quirks.h"

namespace pqcpp::test {
namespace {

void adjustForNtruPrime(const CryptoPP::PQC::Scheme& scheme, Quirks& quirks) {
  if (scheme.Name() != "sntrup761") return;
  quirks.secondSecret.offset -= 32;  // The end of rho, before the public key's hash.
  quirks.soakSeeds = 10'000;
}

[[maybe_unused]] const bool kNtruPrimeIsAdded = addQuirks(adjustForNtruPrime);

}  // namespace
}  // namespace pqcpp::test
