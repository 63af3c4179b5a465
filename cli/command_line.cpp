// Makes options from each command's form, reads the arguments into it, and runs the command.

#include <tbb/global_control.h>

#include <CLI/CLI.hpp>

#include "base/allowance.h"
#include "base/parallel.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/manual.h"

namespace twistbook::cli {
namespace {

using service::Field;

CLI::Option* add_option(CLI::App& app, Field& field) {
  const std::string flag = service::as_flag(field.name);
  const std::string names = field.letter != 0 ? fmt::format("-{},{}", field.letter, flag) : flag;
  if (field.is_flag())
    return app.add_flag_callback(
        names, [&field] { field.set(""); }, with_flags(field.help));
  CLI::Option* option = app.add_option_function<std::string>(
      names, [&field](const std::string& text) { field.set(text); }, with_flags(field.help));
  return option->type_name(field.example)->trigger_on_parse(field.is_list());
}

void add_options(CLI::App& app, service::Form& form) {
  for (Field& field : form.fields()) {
    if (field.is_subject) {
      // As extras, because CLI11 would split "[R, U]" as a list.
      app.allow_extras()->footer("Arguments: " + field.help);
      continue;
    }
    CLI::Option* option = add_option(app, field)->required(field.is_required);
    if (field.is_hidden) option->group("");
  }
  for (const Field& field : form.fields()) {
    const auto option = [&](const std::string& name) {
      return app.get_option(service::as_flag(name));
    };
    for (const std::string& other : field.needed) option(field.name)->needs(option(other));
    for (const std::string& other : field.excluded) option(field.name)->excludes(option(other));
  }
}

/// Gives the command the words that follow it.
void set_subject(Command& command, const std::vector<std::string>& words) {
  for (const std::string& word : words) {
    if (word.starts_with("-") && word != "-")
      reject("unknown option {} (see twistbook {} --help)", word, command.name());
  }
  if (words.empty()) return;
  Field& subject = *std::ranges::find(command.form().fields(), true, &Field::is_subject);
  if (subject.is_single && words.size() > 1)
    reject("{} needs one {}, and has {}", command.name(), subject.help, words.size());
  for (const std::string& text : subject.is_list() ? words : std::vector{join(words, " ")})
    subject.set(text);
}

std::vector<CommandHelp> help_of(const CLI::App& app) {
  std::vector<CommandHelp> commands;
  for (const CLI::App* command : app.get_subcommands({})) {
    CommandHelp& help = commands.emplace_back(
        CommandHelp{command->get_name(), command->get_description(), command->get_footer(), {}});
    for (const CLI::Option* option : command->get_options()) {
      if (option == command->get_help_ptr() || option->get_group().empty()) continue;
      help.options.push_back({"--" + option->get_lnames().front(),
                              option->get_expected_min() > 0 ? option->get_type_name() : "",
                              option->get_description()});
    }
  }
  return commands;
}

/// Null if the arguments only asked for help, the manual or the version, which has then been
/// printed.
Command* parse_command_line(const Commands& commands, std::span<const char* const> arguments,
                            ConsoleOptions& options) {
  CLI::App app("Discovers move sequences for twisty puzzles, and keeps them as a library.",
               "twistbook");
  app.set_version_flag("--version", "twistbook " TWISTBOOK_VERSION);
  Text manual;
  service::Form of_program;
  of_program.add("manual", &manual, "man|bash|zsh|fish",
                 "Print the man page, or a shell's completions");
  add_options(app, of_program);
  app.require_subcommand(0, 1);
  service::Form of_console;
  declare(of_console, options);
  for (const auto& command : commands) {
    CLI::App& subcommand = *app.add_subcommand(command->name(), with_flags(command->help()));
    add_options(subcommand, of_console);
    add_options(subcommand, command->form());
  }

  try {
    app.parse(static_cast<int>(arguments.size()), arguments.data());
  } catch (const CLI::Success& request) {
    app.exit(request);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    reject("{} (see --help)", error.what());
  }
  if (manual) {
    fmt::print("{}", format_manual(help_of(app), *manual));
    return nullptr;
  }
  if (app.get_subcommands().empty()) reject("no command is given (see --help)");
  const CLI::App& chosen = *app.get_subcommands().front();
  Command& command = **std::ranges::find(commands, chosen.get_name(), &Command::name);
  set_subject(command, chosen.remaining());
  of_console.check();
  command.form().check();
  return &command;
}

ExitCode run_with_threads(Command& command, const ConsoleOptions& options, const Stop& stop) {
  active_simd();
  const size_t threads =
      options.threads ? static_cast<size_t>(*options.threads) : default_threads();
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  Console console(options, stop);
  ExitCode code = kDone;
  run_on_threads(threads, [&] { code = command.run(console); });
  return code;
}

}  // namespace

ExitCode run_command_line(const Commands& commands, std::span<const char* const> arguments,
                          const Stop& stop) {
  try {
    ConsoleOptions options;
    Command* command = parse_command_line(commands, arguments, options);
    return command != nullptr ? run_with_threads(*command, options, stop) : kDone;
  } catch (const std::exception&) {
    const Error error = current_error();
    const std::string message = stop.interrupted() ? "interrupted" : with_flags(error.what());
    std::fputs(fmt::format("twistbook: {}\n", message).c_str(), stderr);
    // The options may be what could not be read.
    const bool as_json = std::ranges::count(arguments, std::string_view("--json")) > 0;
    if (as_json && std::ferror(stdout) == 0)
      print_line(service::json_text(service::error_json(error.kind(), message)));
    return stop.interrupted() ? kInterrupted : exit_code_for(error.kind());
  }
}

}  // namespace twistbook::cli
