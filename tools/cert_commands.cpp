#include "tools/cert_commands.h"

#include <cryptopp/filters.h>

#include <algorithm>
#include <iostream>
#include <stdexcept>
#include <tuple>

#include "tools/cert_files.h"
#include "tools/describe.h"
#include "tools/input_ledger.h"
#include "tools/key_output.h"
#include "tools/output.h"
#include "tools/printable.h"
#include "tools/quoting.h"

namespace pqcpp::tools {
namespace {

namespace PQC = CryptoPP::PQC;

template <class Object>
void commitAs(KeyEncoding encoding, const Object& object, Output& output) {
  if (encoding == KeyEncoding::kDer) {
    output.write(object.ToDER());
  } else {
    output.write(object.ToPEM());
  }
  output.commit();
}

PKIX::Name subjectOf(const NewCertificate& wanted) {
  return readDiscreetly("--subject", wanted.subject.value(), PKIX::Name::FromString);
}

PKIX::Profile profileOf(const NewCertificate& wanted) {
  PKIX::Profile profile;
  if (wanted.isCA) profile = profile.CA(wanted.pathLength);
  if (wanted.days) profile = profile.Days(*wanted.days);
  for (const std::string& name : wanted.altNames)
    profile =
        readDiscreetly("--san", name, [&](const auto& text) { return profile.AltName(text); });
  for (const std::string& name : wanted.purposes)
    profile = profile.Purpose(readDiscreetly("--purpose", name, PKIX::FindPurpose));
  return profile;
}

/// Whom a certificate is for. Without a request or a key, it is the signer.
class Applicant {
 public:
  explicit Applicant(const NewCertificate& wanted) {
    if (wanted.request) request_ = readRequest(*wanted.request);
    name_ = request_ ? request_->GetSubject() : subjectOf(wanted);
    if (!wanted.publicKey) return;
    KeySource source;
    source.path = *wanted.publicKey;
    const LoadedKey loaded = loadKey(source, readKeyFile(source));
    if (isKem(loaded.base().GetScheme())) {
      kemKey_ = loaded.encapsulationKey();
    } else {
      signatureKey_ = loaded.verifyingKey();
    }
  }

  [[nodiscard]] PKIX::Certificate issuedBy(const PKIX::AnySigner& signer,
                                           const PKIX::Certificate& issuer,
                                           const PKIX::Profile& profile) const {
    return request_ ? PKIX::Issue(PQC::SystemRNG(), signer, issuer, *request_, profile)
                    : PKIX::Issue(PQC::SystemRNG(), signer, issuer, name_, key(), profile);
  }

  [[nodiscard]] PKIX::Certificate selfSigned(const PKIX::AnySigner& signer,
                                             const PKIX::Profile& profile) const {
    std::vector<CryptoPP::byte> own;
    CryptoPP::VectorSink sink(own);
    signer.GetPublicKey().Save(sink);
    if (request_ ? !std::ranges::equal(request_->GetPublicKeyInfo(), own)
                 : !key().IsEmpty() && key() != signer.GetPublicKey()) {
      throw std::runtime_error(
          "with --self the subject's key must be that of -k; for another, give --issuer CERT");
    }
    return PKIX::SelfSign(PQC::SystemRNG(), signer, name_, profile);
  }

  void warnOfNamesLeftOut(const PKIX::Certificate& issued) const {
    if (!request_) return;
    const std::vector<std::string> granted = issued.GetAltNames();
    for (const std::string& name : request_->GetAltNames()) {
      if (std::ranges::find(granted, name) == granted.end())
        warn("the request asks for the name " + name + ", which only --san grants");
    }
  }

 private:
  [[nodiscard]] const PQC::PublicKeyBase& key() const {
    if (kemKey_.IsEmpty()) return signatureKey_;
    return kemKey_;
  }

