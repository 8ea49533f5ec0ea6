// The methods of Scheme that look one up.
#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/access.h"
#include "api/checks.h"
#include "encoding/names.h"
#include "pqcpp/scheme.h"
#include "registry/registry.h"

namespace CryptoPP::PQC {
namespace {

namespace registry = pqcpp::registry;
using pqcpp::sameName;
using pqcpp::SchemeInfo;

/// describe(scheme) for each scheme, without repeats or empty strings.
template <class Function>
std::vector<std::string> collect(const Function& describe) {
  std::vector<std::string> values;
  for (const Scheme& scheme : Scheme::All()) {
    const std::string value = describe(scheme);
    if (!value.empty() && std::ranges::find(values, value) == values.end()) values.push_back(value);
  }
  return values;
}

Scheme admitted(const pqcpp::Algorithm& algorithm, BrokenSchemes broken) {
  if (algorithm.info().standing == pqcpp::Standing::kBroken && broken != BrokenSchemes::Allow) {
    throw InvalidArgument(pqcpp::describe(
        algorithm.info(),
        "this scheme is broken and protects nothing; for research, pass BrokenSchemes::Allow"));
  }
  return pqcpp::Access::scheme(algorithm);
}

[[noreturn]] void failUnknownFamily(std::string_view family) {
  const auto families = collect([](const Scheme& scheme) { return scheme.Family(); });
  throw InvalidArgument("there is no family named " + pqcpp::quoted(family) +
                        pqcpp::reasonForAbsence(family) + "; the families are " +
                        pqcpp::join(families) + pqcpp::describeOmittedFamilies());
}

}  // namespace

Scheme Scheme::Find(std::string_view name, BrokenSchemes broken) {
  const auto* found =
      registry::find([&](const SchemeInfo& info) { return sameName(name, info.name); });
  if (found != nullptr) return admitted(*found, broken);
  const auto names = collect([](const Scheme& scheme) { return scheme.Name(); });
  std::string help = pqcpp::reasonForAbsence(name);
  if (help.empty()) help = "; the nearest are " + pqcpp::join(pqcpp::nearestNames(name, names));
  throw InvalidArgument("there is no scheme named " + pqcpp::quoted(name) + help +
                        pqcpp::describeOmittedFamilies());
}

Scheme Scheme::Find(std::string_view family, int level, BrokenSchemes broken) {
  const auto* found = registry::find(
      [&](const SchemeInfo& info) { return sameName(family, info.family) && info.level == level; });
  if (found != nullptr) return admitted(*found, broken);
  const auto levels = collect([&](const Scheme& scheme) {
    return sameName(family, scheme.Family()) ? std::to_string(scheme.Level()) : "";
  });
  if (!levels.empty()) {
    throw InvalidArgument("the family " + pqcpp::quoted(family) + " has no level " +
                          std::to_string(level) + "; its levels are " + pqcpp::join(levels));
  }
  failUnknownFamily(family);
}

std::vector<Scheme> Scheme::All() {
  std::vector<Scheme> schemes;
  for (const pqcpp::Table* const table : registry::allTables()) {
    for (const pqcpp::Algorithm* const algorithm : table->on(pqcpp::defaultBackend()))
      schemes.push_back(Scheme(*algorithm));
  }
  return schemes;
}

std::vector<Scheme> Scheme::All(std::string_view family) {
  std::vector<Scheme> schemes = All();
  std::erase_if(schemes, [&](const Scheme& scheme) { return !sameName(family, scheme.Family()); });
  if (schemes.empty()) failUnknownFamily(family);
  return schemes;
}

std::optional<Scheme> Scheme::WithOtherPadding() const {
  const SchemeInfo& own = m_algorithm->info();
  const auto isTwin = [&](const SchemeInfo& info) {
    return info.name == own.features.paddedSet || own.name == info.features.paddedSet;
  };
  const auto* const twin = registry::find(isTwin, m_algorithm->backend());
  if (twin == nullptr) return std::nullopt;
  return Scheme(*twin);
}

Scheme Scheme::WithBackend(std::string_view backend) const {
  const auto isThis = [this](const SchemeInfo& info) { return &info == &m_algorithm->info(); };
  return Scheme(*registry::find(isThis, pqcpp::backendNamed(backend)));
}

}  // namespace CryptoPP::PQC
