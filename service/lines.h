// Answers a file of scrambles, states or cycles, a line at a time.
#pragma once

#include "notation/input_line.h"
#include "service/call.h"

namespace twistbook::service {

/// Throws if the file is empty, or is a log that no job reads.
std::string read_input(const std::string& path);

/// Gives the job's result for a line, or nothing to decline it. `worker` numbers the thread.
using LineHandler = std::function<std::any(const InputLine& line, size_t worker)>;

/// Gives the door a result or an error for each line, in order. Lines go first to `side_by_side`,
/// which may be null, and what that declines to `in_turn`. A bad line does not end the run; a
/// storage fault does.
Reply answer_lines(Call& call, const std::vector<InputLine>& lines, const LineHandler& side_by_side,
                   const LineHandler& in_turn);

}  // namespace twistbook::service
