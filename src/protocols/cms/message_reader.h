// A ContentInfo in DER, BER or PEM.
#pragma once

#include <optional>
#include <string>

#include "api/transform.h"
#include "protocols/cms/armor.h"
#include "protocols/cms/ber.h"

namespace pqcpp::cms {

/// Passes the content on as it comes, with nothing known of it yet. Bad input throws
/// encoding::Error.
class MessageReader final : public Transform {
 public:
  explicit MessageReader(Emit onContent) : splitter_(std::move(onContent)) {}

  void put(Bytes input) override;
  void finish() override;

  /// For use after finish(). BerSplitter describes it.
  [[nodiscard]] Bytes outline() const { return splitter_.outline(); }

 private:
  void passOn(Bytes input);

  Blob start_;  ///< The two bytes that tell binary from text.
  BerSplitter splitter_;
  std::optional<PemReader> pem_;
};

/// Runs `step`, and turns an encoding::Error into BERDecodeErr.
void decoding(const std::function<void()>& step);

}  // namespace pqcpp::cms
