// The function of each parameter set. Each refers to its own table or verifier alone, and the
// linker drops those that a program does not name.
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <tuple>

#include "c/names.h"
#include "common/base/backend.h"
#include "common/base/once.h"
#include "core/table.h"
#include "core/verifying_scheme.h"
#include "core_tables.h"
#include "pqcpp/core.h"

namespace pqcpp::c {
namespace {

/// A place in kBackends, or its size if the environment names none that can run.
std::uint8_t chooseBackend() {
  const char* const forced = std::getenv("PQCPP_BACKEND");  // NOLINT(concurrency-mt-unsafe)
  const bool isForced = forced != nullptr && *forced != '\0';
  std::size_t chosen = kBackends.size();
  for (std::size_t i = 0; i < kBackends.size(); ++i) {
    if (cpuRuns(kBackends[i]) && (!isForced || spellTheSame(forced, nameOf(kBackends[i]))))
      chosen = i;
  }
  return static_cast<std::uint8_t>(chosen);
}

/// Firmware has one back end, and no environment.
std::size_t backendIndex() { return kBackends.size() == 1 ? 0 : once<chooseBackend>(); }

template <const auto& kRows, const Table* kTable = nullptr>
struct Built {
  static constexpr const auto& kSets = kRows;

  static const pqcpp_scheme* scheme(std::size_t row) {
    const std::size_t index = backendIndex();
    if (index == kBackends.size()) return nullptr;
    return reinterpret_cast<const pqcpp_scheme*>(kTable->units[index](kBackends[index])[row]);
  }

  template <std::size_t kRow, std::size_t kIndex = 0>
  static const pqcpp_verifier* verifier() {
    if constexpr (kIndex == kBackends.size()) {
      return nullptr;
    } else {
      if (backendIndex() != kIndex) return verifier<kRow, kIndex + 1>();
      return reinterpret_cast<const pqcpp_verifier*>(verifierOf<kRows, kRow, kBackends[kIndex]>());
    }
  }
};

using BuiltTables = std::tuple<PQCPP_CORE_TABLES>;

/// A row of one of BuiltTables.
struct Place {
  bool isBuilt = false;
  std::size_t table = 0;
  std::size_t row = 0;
};

consteval Place placeOf(std::string_view name) {
  Place place;
  const auto has = [&](const auto& sets) {
    for (place.row = 0; place.row < sets.size(); ++place.row) {
      if (spellTheSame(name, sets[place.row].info.name)) return true;
    }
    ++place.table;
    return false;
  };
  place.isBuilt = std::apply([&](auto... built) { return (has(decltype(built)::kSets) || ...); },
                             BuiltTables());
  return place;
}

/// The lengths are those that core_schemes.h states.
template <Place kPlace, std::size_t kPublicKey, std::size_t kPrivateKey, std::size_t kSeed,
          std::size_t kOutput, std::size_t kSecret = 0>
const pqcpp_scheme* schemeAt() {
  if constexpr (kPlace.isBuilt) {
    using Own = std::tuple_element_t<kPlace.table, BuiltTables>;
    constexpr const SchemeInfo& kInfo = Own::kSets[kPlace.row].info;
    static_assert(kPublicKey == kInfo.publicKeyBytes && kPrivateKey == kInfo.privateKeyBytes &&
                  kSeed == kInfo.seedBytes() && kOutput == kInfo.outputBytes &&
                  kSecret == kInfo.sharedSecretBytes && !kInfo.features.isStateful);
    return Own::scheme(kPlace.row);
  } else {
    return nullptr;
  }
}

template <Place kPlace, std::size_t kPublicKey, std::size_t kSignature>
const pqcpp_verifier* verifierAt() {
  if constexpr (kPlace.isBuilt) {
    using Own = std::tuple_element_t<kPlace.table, BuiltTables>;
    constexpr const SchemeInfo& kInfo = Own::kSets[kPlace.row].info;
    static_assert(kPublicKey == kInfo.publicKeyBytes && kSignature == kInfo.outputBytes);
    return Own::template verifier<kPlace.row>();
  } else {
    return nullptr;
  }
}

struct Entry {
  std::string_view name;
  const pqcpp_scheme* (*scheme)();
  const pqcpp_verifier* (*verifier)();
};

constexpr std::array kEntries = std::to_array<Entry>({
#define PQCPP_KEM(name, ...) {#name, pqcpp_##name, nullptr},
#define PQCPP_SIGNATURE(name, ...) {#name, pqcpp_##name, pqcpp_##name##_verifier},
#define PQCPP_VERIFIER(name, ...) {#name, nullptr, pqcpp_##name##_verifier},
#include "pqcpp/core_schemes.h"
});

Entry entryNamed(const char* name) {
  if (name == nullptr) return {};
  const std::string_view wanted(name);
  for (const Entry& entry : kEntries) {
    if (spellTheSame(wanted, entry.name)) return entry;
  }
  return {};
}

}  // namespace

extern "C" {

#define PQCPP_KEM(name, ...) \
  PQCPP_API const pqcpp_scheme* pqcpp_##name() { return schemeAt<placeOf(#name), __VA_ARGS__>(); }
#define PQCPP_VERIFIER(name, ...)                             \
  PQCPP_API const pqcpp_verifier* pqcpp_##name##_verifier() { \
    return verifierAt<placeOf(#name), __VA_ARGS__>();         \
  }
#define PQCPP_SIGNATURE(name, publicKey, privateKey, seed, signature) \
  PQCPP_KEM(name, publicKey, privateKey, seed, signature) PQCPP_VERIFIER(name, publicKey, signature)
#include "pqcpp/core_schemes.h"

PQCPP_API const pqcpp_scheme* pqcpp_find_scheme(const char* name) {
  const Entry entry = entryNamed(name);
  return entry.scheme == nullptr ? nullptr : entry.scheme();
}

PQCPP_API const pqcpp_verifier* pqcpp_find_verifier(const char* name) {
  const Entry entry = entryNamed(name);
  return entry.verifier == nullptr ? nullptr : entry.verifier();
}

}  // extern "C"
}  // namespace pqcpp::c
