#include "cli/manual.h"

#include <algorithm>
#include <set>

#include "base/data_file.h"
#include "base/error.h"
#include "base/text.h"
#include "cli/slurm.h"

namespace twistbook::cli {
namespace {

constexpr std::string_view kManEnding = R"(.SH EXAMPLES
.nf
twistbook grow \-\-method fast \-\-time 10m
twistbook lookup UF\-UR\-UB
twistbook solve "R U2 F\(aq L D B2"
.fi
.SH EXIT STATUS
0 when done; 1 when nothing was found or some input was bad;
2 for bad input or an impossible request;
3 for a fault of storage or the system; 130 when interrupted, with the work so far saved.
.SH ENVIRONMENT
.TP
.B TWISTBOOK_DB
The library, unless \-\-db names one.
Otherwise it is twistbook/library.db in the user's data directory.
.TP
.B TWISTBOOK_SIMD
scalar, avx2, avx512 or neon, to force a kernel.
.TP
.B NO_COLOR
Draw pictures in letters.
.SH SEE ALSO
The whole manual is installed in share/doc/twistbook, starting with README.md.
)";

std::string as_roff(std::string_view text) {
  std::string result;
  for (const char c : text)
    result += c == '-' ? "\\-" : c == '\\' ? "\\e" : c == '\'' ? "\\(aq" : std::string(1, c);
  return result;
}

bool is_shared(const std::vector<CommandHelp>& commands, const OptionHelp& option) {
  return std::ranges::all_of(commands, [&](const CommandHelp& command) {
    return std::ranges::count(command.options, option.name, &OptionHelp::name) > 0;
  });
}

std::string man_page(const std::vector<CommandHelp>& commands) {
  const auto list = [&](const CommandHelp& command, bool shared) {
    std::string text;
    for (const OptionHelp& option : command.options) {
      if (is_shared(commands, option) == shared)
        text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.\n", as_roff(option.name),
                            as_roff(option.value), as_roff(option.text));
    }
    return text;
  };
  std::string text =
      ".TH TWISTBOOK 1 \"\" \"twistbook " TWISTBOOK_VERSION
      "\"\n.SH NAME\ntwistbook \\- discover, keep and use move sequences for twisty puzzles\n"
      ".SH SYNOPSIS\n.B twistbook\n.I command\n[\\fIoptions\\fR] [\\fIarguments\\fR]\n.SH "
      "OPTIONS OF EVERY COMMAND\n" +
      list(commands.front(), true) + ".SH COMMANDS\n";
  for (const CommandHelp& command : commands) {
    text += fmt::format(".SS {}\n{}.\n{}{}", command.name, as_roff(command.text),
                        command.arguments.empty() ? "" : as_roff(command.arguments) + "\n",
                        list(command, false));
  }
  return text + std::string(kManEnding);
}

/// The words that may follow an option, besides files.
std::string choices_for(const OptionHelp& option) {
  std::set<std::string> words;
  for (const std::string& puzzle : builtin_names("puzzles")) {
    if (option.name == "--puzzle") words.insert(puzzle);
    if (option.name == "--method")
      std::ranges::copy(builtin_names("methods/" + puzzle), std::inserter(words, words.end()));
  }
  const bool lists_them =
      option.value.find('|') != std::string::npos && option.value.front() >= 'a';
  return lists_them ? join(split(option.value, "|"), " ") : join({words.begin(), words.end()}, " ");
}

std::string bash_completion(const std::vector<CommandHelp>& commands) {
  std::string names;
  std::string options;
  std::set<std::string> values;
  for (const CommandHelp& command : commands) {
    names += command.name + " ";
    options += fmt::format("      {}) words='--help", command.name);
    for (const OptionHelp& option : command.options) {
      options += " " + option.name;
      if (const std::string choices = choices_for(option); !choices.empty())
        values.insert(fmt::format("      {}) words='{}' ;;\n", option.name, choices));
    }
    options += "' ;;\n";
  }
  return fmt::format(R"(_twistbook() {{
  local words='' current=${{COMP_WORDS[COMP_CWORD]}}
  if ((COMP_CWORD == 1)); then
    words='{}--help --version'
  elif [[ $current == -* ]]; then
    case ${{COMP_WORDS[1]}} in
{}    esac
  else
    case ${{COMP_WORDS[COMP_CWORD - 1]}} in
{}    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _twistbook twistbook
)",
                     names, options, join({values.begin(), values.end()}, ""));
}

std::string zsh_completion(const std::vector<CommandHelp>& commands) {
  std::vector<std::string> names;
  std::string cases;
  for (const CommandHelp& command : commands) {
    names.push_back(command.name + ":" + command.text);
    std::vector<std::string> specs = {"*:argument:_files"};
    for (const OptionHelp& option : command.options) {
      const std::string choices = choices_for(option);
      const std::string action =
          choices.empty() ? "_files" : fmt::format("{{compadd {} || _files}}", choices);
      specs.push_back(fmt::format("{}[{}]{}", option.name, option.text,
                                  option.value.empty() ? "" : ":value:" + action));
    }
    cases += fmt::format("  {}) _arguments {} ;;\n", command.name, shell_command(specs));
  }
  return fmt::format(
      "#compdef twistbook\nif ((CURRENT == 2)); then\n  local -a known=({})\n  _describe command "
      "known\n  "
      "return\nfi\n"
      "shift words\n((CURRENT--))\ncase $words[1] in\n{}esac\n",
      shell_command(names), cases);
}

std::string fish_completion(const std::vector<CommandHelp>& commands) {
  std::string text;
  for (const CommandHelp& command : commands) {
    text += fmt::format("complete -c twistbook -f -n __fish_use_subcommand -a {} -d {}\n",
                        command.name, shell_command({command.text}));
    for (const OptionHelp& option : command.options) {
      text +=
          fmt::format("complete -c twistbook -n '__fish_seen_subcommand_from {}' -l {}{} -d {}\n",
                      command.name, option.name.substr(2),
                      option.value.empty() ? "" : fmt::format(" -r -a '{}'", choices_for(option)),
                      shell_command({option.text}));
    }
  }
  return text;
}

}  // namespace

std::string format_manual(const std::vector<CommandHelp>& commands, const std::string& kind) {
  if (kind == "man") return man_page(commands);
  if (kind == "bash") return bash_completion(commands);
  if (kind == "zsh") return zsh_completion(commands);
  if (kind == "fish") return fish_completion(commands);
  reject("--manual is man, bash, zsh or fish, not '{}'", kind);
}

}  // namespace twistbook::cli
