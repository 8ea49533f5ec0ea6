// Reading NIST's ACVP files.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <string>

#include "test/support/support.h"

namespace pqcpp::test {

using Json = nlohmann::json;

inline Buffer hexField(const Json& test, const char* name) {
  return fromHex(test.at(name).get<std::string>());
}

/// Calls check(group, test) for each case of the scheme in a file, and returns their number.
inline std::size_t forEachAcvpCase(const std::string& file, const PQC::Scheme& scheme,
                                   const std::function<void(const Json&, const Json&)>& check) {
  const Json vectors = Json::parse(readFile(PQCPP_ACVP "/" + file + ".json"));
  std::size_t count = 0;
  for (const Json& group : vectors.at("testGroups")) {
    if (group.at("parameterSet") != scheme.Name()) continue;
    for (const Json& test : group.at("tests")) {
      SCOPED_TRACE("tcId " + test.at("tcId").dump());
      check(group, test);
      ++count;
    }
  }
  return count;
}

}  // namespace pqcpp::test
