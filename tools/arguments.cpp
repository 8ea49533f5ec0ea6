#include "tools/arguments.h"

#include <algorithm>
#include <iostream>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "pqcpp/age.h"
#include "pqcpp/version.h"
#include "tools/argument_check.h"
#include "tools/arguments_cert.h"
#include "tools/arguments_cms.h"
#include "tools/input_ledger.h"
#include "tools/options.h"
#include "tools/printable.h"
#include "tools/quoting.h"
#include "tools/syntax.h"

namespace pqcpp::tools {
namespace {

namespace PQC = CryptoPP::PQC;

constexpr const char* kFooter = R"help(Examples:
  pqcpp keygen ML-DSA-65 -o key.pem
  pqcpp pubkey key.pem -o pub.pem
  pqcpp sign -k key.pem firmware.bin -o firmware.sig
  pqcpp verify -k pub.pem -s firmware.sig firmware.bin
  pqcpp keygen age -o identity.txt
  pqcpp encrypt -r "$(pqcpp pubkey identity.txt)" notes.txt -o notes.age
  pqcpp decrypt -i identity.txt notes.age -o notes.txt
  pqcpp encrypt --password-prompt notes.txt -o notes.age
  pqcpp cert verify --trust root.crt signer.crt
  pqcpp kat verify ML-KEM-768

In place of a file, - is standard input or output.
PQCPP_BACKEND=portable|avx2|avx512|neon forces a back end.
Exit status: 0 on success, 1 if a check fails, 2 for bad usage or unreadable input.)help";

ExitCode badUsage(const std::string& problem) {
  printLine(std::cerr, "pqcpp: " + problem);
  std::cerr << "Run with --help for more information.\n";
  return ExitCode::kBadInput;
}

/// Only one subcommand runs, so they share the members that their options fill.
class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "pqcpp " PQCPP_VERSION_STRING);
    app_.footer(kFooter);
    app_.require_subcommand(0, 1);
    app_.allow_windows_style_options(false);
    addKeyCommands();
    addConvert();
    addSplit();
    addSignatureCommands();
    addKemCommands();
    addAgeCommands();
    addCertCommands(app_, exitCode_);
    addCmsCommands(app_, exitCode_);
    addList();
    addSpeed();
    addKat();
    addHelpCommands();
  }

  ExitCode run(const std::vector<std::string>& arguments) {
    const std::vector<std::string> checked = checkedArguments(app_, arguments, "--context");
    try {
      app_.parse(std::vector(checked.rbegin(), checked.rend()));
    } catch (const CLI::Success& request) {  // For help or the version.
      app_.exit(request);
      return ExitCode::kSuccess;
    } catch (const CLI::ExtrasError&) {
      return badUsage(unexpectedArgument(app_, arguments));
    } catch (const CLI::ParseError& error) {
      return badUsage(error.what());
    }
    if (!exitCode_) std::cerr << app_.help();
    return exitCode_.value_or(ExitCode::kBadInput);
  }

 private:
  template <class Action>
  CLI::App& add(CLI::App& parent, const char* name, const char* purpose,
                const std::string& examples, Action action) {
    return addCommand(parent, exitCode_, name, purpose, examples, action);
  }

  static void addForm(CLI::App& command, KeyFormat& format, const char* description) {
    addChoice(command, "--form", format.form,
              {{"seed", PQC::PrivateKeyForm::Seed},
               {"expanded", PQC::PrivateKeyForm::Expanded},
               {"both", PQC::PrivateKeyForm::Both}},
              description);
  }

  static void addDerAndRaw(CLI::App& command, KeyEncoding& encoding) {
    CLI::Option* const der = addDer(command, encoding);
    addEncoding(command, "--raw", encoding, KeyEncoding::kRaw,
                "Write the key's bytes alone, which --scheme reads")
        ->excludes(der);
  }

  void addKeyCommands() {
    CLI::App& make = add(app_, "keygen", "Make a private key",
                         "pqcpp keygen ML-KEM-768 -o key.pem\n"
                         "  pqcpp keygen ML-DSA-65 --password-prompt -o key.pem\n"
                         "  pqcpp keygen HSS --parameters H10/W4 -o key.pem",
                         [this] { return keygen(newKey_, output_); });
    make.add_option("NAME", newKey_.scheme, "A scheme from `pqcpp list`, or age for an identity")
        ->type_name("SCHEME|age")
        ->required();
    make.add_option("--parameters", newKey_.parameters,
                    "For HSS such as H10/W4,H10/W4; XMSS SHA2_10_256; XMSSMT SHA2_20/2_256")
        ->type_name("TEXT");
    addOutput(make, output_, "The private key")->required();
    addForm(make, newKey_.format, "What the file holds; the seed for most schemes by default");
    addDer(make, newKey_.format.encoding);
    addPassword(make, newKey_.password, "The key's password",
                "Ask for a password to encrypt the key with");
    addAllowBroken(make, newKey_.allowBroken);

    CLI::App& derive = add(app_, "pubkey", "Write a private key's public key",
                           "pqcpp pubkey key.pem -o pub.pem\n"
                           "  pqcpp pubkey key.pem --raw -o pub.bin\n"
                           "  pqcpp pubkey --scheme ML-KEM-768 pub.bin -o pub.pem",
                           [this] { return pubkey(key_, encoding_, output_); });
    addKey(derive, key_, "KEY", "A private or public key, or an age identity");
    addOutput(derive, output_, "The public key; standard output by default");
    addDerAndRaw(derive, encoding_);

    addKey(add(app_, "info", "Check a key or certificate file and describe it",
               "pqcpp info key.pem", [this] { return info(key_); }),
           key_, "FILE", "A key, certificates, a request, a CRL, or age identities or recipients");
  }

  void addConvert() {
    CLI::App& command =
        add(app_, "convert", "Rewrite a private key in another form, or with another password",
            "pqcpp convert openssl.pem --form seed -o key.pem\n"
            "  pqcpp convert key.pem --new-password-prompt -o key.pem --force\n"
            "  pqcpp convert --scheme ML-DSA-65 seed.bin -o key.pem",
            [this] { return convert(key_, conversion_, output_); });
    addKey(command, key_, "KEY", "The private key, or an age identity",
           "Ask for the key's password, or for a first one");
    addOutput(command, output_, "The rewritten key, under the same password by default")
        ->required();
    addForm(command, conversion_.format,
            "What the file holds; as for keygen by default, and expanded if raw");
    addDerAndRaw(command, conversion_.format.encoding);
    const auto sources =
        addPassword(command, conversion_.newPassword, "The new password", "Ask for a new password");
    CLI::Option* const none = command.add_flag("--no-password", conversion_.removePassword,
                                               "Write the key without a password");
    for (CLI::Option* const source : sources) none->excludes(source);
  }

  void addSplit() {
    CLI::App& command =
        add(app_, "split", "Move some of a stateful key's signatures into a new file, as a backup",
            "pqcpp split key.pem --count 256 -o backup.pem",
            [this] { return split(key_, splitCount_, output_.path); });
    addInput(command, "KEY", key_.path, "A private key of HSS, XMSS or XMSSMT")->required();
    addPassword(command, key_.password, "The key's password",
                "Ask for the key's password, as is the default");
    addNumber(command, "--count", splitCount_, std::numeric_limits<std::int64_t>::max(),
              "The signatures that the new file gets")
        ->required();
    command.add_option("-o,--output", output_.path, "The new file, under the same password")
        ->type_name("FILE")
        ->required();
  }

  void addSubject(CLI::App& command) {
    CLI::Option* const message = addInput(command, "FILE", signed_.message, "The message");
    addFraming(command);
    CLI::Option* const digest =
        addInput(command, "--digest", signed_.digest,
                 "In place of the message, its --prehash digest, raw or in hexadecimal")
            ->excludes(message);
    addInput(command, "--mu", signed_.mu, "In place of the message, what `pqcpp mu` wrote")
        ->excludes(message, digest)
        ->excludes("--context", "--prehash");
  }

  void addFraming(CLI::App& command) {
    using Hash = PQC::PreHashFunction;
    command.add_option("--context", context_,
                       "At most 255 bytes that signer and verifier both give");
    addChoice(command, "--prehash", preHash_,
              {{"sha224", Hash::SHA224},
               {"sha256", Hash::SHA256},
               {"sha384", Hash::SHA384},
               {"sha512", Hash::SHA512},
               {"sha512-224", Hash::SHA512_224},
               {"sha512-256", Hash::SHA512_256},
               {"sha3-224", Hash::SHA3_224},
               {"sha3-256", Hash::SHA3_256},
               {"sha3-384", Hash::SHA3_384},
               {"sha3-512", Hash::SHA3_512},
               {"shake128", Hash::SHAKE128},
               {"shake256", Hash::SHAKE256}},
              "The signature is of the message's hash (ML-DSA and SLH-DSA)");
  }

  [[nodiscard]] PQC::SignatureOptions signatureOptions() const {
    const auto options = PQC::SignatureOptions().Context(context_).Deterministic(deterministic_);
    return preHash_ ? options.PreHash(*preHash_) : options;
  }

  void addSignatureCommands() {
    CLI::App& signing =
        add(app_, "sign", "Sign a file",
            "pqcpp sign -k key.pem --context firmware-v1 firmware.bin -o firmware.sig\n"
            "  tar c src | pqcpp sign -k key.pem - -o src.sig\n"
            "  sha512sum big.iso | pqcpp sign -k key.pem --prehash sha512 --digest - -o big.sig",
            [this] { return sign(key_, signatureOptions(), signed_, output_); });
    addKey(signing, key_, "-k,--key", "The private key");
    addSubject(signing);
    addOutput(signing, output_, "The signature")->required();
    signing.add_flag("--deterministic", deterministic_, "Use no random bytes");

    CLI::App& verifying =
        add(app_, "verify", "Check a file's signature",
            "pqcpp verify -k pub.pem --context firmware-v1 -s firmware.sig firmware.bin",
            [this] { return verify(key_, signatureOptions(), signed_, signature_, quiet_); });
    addKey(verifying, key_, "-k,--key", "The public key, or its certificate");
    addSubject(verifying);
    addInput(verifying, "-s,--signature", signature_, "The signature")->required();
    verifying.add_flag("-q,--quiet", quiet_, "Give the verdict in the exit status alone");

    CLI::App& hashing =
        add(app_, "mu", "Hash a file and a public key into the 64 bytes that a signer needs",
            "pqcpp mu -k pub.pem --context firmware-v1 firmware.bin -o firmware.mu\n"
            "  pqcpp sign -k key.pem --mu firmware.mu -o firmware.sig",
            [this] { return computeMu(key_, signatureOptions(), input_, output_); });
    addKey(hashing, key_, "-k,--key", "The signer's public key");
    addInput(hashing, "FILE", input_, "The message")->required();
    addFraming(hashing);
    addOutput(hashing, output_, "The external mu")->required();
  }

  void addKemCommands() {
    CLI::App& sending = add(app_, "encap", "Make a shared secret, and a ciphertext that carries it",
                            "pqcpp encap -k pub.pem -o ciphertext.bin --secret secret.bin",
                            [this] { return encap(key_, output_, {secret_, output_.force}); });
    addKey(sending, key_, "-k,--key", "The public key, or its certificate");
    addOutput(sending, output_, "The ciphertext")->required();
    sending.add_option("--secret", secret_, "The shared secret")->type_name("FILE")->required();

    CLI::App& receiving = add(app_, "decap", "Recover the shared secret from a ciphertext",
                              "pqcpp decap -k key.pem ciphertext.bin --secret secret.bin",
                              [this] { return decap(key_, input_, output_); });
    addKey(receiving, key_, "-k,--key", "The private key");
    addInput(receiving, "CIPHERTEXT", input_, "What encap wrote")->required();
    addOutput(receiving, output_, "The shared secret", "--secret")->required();
  }

  /// The input of encrypt and decrypt. CLI11 would not report its default to addInput().
  const std::string& stream() {
    noteInput(stream_);
    return stream_;
  }

  void addAgeCommands() {
    CLI::App& sealing = add(app_, "encrypt", "Encrypt a file in the age format",
                            "pqcpp encrypt -r age1pq1... notes.txt -o notes.age\n"
                            "  pqcpp encrypt --password-prompt notes.txt -o notes.age\n"
                            "  tar c src | pqcpp encrypt -R team.txt --armor > src.tar.age",
                            [this] { return encrypt(ageKeys_, armor_, stream(), output_); });
    repeated(sealing.add_option("-r,--recipient", ageKeys_.texts,
                                "What `pqcpp pubkey` prints for an identity; can be repeated"))
        ->type_name("RECIPIENT");
    repeated(addInput(sealing, "-R,--recipients-file", ageKeys_.files,
                      "A recipient on each line, or an X-Wing key; can be repeated"));
    addScheme(sealing, ageKeys_.reading);
    addPassword(sealing, ageKeys_.reading.password, "The passphrase, or with -R a key's password,",
                "Ask for a passphrase to encrypt with, in place of recipients");
    sealing.add_flag("-a,--armor", armor_, "Write text, not binary");
    sealing.add_option("FILE", stream_, "The plaintext; standard input by default")
        ->type_name("FILE");
    addOutput(sealing, output_, "The encrypted file; standard output by default");

    CLI::App& opening = add(app_, "decrypt", "Decrypt an age file, binary or armored",
                            "pqcpp decrypt -i identity.txt notes.age -o notes.txt\n"
                            "  pqcpp decrypt --password-file passphrase.txt notes.age -o notes.txt",
                            [this] { return decrypt(ageKeys_, stream(), output_); });
    repeated(addInput(opening, "-i,--identity", ageKeys_.files,
                      "age identities, X25519 ones too, or an X-Wing key; can be repeated"));
    addScheme(opening, ageKeys_.reading);
    addPassword(opening, ageKeys_.reading.password, "The file's or an identity's passphrase",
                "Ask for the file's passphrase, as is the default without -i");
    addNumber(opening, "--max-work-factor", ageKeys_.reading.maxWorkFactor,
              PQC::Age::HIGHEST_WORK_FACTOR,
              "Let a passphrase demand 2^N KiB of memory; " +
                  std::to_string(PQC::Age::DEFAULT_MAX_WORK_FACTOR) + " by default");
    opening.add_option("FILE", stream_, "The encrypted file; standard input by default")
        ->type_name("FILE");
    addOutput(opening, output_, "The plaintext; standard output by default");
  }

  void addList() {
    using enum PQC::SchemeStatus;
    CLI::App& command =
        add(app_, "list", "Show schemes with their level, status and sizes",
            "pqcpp list --kind kem --status standard\n  pqcpp list --family ML-DSA --json",
            [this] { return list(filters_, json_); });
    addChoice(command, "--kind", filters_.kind,
              {{"kem", PQC::SchemeKind::KEM}, {"signature", PQC::SchemeKind::Signature}},
              "Only schemes of this kind");
    addChoice(command, "--status", filters_.status,
              {{"standard", Standard},
               {"draft", Draft},
               {"legacy", Legacy},
               {"weakened", Weakened},
               {"broken", Broken}},
              "Only schemes with this status");
    repeated(command.add_option("--family", filters_.families,
                                "Only the sets of this family; can be repeated"))
        ->type_name("FAMILY");
    command.add_flag("--json", json_, "Write JSON");
  }

  void addSpeed() {
    CLI::App& command = add(app_, "speed", "Time this build's schemes on this machine",
                            "pqcpp speed\n  pqcpp speed ML-KEM-768 ML-DSA --json",
                            [this] { return speed(targets_, milliseconds_, json_); });
    command.add_option("NAME", targets_, "Schemes or families; the quicker standard sets if none")
        ->type_name("SCHEME|FAMILY");
    addNumber(
        command, "--milliseconds", milliseconds_, 60'000,
        "How long each operation is repeated; " + std::to_string(milliseconds_) + " by default");
    command.add_flag("--json", json_, "Write JSON");
  }

  void addKat() {
    CLI::App& kat = *app_.add_subcommand("kat", "NIST's known-answer tests");
    CLI::App& checking =
        add(kat, "verify", "Check schemes against the official digests, or check .rsp files",
            "pqcpp kat verify ML-KEM-768 PQCkemKAT_2400.rsp",
            [this] { return katVerify(targets_, quick_); });
    checking.add_option("NAME|FILE", targets_, "Schemes or files; every scheme if none")
        ->type_name("SCHEME|FILE");
    checking.add_flag("--quick", quick_, "Check only the first key pair and its output");

    CLI::App& writing = add(kat, "generate", "Write a .rsp file to standard output",
                            "pqcpp kat generate Kyber768 > PQCkemKAT_2400.rsp",
                            [this] { return katGenerate(input_, count_, request_); });
    writing.add_option("NAME", input_, "The scheme")->type_name("SCHEME")->required();
    addNumber(writing, "--count", count_, 1'000'000,
              "Records to write; as many as the official file has by default");
    addInput(writing, "--request", request_, "Answer this .req file")->excludes("--count");
  }

  static ExitCode print(const std::string& text) {
    std::cout << text;
    return ExitCode::kSuccess;
  }

  [[nodiscard]] std::string helpOn(const std::vector<std::string>& words) const {
    const CLI::App* command = &app_;
    std::string name = app_.get_name();
    for (const std::string& word : words) {
      const auto named =
          command->get_subcommands([&](const CLI::App* each) { return each->check_name(word); });
      if (named.empty()) throw std::runtime_error("there is no subcommand named " + quotable(word));
      command = named.front();
      name += ' ' + word;
    }
    return command->get_formatter()->make_help(command, name, CLI::AppFormatMode::Normal);
  }

  void addHelpCommands() {
    add(app_, "help", "Describe a subcommand", "pqcpp help sign\n  pqcpp help kat verify",
        [this] { return print(helpOn(targets_)); })
        .add_option("SUBCOMMAND", targets_, "The whole program if none")
        ->type_name("SUBCOMMAND");
    add(app_, "manual", "Write the man page to standard output", "pqcpp manual | man -l -",
        [this] { return print(manualPage(syntaxOf(app_))); });
    CLI::App& completing =
        add(app_, "completion", "Write a shell's completion script to standard output",
            "source <(pqcpp completion bash)",
            [this] { return print(completion_.value()(syntaxOf(app_))); });
    addChoice(completing, "SHELL", completion_, {{"bash", bashCompletion}, {"zsh", zshCompletion}},
              "The shell")
        ->required();
  }

  CLI::App app_{"Post-quantum cryptography for Crypto++", "pqcpp"};
  std::optional<ExitCode> exitCode_;

  NewKey newKey_;
  KeySource key_;
  Destination output_;
  std::string input_;
  std::string stream_ = "-";
  Conversion conversion_;
  KeyEncoding encoding_ = KeyEncoding::kText;
  Signed signed_;
  AgeKeys ageKeys_;
  Filters filters_;
  std::string signature_;
  std::string secret_;
  std::string context_;
  std::optional<PQC::PreHashFunction> preHash_;
  std::vector<std::string> targets_;
  std::optional<std::size_t> count_;
  std::optional<std::string> request_;
  std::optional<decltype(&bashCompletion)> completion_;
  std::uint64_t splitCount_ = 0;
  unsigned milliseconds_ = 100;
  bool armor_ = false;
  bool deterministic_ = false;
  bool json_ = false;
  bool quick_ = false;
  bool quiet_ = false;
};

}  // namespace

ExitCode run(int argc, char** argv) {
  return CommandLine().run({argv + std::min(argc, 1), argv + argc});
}

}  // namespace pqcpp::tools
