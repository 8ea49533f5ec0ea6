// A statistical test of constant time, after Reparaz, Balasch and Verbauwhede, "Dude, is my code
// constant time?" It times two classes of input in random order and compares them by Welch's
// t-test. It sees what Valgrind cannot run, but only differences that stand out from the machine's
// noise.
//
//     timing [--plant-leak] [SECONDS [SCHEME]...]
//
// The exit status is 1 for a leak, and 2 for an error. The planted leak is in decapsulation.
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <functional>
#include <iomanip>
#include <iostream>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "pqcpp/pqcpp.h"
#include "test/support/quirks.h"

namespace {

namespace PQC = CryptoPP::PQC;
using Buffer = std::vector<std::uint8_t>;
using Clock = std::chrono::steady_clock;

/// The paper takes 4.5 as suspect. This takes the worst of several crops of many operations.
constexpr double kThreshold = 10;
constexpr std::size_t kInputsPerClass = 64;

/// Two classes of secret, of one length, and what is done with one.
struct Experiment {
  std::array<std::vector<Buffer>, 2> inputs;
  std::function<void(const Buffer&)> operation;
};

struct Sample {
  double nanoseconds;
  std::size_t inputClass;
};

std::vector<Sample> measure(const Experiment& experiment, double seconds) {
  // A batch's inputs are laid out before it starts, so that nothing done between two timings
  // depends on a class.
  std::mt19937 engine(1);
  std::vector<Buffer> batch(2 * kInputsPerClass, experiment.inputs[0][0]);
  std::vector<Sample> samples;
  const auto end = Clock::now() + std::chrono::duration<double>(seconds);
  while (Clock::now() < end) {
    const std::size_t first = samples.size();
    for (Buffer& input : batch) {
      samples.push_back({0, engine() % 2});
      const std::vector<Buffer>& pool = experiment.inputs[samples.back().inputClass];
      std::ranges::copy(pool[engine() % pool.size()], input.begin());
    }
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const auto start = Clock::now();
      experiment.operation(batch[i]);
      samples[first + i].nanoseconds =
          std::chrono::duration<double, std::nano>(Clock::now() - start).count();
    }
  }
  return samples;
}

/// The largest |t| over the fastest 10%, 20%, ... 90% of the samples. The slow tail is mostly
/// noise.
double largestT(std::vector<Sample> samples) {
  std::ranges::stable_sort(samples, {}, &Sample::nanoseconds);
  struct Moments {
    double count = 0;
    double mean = 0;
    double squares = 0;
    [[nodiscard]] double varianceOfMean() const { return squares / (count - 1) / count; }
  };
  std::array<Moments, 2> classes;
  double largest = 0;
  std::size_t taken = 0;
  for (std::size_t tenths = 1; tenths < 10; ++tenths) {
    for (; taken < samples.size() * tenths / 10; ++taken) {
      Moments& m = classes[samples[taken].inputClass];
      const double step = samples[taken].nanoseconds - m.mean;
      m.mean += step / ++m.count;
      m.squares += step * (samples[taken].nanoseconds - m.mean);
    }
    if (classes[0].count < 30 || classes[1].count < 30) continue;
    const double spread = std::sqrt(classes[0].varianceOfMean() + classes[1].varianceOfMean());
    if (spread > 0)
      largest = std::max(largest, std::abs(classes[0].mean - classes[1].mean) / spread);
  }
  return largest;
}

Buffer randomBytes(std::size_t size) {
  Buffer bytes(size);
  PQC::SystemRNG().GenerateBlock(bytes.data(), size);
  return bytes;
}

