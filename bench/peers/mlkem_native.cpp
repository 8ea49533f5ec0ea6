// mlkem-native, with its default names or with those of its examples for several levels.
#include <cstdint>

#include "bench/peers/peers.h"

namespace pqcpp::bench {
namespace {

using Out = std::uint8_t*;
using In = const std::uint8_t*;

Operations withPrefix(const SharedLibrary& library, const std::string& prefix) {
  const auto keypair = library.get<int(Out, Out, In)>(prefix + "_keypair_derand");
  const auto enc = library.get<int(Out, Out, In, In)>(prefix + "_enc_derand");
  const auto dec = library.get<int(Out, In, In)>(prefix + "_dec");
  return {
      [=](Case& c) { keypair(c.publicKey.data(), c.privateKey.data(), coinsFor<64>(c).data()); },
      [=](Case& c) {
        enc(c.output.data(), c.secret.data(), c.publicKey.data(), coinsFor<32>(c).data());
      },
      [=](Case& c) { dec(c.secret.data(), c.output.data(), c.privateKey.data()); }};
}

}  // namespace

bool addMlkemNative(std::vector<Contender>& all, const SharedLibrary& library) {
  bool found = false;
  for (const char* const level : {"512", "768", "1024"}) {
    for (const std::string name : {"PQCP_MLKEM_NATIVE_MLKEM", "mlkem"}) {
      if (!library.has(name + level + "_dec")) continue;
      const Operations operations = withPrefix(library, name + level);
      all.push_back({std::string("ML-KEM-") + level, "mlkem-native",
                     [=](const Case&) { return operations; }});
      found = true;
    }
  }
  return found;
}

}  // namespace pqcpp::bench
