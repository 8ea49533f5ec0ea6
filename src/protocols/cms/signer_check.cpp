#include "protocols/cms/signer_check.h"

#include <algorithm>
#include <optional>

#include "encoding/oid.h"

namespace pqcpp::cms {
namespace {

using Certificates = std::vector<PKIX::Certificate>;

/// A key identifier also names its key's renewed certificates. Each costs a search for a path.
constexpr std::size_t kMaxCandidates = 8;

Certificates candidatesFor(const CertificateId& id,
                           std::initializer_list<const Certificates*> lists) {
  Certificates found;
  for (const Certificates* list : lists) {
    for (const PKIX::Certificate& each : *list) {
      if (found.size() < kMaxCandidates && id.names(each) && std::ranges::count(found, each) == 0)
        found.push_back(each);
    }
  }
  return found;
}

Certificates trustedPathOf(const CertificateId& id, const Certificates& carried,
                           const Certificates& anchors, const PKIX::VerifyOptions& options) {
  const Certificates candidates = candidatesFor(id, {&anchors, &options.GetUntrusted(), &carried});
  if (candidates.empty()) {
    throw CMS::VerificationFailed("CMS: the signer's certificate, with " + id.describe() +
                                  ", is neither in the message nor among those given");
  }
  const PKIX::VerifyOptions withCarried = options.Untrusted(carried);
  PKIX::Verdict verdict = PKIX::VerifyChain(candidates.at(0), anchors, withCarried);
  for (std::size_t i = 1; !verdict && i < candidates.size(); ++i)
    verdict = PKIX::VerifyChain(candidates[i], anchors, withCarried);
  if (!verdict) {
    throw CMS::VerificationFailed("CMS: the signer is not trusted: " + verdict.failure->message,
                                  verdict.failure->rule);
  }
  return verdict.path;
}

}  // namespace

SignerCheck::SignerCheck(const SignedData& message, const SignerInfo& signer,
                         const Certificates& anchors, const PKIX::VerifyOptions& options)
    : signer_(&signer), path_(trustedPathOf(signer.id, message.certificates, anchors, options)) {
  if (!maySign(path_.front())) failBecause("its key usage is without digitalSignature");
  const PQC::Verifier verifier(signersKey());
  if (signer.attributes) {
    digest_ = newPreHash(digestOf(signer.digestAlgorithm));
    checkAttributes(*signer.attributes, message.contentType, verifier);
    return;
  }
  // Nothing else would sign the type. The digest algorithm means nothing: RFC 9882, section 3.3.
  if (!kData.is(message.contentType))
    failBecause("it has no signed attributes, although the content is not plain data");
  direct_ = std::make_unique<VerifyingAccumulator>(verifier);
  direct_->setSignature(signer.signature);
}

PQC::VerifyingKey SignerCheck::signersKey() const {
  PQC::VerifyingKey key;
  try {
    key = path_.front().GetVerifyingKey();
  } catch (const CryptoPP::Exception& error) {
    failBecause("its key is not one of a post-quantum signature scheme: " + error.GetWhat());
  }
  const AlgorithmIdentifier& named = signer_->signatureAlgorithm;
  if (x509::blobOf(named.oid) != x509::contentsOf(key.GetAlgorithmID())) {
    failBecause("its signature algorithm is " + oid::dotted(named.oid) +
                ", but its key is one of " + key.AlgorithmName());
  }
  if (!named.parameters.empty()) failBecause("its signature algorithm has parameters");
  return key;
}

void SignerCheck::checkAttributes(const SignedAttributes& attributes, Bytes contentType,
                                  const PQC::Verifier& verifier) const {
  if (!verifier.Verify(encode(der::kSet, {attributes.contents}), signer_->signature))
    failBecause("its signature is not valid");
  if (!std::ranges::equal(attributes.contentType, contentType))
    failBecause("it has signed another type of content than the message states");
  if (!attributes.algorithms) return;
  if (!std::ranges::equal(attributes.algorithms->digest.oid, signer_->digestAlgorithm.oid) ||
      !std::ranges::equal(attributes.algorithms->signatureOid, signer_->signatureAlgorithm.oid))
    failBecause("it has signed other algorithms than the message states");
}

void SignerCheck::put(Bytes content) {
  if (!direct_) return digest_.hash->Update(content.data(), content.size());
  direct_->Update(content.data(), content.size());
  lookalike_.put(content);
}

Certificates SignerCheck::finish() {
  if (direct_) {
    if (!direct_->verify()) failBecause("its signature is not valid for this content");
    if (lookalike_.isFound())
      failBecause("the content is the signed attributes of another message");
  } else {
    Blob digest(digest_.digestBytes);
    digest_.hash->TruncatedFinal(digest.data(), digest.size());
    if (!std::ranges::equal(digest, signer_->attributes->messageDigest))
      failBecause("its signature is of other content");
  }
  return path_;
}

void SignerCheck::failBecause(const std::string& problem) const {
  throw CMS::VerificationFailed("CMS: the signer with " + describe(path_.front()) + ": " + problem);
}

}  // namespace pqcpp::cms
