// The man page and shell completions, made from the options themselves so that they cannot go
// stale.
#pragma once

#include <string>
#include <vector>

namespace twistbook::cli {

struct OptionHelp {
  std::string name;   ///< with its two dashes
  std::string value;  ///< what follows it; empty for a flag
  std::string text;
};

struct CommandHelp {
  std::string name;
  std::string text;
  std::string arguments;
  std::vector<OptionHelp> options;
};

/// `kind` is man, bash, zsh or fish.
std::string format_manual(const std::vector<CommandHelp>& commands, const std::string& kind);

}  // namespace twistbook::cli
