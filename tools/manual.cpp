// The man page.
#include <cstddef>
#include <sstream>
#include <string>
#include <string_view>

#include "pqcpp/version.h"
#include "tools/syntax.h"

namespace pqcpp::tools {
namespace {

/// Text within a line. Dashes and quotes stay ASCII, so that an example can be pasted.
std::string escaped(std::string_view text) {
  std::string roff;
  for (const char c : text) {
    roff += c == '\\'   ? R"(\e)"
            : c == '-'  ? R"(\-)"
            : c == '\'' ? R"(\(aq)"
            : c == '`'  ? R"(\(ga)"
                        : std::string(1, c);
  }
  return roff;
}

std::string bold(std::string_view text) { return R"(\fB)" + escaped(text) + R"(\fR)"; }
std::string italic(std::string_view text) { return R"(\fI)" + escaped(text) + R"(\fR)"; }

/// A whole line, which must not pass for a request.
std::string line(std::string_view text) { return R"(\&)" + escaped(text) + '\n'; }

/// A long list of choices may break after any bar.
std::string valueOf(const OptionSyntax& option) {
  std::string text;
  for (const char c : italic(option.value)) text += c == '|' ? R"(|\:)" : std::string(1, c);
  return option.value.empty() ? "" : ' ' + text;
}

std::string synopsisOf(const CommandSyntax& command) {
  std::string text = bold(command.name);
  for (const OptionSyntax& option : command.options) {
    if (option.isRequired) text += ' ' + bold(option.names.front()) + valueOf(option);
  }
  text += " [" + italic("OPTION") + "]...";
  for (const OptionSyntax& argument : command.arguments) {
    const std::string name = italic(argument.argument);
    text += (argument.isRequired ? ' ' + name : " [" + name + ']');
    if (argument.isRepeatable) text += "...";
  }
  return text + (command.subcommands.empty() ? "" : ' ' + italic("SUBCOMMAND")) + '\n';
}

std::string entriesOf(const std::vector<OptionSyntax>& options, bool withHelp) {
  std::string text;
  for (const OptionSyntax& option : options) {
    if (!withHelp && !option.names.empty() && option.names.back() == "--help") continue;
    std::string names;
    for (const std::string& name : option.names) names += (names.empty() ? "" : ", ") + bold(name);
    text += ".TP\n" + (names.empty() ? italic(option.argument) : names + valueOf(option)) + '\n' +
            line(option.description + '.');
  }
  return text;
}

/// Indented lines are examples, and the others paragraphs.
std::string paragraphsOf(const std::string& footer) {
  std::string text;
  std::istringstream lines(footer);
  for (std::string each; std::getline(lines, each);) {
    if (each.starts_with(' ')) {
      text += ".EX\n" + line(each) + ".EE\n";
    } else if (!each.empty()) {
      text += ".PP\n" + line(each);
    }
  }
  return text;
}

}  // namespace

std::string manualPage(const std::vector<CommandSyntax>& commands) {
  const CommandSyntax& program = commands.front();
  std::string page = R"(.TH PQCPP 1 "" "pqcpp )" PQCPP_VERSION_STRING R"(" "User Commands")"
                     "\n.nh\n.ad l\n";
  page += ".SH NAME\n" + escaped(program.name + " - " + program.description) + '\n';
  page += ".SH SYNOPSIS\n" + synopsisOf(program);
  // The program's footer is a heading and examples, an empty line, and what holds for all commands.
  const std::size_t heading = program.footer.find('\n');
  const std::size_t gap = program.footer.find("\n\n");
  page += ".SH DESCRIPTION\n" + paragraphsOf(program.footer.substr(gap));
  page += ".SH EXAMPLES\n" + paragraphsOf(program.footer.substr(heading, gap - heading));
  page += ".SH OPTIONS\n" + entriesOf(program.options, true);
  page += ".SH COMMANDS\n";
  for (const CommandSyntax& command : commands) {
    if (!command.subcommands.empty()) continue;
    page += ".SS \"" + escaped(command.name) + "\"\n" + synopsisOf(command) + ".PP\n" +
            line(command.description + '.') + entriesOf(command.arguments, false) +
            entriesOf(command.options, false) + paragraphsOf(command.footer);
  }
  return page + ".SH \"SEE ALSO\"\n" + bold("age") + "(1), " + bold("openssl") +
         "(1), and docs/command.md among the documents that are installed with pqcpp.\n";
}

}  // namespace pqcpp::tools
