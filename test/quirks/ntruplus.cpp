#include "test/support/quirks.h"

namespace pqcpp::test {
namespace {

void adjustForNtruPlus(const CryptoPP::PQC::Scheme& scheme, Quirks& quirks) {
  if (scheme.Family() != "NTRU+") return;
  quirks.secondSecret = {scheme.PublicKeyLength() - 32, 32};  // What follows f is public.
  quirks.stackBytes = 40 * 1024;
}

[[maybe_unused]] const bool kNtruPlusIsAdded = addQuirks(adjustForNtruPlus);

}  // namespace
}  // namespace pqcpp::test
