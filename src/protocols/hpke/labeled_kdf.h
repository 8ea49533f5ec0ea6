// HPKE's derivations for both kinds of KDF: HKDF, in two stages (RFC 9180, sections 4, 5.1 and
// 5.3), and a XOF, in one (draft-ietf-hpke-hpke, the same sections).
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/base/backend.h"
#include "common/base/bytes.h"
#include "protocols/hpke/primitives.h"

namespace pqcpp::hpke {

/// What both ends know beforehand.
struct Agreed {
  Bytes info;
  Bytes psk{};  ///< Empty in the base mode alone, as is the next.
  Bytes pskId{};
};

/// The first two are empty in an export-only suite.
struct Secrets {
  SecByteBlock key, baseNonce, exporterSecret;
};

/// Throws InvalidArgument if one of them is too long for the KDF.
void requireFits(KDF kdf, const Agreed& agreed);

class LabeledKdf {
 public:
  /// Under the suite_id of a KEM, or of a whole suite.
  LabeledKdf(KDF kdf, std::uint16_t kemId, Backend backend);
  LabeledKdf(KDF kdf, std::uint16_t kemId, AEAD aead, Backend backend);

  /// LabeledDerive, of a one-stage KDF. Throws InvalidArgument if `length` is over 65,535.
  [[nodiscard]] SecByteBlock derive(Bytes ikm, std::string_view label, Bytes context,
                                    std::size_t length) const;

  /// `keyBytes` is zero in an export-only suite.
  [[nodiscard]] Secrets combineSecrets(Bytes sharedSecret, const Agreed& agreed,
                                       std::size_t keyBytes) const;

  [[nodiscard]] SecByteBlock exportSecret(Bytes exporterSecret, Bytes exporterContext,
                                          std::size_t length) const;

 private:
  [[nodiscard]] SecByteBlock extract(Bytes salt, std::string_view label, Bytes ikm) const;
  [[nodiscard]] SecByteBlock expand(Bytes prk, std::string_view label, Bytes info,
                                    std::size_t length) const;

  KDF kdf_;
  SecByteBlock suiteId_;
  Backend backend_;
};

}  // namespace pqcpp::hpke
