// Uses every family from a static object's constructor and destructor. This file is linked before
// the library, so none of the library's own initialisers would have run.
#include <cstdlib>
#include <set>
#include <string>

#include "test/programs/round_trip.h"

namespace {

namespace PQC = CryptoPP::PQC;

bool everyFamilyWorks() {
  std::set<std::string> families;
  for (const PQC::Scheme& scheme : PQC::Scheme::All()) {
    if (!scheme.Has(PQC::SchemeFeature::Stateful) && families.insert(scheme.Family()).second &&
        !pqcpp::test::RoundTrip(scheme, PQC::SystemRNG()).worked)
      return false;
  }
  return !families.empty();
}

const struct Early {
  bool worked = everyFamilyWorks();
  ~Early() {
    if (!everyFamilyWorks()) std::_Exit(1);
  }
} early;

}  // namespace

int main() { return early.worked ? 0 : 1; }
