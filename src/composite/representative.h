// What both halves sign: M' = Prefix || Label || len(ctx) || ctx || PH(M).
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/base/bytes.h"
#include "composite/hasher.h"
#include "composite/parameters.h"
#include "core/signature_scheme.h"

namespace pqcpp::composite {

class Representative {
 public:
  explicit Representative(const Combination& set) : label_(set.label), preHash_(set.preHash) {}

  /// The parts add up to MessageFrame::kContext: the context's length, the context, and M.
  void absorb(Bytes part) {
    for (; !part.empty() && contextRead_ <= context_.front(); ++contextRead_)
      context_[contextRead_] = take(part, 1).front();
    preHash_.absorb(part);
  }

  /// The body is M'. The prefix is what FIPS 204 puts before it, with the label as ML-DSA's own
  /// context. Both live as long as this object.
  Message finish() {
    const auto labelBytes = static_cast<std::uint8_t>(kLabelStart.size() + label_.size());
    MutableBytes rest = putLabel(append(whole_, ByteArray<2>{0, labelBytes}));
    const std::size_t bodyStart = whole_.size() - rest.size();
    rest = putLabel(put(rest, kPrefix));
    rest = append(rest, Bytes(context_).first(1U + context_.front()));
    rest = append(rest, preHash_.finish());
    const Bytes written = Bytes(whole_).first(whole_.size() - rest.size());
    return {written.first(bodyStart), written.subspan(bodyStart)};
  }

 private:
  static constexpr std::string_view kPrefix = "CompositeAlgorithmSignatures2025";
  static constexpr std::string_view kLabelStart = "COMPSIG-";
  static constexpr std::size_t kMaxLabelBytes = 48;

  static MutableBytes put(MutableBytes to, std::string_view text) {
    return append(to, {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
  }
  [[nodiscard]] MutableBytes putLabel(MutableBytes to) const {
    return put(put(to, kLabelStart), label_);
  }

  std::string_view label_;
  Hasher preHash_;
  ByteArray<256> context_{};  ///< Its length comes first.
  std::size_t contextRead_ = 0;
  ByteArray<2 + 2 * kMaxLabelBytes + kPrefix.size() + 256 + CryptoPP::SHA512::DIGESTSIZE> whole_{};
};

}  // namespace pqcpp::composite
