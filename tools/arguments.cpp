#include "tools/arguments.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <iostream>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/argument_check.h"
#include "tools/input_ledger.h"
#include "tools/printable.h"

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
  pqcpp kat verify ML-KEM-768

In place of a file, - is standard input or output.
PQCPP_BACKEND=portable|avx2|avx512|neon forces a back end.
Exit status: 0 on success, 1 if a check fails, 2 for bad usage or unreadable input.)help";

/// A check whose message, unlike CLI11's own, does not quote the value. That could be a secret.
CLI::Validator discreet(const CLI::Validator& check, const std::string& demand) {
  const auto apply = [check, demand](std::string& value) {
    return check(value).empty() ? "" : "the value must be " + demand;
  };
  return {apply, check.get_description()};
}

/// An option whose value is one of a few words.
template <class Value>
void addChoice(CLI::App& command, const std::string& name, std::optional<Value>& chosen,
               const std::map<std::string, Value>& choices, const std::string& description) {
  std::vector<std::string> words;
  words.reserve(choices.size());
  for (const auto& choice : choices) words.push_back(choice.first);
  const auto store = [&chosen, choices](const std::string& word) { chosen = choices.at(word); };
  const CLI::IsMember isWord(words, CLI::ignore_case);
  command.add_option_function<std::string>(name, store, description)
      ->transform(discreet(isWord, "one of " + isWord.get_description()));
}

/// An option or argument that names a file to be read, which no output may then replace.
template <class Paths>
CLI::Option* addInput(CLI::App& command, const char* name, Paths& paths, const char* description) {
  return command.add_option(name, paths, description)->type_name("FILE")->each(noteInput);
}

/// The option can be repeated, and takes one value each time.
CLI::Option* repeated(CLI::Option* option) { return option->allow_extra_args(false); }

ExitCode badUsage(const std::string& problem) {
  printLine(std::cerr, "pqcpp: " + problem);
  std::cerr << "Run with --help for more information.\n";
  return ExitCode::kBadInput;
}

