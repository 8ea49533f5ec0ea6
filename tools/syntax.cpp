#include "tools/syntax.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace pqcpp::tools {
namespace {

OptionSyntax syntaxOf(const CLI::Option& option) {
  OptionSyntax syntax;
  for (const std::string& name : option.get_snames()) syntax.names.push_back("-" + name);
  for (const std::string& name : option.get_lnames()) syntax.names.push_back("--" + name);
  if (syntax.names.empty()) syntax.argument = option.get_name(true);
  if (option.get_items_expected_max() != 0) syntax.value = option.get_type_name();
  syntax.description = option.get_description();
  syntax.isRequired = option.get_required();
  syntax.isRepeatable = option.get_expected_max() > 1;
  return syntax;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the subcommands are nested.
void collect(const CLI::App& command, const std::string& name, std::vector<CommandSyntax>& all) {
  CommandSyntax syntax{name, command.get_description(), command.get_footer(), {}, {}, {}};
  for (const CLI::Option* const option : command.get_options())
    (option->nonpositional() ? syntax.options : syntax.arguments).push_back(syntaxOf(*option));
  const std::vector<const CLI::App*> below = command.get_subcommands({});
  for (const CLI::App* const each : below) syntax.subcommands.push_back(each->get_name());
  all.push_back(syntax);
  for (const CLI::App* const each : below) collect(*each, name + ' ' + each->get_name(), all);
}

}  // namespace

std::vector<CommandSyntax> syntaxOf(const CLI::App& program) {
  std::vector<CommandSyntax> all;
  collect(program, program.get_name(), all);
  return all;
}

}  // namespace pqcpp::tools
