#include "bench/peers/peers.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <set>
#include <utility>

#include "bench/subjects.h"
#include "pqcpp/scheme.h"

namespace pqcpp::bench {

void addX25519(std::vector<Contender>& all, const std::string& peer, X25519 x) {
  const Operations operations{
      [=](Case& c) {
        std::ranges::copy(coinsFor<32>(c), c.privateKey.begin());
        x.multiplyBase(c.publicKey.data(), c.privateKey.data());
      },
      [=](Case& c) {
        const auto ephemeral = coinsFor<32>(c);
        x.multiplyBase(c.output.data(), ephemeral.data());
        x.multiply(c.secret.data(), ephemeral.data(), c.publicKey.data());
      },
      [=](Case& c) { x.multiply(c.secret.data(), c.privateKey.data(), c.output.data()); }};
  all.push_back({kX25519, peer, [=](const Case&) { return operations; }});
  all.back().agreement = Agreement::kOtherScheme;
}

void addPackagedPeers(std::vector<Contender>& all, const std::string& folder) {
  for (const auto& [name, add] : {std::pair{"aws-lc", &addAwsLc}, {"wolfssl", &addWolfssl}}) {
    const std::string path = folder + "/" + name + ".so";
    if (!std::filesystem::exists(path)) {
      std::cerr << "Going on without " << name << ", which was not built.\n";
      continue;
    }
    const SharedLibrary library(path);
    const auto fact = [&](const std::string& kind) -> std::string {
      return library.get<const char*()>("pqcpp_peer_" + kind)();
    };
    if (library.has("pqcpp_peer_without_avx512") &&
        CryptoPP::PQC::Scheme::All().front().Backend() != "avx512") {
      library.get<void()>("pqcpp_peer_without_avx512")();
    }
    if (fact("vector_code").empty()) {
      std::cerr << "Going on without " << name << ", which has no vector code for this CPU.\n";
      continue;
    }
    for (const char* const kind : {"version", "flags", "vector_code"})
      recordFact(kind, name, fact(kind));
    add(all, library);
  }
}

void addPeers(std::vector<Contender>& all, const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    // A bare name is the loader's to find, unless this folder has such a file.
    const SharedLibrary library(
        std::filesystem::exists(path) ? std::filesystem::absolute(path).string() : path);
    // A library also shows the functions of those that it needs, so libcrypto comes last.
    if (!addLiboqs(all, library) && !addMlkemNative(all, library) && !addFnDsa(all, library) &&
        !addLibmceliece(all, library) && !addHashBased(all, library) && !addOpenssl(all, library)) {
      throw UsageError(
          path +
          " has no functions of liboqs, mlkem-native, c-fn-dsa, libmceliece, hash-sigs, "
          "xmss-reference or OpenSSL 3 or later");
    }
  }
  constexpr const char* kSystemOpenssl = "libcrypto.so.3";
  if (std::ranges::count(all, "openssl-object", &Contender::name) == 0 &&
      dlopen(kSystemOpenssl, RTLD_LAZY | RTLD_LOCAL) != nullptr) {
    addOpenssl(all, SharedLibrary(kSystemOpenssl));
  }
  std::set<std::pair<std::string, std::string>> seen;
  for (const Contender& each : all) {
    if (!seen.emplace(each.scheme, each.name).second)
      throw UsageError("two of the peers are " + each.name + ", with " + each.scheme);
  }
}

void recordFact(const std::string& kind, const std::string& peer, const std::string& value) {
  benchmark::AddCustomContext(kind + "/" + peer, value);
}

}  // namespace pqcpp::bench
