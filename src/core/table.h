// What a program links when it names a scheme: one table of parameter sets, on every back end.
//
// A family has a table for each edition that is linked apart, and cmake/Families.cmake lists them.
// The table Name of the folder f has its rows in f/parameters.h, as pqcpp::f::kNameSets, and is
// reached as pqcpp::tables::kName.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include "common/base/backend.h"
#include "core/algorithm.h"

namespace pqcpp {

using Algorithms = std::span<const Algorithm* const>;

struct Table {
  /// For each of kBackends. Null if the build leaves the family out.
  std::array<Algorithms (*)(Backend), kBackends.size()> units{};

  /// In the order of the table.
  [[nodiscard]] Algorithms on(Backend backend) const {
    for (std::size_t i = 0; i < kBackends.size(); ++i) {
      if (kBackends[i] == backend && units[i] != nullptr) return units[i](backend);
    }
    return {};
  }
};

/// Each back end's unit specialises this through PQCPP_IMPLEMENT_SETS. `user` is that back end, or
/// one that borrows from it.
template <const auto& kSets, Backend kBackend>
Algorithms algorithms(Backend user);

/// For each of kBackends, kCompiled names the one whose code it runs.
template <const auto& kSets, Backend... kCompiled>
constexpr Table tableOf() {
  static_assert(sizeof...(kCompiled) == kBackends.size());
  return Table{{&algorithms<kSets, kCompiled>...}};
}

template <class Derived, const auto& kSets, Backend kUser, std::size_t kIndex>
inline constexpr Derived kAlgorithm = [] {
  Derived algorithm{kSets[kIndex]};
  algorithm.lendTo(kUser);
  return algorithm;
}();

template <class Derived, const auto& kSets, Backend kUser>
inline constexpr auto kAlgorithms = []<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
  return std::array<const Algorithm*, sizeof...(kIndex)>{
      &kAlgorithm<Derived, kSets, kUser, kIndex>...};
}(std::make_index_sequence<kSets.size()>{});

/// `user` is any of kBackends.
template <class Derived, const auto& kSets, std::size_t kIndex = 0>
Algorithms algorithmsLentTo(Backend user) {
  if constexpr (kIndex + 1 < kBackends.size()) {
    if (user != kBackends[kIndex]) return algorithmsLentTo<Derived, kSets, kIndex + 1>(user);
  }
  return kAlgorithms<Derived, kSets, kBackends[kIndex]>;
}

}  // namespace pqcpp

/// Makes one constant Derived of each row, on this back end. It stands after PQCPP_END_BACKEND, and
/// its arguments are named from within namespace pqcpp.
#define PQCPP_IMPLEMENT_SETS(sets, Derived)                                                   \
  template <>                                                                                 \
  pqcpp::Algorithms pqcpp::algorithms<pqcpp::sets, pqcpp::simd::kThisBackend>(Backend user) { \
    return user == simd::kThisBackend                                                         \
               ? kAlgorithms<Derived, sets, simd::kThisBackend>                               \
               : kAlgorithms<Derived, sets, borrowerFrom(simd::kThisBackend)>;                \
  }

/// The same for a family that is compiled once, and that every other back end borrows.
#define PQCPP_IMPLEMENT_SETS_FOR_ALL(sets, Derived)                                           \
  template <>                                                                                 \
  pqcpp::Algorithms pqcpp::algorithms<pqcpp::sets, pqcpp::simd::kThisBackend>(Backend user) { \
    return algorithmsLentTo<Derived, sets>(user);                                             \
  }
