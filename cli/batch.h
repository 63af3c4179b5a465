#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/context.h"

namespace twistbook::cli {

struct InputLine {
  size_t number;
  std::string text;
};

/// The lines of a text that are neither blank nor comments.
std::vector<InputLine> input_lines(const std::string& text);
std::string read_input(const std::string& path);

/// Fills in a line's JSON and text.
using LineHandler = std::function<void(const std::string& line, Json& json, std::string& text)>;

/// Prints one answer or error for each line, in order. A bad line does not end the run; a storage fault does.
ExitCode answer_lines(Context& context, const std::vector<InputLine>& lines, bool in_parallel,
                      const LineHandler& handle);

}  // namespace twistbook::cli
