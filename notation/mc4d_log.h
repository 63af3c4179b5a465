// Reads and writes Magic Cube 4D's logs.
#pragma once

#include "base/data_file.h"
#include "puzzle/puzzle.h"

namespace twistbook {

/// A log of the simulator Magic Cube 4D.
struct TwistLog {
  Moves scramble;
  Moves solving;  ///< the twists made since

  Moves all() const;
};

bool looks_like_log(std::string_view text);
TwistLog parse_log(const Puzzle& puzzle, const DataFile& file);
/// A log that is marked as solved.
std::string format_log(const Puzzle& puzzle, const TwistLog& log);

}  // namespace twistbook
