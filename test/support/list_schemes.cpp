// Prints what ctest must know of each parameter set, for test/support/schemes.cmake.
#include <array>
#include <cstddef>
#include <iostream>

#include "pqcpp/scheme.h"

int main() {
  namespace PQC = CryptoPP::PQC;
  constexpr std::array kCosts{"Low", "High", "VeryHigh"};
  for (const PQC::Scheme& scheme : PQC::Scheme::All()) {
    std::cout << scheme.Name() << ',' << scheme.Family() << ','
              << (scheme.Kind() == PQC::SchemeKind::KEM ? "KEM" : "Signature") << ','
              << kCosts.at(static_cast<std::size_t>(scheme.Cost())) << ','
              << scheme.IsRepresentative() << ',' << scheme.Has(PQC::SchemeFeature::Stateful)
              << '\n';
  }
}
