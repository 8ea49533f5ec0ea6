#include <string>

#include "test/support/quirks.h"

namespace pqcpp::test {
namespace {

void adjustForHybrid(const CryptoPP::PQC::Scheme& scheme, Quirks& quirks) {
  const bool isComposite = scheme.Family() == "Composite-ML-KEM";
  if (scheme.Family() != "Hybrid" && !isComposite) return;
  const std::string name = scheme.Name();
  const std::size_t ciphertextBytes = scheme.CiphertextLength();

  if (name == "X25519MLKEM768" || name == "sntrup761x25519-sha512") {
    // Only the protocol's transcript binds the X25519 share, whose top bit is ignored.
    quirks.narrowByte = ciphertextBytes - 1;
    quirks.unboundBytes = 32;
  } else if (name != "X-Wing" && name != "MLKEM768-X25519-SHA3-256") {
    const std::size_t kemBytes = scheme.Level() == 3 ? 1088 : 1568;
    quirks.point = {name.starts_with("SecP") ? 0 : kemBytes, ciphertextBytes - kemBytes};
    if (isComposite) quirks.secondSecret = {71, 32};  // The scalar, within its ECPrivateKey.
  }
}

[[maybe_unused]] const bool kHybridIsAdded = addQuirks(adjustForHybrid);

}  // namespace
}  // namespace pqcpp::test
