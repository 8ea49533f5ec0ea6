// Keccak against Crypto++'s SHA-3 and SHAKE.
#include <cryptopp/sha3.h>
#include <cryptopp/shake.h>

#include <algorithm>
#include <array>
#include <deque>
#include <vector>

#include "common/keccak/batch.h"
#include "common/keccak/sponge.h"
#include "test/support/backend_test.h"
#include "test/support/support.h"

PQCPP_BEGIN_BACKEND(pqcpp::test)
namespace {

constexpr std::array kFunctions{keccak::kSha3With256, keccak::kSha3With512, keccak::kShake128,
                                keccak::kShake256};

/// A SHAKE gives `length` bytes, and a hash its own length.
Buffer expected(std::size_t function, Bytes input, std::size_t length) {
  const auto run = [&](auto hash) {
    Buffer digest(hash.DigestSize());
    hash.CalculateDigest(digest.data(), input.data(), input.size());
    return digest;
  };
  const auto size = static_cast<unsigned>(length);
  if (function == 0) return run(CryptoPP::SHA3_256());
  if (function == 1) return run(CryptoPP::SHA3_512());
  return function == 2 ? run(CryptoPP::SHAKE128(size)) : run(CryptoPP::SHAKE256(size));
}

class Collector final : public keccak::Reader {
 public:
  explicit Collector(MutableBytes output) : rest_(output) {}
  bool read(Bytes block) override {
    EXPECT_FALSE(rest_.empty());
    rest_ = append(rest_, block.first(std::min(block.size(), rest_.size())));
    return !rest_.empty();
  }

 private:
  MutableBytes rest_;
};

}  // namespace

BACKEND_TEST(Keccak, AgreesAtEveryLengthInAnySteps) {
  SeededRng rng;
  for (std::size_t function = 0; function < kFunctions.size(); ++function) {
    for (std::size_t length = 0; length <= 2 * 168 + 1; ++length) {
      const Buffer input = rng.bytes(length);
      const Buffer wanted = expected(function, input, length + 1);
      Buffer output(wanted.size());
      keccak::hash(kFunctions[function], output, {input});
      ASSERT_EQ(output, wanted) << "function " << function << ", length " << length;

      Buffer stepwise(wanted.size());
      keccak::Sponge sponge(kFunctions[function]);
      for (Bytes rest = input; !rest.empty();)
        sponge.absorb(take(rest, rng.below(rest.size() + 1)));
      for (MutableBytes rest = stepwise; !rest.empty();)
        sponge.squeeze(take(rest, rng.below(rest.size() + 1)));
      ASSERT_EQ(stepwise, wanted) << "function " << function << ", length " << length;
    }
  }
}

BACKEND_TEST(Keccak, BatchKeepsUnlikeJobsApart) {
  struct Job {
    Buffer input, wanted, output;
  };
  SeededRng rng;
  std::deque<Job> jobs;
  std::deque<Collector> collectors;
  keccak::Batch batch;
  for (std::size_t length = 0; length < 1100; ++length) {
    const std::size_t function = length / 2 % 2 * 2 + rng.below(2);
    Job& job = jobs.emplace_back();
    job.input = rng.bytes(length % 2 == 0 ? length / 2 : rng.below(4) * kFunctions[function].rate);
    job.wanted = expected(function, job.input, 1 + rng.below(600));
    job.output.resize(job.wanted.size());
    Bytes tail = job.input;
    const Bytes head = take(tail, rng.below(tail.size() + 1));
    const auto id =
        rng.below(2) == 0
            ? batch.add(kFunctions[function], job.output, {head, tail})
            : batch.add(kFunctions[function], collectors.emplace_back(job.output), {head, tail});
    if (rng.below(10) == 0) {
      batch.await(id);
      ASSERT_EQ(job.output, job.wanted);
    }
  }
  batch.finish();
  for (const Job& job : jobs) ASSERT_EQ(job.output, job.wanted);
}

BACKEND_TEST(Keccak, ATrailingHashReadsOnlyWhatIsWritten) {
  SeededRng rng;
  for (std::size_t length = 0; length < 1200; length += 17) {
    const Buffer wanted = rng.bytes(length);
    Buffer input(length);
    std::deque<Buffer> others;
    keccak::Batch batch;
    keccak::TrailingHash hash(batch, keccak::kShake256, input);
    for (MutableBytes rest = input; !rest.empty();) {
      rest = append(rest, Bytes(wanted).last(rest.size()).first(1 + rng.below(rest.size())));
      hash.advance(rest.size());
      const auto job = batch.add(keccak::kShake128, others.emplace_back(1 + rng.below(400)), {});
      if (rng.below(2) == 0) continue;
      batch.awaitThrough(job);
      for (const Buffer& other : others) ASSERT_EQ(other, expected(2, {}, other.size()));
    }
    Buffer output(32);
    hash.finish(output);
    ASSERT_EQ(output, expected(3, wanted, 32)) << length;
  }
}

PQCPP_END_BACKEND
