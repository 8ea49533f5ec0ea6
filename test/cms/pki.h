// A small PKI, and the filters as functions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pqcpp/cms.h"
#include "test/cms/tree.h"
#include "test/support/support.h"

namespace pqcpp::test {

namespace CMS = PQC::CMS;
namespace PKIX = PQC::PKIX;

std::optional<PQC::Scheme> schemeIfBuilt(const std::string& name);
Buffer bufferOf(std::string_view text);

/// What the filter writes for `input`, which it gets in pieces. A filter that throws must have
/// written nothing.
Buffer through(CryptoPP::Filter&& filter, const Buffer& input, std::size_t pieceBytes = 100'003);
inline Buffer through(CryptoPP::Filter& filter, const Buffer& input) {
  return through(std::move(filter), input);
}

/// Succeeds if `read` throws BERDecodeErr whenever an element is added at the end of one of the
/// message's constructed ones, but for those that `isOpen` accepts.
testing::AssertionResult refusesExtraFields(Node message,
                                            const std::function<void(const Node&)>& read,
                                            const std::function<bool(const Node&)>& isOpen);

/// A root, and under it a signer with ML-DSA-44 and a recipient with ML-KEM-768.
class CmsTest : public testing::Test {
 protected:
  PKIX::Certificate issue(const std::string& name, const PQC::PublicKeyBase& key,
                          const PKIX::Profile& profile = {});
  /// The same certificate with other bits of key usage.
  PKIX::Certificate withKeyUsage(const PKIX::Certificate& original, const Buffer& bitString);
  /// Signs an altered certificate anew, with the root's key.
  PKIX::Certificate reissued(Node altered);

  Buffer sign(const Buffer& bytes, bool attach, bool signedAttributes = true);
  Buffer verify(const Buffer& message) const;
  Buffer verify(const Buffer& signature, const Buffer& bytes) const;
  Buffer encrypt(const Buffer& bytes, CMS::Format format = CMS::Format::BER);
  Buffer decrypt(const Buffer& message, bool allowUnauthenticated = false) const;

  SeededRng rng;
  const Buffer content = bufferOf("An image of thirty-seven bytes, ends.");
  const PQC::Signer rootKey{rng, PQC::Scheme::Find("ML-DSA-44")};
  const PQC::Signer signer{rng, PQC::Scheme::Find("ML-DSA-44")};
  const PQC::DecapsulationKey kemKey{rng, PQC::Scheme::Find("ML-KEM-768")};
  const PKIX::Certificate root =
      PKIX::SelfSign(rng, rootKey, PKIX::Name::FromString("CN=Root"), PKIX::Profile().CA());
  const PKIX::Certificate certificate = issue("CN=Signer", PQC::VerifyingKey(signer.GetKey()));
  const PKIX::Certificate recipient = issue("CN=Recipient", PQC::EncapsulationKey(kemKey));
};

#define EXPECT_REFUSED(Error, statement, ...) \
  EXPECT_TRUE(throwsWith<Error>([&] { statement; }, {__VA_ARGS__}))

}  // namespace pqcpp::test
