#include "tools/arguments_cms.h"

#include <memory>
#include <string>
#include <vector>

#include "tools/cms_commands.h"
#include "tools/options.h"

namespace pqcpp::tools {
namespace {

/// Only one subcommand runs, so they share what their options fill.
struct CmsValues {
  KeySource key;
  NewSignedData signing;
  TrustSource trust;
  MessageFormat format;
  std::vector<std::string> recipients;
  std::optional<std::string> certificate;
  std::optional<std::string> detached;
  std::string input = "-";
  Destination output;
  const CLI::Option* contentOption = nullptr;
  bool authenticatedOnly = false;
  bool quiet = false;
};

using SharedCmsValues = std::shared_ptr<CmsValues>;

void addMessageFormat(CLI::App& command, MessageFormat& format) {
  CLI::Option* const der =
      command.add_flag("--der", format.der, "Write DER even for content over 1 MiB, not BER");
  command.add_flag("--pem", format.pem, "Write text")->excludes(der);
}

void addCmsSign(CLI::App& cms, std::optional<ExitCode>& exitCode, const SharedCmsValues& values) {
  CLI::App& command = addCommand(
      cms, exitCode, "sign", "Sign a file, as a SignedData",
      "pqcpp cms sign -k key.pem --cert signer.crt firmware.bin -o firmware.p7s\n"
      "  pqcpp cms sign -k key.pem --cert signer.crt --attach report.pdf -o report.p7m",
      [v = values] { return cmsSign(v->key, v->signing, v->format, v->input, v->output); });
  addKey(command, values->key, "-k,--key", "The private key");
  addInput(command, "--cert", values->signing.certificate,
           "The key's certificate, alone or with its chain")
      ->required();
  repeated(addInput(command, "--chain", values->signing.chain,
                    "More certificates for the message to carry; can be repeated"));
  command.add_flag("--attach", values->signing.attach, "Put the content into the message");
  command.add_flag("--no-attributes", values->signing.withoutAttributes,
                   "Sign the content itself, not attributes with its digest");
  addMessageFormat(command, values->format);
  addInput(command, "FILE", values->input, "The content")->required();
  addOutput(command, values->output, "The message; standard output by default");
}

void addCmsVerify(CLI::App& cms, std::optional<ExitCode>& exitCode, const SharedCmsValues& values) {
  CLI::App& command =
      addCommand(cms, exitCode, "verify", "Check a SignedData and its signers' chains",
                 "pqcpp cms verify --trust root.crt -s firmware.p7s firmware.bin\n"
                 "  pqcpp cms verify --trust root.crt -s report.p7m -o report.pdf",
                 [v = values] {
                   std::optional<Destination> content;
                   if (v->contentOption->count() != 0) content = v->output;
                   return cmsVerify(v->trust, v->input, v->detached, content, v->quiet);
                 });
  addTrust(command, values->trust);
  addInput(command, "-s,--signature", values->input, "The message")->required();
  addInput(command, "FILE", values->detached, "The content, if the signature is detached");
  values->contentOption =
      addOutput(command, values->output, "Where the content goes, once it is found good");
  command.add_flag("-q,--quiet", values->quiet, "Say nothing: the exit status is the verdict");
}

void addCmsEncrypt(CLI::App& cms, std::optional<ExitCode>& exitCode,
                   const SharedCmsValues& values) {
  CLI::App& command = addCommand(
      cms, exitCode, "encrypt", "Encrypt a file to certificates, as an AuthEnvelopedData",
      "pqcpp cms encrypt --to alice.crt --to bob.crt notes.txt -o notes.p7m",
      [v = values] { return cmsEncrypt(v->recipients, v->format, v->input, v->output); });
  repeated(addInput(command, "--to", values->recipients,
                    "The certificate of a KEM's key, which you trust; can be repeated"))
      ->required();
  addMessageFormat(command, values->format);
  addInput(command, "FILE", values->input, "The content")->required();
  addOutput(command, values->output, "The message; standard output by default");
}

void addCmsDecrypt(CLI::App& cms, std::optional<ExitCode>& exitCode,
                   const SharedCmsValues& values) {
  CLI::App& command = addCommand(
      cms, exitCode, "decrypt", "Decrypt an AuthEnvelopedData or an EnvelopedData",
      "pqcpp cms decrypt -k key.pem notes.p7m -o notes.txt", [v = values] {
        return cmsDecrypt(v->key, v->certificate, v->authenticatedOnly, v->input, v->output);
      });
  addKey(command, values->key, "-k,--key", "The private key");
  addInput(command, "--cert", values->certificate,
           "The key's certificate, so that no other recipient is tried");
  command.add_flag("--authenticated-only", values->authenticatedOnly,
                   "Refuse an EnvelopedData, which anybody can alter unnoticed");
  addInput(command, "FILE", values->input, "The message")->required();
  addOutput(command, values->output, "The content; standard output by default");
}

}  // namespace

void addCmsCommands(CLI::App& app, std::optional<ExitCode>& exitCode) {
  CLI::App& cms = *app.add_subcommand("cms", "Sign, verify, encrypt and decrypt with certificates");
  const auto values = std::make_shared<CmsValues>();
  addCmsSign(cms, exitCode, values);
  addCmsVerify(cms, exitCode, values);
  addCmsEncrypt(cms, exitCode, values);
  addCmsDecrypt(cms, exitCode, values);
}

}  // namespace pqcpp::tools
