// pqcpp speed
#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "kat/memory_store.h"
#include "pqcpp/scheme.h"
#include "tools/commands.h"
#include "tools/describe.h"
#include "tools/progress.h"
#include "tools/quoting.h"

namespace pqcpp::tools {
namespace {

namespace PQC = CryptoPP::PQC;
using PQC::Scheme;
using Buffer = std::vector<CryptoPP::byte>;
using Seconds = std::chrono::duration<double>;

constexpr std::size_t kMessageBytes = 32;

struct Timing {
  std::uint64_t runs = 0;
  Seconds total{};

  /// The mean, which counts the rare long runs of a scheme that draws until it succeeds.
  [[nodiscard]] double microseconds() const {
    return total.count() * 1e6 / static_cast<double>(runs);
  }
};

/// Key generation, and then the operation that makes an output and the one that takes it.
using Timings = std::array<Timing, 3>;

std::array<const char*, 3> operationsOf(const Scheme& scheme) {
  if (isKem(scheme)) return {"keygen", "encap", "decap"};
  return {"keygen", "sign", "verify"};
}

/// Runs the operation at least once, and until the budget is spent or it has run `most` times.
template <class Operation>
Timing measure(Seconds budget, const Operation& operation,
               std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) {
  const auto start = std::chrono::steady_clock::now();
  Timing timing;
  while (timing.total < budget && timing.runs < most) {
    operation();
    ++timing.runs;
    timing.total = std::chrono::steady_clock::now() - start;
  }
  return timing;
}

void requireCorrect(bool isCorrect, const Scheme& scheme) {
  if (!isCorrect) throw std::runtime_error(scheme.Name() + " rejects its own output");
}

Timings measureKem(const Scheme& scheme, Seconds budget) {
  Buffer publicKey(scheme.PublicKeyLength());
  Buffer privateKey(scheme.PrivateKeyLength());
  Buffer ciphertext(scheme.CiphertextLength());
  Buffer sent(scheme.SharedSecretLength());
  Buffer received(sent.size());
  const Timings timings{measure(budget, [&] { scheme.KemKeypair(publicKey, privateKey); }),
                        measure(budget, [&] { scheme.KemEnc(ciphertext, sent, publicKey); }),
                        measure(budget, [&] { scheme.KemDec(received, ciphertext, privateKey); })};
  requireCorrect(sent == received, scheme);
  return timings;
}

/// What a scheme with state is timed with. Empty for any other.
std::string timedParametersOf(const Scheme& scheme) {
  if (!scheme.Has(PQC::SchemeFeature::Stateful)) return "";
  if (scheme.Name() == "HSS") return "H10/W4";
  return scheme.Name() == "XMSS" ? "SHA2_10_256" : "SHA2_20/2_256";
}

Timings measureStateful(const Scheme& scheme, Seconds budget) {
  std::optional<kat::ThrowawayKey> key;
  const Timing generation =
      measure(budget, [&] { key.emplace(PQC::SystemRNG(), scheme, timedParametersOf(scheme)); });
  const kat::ThrowawayKey& last = key.value();
  const PQC::Verifier verifier(last.signer.GetPublicKey());
  const Buffer message(kMessageBytes);
  CryptoPP::SecByteBlock signature;
  return {generation,
          measure(
              budget, [&] { signature = last.sign(message); }, last.signer.Remaining()),
          measure(budget, [&] { requireCorrect(verifier.Verify(message, signature), scheme); })};
}

Timings measureSignature(const Scheme& scheme, Seconds budget) {
  if (scheme.Has(PQC::SchemeFeature::Stateful)) return measureStateful(scheme, budget);
  Buffer publicKey(scheme.PublicKeyLength());
  Buffer privateKey(scheme.PrivateKeyLength());
  Buffer signature(scheme.SignatureLength());
  Buffer message(kMessageBytes);
  std::size_t length = 0;
  const auto sign = [&] {
    // Deterministic signing would otherwise repeat one message's luck.
    for (CryptoPP::byte& digit : message) {
      if (++digit != 0) break;
    }
    length = scheme.Signature(signature, message, privateKey);
  };
  const auto verify = [&] {
    requireCorrect(scheme.Verify({signature.data(), length}, message, publicKey), scheme);
  };
  return {measure(budget, [&] { scheme.Keypair(publicKey, privateKey); }), measure(budget, sign),
          measure(budget, verify)};
}

bool isUsual(const Scheme& scheme) {
  return scheme.Status() == PQC::SchemeStatus::Standard && scheme.IsRepresentative() &&
         scheme.Cost() != PQC::SchemeCost::VeryHigh && !scheme.Has(PQC::SchemeFeature::Stateful);
}

/// A set's name wins over a family's.
std::vector<Scheme> schemesNamed(const std::string& name) {
  try {
    return {findScheme(name)};
  } catch (const CryptoPP::InvalidArgument& notASet) {
    try {
      return findFamily(name);
    } catch (const CryptoPP::InvalidArgument&) {
      throw notASet;
    }
  }
}

/// The KEMs come first, so that a table has one heading for each kind.
std::vector<Scheme> choose(const std::vector<std::string>& names) {
  std::vector<Scheme> schemes;
  if (names.empty()) std::ranges::copy_if(Scheme::All(), std::back_inserter(schemes), isUsual);
  for (const std::string& name : names) {
    for (const Scheme& scheme : schemesNamed(name)) {
      if (std::ranges::count(schemes, scheme) == 0) schemes.push_back(scheme);
    }
  }
  if (schemes.empty()) schemes = {Scheme::All().front()};  // A build without a standard.
  std::vector<Scheme> ordered;
  std::ranges::copy_if(schemes, std::back_inserter(ordered), isKem);
  std::ranges::remove_copy_if(schemes, std::back_inserter(ordered), isKem);
  return ordered;
}

void writeJson(const Scheme& scheme, const Timings& timings) {
  std::cout << R"(  {"name": )" << std::quoted(scheme.Name()) << R"(, "kind": )"
            << std::quoted(kindOf(scheme)) << R"(, "backend": )" << std::quoted(scheme.Backend())
            << R"(, "public_key_bytes": )" << scheme.PublicKeyLength()
            << R"(, "private_key_bytes": )" << scheme.PrivateKeyLength()
            << (isKem(scheme) ? R"(, "ciphertext_bytes": )" : R"(, "signature_bytes": )")
            << outputBytesOf(scheme);
  if (const std::string parameters = timedParametersOf(scheme); !parameters.empty())
    std::cout << R"(, "parameters": )" << std::quoted(parameters);
  std::cout << R"(, "operations": {)";
  for (std::size_t i = 0; i < timings.size(); ++i) {
    std::cout << (i == 0 ? "" : ", ") << std::quoted(operationsOf(scheme).at(i))
              << R"(: {"microseconds": )" << std::setprecision(3) << timings.at(i).microseconds()
              << R"(, "runs": )" << timings.at(i).runs << '}';
  }
  std::cout << "}}";
}

constexpr int kColumn = 11;

void writeHeading(const Scheme& scheme, int nameWidth) {
  std::cout << std::left << std::setw(nameWidth) << kindOf(scheme) << std::right;
  for (const char* const operation : operationsOf(scheme))
    std::cout << std::setw(kColumn) << operation;
  std::cout << std::setw(kColumn) << "Public" << std::setw(kColumn) << "Private"
            << std::setw(kColumn) << (isKem(scheme) ? "Ciphertext" : "Signature") << '\n';
}

void writeRow(const Scheme& scheme, const Timings& timings, int nameWidth) {
  std::cout << std::left << std::setw(nameWidth) << scheme.Name() << std::right
            << std::setprecision(1);
  for (const Timing& timing : timings)
    std::cout << ' ' << std::setw(kColumn - 1) << timing.microseconds();
  std::cout << std::setw(kColumn) << scheme.PublicKeyLength() << std::setw(kColumn)
            << scheme.PrivateKeyLength() << std::setw(kColumn) << outputBytesOf(scheme) << '\n';
}

}  // namespace

ExitCode speed(const std::vector<std::string>& names, unsigned milliseconds, bool json) {
  const std::vector<Scheme> schemes = choose(names);
  const int nameWidth = nameWidthOf(schemes);
  Progress progress;
  std::cout << std::fixed << (json ? "[\n" : "");
  for (std::size_t i = 0; i < schemes.size() && std::cout.flush(); ++i) {
    const Scheme& scheme = schemes[i];
    progress.show(scheme.Name() + ": " + std::to_string(i + 1) + " of " +
                  std::to_string(schemes.size()));
    const Timings timings = (isKem(scheme) ? measureKem : measureSignature)(
        scheme, std::chrono::milliseconds(milliseconds));
    progress.clear();
    if (json) {
      writeJson(scheme, timings);
      std::cout << (i + 1 == schemes.size() ? "\n]\n" : ",\n");
      continue;
    }
    if (i == 0 || scheme.Kind() != schemes[i - 1].Kind()) {
      std::cout << (i == 0 ? "" : "\n");
      writeHeading(scheme, nameWidth);
    }
    writeRow(scheme, timings, nameWidth);
  }
  if (!json) {
    std::cout << "\nTimes are means in microseconds, and sizes are in bytes. Back end: "
              << schemes.front().Backend() << '\n';
    for (const Scheme& scheme : schemes) {
      if (const std::string parameters = timedParametersOf(scheme); !parameters.empty()) {
        std::cout << scheme.Name() << " is timed as " << parameters
                  << ", on one thread and in memory. Its sizes are the largest.\n";
      }
    }
  }
  return ExitCode::kSuccess;
}

}  // namespace pqcpp::tools
