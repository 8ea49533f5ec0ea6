#include "bench/reference/reference.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "pqcpp/scheme.h"

// The linker sends the crates' requests for random bytes here.
extern "C" int __wrap_PQCRYPTO_RUST_randombytes(std::uint8_t* out, std::size_t size) {
  pqcpp::bench::drawRandom(out, size);
  return 0;
}

namespace pqcpp::bench {
namespace {

Operation generateWith(int (*keypair)(Out, Out)) {
  return [=](Case& c) {
    seedRandom(c.seed);
    keypair(c.publicKey.data(), c.privateKey.data());
  };
}

}  // namespace

bool addReference(const char* scheme, Variant variant, const Operations& operations) {
  const bool isNativeBuild = !std::string_view(PQCPP_BENCH_SUFFIX).empty();
  const bool cpuHasAvx2 = std::ranges::count(CryptoPP::PQC::AvailableBackends(), "avx2") != 0;
  if (variant == Variant::kAvx2 && (isNativeBuild || !cpuHasAvx2)) return false;
  contenders().push_back(
      {scheme, variant == Variant::kAvx2 ? "reference-avx2" : "reference" PQCPP_BENCH_SUFFIX,
       [operations](const Case&) { return operations; }});
  return true;
}

Operations referenceKem(int (*keypair)(Out, Out), int (*enc)(Out, Out, In),
                        int (*dec)(Out, In, In)) {
  return {generateWith(keypair),
          [=](Case& c) {
            seedRandom(c.seed);
            enc(c.output.data(), c.secret.data(), c.publicKey.data());
          },
          [=](Case& c) { dec(c.secret.data(), c.output.data(), c.privateKey.data()); }};
}

Operations referenceSignature(int (*keypair)(Out, Out), SignFunction sign, VerifyFunction verify) {
  return {generateWith(keypair),
          [=](Case& c) {
            seedRandom(c.seed);
            sign(c.output.data(), &c.outputLength, c.message.data(), c.message.size(),
                 c.privateKey.data());
          },
          [=](Case& c) {
            c.accepted = verify(c.output.data(), c.outputLength, c.message.data(), c.message.size(),
                                c.publicKey.data()) == 0;
          }};
}

}  // namespace pqcpp::bench
