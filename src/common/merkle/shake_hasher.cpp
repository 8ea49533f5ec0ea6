#include "common/merkle/shake_hasher.h"

#include "common/keccak/each.h"

PQCPP_BEGIN_BACKEND(pqcpp::merkle)

ShakeHasher::ShakeHasher(keccak::Function function, MutableRows messages, std::size_t length)
    : function_(function) {
  for (std::size_t row = 0; row < messages.count; ++row)
    keccak::pad(function, messages[row].subspan(length));
}

void ShakeHasher::run(MutableRows results, MutableRows messages) {
  keccak::hashEach(function_, results, messages);
}

namespace {

class ShakeStream final : public HashStream {
 public:
  explicit ShakeStream(keccak::Function function) : sponge_(function) {}

  void absorb(Bytes part) override { sponge_.absorb(part); }
  void finish(MutableBytes digest) override { sponge_.squeeze(digest); }

 private:
  keccak::Sponge sponge_;
};

static_assert(Arena::bytesFor<ShakeHasher>() <= HashFunction::kHasherBytes);
static_assert(Arena::bytesFor<ShakeStream>() <= HashFunction::kStreamBytes);

class Shake final : public HashFunction {
 public:
  explicit constexpr Shake(keccak::Function function)
      : HashFunction(function.rate, 1), function_(function) {}

  Hasher& startHasher(Arena& memory, Bytes /*firstBlock*/, MutableRows messages,
                      std::size_t length) const override {
    return memory.make<ShakeHasher>(function_, messages, length);
  }

  HashStream& startStream(Arena& memory) const override {
    return memory.make<ShakeStream>(function_);
  }

 private:
  keccak::Function function_;
};

constexpr Shake kShake128(keccak::kShake128);
constexpr Shake kShake256(keccak::kShake256);

}  // namespace

const HashFunction& shake128() { return kShake128; }
const HashFunction& shake256() { return kShake256; }

PQCPP_END_BACKEND
