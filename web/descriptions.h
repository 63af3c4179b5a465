// What the page asks that is no job: how to draw a puzzle or a case, and what was pasted.
#pragma once

#include "service/call.h"
#include "service/record.h"

namespace twistbook::web {

service::Json describe_puzzle(const Puzzle& puzzle);

/// Whether a text is a state or moves, and the same without any label that a list gave it.
service::Json describe_text(const Puzzle& puzzle, const std::string& text);

/// For each line of cycles, the case that they solve. A built-in set greys out what it ignores.
service::Json describe_cases(const Puzzle& puzzle, const std::string& lines,
                             const service::Text& set);

}  // namespace twistbook::web
