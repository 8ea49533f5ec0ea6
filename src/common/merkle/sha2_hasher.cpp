#include "common/merkle/sha2_hasher.h"

#include "common/sha2/hash.h"

PQCPP_BEGIN_BACKEND(pqcpp::merkle)

Sha2Hasher::Sha2Hasher(sha2::Function function, Bytes firstBlock, MutableRows messages,
                       std::size_t length)
    : function_(function) {
  const std::size_t prefixBytes = firstBlock.empty() ? 0 : function.blockBytes();
  ByteArray<sha2::kSha512.blockBytes()> block{};
  append(block, firstBlock);
  sha2::Hash prefix(function);
  prefix.absorb(Bytes(block).first(prefixBytes));
  start_ = prefix.state();
  for (std::size_t row = 0; row < messages.count; ++row)
    sha2::pad(messages[row].subspan(length), prefixBytes + length);
}

void Sha2Hasher::run(MutableRows results, MutableRows messages) {
  sha2::compressEach(function_, start_, results, messages);
}

namespace {

class Sha2Stream final : public HashStream {
 public:
  explicit Sha2Stream(sha2::Function function) : hash_(function) {}

  void absorb(Bytes part) override { hash_.absorb(part); }
  void finish(MutableBytes digest) override { append(digest, hash_.finish().first(digest.size())); }

 private:
  sha2::Hash hash_;
};

static_assert(Arena::bytesFor<Sha2Hasher>() <= HashFunction::kHasherBytes);
static_assert(Arena::bytesFor<Sha2Stream>() <= HashFunction::kStreamBytes);

class Sha2 final : public HashFunction {
 public:
  explicit constexpr Sha2(sha2::Function function)
      : HashFunction(function.blockBytes(), function.paddingBytes()), function_(function) {}

  Hasher& startHasher(Arena& memory, Bytes firstBlock, MutableRows messages,
                      std::size_t length) const override {
    return memory.make<Sha2Hasher>(function_, firstBlock, messages, length);
  }

  HashStream& startStream(Arena& memory) const override {
    return memory.make<Sha2Stream>(function_);
  }

 private:
  sha2::Function function_;
};

constexpr Sha2 kSha256(sha2::kSha256);
constexpr Sha2 kSha512(sha2::kSha512);

}  // namespace

const HashFunction& sha256() { return kSha256; }
const HashFunction& sha512() { return kSha512; }

PQCPP_END_BACKEND
