#include "common/cryptopp_sha2.h"

#include <cryptopp/sha.h>

#include <variant>

namespace pqcpp::sha2 {
namespace {

class AnyHash {
 public:
  explicit AnyHash(Function function) {
    switch (function) {
      case Function::kSha256:
        hash_ = &storage_.emplace<CryptoPP::SHA256>();
        break;
      case Function::kSha384:
        hash_ = &storage_.emplace<CryptoPP::SHA384>();
        break;
      case Function::kSha512:
        hash_ = &storage_.emplace<CryptoPP::SHA512>();
        break;
    }
  }
  AnyHash(const AnyHash&) = delete;
  AnyHash& operator=(const AnyHash&) = delete;

  void absorb(Bytes input) {
    if (!input.empty()) hash_->Update(input.data(), input.size());
  }

  void finish(MutableBytes output) { hash_->TruncatedFinal(output.data(), output.size()); }

 private:
  std::variant<std::monostate, CryptoPP::SHA256, CryptoPP::SHA384, CryptoPP::SHA512> storage_;
  CryptoPP::HashTransformation* hash_ = nullptr;
};

}  // namespace

void hash(Function function, MutableBytes output, std::initializer_list<Bytes> inputs) {
  AnyHash state(function);
  for (const Bytes input : inputs) state.absorb(input);
  state.finish(output);
}

struct Hasher::State : AnyHash {
  using AnyHash::AnyHash;
};

Hasher::Hasher(Function function) : state_(std::make_unique<State>(function)) {}
Hasher::~Hasher() = default;

void Hasher::absorb(Bytes input) { state_->absorb(input); }
void Hasher::finish(MutableBytes output) { state_->finish(output); }

}  // namespace pqcpp::sha2
