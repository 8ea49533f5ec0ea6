// Runs a family's parameter sets in turn, one for each seed. Every back end must work, and agree
// with the others byte for byte.
//
//     soak FAMILY SEEDS
//     soak                  lists the arguments for each family that is quick enough
#include <cryptopp/mersenne.h>

#include <iomanip>
#include <iostream>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "test/programs/round_trip.h"
#include "test/support/quirks.h"

namespace {

namespace PQC = CryptoPP::PQC;
using pqcpp::test::RoundTrip;

void soak(const std::string& family, unsigned long seeds) {
  std::vector<PQC::Scheme> schemes = PQC::Scheme::All();
  std::erase_if(schemes, [&](const PQC::Scheme& scheme) { return scheme.Family() != family; });
  if (schemes.empty()) throw std::runtime_error("there is no family named " + family);
  for (CryptoPP::word32 seed = 0; seed < seeds; ++seed) {
    const PQC::Scheme& scheme = schemes[seed % schemes.size()];
    std::optional<RoundTrip> first;
    for (const std::string& backend : PQC::AvailableBackends()) {
      CryptoPP::MT19937ar rng(seed);
      const RoundTrip trip(scheme.WithBackend(backend), rng);
      if (!first) first = trip;
      if (!trip.worked || trip != *first) {
        throw std::runtime_error(scheme.Name() + " on " + backend +
                                 (trip.worked ? " disagrees" : " fails") + " at seed " +
                                 std::to_string(seed));
      }
    }
  }
  std::cout << family << ": " << seeds << " seeds on " << PQC::AvailableBackends().size()
            << " back ends\n";
}

void listFamilies() {
  std::set<std::string> seen;
  for (const PQC::Scheme& scheme : PQC::Scheme::All()) {
    if (scheme.Has(PQC::SchemeFeature::Stateful)) continue;
    const unsigned long seeds = pqcpp::test::quirksOf(scheme).soakSeeds;
    if (seen.insert(scheme.Family()).second && seeds != 0)
      std::cout << std::quoted(scheme.Family()) << ' ' << seeds << '\n';
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments.empty()) {
      listFamilies();
    } else {
      soak(arguments.at(0), std::stoul(arguments.at(1)));
    }
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
