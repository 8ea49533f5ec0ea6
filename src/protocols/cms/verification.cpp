// Checking a SignedData, and holding its content back until then.
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "encoding/error.h"
#include "encoding/oid.h"
#include "pqcpp/cms.h"
#include "protocols/cms/message_reader.h"
#include "protocols/cms/signer_check.h"
#include "protocols/cms/spool.h"

namespace pqcpp::cms {
namespace {

CryptoPP::OID objectOf(Bytes contents) {
  CryptoPP::OID object;
  for (const std::uint64_t arc : oid::arcsOf(contents)) {
    if (arc >> 32 != 0) encoding::fail("the content's type has a number of over 32 bits");
    object += static_cast<CryptoPP::word32>(arc);
  }
  return object;
}

class SignedDataReader final : public Transform {
 public:
  SignedDataReader(const std::vector<PKIX::Certificate>& anchors,
                   const CMS::VerificationOptions& options, const std::optional<Blob>& detached,
                   std::optional<CMS::Verified>& result, Emit emit)
      : anchors_(&anchors),
        options_(&options),
        isDetached_(detached.has_value()),
        result_(&result),
        emit_(std::move(emit)),
        content_(options.temporaryFolder),
        reader_([this](Bytes piece) {
          if (!isDetached_) content_.put(piece);
        }) {
    if (!detached) return;
    decoding([&] {
      reader_.put(*detached);
      checkSigners();
    });
  }

  void put(Bytes input) override {
    if (!isDetached_) return decoding([&] { reader_.put(input); });
    showSigners(input);
    if (options_->putContent) content_.put(input);
  }

  void finish() override {
    if (!isDetached_) {
      decoding([&] { checkSigners(); });
      content_.replay([this](Bytes piece) { showSigners(piece); });
    }
    for (SignerCheck& check : checks_) verified_.paths.push_back(check.finish());
    *result_ = verified_;
    if (options_->putContent) content_.replay(emit_);
  }

 private:
  void checkSigners() {
    reader_.finish();
    message_ = readSignedData(reader_.outline());
    if (message_.isAttached == isDetached_) {
      throw CryptoPP::InvalidArgument(
          isDetached_ ? "CMS: the message holds content of its own, so no other may be given"
                      : "CMS: the signature is detached, so its content must be given too");
    }
    verified_.contentType = objectOf(message_.contentType);
    for (const SignerInfo& signer : message_.signers)
      checks_.emplace_back(message_, signer, *anchors_, options_->chain);
  }

  void showSigners(Bytes content) {
    for (SignerCheck& check : checks_) check.put(content);
  }

  const std::vector<PKIX::Certificate>* anchors_;
  const CMS::VerificationOptions* options_;
  bool isDetached_;
  std::optional<CMS::Verified>* result_;
  Emit emit_;
  Spool content_;
  MessageReader reader_;
  SignedData message_;
  std::vector<SignerCheck> checks_;
  CMS::Verified verified_;
};

}  // namespace
}  // namespace pqcpp::cms

namespace CryptoPP::PQC::CMS {

VerificationFilter::VerificationFilter(std::vector<PKIX::Certificate> anchors,
                                       BufferedTransformation* attachment,
                                       VerificationOptions options)
    : MessageFilter(attachment), m_anchors(std::move(anchors)), m_options(std::move(options)) {}

VerificationFilter::VerificationFilter(std::vector<PKIX::Certificate> anchors, ByteView signature,
                                       BufferedTransformation* attachment,
                                       VerificationOptions options)
    : VerificationFilter(std::move(anchors), attachment, std::move(options)) {
  m_signature.emplace(signature.begin(), signature.end());
}

std::unique_ptr<pqcpp::Transform> VerificationFilter::StartMessage() {
  m_result.reset();
  return std::make_unique<pqcpp::cms::SignedDataReader>(
      m_anchors, m_options, m_signature, m_result,
      [this](pqcpp::Bytes out) { Write(out.data(), out.size()); });
}

}  // namespace CryptoPP::PQC::CMS
