#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/context.h"
#include "notation/input_line.h"

namespace twistbook::cli {

std::string read_input(const std::string& path);

/// Gives what is to be printed for a line: JSON or text, as the options say.
using LineHandler = std::function<std::string(const InputLine& line)>;
/// The same, from any of the threads, which `worker` numbers. It may decline a line.
using ParallelHandler = std::function<std::optional<std::string>(const InputLine& line, size_t worker)>;

/// Prints one answer or error for each line, in order. Lines go first to `side_by_side`, and what that
/// declines to `in_turn`; either may be null. A bad line does not end the run; a storage fault does.
ExitCode answer_lines(Context& context, const std::vector<InputLine>& lines,
                      const ParallelHandler& side_by_side, const LineHandler& in_turn);

}  // namespace twistbook::cli
