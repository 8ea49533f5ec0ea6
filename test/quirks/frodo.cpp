#include "test/support/quirks.h"

namespace pqcpp::test {
namespace {

void adjustForFrodo(const CryptoPP::PQC::Scheme& scheme, Quirks& quirks) {
  if (!scheme.Family().ends_with("FrodoKEM")) return;
  // A private key is the rejection key, the public key, the secret matrix and a public hash.
  const std::size_t secretBytes = scheme.SharedSecretLength();
  quirks.firstSecret = {0, secretBytes};
  quirks.secondSecret = {secretBytes + scheme.PublicKeyLength(), 64};
}

[[maybe_unused]] const bool kFrodoIsAdded = addQuirks(adjustForFrodo);

}  // namespace
}  // namespace pqcpp::test
