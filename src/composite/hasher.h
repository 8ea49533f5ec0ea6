// One of Crypto++'s SHA-2 functions, chosen at run time and kept off the heap.
#pragma once

#include <cryptopp/sha.h>

#include <variant>

#include "common/base/bytes.h"
#include "composite/parameters.h"

namespace pqcpp::composite {

class Hasher {
 public:
  explicit Hasher(Hash hash) {
    if (hash == Hash::kSha384) state_.emplace<CryptoPP::SHA384>();
    if (hash == Hash::kSha512) state_.emplace<CryptoPP::SHA512>();
  }

  CryptoPP::HashTransformation& function() {
    return std::visit([](auto& each) -> CryptoPP::HashTransformation& { return each; }, state_);
  }

  void absorb(Bytes part) {
    if (!part.empty()) function().Update(part.data(), part.size());
  }

  /// The digest lives as long as this object.
  Bytes finish() {
    function().Final(digest_.data());
    return Bytes(digest_).first(function().DigestSize());
  }

 private:
  std::variant<CryptoPP::SHA256, CryptoPP::SHA384, CryptoPP::SHA512> state_;
  ByteArray<CryptoPP::SHA512::DIGESTSIZE> digest_{};
};

}  // namespace pqcpp::composite
