// c-fn-dsa. It has padded Falcon's sizes and work, but hashes messages and draws keys differently.
#include "bench/peers/peers.h"
#include "bench/subjects.h"

namespace pqcpp::bench {
namespace {

Operations ofDegree(const SharedLibrary& library, unsigned logN) {
  using In = const void*;
  using Size = std::size_t;
  const auto keygen = library.get<void(unsigned, In, Size, void*, void*)>("fndsa_keygen_seeded");
  const auto sign =
      library.get<Size(In, Size, In, Size, const char*, In, Size, In, Size, void*, Size)>(
          "fndsa_sign_seeded");
  const auto verify =
      library.get<int(In, Size, In, Size, In, Size, const char*, In, Size)>("fndsa_verify");
  constexpr const char* kNoPreHash = "";
  constexpr Size kSeedBytes = 48;
  return {
      [=](Case& c) {
        keygen(logN, coinsFor<kSeedBytes>(c).data(), kSeedBytes, c.privateKey.data(),
               c.publicKey.data());
      },
      [=](Case& c) {
        c.outputLength = sign(c.privateKey.data(), c.privateKey.size(), nullptr, 0, kNoPreHash,
                              c.message.data(), c.message.size(), coinsFor<kSeedBytes>(c).data(),
                              kSeedBytes, c.output.data(), c.output.size());
      },
      [=](Case& c) {
        c.accepted = verify(c.output.data(), c.outputLength, c.publicKey.data(), c.publicKey.size(),
                            nullptr, 0, kNoPreHash, c.message.data(), c.message.size()) != 0;
      }};
}

}  // namespace

bool addFnDsa(std::vector<Contender>& all, const SharedLibrary& library) {
  if (!library.has("fndsa_verify")) return false;
  for (const Subject& subject : subjects()) {
    if (!subject.family.starts_with("Falcon") || subject.level == 0) continue;
    const Operations operations = ofDegree(library, subject.level == 1 ? 9 : 10);
    all.push_back({subject.name, "c-fn-dsa", [=](const Case&) { return operations; },
                   Agreement::kOtherScheme});
  }
  return true;
}

}  // namespace pqcpp::bench
