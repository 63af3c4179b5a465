#pragma once

#include <CLI/CLI.hpp>
#include <optional>

#include "base/error.h"
#include "base/text.h"

// The kinds of value that an option can take.

namespace twistbook::cli {

/// CLI11 reads an empty value into an optional as no value, which would hide the mistake.
inline CLI::Option* add_text(CLI::App& command, const std::string& name, std::optional<std::string>& value,
                             const std::string& type, const std::string& help) {
  return command
      .add_option_function<std::string>(
          name, [&value](const std::string& text) { value = text; }, help)
      ->type_name(type);
}

template <class Number>
CLI::Option* add_number(CLI::App& command, const std::string& name, Number& value, int lowest, int highest,
                        const std::string& help) {
  const auto read = [&value, name, lowest, highest](const std::string& text) {
    const bool is_number = !text.empty() && text.size() < 10 && std::ranges::all_of(text, is_digit);
    if (!is_number || std::stoi(text) < lowest || std::stoi(text) > highest) {
      reject("{} must be a whole number from {} to {}, not '{}'", name, lowest, highest, text);
    }
    value = std::stoi(text);
  };
  return command.add_option_function<std::string>(name, read, help)->type_name("N");
}

/// One word at a time, because CLI11 would split "[R, U]" as a list.
inline void add_words(CLI::App& command, const std::string& usage) {
  command.allow_extras();
  command.footer("Arguments: " + usage);
}

inline void add_names(CLI::App& command, const std::string& name, std::vector<std::string>& values,
                      const std::string& help) {
  command
      .add_option_function<std::string>(
          name, [&values](const std::string& text) { values.push_back(text); }, help)
      ->trigger_on_parse()
      ->type_name("SHEET");
}

}  // namespace twistbook::cli
