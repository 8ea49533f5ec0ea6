// The pqcpp command: parsing its arguments, and turning failures into exit codes.
#include <CLI/CLI.hpp>

#include <exception>
#include <iostream>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#if defined(_WIN32)
#include <fcntl.h>
#include <io.h>
#endif

#include "kat/generate.h"
#include "tools/commands.h"

namespace pqcpp::tools {
namespace {

constexpr const char* kFooter = R"(Examples:
  pqcpp list
  pqcpp kat verify ML-KEM-768 PQCkemKAT_2400.rsp
  pqcpp kat generate Kyber768 > PQCkemKAT_2400.rsp

PQCPP_BACKEND=portable|avx2|neon forces a back end.
Exit status: 0 on success, 1 if a check fails, 2 for bad usage or unreadable input.)";

ExitCode run(int argc, char** argv) {
  CLI::App app("Post-quantum cryptography for Crypto++", "pqcpp");
  app.set_version_flag("--version", "pqcpp " PQCPP_VERSION);
  app.footer(kFooter);
  app.require_subcommand(0, 1);

  bool json = false;
  CLI::App* listing =
      app.add_subcommand("list", "Show every scheme with its level, status and sizes");
  listing->add_flag("--json", json, "Write JSON");

  CLI::App* kat = app.add_subcommand("kat", "NIST's known-answer tests");
  std::vector<std::string> targets;
  CLI::App* verify = kat->add_subcommand(
      "verify", "Check schemes against the official digests, or check .rsp files");
  verify->add_option("NAME|FILE", targets,
                     "Schemes or files, - for standard input; every scheme if none");
  bool quick = false;
  verify->add_flag("--quick", quick, "Check only the first record of each scheme");

  std::string name;
  std::optional<std::size_t> count;
  std::optional<std::string> request;
  CLI::App* generate = kat->add_subcommand("generate", "Write a .rsp file to standard output");
  generate->add_option("NAME", name, "The scheme")->required();
  CLI::Option* countOption =
      generate
          ->add_option("--count", count,
                       "Records to write; as many as the official file has by default")
          ->check(CLI::Range(1, 1'000'000));
  generate->add_option("--request", request, "Answer this .req file, - for standard input")
      ->excludes(countOption);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitCode::kSuccess : ExitCode::kBadInput;
  }
  if (listing->parsed()) return list(json);
  if (verify->parsed()) return katVerify(targets, quick);
  if (generate->parsed()) return katGenerate(name, count, request);
  std::cerr << app.help();
  return ExitCode::kBadInput;
}

int report(const std::exception& error, ExitCode code) {
  const std::string_view message = error.what();
  std::cerr << (message.starts_with("pqcpp: ") ? "" : "pqcpp: ") << message << '\n';
  return static_cast<int>(code);
}

}  // namespace
}  // namespace pqcpp::tools

int main(int argc, char** argv) {
  using pqcpp::tools::ExitCode;
#if defined(_WIN32)
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
#endif
  try {
    std::ios::sync_with_stdio(false);
    const ExitCode code = pqcpp::tools::run(argc, argv);
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    return static_cast<int>(code);
  } catch (const pqcpp::kat::Mismatch& error) {
    return pqcpp::tools::report(error, ExitCode::kCheckFailed);
  } catch (const std::exception& error) {
    return pqcpp::tools::report(error, ExitCode::kBadInput);
  }
}
