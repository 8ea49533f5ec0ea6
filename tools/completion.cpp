// Completion scripts for bash and zsh.
#include <algorithm>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "pqcpp/scheme.h"
#include "tools/syntax.h"

namespace pqcpp::tools {
namespace {

using CryptoPP::PQC::Scheme;
using Commands = std::vector<CommandSyntax>;

std::string joined(const std::vector<std::string>& words, std::string_view separator = " ") {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : separator).append(word);
  return text;
}

/// One word to either shell.
std::string quote(std::string_view text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? R"('\'')" : std::string(1, c);
  return word + '\'';
}

/// The lists that a script's words refer to, as local variables.
std::string listsOf(const Commands& commands) {
  std::vector<std::string> schemes;
  std::vector<std::string> families;
  for (const Scheme& scheme : Scheme::All()) {
    schemes.push_back(scheme.Name());
    if (std::ranges::count(families, scheme.Family()) == 0) families.push_back(scheme.Family());
  }
  return "  local schemes=" + quote(joined(schemes)) +
         "\n  local families=" + quote(joined(families)) +
         "\n  local subcommands=" + quote(joined(commands.front().subcommands)) + '\n';
}

struct Candidates {
  std::string words;  ///< For use in double quotes.
  bool hasFiles = false;
};

Candidates candidatesOf(const OptionSyntax& option) {
  std::vector<std::string> words;
  bool hasFiles = false;
  std::istringstream alternatives(option.value);
  for (std::string each; std::getline(alternatives, each, '|');) {
    hasFiles = hasFiles || each == "FILE";
    if (each == "SCHEME") words.emplace_back("$schemes");
    if (each == "FAMILY") words.emplace_back("$families");
    if (each == "SUBCOMMAND") words.emplace_back("$subcommands");
    if (each.front() >= 'a') words.push_back(each);
  }
  return {joined(words), hasFiles};
}

std::string bashArm(const std::string& pattern, const Candidates& candidates) {
  return "    " + pattern + ") words=\"" + candidates.words + '"' +
         (candidates.hasFiles ? " files=yes" : "") + " ;;\n";
}

/// The arms of a `case` on "COMMAND/PREVIOUS WORD/".
std::string bashArmsOf(const CommandSyntax& command) {
  std::string arms;
  std::vector<std::string> allNames;
  for (const OptionSyntax& option : command.options) {
    std::vector<std::string> patterns;
    for (const std::string& name : option.names) {
      allNames.push_back(name);
      patterns.push_back(quote(command.name + '/' + name + '/') + '*');
    }
    if (!option.value.empty()) arms += bashArm(joined(patterns, " | "), candidatesOf(option));
  }
  const std::string any = quote(command.name + '/') + '*';
  arms += "    " + any +
          ")\n      if [[ $current == -* ]]; then\n        words=" + quote(joined(allNames)) +
          "\n      else\n        words=\"";
  const Candidates rest = command.arguments.empty() ? Candidates{joined(command.subcommands)}
                                                    : candidatesOf(command.arguments.front());
  return arms + rest.words + '"' + (rest.hasFiles ? " files=yes" : "") + "\n      fi\n      ;;\n";
}

/// The part of an _arguments specification that completes a value.
std::string zshValueOf(const OptionSyntax& option) {
  const auto [words, hasFiles] = candidatesOf(option);
  const std::string name = option.argument.empty() ? option.value : option.argument;
  const std::string start = quote(':' + name + ':');
  if (words.empty()) return start + (hasFiles ? "_files" : "' '");
  return start + (hasFiles ? "\"{compadd " + words + "; _files}\"" : "\"(" + words + ")\"");
}

std::string zshArmOf(const CommandSyntax& command) {
  std::string arm = "    " + quote(command.name) + ")\n      _arguments -s -S";
  constexpr std::string_view kNext = " \\\n        ";
  for (const OptionSyntax& option : command.options) {
    for (const std::string& name : option.names) {
      const std::string once = option.isRepeatable ? "*" : '(' + joined(option.names) + ')';
      const char* const attaches = option.value.empty() ? "" : name.size() == 2 ? "+" : "=";
      arm.append(kNext).append(quote(once + name + attaches + '[' + option.description + ']'));
      if (!option.value.empty()) arm += zshValueOf(option);
    }
  }
  for (const OptionSyntax& argument : command.arguments)
    arm.append(kNext).append(argument.isRepeatable ? "'*'" : "").append(zshValueOf(argument));
  if (!command.subcommands.empty())
    arm.append(kNext).append(quote(":subcommand:(" + joined(command.subcommands) + ')'));
  return arm + "\n      ;;\n";
}

/// A pattern that matches the name of each subcommand.
std::string anyOf(const Commands& commands) {
  std::vector<std::string> names;
  for (const CommandSyntax& command : commands) names.push_back(quote(command.name));
  return joined({names.begin() + 1, names.end()}, " | ");
}

}  // namespace

std::string bashCompletion(const Commands& commands) {
  std::string script = "# shellcheck shell=bash\n# Written by `pqcpp completion bash`.\n";
  script += "_pqcpp() {\n" + listsOf(commands) +
            R"sh(  local command=pqcpp words='' files='' word
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  # bash splits --name=value into three words.
  if [[ $current == = ]]; then
    current=''
  elif [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}
  fi
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    case "$command $word" in
      )sh" + anyOf(commands) +
            R"sh() command+=" $word" ;;
    esac
  done
  case "$command/$previous/" in
)sh";
  for (const CommandSyntax& command : commands) script += bashArmsOf(command);
  return script + R"sh(  esac
  COMPREPLY=()
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(
    compgen -W "$words" -- "$current"
    [[ -z $files ]] || compgen -f -- "$current"
  )
  [[ -z $files ]] || compopt -o filenames 2>/dev/null
  return 0
}
complete -F _pqcpp pqcpp
)sh";
}

std::string zshCompletion(const Commands& commands) {
  std::string script = "#compdef pqcpp\n# Written by `pqcpp completion zsh`.\n";
  script += "_pqcpp() {\n" + listsOf(commands) + R"sh(  local command=pqcpp
  while ((CURRENT > 2)); do
    case "$command $words[2]" in
      )sh" + anyOf(commands) +
            R"sh() command+=" $words[2]" ;;
      *) break ;;
    esac
    shift words
    ((CURRENT--))
  done
  case $command in
)sh";
  for (const CommandSyntax& command : commands) script += zshArmOf(command);
  return script + R"sh(  esac
}
if [[ $funcstack[1] == _pqcpp ]]; then _pqcpp "$@"; else compdef _pqcpp pqcpp; fi
)sh";
}

}  // namespace pqcpp::tools
