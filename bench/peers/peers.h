// Contenders from other libraries. All but Crypto++ are loaded at run time.
#pragma once

#include <dlfcn.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/contenders.h"

namespace pqcpp::bench {

class UsageError : public std::runtime_error {
  using runtime_error::runtime_error;
};

/// It stays loaded to the program's end.
class SharedLibrary {
 public:
  explicit SharedLibrary(const std::string& path)
      : handle_(dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL)) {
    if (handle_ == nullptr) throw UsageError(dlerror());  // NOLINT(concurrency-mt-unsafe)
  }

  [[nodiscard]] bool has(const std::string& name) const {
    return dlsym(handle_, name.c_str()) != nullptr;
  }

  template <class Function>
  [[nodiscard]] Function* get(const std::string& name) const {
    if (!has(name)) throw UsageError("the peer's library has no function " + name);
    return reinterpret_cast<Function*>(dlsym(handle_, name.c_str()));
  }

 private:
  void* handle_;
};

/// The case's first random bytes, for a function that takes them as an argument.
template <std::size_t kSize>
std::array<std::uint8_t, kSize> coinsFor(const Case& c) {
  std::array<std::uint8_t, kSize> coins;
  seedRandom(c.seed);
  drawRandom(coins.data(), coins.size());
  return coins;
}

struct X25519 {
  void (*multiplyBase)(std::uint8_t* result, const std::uint8_t* scalar);
  int (*multiply)(std::uint8_t* result, const std::uint8_t* scalar, const std::uint8_t* point);
};

/// As a KEM, whose ciphertext is an ephemeral public key.
void addX25519(std::vector<Contender>& all, const std::string& peer, X25519 x);

/// The modules that bench/packaged builds into this folder. It names any that it goes without.
void addPackagedPeers(std::vector<Contender>& all, const std::string& folder);
void addAwsLc(std::vector<Contender>& all, const SharedLibrary& library);
void addWolfssl(std::vector<Contender>& all, const SharedLibrary& library);

/// Each library is known by its functions. Unless one is a libcrypto, the system's is tried too.
void addPeers(std::vector<Contender>& all, const std::vector<std::string>& paths);

/// Each file SCHEME.LABEL.so in the folder. A label that ends in -old is of another version.
void addSubmissions(std::vector<Contender>& all, const std::string& folder);

/// These return false for another kind of library.
bool addLiboqs(std::vector<Contender>& all, const SharedLibrary& library);
bool addMlkemNative(std::vector<Contender>& all, const SharedLibrary& library);
bool addFnDsa(std::vector<Contender>& all, const SharedLibrary& library);
bool addLibmceliece(std::vector<Contender>& all, const SharedLibrary& library);
bool addHashBased(std::vector<Contender>& all, const SharedLibrary& library);
bool addOpenssl(std::vector<Contender>& all, const SharedLibrary& library);

void addCryptopp(std::vector<Contender>& all);

/// Puts a peer's "version", "flags" or "vector_code" into the results.
void recordFact(const std::string& kind, const std::string& peer, const std::string& value);

}  // namespace pqcpp::bench
