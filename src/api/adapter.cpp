#include "api/adapter.h"

#include <cryptopp/simple.h>

#include "api/checks.h"
#include "common/base/compiler.h"
#include "common/base/wipe.h"

namespace pqcpp {
namespace {

/// Work up to this size is on the stack. It keeps ML-KEM off the heap, and within 32 KiB of stack.
constexpr std::size_t kMaxStackBytes = std::size_t{24} << 10;

PQCPP_INLINE Status attemptIn(MutableBytes memory, const Call& call, CoreOperation operation) {
  Arena work(memory);
  if (call.secrecy == Secrecy::kPublic) return operation(work);
  return operation.runWithSecrets(work, call.algorithm.memory().frames);
}

PQCPP_NOINLINE Status attemptOnStack(const Call& call, CoreOperation operation) {
  alignas(Arena::kAlignment) ByteArray<kMaxStackBytes> memory;
  return attemptIn(MutableBytes(memory).last(call.workBytes), call, operation);
}

Status attempt(const Call& call, CoreOperation operation) {
  if (call.workBytes <= kMaxStackBytes) return attemptOnStack(call, operation);
  const CoreMemory memory(call.workBytes, Secrecy::kPublic);  // The core wipes its own secrets.
  return attemptIn(memory.bytes(), call, operation);
}

[[noreturn]] void raise(const Call& call, Status failure) {
  if (failure.outcome == Outcome::kNoRandomness && call.random != nullptr)
    call.random->rethrowFailure();
  const std::string message = describe(call.algorithm.info(), failure.reason);
  if (failure.outcome == Outcome::kRejected) throw CryptoPP::InvalidCiphertext(message);
  if (failure.outcome == Outcome::kMessageChanged)
    throw CryptoPP::Exception(CryptoPP::Exception::IO_ERROR, message);
  throw CryptoPP::CryptoMaterial::InvalidMaterial(message);
}

}  // namespace

CoreMemory::CoreMemory(std::size_t size, Secrecy secrecy)
    : block_(std::make_unique_for_overwrite<std::uint8_t[]>(size + Arena::kAlignment)),
      secrecy_(secrecy) {
  const std::size_t gap = (0 - reinterpret_cast<std::uintptr_t>(block_.get())) % Arena::kAlignment;
  bytes_ = {block_.get() + gap, size};
}

CoreMemory::~CoreMemory() {
  if (secrecy_ == Secrecy::kSecret) wipe(bytes_);
}

void CallersRandom::draw(MutableBytes out) {
  if (rng_ == &CryptoPP::NullRNG()) {
    throw CryptoPP::InvalidArgument(describe(
        *info_, "this operation needs random bytes, but got NullRNG(); pass PQC::SystemRNG()"));
  }
  wasDrawnFrom_ = true;
  rng_->GenerateBlock(out.data(), out.size());
}

void CallersRandom::drawSeed(MutableBytes seed) {
  for (const std::size_t size : info_->seedRequests) {
    if (size != 0) draw(take(seed, size));
  }
}

Status CallersRandom::fill(MutableBytes out) {
  try {
    draw(out);
    return kOk;
  } catch (...) {
    failure_ = std::current_exception();
    if (!failure_) throw;  // A thread's cancellation, which may not be stopped.
    return {Outcome::kNoRandomness, "the generator failed"};
  }
}

void run(const Call& call, CoreOperation operation) {
  wipingOnFailure(call.outputs, [&] {
    if (const Status status = attempt(call, operation); !status.ok()) raise(call, status);
  });
}

bool runVerification(const Algorithm& algorithm, std::size_t workBytes, CoreOperation operation) {
  const Call call{.algorithm = algorithm, .workBytes = workBytes, .secrecy = Secrecy::kPublic};
  const Status status = attempt(call, operation);
  if (!status.ok() && status.outcome != Outcome::kRejected) raise(call, status);
  return status.ok();
}

}  // namespace pqcpp
