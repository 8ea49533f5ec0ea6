// Reading NIST's ACVP files.
#pragma once

#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "test/support/support.h"

namespace pqcpp::test {

using Json = nlohmann::json;

inline Buffer hexField(const Json& test, const char* name) {
  return fromHex(test.at(name).get<std::string>());
}

inline bool isInternal(const Json& group) { return group.at("signatureInterface") == "internal"; }

inline PQC::SignatureOptions optionsOf(const Json& group, const Json& test) {
  using enum PQC::PreHashFunction;
  static const std::map<std::string, PQC::PreHashFunction> kFunctions{
      {"SHA2-224", SHA224},   {"SHA2-256", SHA256},         {"SHA2-384", SHA384},
      {"SHA2-512", SHA512},   {"SHA2-512/224", SHA512_224}, {"SHA2-512/256", SHA512_256},
      {"SHA3-224", SHA3_224}, {"SHA3-256", SHA3_256},       {"SHA3-384", SHA3_384},
      {"SHA3-512", SHA3_512}, {"SHAKE-128", SHAKE128},      {"SHAKE-256", SHAKE256}};
  auto options = PQC::SignatureOptions().Deterministic(group.value("deterministic", false));
  if (isInternal(group)) return options;
  if (group.at("preHash") == "preHash")
    options = options.PreHash(kFunctions.at(test.at("hashAlg")));
  return options.Context(hexField(test, "context"));
}

inline Json readAcvpFile(const std::string& name) {
  return Json::parse(readFile(PQCPP_ACVP "/" + name + ".json"));
}

/// Calls check(group, test) for each case of the scheme in a file, and returns their number.
inline std::size_t forEachAcvpCase(const Json& vectors, const PQC::Scheme& scheme,
                                   const std::function<void(const Json&, const Json&)>& check) {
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
