// pqcpp list
#include <algorithm>
#include <array>
#include <cstddef>
#include <iomanip>
#include <iostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pqcpp/scheme.h"
#include "tools/commands.h"
#include "tools/describe.h"
#include "tools/quoting.h"

namespace pqcpp::tools {
namespace {

using CryptoPP::PQC::Scheme;

std::string_view costOf(const Scheme& scheme) {
  constexpr std::array<std::string_view, 3> kNames{"Low", "High", "VeryHigh"};
  return kNames.at(static_cast<std::size_t>(scheme.Cost()));
}

/// The elements of a JSON array.
std::string featuresOf(const Scheme& scheme) {
  using enum CryptoPP::PQC::SchemeFeature;
  std::string names;
  for (const auto& [feature, name] : {std::pair{Context, "Context"},
                                      {PreHash, "PreHash"},
                                      {ExternalMu, "ExternalMu"},
                                      {VariableLength, "VariableLength"},
                                      {SignatureFirst, "SignatureFirst"},
                                      {Stateful, "Stateful"},
                                      {ExplicitRejection, "ExplicitRejection"},
                                      {PublicKeyFromBytes, "PublicKeyFromBytes"}}) {
    if (scheme.Has(feature)) names.append(names.empty() ? "\"" : ", \"").append(name).append("\"");
  }
  return names;
}

void writeJson(const std::vector<Scheme>& schemes) {
  std::cout << "[\n";
  for (const Scheme& scheme : schemes) {
    std::cout << R"(  {"name": )" << std::quoted(scheme.Name()) << R"(, "family": )"
              << std::quoted(scheme.Family()) << R"(, "kind": )" << std::quoted(kindOf(scheme))
              << R"(, "level": )" << scheme.Level() << R"(, "status": )"
              << std::quoted(statusOf(scheme)) << R"(, "oid": )"
              << std::quoted(dottedOf(scheme.AlgorithmID())) << R"(, "backend": )"
              << std::quoted(scheme.Backend()) << R"(, "public_key_bytes": )"
              << scheme.PublicKeyLength() << R"(, "private_key_bytes": )"
              << scheme.PrivateKeyLength() << R"(, "seed_bytes": )" << scheme.SeedLength()
              << R"(, "ciphertext_bytes": )" << scheme.CiphertextLength()
              << R"(, "shared_secret_bytes": )" << scheme.SharedSecretLength()
              << R"(, "signature_bytes": )" << scheme.SignatureLength() << R"(, "cost": )"
              << std::quoted(costOf(scheme)) << R"(, "representative": )"
              << (scheme.IsRepresentative() ? "true" : "false") << R"(, "features": [)"
              << featuresOf(scheme) << ']' << (&scheme == &schemes.back() ? "}\n" : "},\n");
  }
  std::cout << "]\n";
}

template <class Number>
void writeRow(int nameWidth, std::string_view name, std::string_view kind, std::string_view status,
              const std::array<Number, 4>& numbers) {
  std::cout << std::left << std::setw(nameWidth + 1) << name << std::setw(11) << kind
            << std::setw(9) << status << std::right << std::setw(6) << numbers[0];
  std::cout << std::setw(12) << numbers[1] << std::setw(13) << numbers[2] << std::setw(8)
            << numbers[3] << '\n';
}

void writeTable(const std::vector<Scheme>& schemes) {
  if (schemes.empty()) {
    std::cout << "No scheme of this build passes these filters.\n";
    return;
  }
  const int width = nameWidthOf(schemes);
  writeRow<std::string_view>(width, "Scheme", "Kind", "Status",
                             {"Level", "Public key", "Private key", "Output"});
  for (const Scheme& scheme : schemes) {
    writeRow<std::size_t>(width, scheme.Name(), kindOf(scheme), statusOf(scheme),
                          {static_cast<std::size_t>(scheme.Level()), scheme.PublicKeyLength(),
                           scheme.PrivateKeyLength(), outputBytesOf(scheme)});
  }
  std::cout << "\nSizes are in bytes; the output is a ciphertext or a signature. Back end: "
            << schemes.front().Backend() << '\n';
  const auto hasState = [](const Scheme& s) {
    return s.Has(CryptoPP::PQC::SchemeFeature::Stateful);
  };
  if (std::ranges::any_of(schemes, hasState))
    std::cout
        << "A key of HSS, XMSS or XMSSMT has its own parameters, so their sizes are the largest.\n";
  std::cout << "--kind, --status and --family narrow this list.\n";
}

std::vector<Scheme> schemesPassing(const Filters& filters) {
  std::vector<std::string> families;
  for (const std::string& name : filters.families)
    families.push_back(findFamily(name).front().Family());
  std::vector<Scheme> schemes = Scheme::All();
  std::erase_if(schemes, [&](const Scheme& scheme) {
    return filters.kind.value_or(scheme.Kind()) != scheme.Kind() ||
           filters.status.value_or(scheme.Status()) != scheme.Status() ||
           (!families.empty() && std::ranges::count(families, scheme.Family()) == 0);
  });
  return schemes;
}

}  // namespace

ExitCode list(const Filters& filters, bool json) {
  (json ? writeJson : writeTable)(schemesPassing(filters));
  return ExitCode::kSuccess;
}

}  // namespace pqcpp::tools
