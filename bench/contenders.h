// The implementations that the benchmark times, behind one interface.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace CryptoPP {
class RandomNumberGenerator;
}

namespace pqcpp::bench {

using Buffer = std::vector<std::uint8_t>;

/// The buffers of one exchange or signature, each of its scheme's length.
struct Case {
  std::uint64_t seed = 0;  ///< Of the random bytes that an operation draws.
  Buffer publicKey;
  Buffer privateKey;
  Buffer message;
  Buffer output;  ///< The ciphertext or signature, in its first outputLength bytes.
  std::size_t outputLength = 0;
  Buffer secret;
  bool accepted = false;
  /// Set outside the timing. An operation whose results are objects copies them here only then.
  bool isBeingChecked = false;

  bool operator==(const Case&) const = default;
};

/// The seed of the key pair that the cases of a row share.
inline constexpr std::uint64_t kKeySeed = 0;

/// Reads its inputs from the case, and writes its outputs there.
using Operation = std::function<void(Case&)>;

enum class Step : std::uint8_t { kGenerate, kSend, kReceive, kExchange };

struct Operations {
  Operation generate;
  Operation send;        ///< Encapsulates or signs.
  Operation receive;     ///< Decapsulates or verifies.
  Operation exchange{};  ///< Those three, with a new key pair.

  [[nodiscard]] const Operation& of(Step step) const {
    return *std::array{&generate, &send, &receive, &exchange}.at(static_cast<std::size_t>(step));
  }
};

/// What shows, before it is timed, that a contender does the work.
enum class Agreement : std::uint8_t {
  kExact,        ///< It gives pqcpp's bytes.
  kOwnRandom,    ///< Its generator cannot be replaced, so each side reads what the other wrote.
  kOtherScheme,  ///< Its scheme is another, so it only reads what it wrote itself.
};

struct Contender {
  std::string scheme;
  std::string name;
  /// Whatever this does with the case's key pair is not timed.
  std::function<Operations(const Case& keys)> prepare;
  Agreement agreement = Agreement::kExact;
  std::vector<Step> steps{Step::kGenerate, Step::kSend, Step::kReceive};
  bool hasPartnerThread = false;
  /// The heap that the key object of kSend or kReceive holds after one use.
  std::function<std::size_t(Step, Case)> keyBytes{};
};

/// pqcpp as programs use it: with key objects, and with the system's generator.
void addUsages(std::vector<Contender>& all);

/// The classical halves of its hybrids, by themselves.
void addCurves(std::vector<Contender>& all);

/// This build's contenders. Those of the C reference add themselves before main().
std::vector<Contender>& contenders();

/// Sets kOtherScheme for those that this scheme has so far.
bool markAsOtherScheme(const std::string& scheme);

/// The same cheap generator for all, one for each thread. Its bytes do not depend on how requests
/// are split.
void seedRandom(std::uint64_t seed);
void drawRandom(std::uint8_t* out, std::size_t size);

/// That generator, seeded for the case.
CryptoPP::RandomNumberGenerator& rngFor(const Case& c);

}  // namespace pqcpp::bench

/// Appends every contender of the program or module that defines it.
extern "C" void pqcppBenchContenders(std::vector<pqcpp::bench::Contender>& all);