/// Genuine ciphertexts against forged ones. Where that verdict is public, it is one genuine
/// ciphertext against many. `plantLeak` adds a comparison that stops early.
Experiment decapsulation(const PQC::Scheme& scheme, bool plantLeak) {
  const PQC::Decapsulator decapsulator{PQC::DecapsulationKey(PQC::SystemRNG(), scheme)};
  const PQC::Encapsulator encapsulator{PQC::EncapsulationKey(decapsulator.GetKey())};
  const auto point = pqcpp::test::quirksOf(scheme).point;
  const std::size_t start = point.has(0) ? point.size : 0;  // A forged point is refused openly.
  Experiment experiment;
  for (std::size_t i = 0; i < (plantLeak ? 1 : kInputsPerClass); ++i) {
    const auto ciphertext = encapsulator.Encapsulate(PQC::SystemRNG()).ciphertext;
    experiment.inputs[0].emplace_back(ciphertext.begin(), ciphertext.end());
    experiment.inputs[1].emplace_back(ciphertext.begin(), ciphertext.end())[start + i] ^= 1;
  }
  if (scheme.Has(PQC::SchemeFeature::ExplicitRejection)) {
    experiment.inputs[0].resize(1);
    for (Buffer& other : experiment.inputs[1])
      std::ranges::copy(encapsulator.Encapsulate(PQC::SystemRNG()).ciphertext, other.begin());
  }
  const Buffer genuine = plantLeak ? experiment.inputs[0][0] : Buffer();
  experiment.operation =
      [=, secret = Buffer(scheme.SharedSecretLength())](const Buffer& ciphertext) mutable {
        decapsulator.Decapsulate(ciphertext, secret);
        const volatile std::uint8_t* const compared = ciphertext.data();
        for (std::size_t i = 0; i < genuine.size() && compared[i] == genuine[i];) ++i;
      };
  return experiment;
}

/// A seed of zeros against random ones.
Experiment keyGeneration(const PQC::Scheme& scheme) {
  Experiment experiment;
  experiment.inputs[0].emplace_back(scheme.SeedLength());
  for (std::size_t i = 0; i < kInputsPerClass; ++i)
    experiment.inputs[1].push_back(randomBytes(scheme.SeedLength()));
  experiment.operation = [scheme](const Buffer& seed) {
    static_cast<void>(PQC::SigningKey::FromSeed(scheme, seed));
  };
  return experiment;
}

bool leaks(const std::string& name, const Experiment& experiment, double seconds) {
  const std::vector<Sample> samples = measure(experiment, seconds);
  const double t = largestT(samples);
  std::cout << (t > kThreshold ? "leak    " : "no leak ") << name << ": |t| = " << std::fixed
            << std::setprecision(1) << t << " in " << samples.size() << " samples\n"
            << std::flush;
  return t > kThreshold;
}

/// The first set of each KEM family, and the representative signature sets that never retry.
std::vector<PQC::Scheme> defaultSchemes() {
  std::map<std::string, bool> seen;
  std::vector<PQC::Scheme> schemes = PQC::Scheme::All();
  std::erase_if(schemes, [&](const PQC::Scheme& scheme) {
    if (scheme.Kind() == PQC::SchemeKind::KEM) return std::exchange(seen[scheme.Family()], true);
    return !scheme.IsRepresentative() || scheme.Has(PQC::SchemeFeature::Stateful) ||
           !pqcpp::test::quirksOf(scheme).neverRetries;
  });
  return schemes;
}

int run(std::vector<std::string> arguments) {
  const bool plantLeak = std::erase(arguments, "--plant-leak") != 0;
  const double seconds = arguments.empty() ? 10 : std::stod(arguments[0]);
  std::vector<PQC::Scheme> schemes;
  for (std::size_t i = 1; i < arguments.size(); ++i)
    schemes.push_back(PQC::Scheme::Find(arguments[i]));
  if (schemes.empty()) schemes = defaultSchemes();

  bool found = false;
  for (const PQC::Scheme& scheme : schemes) {
    const std::string name = scheme.Name() + " on " + scheme.Backend();
    if (scheme.Kind() == PQC::SchemeKind::KEM) {
      found |= leaks(name + ", decapsulation", decapsulation(scheme, plantLeak), seconds);
    } else if (pqcpp::test::quirksOf(scheme).neverRetries) {
      found |= leaks(name + ", key generation", keyGeneration(scheme), seconds);
    } else {
      throw CryptoPP::InvalidArgument(scheme.Name() +
                                      " retries a public number of times, so its time varies");
    }
  }
  return found ? 1 : 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "timing: " << error.what() << '\n';
    return 2;
  }
}
