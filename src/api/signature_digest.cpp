// Signing and verifying a digest that the caller has computed: HashML-DSA and HashSLH-DSA without
// their first step. A program that calls neither does not link this.
#include "api/access.h"
#include "api/adapter.h"
#include "api/checks.h"
#include "api/framing.h"
#include "api/message_sinks.h"
#include "pqcpp/signature.h"

namespace CryptoPP::PQC {
namespace {

using pqcpp::Access;

/// M' for a digest, under one key and its options.
class FramedDigest {
 public:
  FramedDigest(const KeyBase& key, const SignatureOptions& given, ByteView digest)
      : options_(pqcpp::withPreHashOf(key, given)),
        scheme_(pqcpp::signatureScheme(*Access::state(key)->algorithm, options_)),
        framing_(scheme_, options_),
        digest_(digest) {
    const auto function = options_.GetPreHash();
    if (!function) {
      throw InvalidArgument(
          describe(scheme_.info(), "a digest needs the pre-hash option, to name its function"));
    }
    requireBuffers(scheme_.info(), {}, {{"digest", digest, DigestLength(*function)}});
  }

  [[nodiscard]] const pqcpp::SignatureScheme& scheme() const { return scheme_; }

  void writeTo(pqcpp::Sink& sink) const {
    sink.absorb(framing_.prefix());
    sink.absorb(digest_);
  }

 private:
  SignatureOptions options_;
  const pqcpp::SignatureScheme& scheme_;
  pqcpp::Framing framing_;
  ByteView digest_;
};

}  // namespace

std::size_t DigestLength(PreHashFunction function) {
  return pqcpp::newPreHash(function).digestBytes;
}

SecByteBlock SignerBase::SignDigest(RandomNumberGenerator& rng, ByteView digest) const {
  const FramedDigest message(GetKey(), m_options, digest);
  const pqcpp::SchemeInfo& info = message.scheme().info();
  pqcpp::CallersRandom callers(info, rng);
  pqcpp::CallersRandom* const random = IsProbabilistic() ? &callers : nullptr;

  pqcpp::StreamedSigning signing(*Access::state(GetKey()), random);
  message.writeTo(signing);
  if (info.features.readsMessageTwice) {
    signing.rewind();
    message.writeTo(signing);
  }
  SecByteBlock signature(SignatureLength());
  signature.resize(signing.finish(pqcpp::bytesOf(signature), random));
  return signature;
}

bool VerifierBase::VerifyDigest(ByteView digest, ByteView signature) const {
  const FramedDigest message(GetKey(), m_options, digest);
  pqcpp::StreamedVerification verification(*Access::state(GetKey()), signature);
  message.writeTo(verification);
  return verification.finish(signature);
}

}  // namespace CryptoPP::PQC
