#include "tools/arguments_cert.h"

#include <memory>
#include <string>

#include "tools/cert_commands.h"

namespace pqcpp::tools {
namespace {

/// The subcommands' callbacks share and own these.
struct CertValues {
  KeySource key;
  NewCertificate wanted;
  Destination output;
  TrustSource trust;
  std::optional<std::string> host;
  std::string certificate;
  bool quiet = false;
};

CLI::Option* addNames(CLI::App& command, NewCertificate& wanted) {
  CLI::Option* const subject =
      command.add_option("--subject", wanted.subject, "A name such as \"CN=Signer,O=Example\"")
          ->type_name("DN");
  repeated(command.add_option("--san", wanted.altNames,
                              "DNS:NAME, IP:ADDRESS, email:ADDRESS or URI:URI; can be repeated"))
      ->type_name("NAME");
  return subject;
}

void addRequestOptions(CLI::App& command, CertValues& values) {
  addKey(command, values.key, "-k,--key", "The subject's private key");
  addNames(command, values.wanted)->required();
  addOutput(command, values.output, "The request")->required();
  addDer(command, values.wanted.encoding);
}

void addIssueOptions(CLI::App& command, CertValues& values) {
  NewCertificate& wanted = values.wanted;
  addKey(command, values.key, "-k,--key", "The issuer's private key");
  command.add_flag("--self", wanted.isSelfSigned, "The certificate is for the issuer's own key");
  addInput(command, "--issuer", wanted.issuer, "The issuer's certificate")->excludes("--self");
  addInput(command, "--request", wanted.request, "Take the subject and the key from this request");
  addNames(command, wanted)->excludes("--request");
  addInput(command, "--pubkey", wanted.publicKey, "The subject's key, for signatures or a KEM")
      ->excludes("--request");
  command.add_flag("--ca", wanted.isCA, "The subject is an authority");
  command.add_option("--path-length", wanted.pathLength, "The most authorities below it")
      ->type_name("N")
      ->check(discreet(CLI::Range(0, 255), "a number from 0 to 255"))
      ->needs("--ca");
  addNumber(command, "--days", wanted.days, 1'000'000,
            "How long it is valid; by default 365, or 3650 with --ca");
  repeated(command.add_option("--purpose", wanted.purposes,
                              "An extended key usage, such as codeSigning; can be repeated"))
      ->type_name("NAME");
  addOutput(command, values.output, "The certificate")->required();
  addDer(command, wanted.encoding);
}

void addVerifyOptions(CLI::App& command, CertValues& values) {
  addTrust(command, values.trust);
  command.add_option("--host", values.host, "A DNS name or an IP address that it must have")
      ->type_name("NAME");
  command.add_flag("-q,--quiet", values.quiet, "Give the verdict in the exit status alone");
  addInput(command, "CERT", values.certificate, "The certificate, alone or with its chain")
      ->required();
}

}  // namespace

void addCertCommands(CLI::App& program, std::optional<ExitCode>& exitCode) {
  CLI::App& cert = *program.add_subcommand("cert", "Request, issue and verify certificates");
  const auto v = std::make_shared<CertValues>();
  addRequestOptions(addCommand(cert, exitCode, "request", "Ask for a certificate for a signing key",
                               "pqcpp cert request -k key.pem --subject CN=Signer -o signer.csr",
                               [v] { return certRequest(v->key, v->wanted, v->output); }),
                    *v);
  addIssueOptions(
      addCommand(cert, exitCode, "issue", "Sign a certificate",
                 "pqcpp cert issue -k ca.pem --self --ca --subject CN=Root -o ca.crt\n"
                 "  pqcpp cert issue -k ca.pem --issuer ca.crt --request signer.csr -o signer.crt\n"
                 "  pqcpp cert issue -k ca.pem --issuer ca.crt --subject CN=Bob --pubkey kem.pem "
                 "-o bob.crt",
                 [v] { return certIssue(v->key, v->wanted, v->output); }),
      *v);
  addVerifyOptions(
      addCommand(
          cert, exitCode, "verify", "Check a certificate's path to a trust anchor",
          "pqcpp cert verify --trust ca.crt signer.crt\n"
          "  pqcpp cert verify --trust ca.crt --untrusted sub.crt --host example.com server.crt",
          [v] { return certVerify(v->trust, v->host, v->certificate, v->quiet); }),
      *v);
}

}  // namespace pqcpp::tools
