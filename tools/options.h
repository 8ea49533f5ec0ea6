// The kinds of option that subcommands have. A type name says what completes the value: see
// OptionSyntax::value.
#pragma once

#include <CLI/CLI.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/cert_commands.h"
#include "tools/commands.h"
#include "tools/input_ledger.h"

namespace pqcpp::tools {

/// A check whose message, unlike CLI11's own, does not quote the value. That could be a secret.
inline CLI::Validator discreet(const CLI::Validator& check, const std::string& demand) {
  const auto apply = [check, demand](std::string& value) {
    return check(value).empty() ? "" : "the value must be " + demand;
  };
  return {apply, ""};
}

/// An option whose value is one of a few words.
template <class Value>
CLI::Option* addChoice(CLI::App& command, const std::string& name, std::optional<Value>& chosen,
                       const std::map<std::string, Value>& choices,
                       const std::string& description) {
  std::vector<std::string> words;
  words.reserve(choices.size());
  for (const auto& choice : choices) words.push_back(choice.first);
  const auto store = [&chosen, choices](const std::string& word) { chosen = choices.at(word); };
  const CLI::IsMember isWord(words, CLI::ignore_case);
  return command.add_option_function<std::string>(name, store, description)
      ->type_name(CLI::detail::join(words, "|"))
      ->transform(discreet(isWord, "one of " + isWord.get_description()));
}

/// An option whose value is from 1 to `most`.
template <class Number>
CLI::Option* addNumber(CLI::App& command, const char* name, Number& number, std::int64_t most,
                       const std::string& description) {
  return command.add_option(name, number, description)
      ->type_name("N")
      ->check(discreet(CLI::Range(std::int64_t{1}, most),
                       "a number from 1 to " + std::to_string(most)));
}

/// An option or argument that names a file to be read, which no output may then replace.
template <class Paths>
CLI::Option* addInput(CLI::App& command, const std::string& name, Paths& paths,
                      const std::string& description) {
  return command.add_option(name, paths, description)->type_name("FILE")->each(noteInput);
}

/// The option can be repeated, and takes one value each time.
inline CLI::Option* repeated(CLI::Option* option) { return option->allow_extra_args(false); }

/// The three sources of a password, such as "The key's password". Only one can be given.
inline std::vector<CLI::Option*> addPassword(CLI::App& command, PasswordSource& source,
                                             const std::string& what, const char* prompt) {
  CLI::Option* const file =
      addInput(command, source.option + "-file", source.file, what + " is this file's first line");
  CLI::Option* const variable = command
                                    .add_option(source.option + "-env", source.variable,
                                                what + " is in this environment variable")
                                    ->type_name("NAME")
                                    ->excludes(file);
  return {
      file, variable,
      command.add_flag(source.option + "-prompt", source.prompt, prompt)->excludes(file, variable)};
}

inline CLI::Option* addEncoding(CLI::App& command, const char* name, KeyEncoding& chosen,
                                KeyEncoding encoding, const char* description) {
  return command.add_flag_callback(name, [&chosen, encoding] { chosen = encoding; }, description);
}

inline CLI::Option* addDer(CLI::App& command, KeyEncoding& encoding) {
  return addEncoding(command, "--der", encoding, KeyEncoding::kDer, "Write DER, not PEM");
}

inline void addAllowBroken(CLI::App& command, bool& allowBroken) {
  command.add_flag("--allow-broken", allowBroken, "Accept a broken scheme, for research");
}

inline void addScheme(CLI::App& command, KeySource& key) {
  command.add_option("--scheme", key.scheme, "The key is raw bytes of this scheme")
      ->type_name("SCHEME");
}

inline void addKey(CLI::App& command, KeySource& key, const char* option, const char* description,
                   const char* prompt = "Ask for the key's password, as is the default") {
  addInput(command, option, key.path, description)->required();
  addScheme(command, key);
  addPassword(command, key.password, "The key's password", prompt);
  addAllowBroken(command, key.allowBroken);
}

inline CLI::Option* addOutput(CLI::App& command, Destination& output, const char* description,
                              const char* option = "-o,--output") {
  command.add_flag("--force", output.force, "Replace an existing file, even a key or an input");
  return command.add_option(option, output.path, description)->type_name("FILE");
}

inline void addTrust(CLI::App& command, TrustSource& trust) {
  repeated(addInput(command, "--trust", trust.anchors, "The trust anchors; can be repeated"))
      ->required();
  repeated(addInput(command, "--untrusted", trust.untrusted,
                    "Certificates that the path may go through; can be repeated"));
  repeated(addInput(command, "--crl", trust.crls, "Revocation lists; can be repeated"));
  command.add_option("--at", trust.time, "A time such as 2027-01-31T12:00:00Z; now by default")
      ->type_name("TIME");
  command.add_option("--purpose", trust.purpose, "An extended key usage, such as codeSigning")
      ->type_name("NAME");
}

/// A subcommand that runs `action`, and leaves what that returns in `exitCode`.
template <class Action>
CLI::App& addCommand(CLI::App& parent, std::optional<ExitCode>& exitCode, const char* name,
                     const char* purpose, const std::string& examples, Action action) {
  return *parent.add_subcommand(name, purpose)
              ->footer("Examples:\n  " + examples)
              ->callback([&exitCode, action] { exitCode = action(); });
}

}  // namespace pqcpp::tools
