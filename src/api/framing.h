// From a caller's message and options to what a scheme signs: M' of FIPS 204, sections 5.2 to 5.4,
// and of FIPS 205, section 10, or the message behind its context alone.
#pragma once

#include <cstddef>

#include "api/pre_hash.h"
#include "common/base/bytes.h"
#include "core/signature_scheme.h"
#include "pqcpp/key_base.h"
#include "pqcpp/signature_options.h"

namespace pqcpp {

/// Throws InvalidArgument if the algorithm is not a signature scheme, or lacks one of the options.
const SignatureScheme& signatureScheme(const Algorithm& algorithm,
                                       const CryptoPP::PQC::SignatureOptions& options = {});

/// The options, with the pre-hash that the key is bound to. Throws InvalidArgument if they name
/// another.
CryptoPP::PQC::SignatureOptions withPreHashOf(const CryptoPP::PQC::KeyBase& key,
                                              const CryptoPP::PQC::SignatureOptions& options);

bool drawsRandomBytes(const SignatureScheme& scheme,
                      const CryptoPP::PQC::SignatureOptions& options);

/// One message. M' is prefix(), then pass(part) for each part, then finish().
class Framing {
 public:
  Framing(const SignatureScheme& scheme, const CryptoPP::PQC::SignatureOptions& options);

  [[nodiscard]] Bytes prefix() const { return Bytes(prefix_).first(prefixLength_); }

  /// Gives the part back, unless it goes into a pre-hash.
  Bytes pass(Bytes part);

  /// Gives the pre-hash's digest, if there is one.
  Bytes finish();

  /// All three steps. The result points into this object.
  Message whole(Bytes message);

 private:
  ByteArray<2 + 255 + 11> prefix_;  ///< Domain, length, context, and the pre-hash's OID.
  std::size_t prefixLength_ = 0;
  PreHash preHash_;
  ByteArray<64> digest_;
};

}  // namespace pqcpp