/// Only one subcommand runs, so they share the members that their options fill.
class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "pqcpp " PQCPP_VERSION);
    app_.footer(kFooter);
    app_.require_subcommand(0, 1);
    app_.allow_windows_style_options(false);
    addKeyCommands();
    addSignatureCommands();
    addKemCommands();
    addAgeCommands();
    addList();
    addKat();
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
    return *parent.add_subcommand(name, purpose)
                ->footer("Examples:\n  " + examples)
                ->callback([this, action] { exitCode_ = action(); });
  }

  static void addPassword(CLI::App& command, PasswordSource& source) {
    CLI::Option* file = addInput(command, "--password-file", source.file,
                                 "The key's password is this file's first line");
    command
        .add_option("--password-env", source.variable,
                    "The key's password is in this environment variable")
        ->type_name("NAME")
        ->excludes(file);
  }

  static void addAllowBroken(CLI::App& command, bool& allowBroken) {
    command.add_flag("--allow-broken", allowBroken, "Accept a broken scheme, for research");
  }

  void addKey(CLI::App& command, const char* option, const char* description) {
    addInput(command, option, key_.path, description)->required();
    addPassword(command, key_.password);
    addAllowBroken(command, key_.allowBroken);
  }

  CLI::Option* addOutput(CLI::App& command, const char* description,
                         const char* option = "-o,--output") {
    command.add_flag("--force", output_.force, "Replace an existing file, even a key or an input");
    return command.add_option(option, output_.path, description)->type_name("FILE");
  }

  void addKeyCommands() {
    CLI::App& make = add(
        app_, "keygen", "Make a private key",
        "pqcpp keygen ML-KEM-768 -o key.pem\n  pqcpp keygen ML-DSA-65 --password-prompt -o key.pem",
        [this] { return keygen(newKey_, output_); });
    make.add_option("NAME", newKey_.scheme, "A scheme from `pqcpp list`, or age for an identity")
        ->required();
    addOutput(make, "The private key")->required();
    addChoice(make, "--form", newKey_.form,
              {{"seed", PQC::PrivateKeyForm::Seed},
               {"expanded", PQC::PrivateKeyForm::Expanded},
               {"both", PQC::PrivateKeyForm::Both}},
              "What the file holds; the seed for most schemes by default");
    make.add_flag("--der", newKey_.der, "Write DER, not PEM");
    addPassword(make, newKey_.password);
    make.add_flag("--password-prompt", newKey_.password.prompt,
                  "Ask for a password to encrypt the key with")
        ->excludes("--password-file", "--password-env");
    addAllowBroken(make, newKey_.allowBroken);

    CLI::App& derive =
        add(app_, "pubkey", "Write a private key's public key", "pqcpp pubkey key.pem -o pub.pem",
            [this] { return pubkey(key_, der_, output_); });
    addKey(derive, "KEY", "The private key, or an age identity");
    addOutput(derive, "The public key; standard output by default");
    derive.add_flag("--der", der_, "Write DER, not PEM");

    addKey(add(app_, "info", "Check a key file and describe it", "pqcpp info key.pem",
               [this] { return info(key_); }),
           "FILE", "A public or private key, or age identities or recipients");
  }

  void addMessage(CLI::App& command) {
    using Hash = PQC::PreHashFunction;
    addInput(command, "FILE", input_, "The message")->required();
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
            "  tar c src | pqcpp sign -k key.pem - -o src.sig",
            [this] { return sign(key_, signatureOptions(), input_, output_); });
    addKey(signing, "-k,--key", "The private key");
    addMessage(signing);
    addOutput(signing, "The signature")->required();
    signing.add_flag("--deterministic", deterministic_, "Use no random bytes");

    CLI::App& verifying =
        add(app_, "verify", "Check a file's signature",
            "pqcpp verify -k pub.pem --context firmware-v1 -s firmware.sig firmware.bin",
            [this] { return verify(key_, signatureOptions(), input_, signature_); });
    addKey(verifying, "-k,--key", "The public key");
    addMessage(verifying);
    addInput(verifying, "-s,--signature", signature_, "The signature")->required();
  }

  void addKemCommands() {
    CLI::App& sending = add(app_, "encap", "Make a shared secret, and a ciphertext that carries it",
                            "pqcpp encap -k pub.pem -o ciphertext.bin --secret secret.bin",
                            [this] { return encap(key_, output_, {secret_, output_.force}); });
    addKey(sending, "-k,--key", "The public key");
    addOutput(sending, "The ciphertext")->required();
    sending.add_option("--secret", secret_, "The shared secret")->type_name("FILE")->required();

    CLI::App& receiving = add(app_, "decap", "Recover the shared secret from a ciphertext",
                              "pqcpp decap -k key.pem ciphertext.bin --secret secret.bin",
                              [this] { return decap(key_, input_, output_); });
    addKey(receiving, "-k,--key", "The private key");
    addInput(receiving, "CIPHERTEXT", input_, "What encap wrote")->required();
    addOutput(receiving, "The shared secret", "--secret")->required();
  }

  /// The input of encrypt and decrypt. CLI11 would not report its default to addInput().
  const std::string& stream() {
    noteInput(stream_);
    return stream_;
  }

  void addAgeCommands() {
    CLI::App& sealing = add(app_, "encrypt", "Encrypt a file in the age format",
                            "pqcpp encrypt -r age1pq1... notes.txt -o notes.age\n"
                            "  tar c src | pqcpp encrypt -R team.txt --armor > src.tar.age",
                            [this] { return encrypt(recipients_, armor_, stream(), output_); });
    repeated(sealing.add_option("-r,--recipient", recipients_.texts,
                                "What `pqcpp pubkey` prints for an identity; can be repeated"))
        ->type_name("RECIPIENT");
    repeated(addInput(sealing, "-R,--recipients-file", recipients_.files,
                      "A recipient on each line; can be repeated"));
    sealing.add_flag("-a,--armor", armor_, "Write text, not binary");
    sealing.add_option("FILE", stream_, "The plaintext; standard input by default");
    addOutput(sealing, "The encrypted file; standard output by default");

    CLI::App& opening = add(app_, "decrypt", "Decrypt an age file, binary or armored",
                            "pqcpp decrypt -i identity.txt notes.age -o notes.txt",
                            [this] { return decrypt(identities_, stream(), output_); });
    repeated(addInput(opening, "-i,--identity", identities_,
                      "What `pqcpp keygen age` wrote; can be repeated"))
        ->required();
    opening.add_option("FILE", stream_, "The encrypted file; standard input by default");
    addOutput(opening, "The plaintext; standard output by default");
  }

  void addList() {
    add(app_, "list", "Show every scheme with its level, status and sizes", "pqcpp list --json",
        [this] { return list(json_); })
        .add_flag("--json", json_, "Write JSON");
  }

  void addKat() {
    CLI::App& kat = *app_.add_subcommand("kat", "NIST's known-answer tests");
    CLI::App& checking =
        add(kat, "verify", "Check schemes against the official digests, or check .rsp files",
            "pqcpp kat verify ML-KEM-768 PQCkemKAT_2400.rsp",
            [this] { return katVerify(targets_, quick_); });
    checking.add_option("NAME|FILE", targets_, "Schemes or files; every scheme if none");
    checking.add_flag("--quick", quick_, "Check only the first key pair and its output");

    CLI::App& writing = add(kat, "generate", "Write a .rsp file to standard output",
                            "pqcpp kat generate Kyber768 > PQCkemKAT_2400.rsp",
                            [this] { return katGenerate(input_, count_, request_); });
    writing.add_option("NAME", input_, "The scheme")->required();
    writing
        .add_option("--count", count_,
                    "Records to write; as many as the official file has by default")
        ->check(discreet(CLI::Range(1, 1'000'000), "a number from 1 to 1000000"));
    addInput(writing, "--request", request_, "Answer this .req file")->excludes("--count");
  }

  CLI::App app_{"Post-quantum cryptography for Crypto++", "pqcpp"};
  std::optional<ExitCode> exitCode_;

  NewKey newKey_;
  KeySource key_;
  Destination output_;
  std::string input_;
  std::string stream_ = "-";
  Recipients recipients_;
  std::vector<std::string> identities_;
  std::string signature_;
  std::string secret_;
  std::string context_;
  std::optional<PQC::PreHashFunction> preHash_;
  std::vector<std::string> targets_;
  std::optional<std::size_t> count_;
  std::optional<std::string> request_;
  bool armor_ = false;
  bool der_ = false;
  bool deterministic_ = false;
  bool json_ = false;
  bool quick_ = false;
};

}  // namespace

ExitCode run(int argc, char** argv) {
  return CommandLine().run({argv + std::min(argc, 1), argv + argc});
}

}  // namespace pqcpp::tools