  std::optional<PKIX::Request> request_;
  PKIX::Name name_;
  PQC::VerifyingKey signatureKey_;
  PQC::EncapsulationKey kemKey_;
};

/// Of a bundle, the one for the signer's key that lasts longest. Issuing reports a misfit.
PKIX::Certificate issuerAmong(const std::vector<PKIX::Certificate>& bundle,
                              const PKIX::AnySigner& signer) {
  return std::ranges::max(bundle, {}, [&](const PKIX::Certificate& each) {
    return std::tuple(each.Certifies(signer.GetPublicKey()), each.IsCA(), each.GetNotAfter());
  });
}

}  // namespace

ExitCode certRequest(const KeySource& key, const NewCertificate& wanted,
                     const Destination& output) {
  const auto subject = subjectOf(wanted);
  profileOf(wanted);  // A bad name is reported before a password is asked for.
  Output file(output, Content::kPublicKey);
  refuseBinaryOnTerminal(wanted.encoding, file);
  OpenSigner signer(key,
                    "a KEM's key cannot sign a request; its issuer gives `cert issue` "
                    "--subject and --pubkey");
  commitAs(wanted.encoding,
           PKIX::MakeRequest(PQC::SystemRNG(), signer.get(), subject, wanted.altNames), file);
  signer.warnIfMovedForward();
  return ExitCode::kSuccess;
}

ExitCode certIssue(const KeySource& key, const NewCertificate& wanted, const Destination& output) {
  if (!wanted.isSelfSigned && !wanted.issuer)
    throw std::runtime_error("--self or --issuer is required");
  if (!wanted.request && !wanted.subject)
    throw std::runtime_error("--request or --subject is required");
  if (wanted.issuer && wanted.subject && !wanted.publicKey)
    throw std::runtime_error("with --issuer, --subject needs --pubkey, the key to be certified");
  const PKIX::Profile profile = profileOf(wanted);
  Output file(output, Content::kPublicKey);
  refuseBinaryOnTerminal(wanted.encoding, file);
  const Applicant applicant(wanted);
  const auto bundle =
      wanted.issuer ? readCertificates(*wanted.issuer) : std::vector<PKIX::Certificate>();
  OpenSigner signer(key);
  const auto issuer =
      wanted.issuer ? std::optional(issuerAmong(bundle, signer.get())) : std::nullopt;
  const PKIX::Certificate issued = issuer ? applicant.issuedBy(signer.get(), *issuer, profile)
                                          : applicant.selfSigned(signer.get(), profile);
  commitAs(wanted.encoding, issued, file);
  signer.warnIfMovedForward();
  applicant.warnOfNamesLeftOut(issued);
  if (issuer && issued.GetNotAfter() > issuer->GetNotAfter())
    warn("it outlasts its issuer's certificate, which ends at " +
         PKIX::FormatTime(issuer->GetNotAfter()));
  return ExitCode::kSuccess;
}

ExitCode certVerify(const TrustSource& source, const std::optional<std::string>& host,
                    const std::string& certificate, bool quiet) {
  requireStandardOutputIsNoInput();
  Trust trust = readTrust(source);
  if (host)
    trust.options =
        readDiscreetly("--host", *host, [&](const auto& text) { return trust.options.Host(text); });
  const std::vector<PKIX::Certificate> chain = readChain(certificate);
  const PKIX::Verdict verdict =
      PKIX::VerifyChain(chain.front(), trust.anchors, trust.options.Untrusted(chain));
  const ExitCode code = verdict ? ExitCode::kSuccess : ExitCode::kCheckFailed;
  if (quiet) return code;
  if (verdict) {
    printLine(std::cout, "ok      " + nameOfInput(certificate) + ": \"" +
                             chain.front().GetSubject().ToString() + "\" has a valid path to \"" +
                             verdict.path.back().GetSubject().ToString() + '"');
  } else {
    printLine(std::cerr,
              "FAILED  " + nameOfInput(certificate) + ": " + verdict.failure.value().message);
  }
  return code;
}

}  // namespace pqcpp::tools
