// pqcpp kat verify, and pqcpp kat generate
#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "kat/acvp.h"
#include "kat/digests.h"
#include "kat/generate.h"
#include "kat/records.h"
#include "kat/stateful.h"
#include "kat/verify.h"
#include "pqcpp/scheme.h"
#include "tools/commands.h"
#include "tools/input.h"
#include "tools/input_ledger.h"
#include "tools/printable.h"
#include "tools/progress.h"
#include "tools/quoting.h"
#include "tools/system.h"

namespace pqcpp::tools {
namespace {

using CryptoPP::PQC::Scheme;

/// What NIST's generator writes.
constexpr std::size_t kUsualRecords = 100;

/// Opens `path` in `file`, or gives standard input for "-".
std::istream& openInput(const std::string& path, std::ifstream& file) {
  if (path == "-") return std::cin;
  requireFileName(path);
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored))
    throw kat::FormatError("this is a folder, not a file");
  file.open(path, std::ios::binary);
  if (!file) throw kat::FormatError("cannot open it: " + std::generic_category().message(errno));
  return file;
}

/// A scheme's name wins over a file of the same name. Null for a file.
std::optional<Scheme> schemeNamed(const std::string& target) {
  try {
    return findScheme(target);
  } catch (const CryptoPP::InvalidArgument&) {
    return std::nullopt;
  }
}

bool looksLikeFile(const std::string& target) {
  return target == "-" || target.find_first_of("./\\") != std::string::npos || pathExists(target);
}

std::string summary(const Scheme& scheme, std::size_t records) {
  return std::to_string(records) + (records == 1 ? " record" : " records") + " (" +
         scheme.Backend() + ")";
}

std::string verifyAcvp(const Scheme& scheme, std::vector<kat::AcvpCase> cases, bool quick,
                       Progress& progress) {
  if (quick) cases.resize(2);
  const std::string total = std::to_string(cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) {
    progress.show(scheme.Name() + ": case " + std::to_string(i + 1) + " of " + total);
    kat::verifyAcvpCase(scheme, cases[i]);
  }
  return total + " ACVP cases (" + scheme.Backend() + ")";
}

std::string verifyStateful(const Scheme& scheme, bool quick, Progress& progress) {
  std::vector<kat::StatefulCase> cases = kat::statefulCasesOf(scheme);
  if (quick) cases.resize(1);
  for (const kat::StatefulCase& known : cases) {
    progress.show(scheme.Name() + ": " + std::string(known.parameters));
    kat::verifyStatefulCase(scheme, known);
  }
  return summary(scheme, cases.size());
}

/// The number of records in the scheme's official response file, if it has one.
std::optional<std::size_t> officialRecords(const Scheme& scheme) {
  if (!kat::acvpCasesOf(scheme).empty()) return std::nullopt;
  return kat::digestsOf(scheme).back().records;
}

std::string verifyTarget(const std::string& target, bool quick, Progress& progress) {
  const auto show = [&](std::size_t record, const std::string& total) {
    progress.show(target + ": record " + std::to_string(record) + total);
  };
  if (const auto scheme = looksLikeFile(target) ? schemeNamed(target) : findScheme(target)) {
    if (scheme->Has(CryptoPP::PQC::SchemeFeature::Stateful))
      return verifyStateful(*scheme, quick, progress);
    if (const auto cases = kat::acvpCasesOf(*scheme); !cases.empty())
      return verifyAcvp(*scheme, cases, quick, progress);
    std::vector<kat::Digest> digests = kat::digestsOf(*scheme);
    if (quick) digests.resize(1);
    const std::string total = " of " + std::to_string(digests.back().records);
    return summary(*scheme, kat::verifyDigests(*scheme, digests,
                                               [&](std::size_t record) { show(record, total); }));
  }
  std::ifstream file;
  const auto [scheme, records, omitted] =
      kat::verifyFile(openInput(target, file), [&](std::size_t record) { show(record, ""); });
  std::string result = scheme.Name() + ", " + summary(scheme, records);
  // A file that ends between two records is a valid, shorter file. Say so.
  if (const std::size_t official = officialRecords(scheme).value_or(0); records < official)
    result += "; the official file has " + std::to_string(official);
  for (const std::string& field : omitted) result += "; this one has no " + field;
  return result;
}

std::vector<kat::Record> readRequests(const std::string& path) {
  std::ifstream file;
  kat::RecordReader reader(openInput(path, file));
  std::vector<kat::Record> requests;
  while (auto request = reader.next()) requests.push_back(*std::move(request));
  return requests;
}

}  // namespace

ExitCode katVerify(std::vector<std::string> targets, bool quick) {
  const std::vector<Scheme> schemes = Scheme::All();  // A bad PQCPP_BACKEND is reported here, once.
  if (targets.empty()) {
    for (const Scheme& scheme : schemes) targets.push_back(scheme.Name());
  }
  for (const std::string& target : targets) {
    requireFileName(target);  // The others could be the rest of a key that the shell has split.
    if (!schemeNamed(target)) noteInput(target);
  }
  requireStandardOutputIsNoInput();
  ExitCode worst = ExitCode::kSuccess;
  Progress progress;
  for (const std::string& target : targets) {
    try {
      const std::string result = verifyTarget(target, quick, progress);
      progress.clear();
      printLine(std::cout, "ok      " + target + ": " + result);
    } catch (const kat::Mismatch& error) {
      progress.clear();
      printLine(std::cerr, "FAILED  " + target + ": " + error.what());
      worst = std::max(worst, ExitCode::kCheckFailed);
    } catch (const std::exception& error) {
      progress.clear();
      printLine(std::cerr, "ERROR   " + target + ": " + error.what());
      worst = ExitCode::kBadInput;
    }
  }
  return worst;
}

ExitCode katGenerate(const std::string& name, std::optional<std::size_t> count,
                     const std::optional<std::string>& requestFile) {
  requireStandardOutputIsNoInput();
  const Scheme scheme = findScheme(name);
  if (scheme.Has(CryptoPP::PQC::SchemeFeature::Stateful))
    throw kat::FormatError(scheme.Name() + " has state, and NIST's response files have none");
  const std::string header = "# " + scheme.Name() + "\n\n";
  if (requestFile) {
    std::string responses;  // A bad request must not leave half a file that would verify.
    try {
      for (const kat::Record& request : readRequests(*requestFile))
        responses.append(kat::respond(scheme, request).text()).push_back('\n');
    } catch (const kat::FormatError& error) {
      throw kat::FormatError(*requestFile + ": " + error.what());
    }
    std::cout << header << responses;
    return ExitCode::kSuccess;
  }
  kat::StandardRequests requests(scheme);
  std::cout << header;
  for (std::size_t left = count.value_or(officialRecords(scheme).value_or(kUsualRecords));
       left != 0 && std::cout; --left) {
    std::cout << kat::respond(scheme, requests.next()).text() << '\n';
  }
  return ExitCode::kSuccess;
}

}  // namespace pqcpp::tools
