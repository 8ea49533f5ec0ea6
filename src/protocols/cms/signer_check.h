// One signer of a SignedData, from its certificate to its verdict (RFC 5652, section 5.6).
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "api/accumulator.h"
#include "api/pre_hash.h"
#include "protocols/cms/signed_data.h"

namespace pqcpp::cms {

/// Failures throw VerificationFailed, or encoding::Error for an unknown digest.
class SignerCheck {
 public:
  /// Checks all that needs no content: the chain, and any attributes with their signature.
  SignerCheck(const SignedData& message, const SignerInfo& signer,
              const std::vector<PKIX::Certificate>& anchors, const PKIX::VerifyOptions& options);

  void put(Bytes content);
  /// Returns the path from the signer to the anchor.
  std::vector<PKIX::Certificate> finish();

 private:
  [[nodiscard]] PQC::VerifyingKey signersKey() const;
  void checkAttributes(const SignedAttributes& attributes, Bytes contentType,
                       const PQC::Verifier& verifier) const;
  [[noreturn]] void failBecause(const std::string& problem) const;

  const SignerInfo* signer_;
  std::vector<PKIX::Certificate> path_;
  PreHash digest_;                                ///< With attributes.
  std::unique_ptr<VerifyingAccumulator> direct_;  ///< Without them.
  AttributeLookalike lookalike_;
};

}  // namespace pqcpp::cms
