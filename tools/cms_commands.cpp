#include "tools/cms_commands.h"

#include <filesystem>
#include <functional>
#include <iostream>
#include <memory>
#include <stdexcept>

#include "pqcpp/cms.h"
#include "tools/age_files.h"
#include "tools/cert_files.h"
#include "tools/input.h"
#include "tools/input_ledger.h"
#include "tools/key_files.h"
#include "tools/output.h"
#include "tools/printable.h"
#include "tools/quoting.h"
#include "tools/system.h"

namespace pqcpp::tools {
namespace {

namespace PQC = CryptoPP::PQC;
namespace CMS = PQC::CMS;

CMS::Format formatOf(MessageFormat format) {
  return format.der ? CMS::Format::DER : format.pem ? CMS::Format::PEM : CMS::Format::BER;
}

bool isFile(const Destination& output) {
  return output.path != "-" && !descriptorNamed(output.path) &&
         (!pathExists(output.path) || std::filesystem::is_regular_file(output.path));
}

/// Content waits beside the file that it goes to, whose disk is meant for it, and otherwise in the
/// system's folder.
std::string temporaryFolderFor(const Destination& output) {
  if (!isFile(output)) return "";
  return std::filesystem::weakly_canonical(std::filesystem::absolute(output.path))
      .parent_path()
      .string();
}

void warnUnlessCurrent(const PKIX::Certificate& certificate, const std::string& path) {
  const PKIX::Time now = PKIX::Now();
  if (now >= certificate.GetNotBefore() && now <= certificate.GetNotAfter()) return;
  warn(nameOfInput(path) + ": the certificate is valid only from " +
       PKIX::FormatTime(certificate.GetNotBefore()) + " to " +
       PKIX::FormatTime(certificate.GetNotAfter()));
}

/// Runs `check`, and reports it if that finds the message bad.
ExitCode judging(const std::string& name, const std::function<void()>& check) {
  const auto reported = [&](const CryptoPP::Exception& error) {
    if (!isQuiet()) printLine(std::cerr, "FAILED  " + name + ": " + error.what());
    return ExitCode::kCheckFailed;
  };
  try {
    check();
    return ExitCode::kSuccess;
  } catch (const CryptoPP::BERDecodeErr& error) {
    return reported(error);
  } catch (const CMS::VerificationFailed& error) {
    return reported(error);
  } catch (const CryptoPP::InvalidCiphertext& error) {
    return reported(error);
  }
}

CryptoPP::SecByteBlock readDetachedSignature(const std::string& path) {
  Input file(path);
  // PEM in UTF-16 takes under three bytes for one.
  auto signature = file.readAtMost(4 * CMS::MAX_STRUCTURE_BYTES);
  if (signature) return *signature;
  throw std::runtime_error(file.name() +
                           ": this is over 32 MiB, and so no detached signature; if it holds its "
                           "content, name no other FILE");
}

void printSigners(std::ostream& stream, const std::string& name, const CMS::Verified& verified) {
  for (const std::vector<PKIX::Certificate>& path : verified.paths) {
    printLine(stream, "ok      " + name + ": signed with " + path.front().KeyAlgorithmName() +
                          " by " + path.front().GetSubject().ToString() + ", under " +
                          path.back().GetSubject().ToString());
  }
}

}  // namespace

ExitCode cmsSign(const KeySource& key, const NewSignedData& wanted, MessageFormat format,
                 const std::string& content, const Destination& message) {
  CMS::SigningOptions options;
  options.chain = readChain(wanted.certificate);
  const PKIX::Certificate certificate = options.chain.front();
  for (const std::string& path : wanted.chain) {
    for (const PKIX::Certificate& each : readChain(path)) options.chain.push_back(each);
  }
  Input input(content);
  Output output(message, Content::kData);
  if (!format.pem) output.refuseTerminal("-o FILE or --pem");
  options.attach = wanted.attach;
  options.signedAttributes = !wanted.withoutAttributes;
  options.format = formatOf(format);
  options.temporaryFolder = temporaryFolderFor(message);

  OpenSigner signer(key);
  CMS::SigningFilter filter(PQC::SystemRNG(), signer.get(), certificate, nullptr, options);
  warnUnlessCurrent(certificate, wanted.certificate);
  pump(input, filter, output);
  signer.warnIfMovedForward();
  return ExitCode::kSuccess;
}

ExitCode cmsVerify(const TrustSource& source, const std::string& message,
                   const std::optional<std::string>& detached,
                   const std::optional<Destination>& content, bool quiet) {
  if (quiet) becomeQuiet();
  requireStandardOutputIsNoInput();
  const Trust trust = readTrust(source);
  Input input(detached.value_or(message));
  std::optional<Output> output;
  CMS::VerificationOptions options;
  options.chain = trust.options;
  options.putContent = content.has_value();
  if (content) {
    output.emplace(*content, Content::kData);
    options.temporaryFolder = temporaryFolderFor(*content);
  }
  const auto filter =
      detached ? std::make_unique<CMS::VerificationFilter>(
                     trust.anchors, readDetachedSignature(message), nullptr, options)
               : std::make_unique<CMS::VerificationFilter>(trust.anchors, nullptr, options);

  return judging(nameOfInput(message), [&] {
    if (output) {
      pump(input, *filter, *output);
    } else {
      for (auto bytes = input.next(); bytes.size() != 0; bytes = input.next())
        filter->Put(bytes.data(), bytes.size());
      filter->MessageEnd();
    }
    if (quiet) return;
    const bool mayBeStandardOutput = content && !isFile(*content);
    printSigners(mayBeStandardOutput ? std::cerr : std::cout, input.name(),
                 filter->GetLastResult().value());
  });
}

ExitCode cmsEncrypt(const std::vector<std::string>& certificates, MessageFormat format,
                    const std::string& content, const Destination& message) {
  std::vector<PKIX::Certificate> recipients;
  for (const std::string& path : certificates) recipients.push_back(readChain(path).front());
  Input input(content);
  Output output(message, Content::kData);
  if (!format.pem) output.refuseTerminal("-o FILE or --pem");
  CMS::EncryptionOptions options;
  options.format = formatOf(format);
  options.temporaryFolder = temporaryFolderFor(message);

  CMS::EncryptionFilter filter(PQC::SystemRNG(), recipients, nullptr, options);
  for (std::size_t i = 0; i < recipients.size(); ++i) {
    admit(recipients[i].GetEncapsulationKey().GetScheme(), false);
    warnUnlessCurrent(recipients[i], certificates[i]);
  }
  pump(input, filter, output);
  return ExitCode::kSuccess;
}

ExitCode cmsDecrypt(const KeySource& key, const std::optional<std::string>& certificate,
                    bool authenticatedOnly, const std::string& message,
                    const Destination& content) {
  CMS::DecryptionOptions options;
  if (certificate) options.certificate = readChain(*certificate).front();
  options.allowUnauthenticated = !authenticatedOnly;
  Input input(message);
  Output output(content, Content::kSecretData);
  options.temporaryFolder = temporaryFolderFor(content);

  CMS::DecryptionFilter filter(loadKey(key, PQC::SchemeKind::KEM).decapsulationKey(), nullptr,
                               options);
  return judging(input.name(), [&] {
    pump(input, filter, output);
    if (filter.WasAuthenticated()) return;
    warn(input.name() +
         " is an EnvelopedData, which is unauthenticated: a change to it, by damage or on purpose, "
         "would go unnoticed");
  });
}

}  // namespace pqcpp::tools
