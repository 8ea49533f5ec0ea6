// The one way into a core: it provides the memory, erases the stack, and turns a failure into an
// exception.
#pragma once

#include <cryptopp/cryptlib.h>

#include <cstddef>
#include <cstdint>
#include <exception>
#include <initializer_list>
#include <memory>

#include "common/base/bytes.h"
#include "common/base/wipe.h"
#include "core/algorithm.h"
#include "core/operation.h"

namespace pqcpp {

enum class Secrecy : std::uint8_t { kPublic, kSecret };

/// Heap memory for an Arena, which starts uninitialised. A SecByteBlock is aligned to 16 bytes at
/// most, and wipes public memory too.
class CoreMemory {
 public:
  CoreMemory(std::size_t size, Secrecy secrecy);
  CoreMemory(const CoreMemory&) = delete;
  CoreMemory& operator=(const CoreMemory&) = delete;
  ~CoreMemory();

  [[nodiscard]] MutableBytes bytes() const { return bytes_; }

 private:
  std::unique_ptr<std::uint8_t[]> block_;  // NOLINT(modernize-avoid-c-arrays)
  MutableBytes bytes_;
  Secrecy secrecy_;
};

/// Passes each of a core's requests to the caller's generator, as one GenerateBlock.
class CallersRandom final : public Random {
 public:
  CallersRandom(const SchemeInfo& info, CryptoPP::RandomNumberGenerator& rng)
      : info_(&info), rng_(&rng) {}

  /// Keeps what the generator throws, for rethrowFailure().
  Status fill(MutableBytes out) override;
  [[noreturn]] void rethrowFailure() const { std::rethrow_exception(failure_); }

  /// Outside a core. These throw.
  void draw(MutableBytes out);
  void drawSeed(MutableBytes seed);

  [[nodiscard]] bool wasDrawnFrom() const { return wasDrawnFrom_; }

 private:
  const SchemeInfo* info_;
  CryptoPP::RandomNumberGenerator* rng_;
  std::exception_ptr failure_;
  bool wasDrawnFrom_ = false;
};

struct Call {
  const Algorithm& algorithm;
  std::size_t workBytes = 0;
  std::initializer_list<MutableBytes> outputs{};  ///< Wiped unless the call succeeds.
  const CallersRandom* random = nullptr;          ///< The one that the operation uses.
  Secrecy secrecy = Secrecy::kSecret;
};

/// Returns step(). If that throws, the outputs are wiped.
template <class Step>
auto wipingOnFailure(std::initializer_list<MutableBytes> outputs, const Step& step) {
  try {
    return step();
  } catch (...) {
    for (const MutableBytes output : outputs) wipe(output);
    throw;
  }
}

/// Throws InvalidMaterial for malformed input, InvalidCiphertext for a rejection, an Exception of
/// type IO_ERROR for a message that changed, and what the generator threw.
void run(const Call& call, CoreOperation operation);

/// The same for an operation without secrets, except that a rejection is false.
bool runVerification(const Algorithm& algorithm, std::size_t workBytes, CoreOperation operation);

}  // namespace pqcpp
