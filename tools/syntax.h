// The command line's definitions as plain data, from which its manual and completions are made.
#pragma once

#include <string>
#include <vector>

namespace CLI {
class App;
}  // namespace CLI

namespace pqcpp::tools {

struct OptionSyntax {
  std::vector<std::string> names;  ///< With their dashes. None for an argument.
  std::string argument;            ///< An argument's name.
  /// What the value may be, separated by '|': a word in lower case stands for itself, and one in
  /// upper case for a class such as FILE. Empty for a flag.
  std::string value;
  std::string description;
  bool isRequired = false;
  bool isRepeatable = false;
};

struct CommandSyntax {
  std::string name;  ///< As it is typed, from "pqcpp" on.
  std::string description;
  std::string footer;
  std::vector<OptionSyntax> options;
  std::vector<OptionSyntax> arguments;
  std::vector<std::string> subcommands;  ///< Their last words.
};

/// The program, and then every command below it.
std::vector<CommandSyntax> syntaxOf(const CLI::App& program);

/// pqcpp(1), in roff.
std::string manualPage(const std::vector<CommandSyntax>& commands);

std::string bashCompletion(const std::vector<CommandSyntax>& commands);
std::string zshCompletion(const std::vector<CommandSyntax>& commands);

}  // namespace pqcpp::tools
