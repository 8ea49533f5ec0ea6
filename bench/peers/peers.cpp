#include "bench/peers/peers.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

namespace pqcpp::bench {

void addPeers(std::vector<Contender>& all, const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    // A bare name is the loader's to find, unless this folder has such a file.
    const SharedLibrary library(
        std::filesystem::exists(path) ? std::filesystem::absolute(path).string() : path);
    // A library also shows the functions of those that it needs, so libcrypto comes last.
    if (!addLiboqs(all, library) && !addMlkemNative(all, library) && !addFnDsa(all, library) &&
        !addOpenssl(all, library)) {
      throw UsageError(path +
                       " has no functions of liboqs, mlkem-native, c-fn-dsa or OpenSSL 3 or later");
    }
  }
  constexpr const char* kSystemOpenssl = "libcrypto.so.3";
  if (std::ranges::count(all, "openssl", &Contender::name) == 0 &&
      dlopen(kSystemOpenssl, RTLD_LAZY | RTLD_LOCAL) != nullptr) {
    addOpenssl(all, SharedLibrary(kSystemOpenssl));
  }
  std::set<std::pair<std::string, std::string>> seen;
  for (const Contender& each : all) {
    if (!seen.emplace(each.scheme, each.name).second)
      throw UsageError("two of the peers are " + each.name + ", with " + each.scheme);
  }
}

void recordVersion(const std::string& peer, const std::string& version) {
  benchmark::AddCustomContext("version/" + peer, version);
}

}  // namespace pqcpp::bench
