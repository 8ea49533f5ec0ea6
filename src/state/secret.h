// The private key of a stateful scheme, and the two parts of a state that it protects.
#pragma once

#include <cryptopp/cryptlib.h>

#include <string_view>

#include "common/base/bytes.h"
#include "core/signature_scheme.h"
#include "core/stateful.h"
#include "encoding/buffer.h"
#include "pqcpp/key_options.h"

namespace pqcpp::state {

class Secret {
 public:
  /// Throws InvalidArgument if the scheme keeps no state, or has no such parameters.
  static Secret generate(const Algorithm& algorithm, std::string_view parameters,
                         CryptoPP::RandomNumberGenerator& rng);

  /// These two take and give SigningState::privateKey. Loading throws as that of any key does.
  static Secret load(const Algorithm& algorithm, Bytes stored,
                     const CryptoPP::PQC::LoadOptions& options);
  [[nodiscard]] SecByteBlock save(const CryptoPP::PQC::SaveOptions& options,
                                  CryptoPP::RandomNumberGenerator& rng) const;

  /// From SigningTrees::saved() to SigningState::trees, and back. What this key did not seal opens
  /// as nothing.
  [[nodiscard]] SecByteBlock sealTrees(Bytes nodes) const;
  [[nodiscard]] Bytes openTrees(Bytes sealed) const;

  [[nodiscard]] const SignatureScheme& scheme() const { return *scheme_; }
  [[nodiscard]] const KeyShape& shape() const { return shape_; }
  [[nodiscard]] Bytes bytes() const { return bytesOf(bytes_); }

 private:
  Secret(const SignatureScheme& scheme, Bytes key);

  const SignatureScheme* scheme_;
  SecByteBlock bytes_;
  KeyShape shape_;
};

}  // namespace pqcpp::state
