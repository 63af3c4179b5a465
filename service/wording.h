// Messages from below the doors name no flag. They mark a setting as ‹time›, and a whole job as
// «verify ‹repair›», and each door puts those into its own words.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace twistbook::service {

struct Wording {
  std::string (*setting)(std::string_view name);
  /// Is given the job's name and settings, with their marks.
  std::string (*job)(std::string_view text);
};

std::string worded(std::string_view message, const Wording& wording);
std::vector<std::string> settings_named(std::string_view message);

/// As in --max-pieces.
std::string as_flag(std::string_view name);
/// As in `twistbook verify --repair`.
std::string as_command(std::string_view text);

constexpr Wording kCommandLineWording{as_flag, as_command};

}  // namespace twistbook::service
