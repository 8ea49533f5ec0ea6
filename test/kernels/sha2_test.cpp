// SHA-2, and the hashing of many padded messages, against Crypto++.
#include <cryptopp/sha.h>
#include <cryptopp/shake.h>

#include <functional>

#include "common/base/rows.h"
#include "common/keccak/each.h"
#include "common/sha2/compact.h"
#include "common/sha2/compression.h"
#include "common/sha2/hash.h"
#include "test/support/backend_test.h"
#include "test/support/support.h"

PQCPP_BEGIN_BACKEND(pqcpp::test)
namespace {

Buffer sha2Of(sha2::Function function, const Buffer& input) {
  return function.wordBytes == 4 ? digest(CryptoPP::SHA256(), input)
                                 : digest(CryptoPP::SHA512(), input);
}

struct ManyHashes {
  std::size_t blockBytes;
  std::function<void(MutableBytes padding, std::size_t length)> pad;
  std::function<void(MutableRows outputs, Rows blocks)> hashEach;
  std::function<Buffer(const Buffer&)> reference;
};

/// Every number of rows up to two vectors and a part, unaligned, with each result written over its
/// own message. No other byte may change.
void expectEachRowHashed(const ManyHashes& hashes) {
  SeededRng rng;
  for (std::size_t count = 0; count < 20; ++count) {
    for (const std::size_t outputBytes : {16U, 24U, 32U}) {
      const std::size_t bytes = (1 + rng.below(3)) * hashes.blockBytes;
      const std::size_t length = bytes - 17 - rng.below(30);
      Buffer memory = rng.bytes(count * (bytes + 3) + 8);
      const MutableRows rows{memory.data(), count, bytes, bytes + 3};
      for (std::size_t row = 0; row < count; ++row) {
        wipe(rows[row].subspan(length));
        hashes.pad(rows[row].subspan(length), length);
      }
      Buffer wanted = memory;
      for (std::size_t row = 0; row < count; ++row) {
        const Buffer full = hashes.reference(copyOf(rows[row].first(length)));
        append(MutableBytes(wanted).subspan(row * rows.stride + 5), Bytes(full).first(outputBytes));
      }
      hashes.hashEach(rows.columns(5, outputBytes), rows);
      ASSERT_EQ(memory, wanted) << count << " rows, " << outputBytes << " bytes of output";
    }
  }
}

BACKEND_TEST(Sha2, HashesEveryLengthInAnyParts) {
  SeededRng rng;
  for (const sha2::Function function : {sha2::kSha256, sha2::kSha512}) {
    for (std::size_t length = 0; length < 400; ++length) {
      const Buffer input = rng.bytes(length);
      sha2::Hash hash(function);
      for (Bytes rest = input; !rest.empty();) hash.absorb(take(rest, rng.below(rest.size() + 1)));
      ASSERT_EQ(copyOf(hash.finish()), sha2Of(function, input)) << length;
    }
  }
}

BACKEND_TEST(Sha2, CompactHashesHashEveryLengthInAnyParts) {
  SeededRng rng;
  const auto check = [&](auto hash, sha2::Function function, const Buffer& input) {
    for (Bytes rest = input; !rest.empty();) hash.absorb(take(rest, rng.below(rest.size() + 1)));
    EXPECT_EQ(copyOf(hash.finish()), sha2Of(function, input)) << input.size();
  };
  for (std::size_t length = 0; length < 400; ++length) {
    const Buffer input = rng.bytes(length);
    check(sha2::SmallestSha256(), sha2::kSha256, input);
    check(sha2::CompactHash<std::uint32_t>(), sha2::kSha256, input);
    check(sha2::CompactHash<std::uint64_t>(), sha2::kSha512, input);
  }
}

BACKEND_TEST(Sha2, Sha384HashesEveryLengthInAnyParts) {
  SeededRng rng;
  for (std::size_t length = 0; length < 400; ++length) {
    const Buffer input = rng.bytes(length);
    sha2::Hash hash = sha2::Hash::sha384();
    for (Bytes rest = input; !rest.empty();) hash.absorb(take(rest, rng.below(rest.size() + 1)));
    ASSERT_EQ(copyOf(hash.finish()), digest(CryptoPP::SHA384(), input)) << length;
  }
}

BACKEND_TEST(Sha2, CompressesEachRowWithAndWithoutInstructions) {
  for (const sha2::Function function : {sha2::kSha256, sha2::kSha512}) {
    const Buffer firstBlock = SeededRng(2).bytes(function.blockBytes());
    sha2::Hash started(function);
    started.absorb(firstBlock);
    for (const auto compress : {sha2::compressEach, sha2::compressEachInLanes}) {
      expectEachRowHashed(
          {function.blockBytes(),
           [&](MutableBytes padding, std::size_t length) {
             sha2::pad(padding, firstBlock.size() + length);
           },
           [&](MutableRows out, Rows blocks) { compress(function, started.state(), out, blocks); },
           [&](const Buffer& input) { return sha2Of(function, concat({firstBlock, input})); }});
    }
  }
}

BACKEND_TEST(Keccak, HashesEachRow) {
  expectEachRowHashed(
      {keccak::kShake256.rate,
       [](MutableBytes padding, std::size_t) { keccak::pad(keccak::kShake256, padding); },
       [](MutableRows out, Rows blocks) { keccak::hashEach(keccak::kShake256, out, blocks); },
       [](const Buffer& input) { return digest(CryptoPP::SHAKE256(32), input); }});
}

}  // namespace
PQCPP_END_BACKEND
