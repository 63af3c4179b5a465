// Reads files of scrambles.
#pragma once

#include "base/data_file.h"
#include "notation/input_line.h"
#include "notation/move_text.h"

namespace twistbook {

struct ScrambleFile {
  std::vector<InputLine> scrambles;
  Warnings remarks;  ///< on what the file was taken to be, and what was passed over
};

/// A plain list, or what a timer, the WCA's scramble program or ksolve wrote: see docs/solving.md.
ScrambleFile read_scramble_file(const Puzzle& puzzle, const DataFile& file);

/// How many bytes at the front of one scramble are the label that a list gave it: "3.", "3" or
/// "E1". E2 is also a move, so with only a space after it, face turns alone must follow.
size_t label_size(const Puzzle& puzzle, std::string_view scramble);

/// What a file is called, if such a program wrote it; else empty.
std::string kind_of_scramble_file(const Puzzle& puzzle, std::string_view text);

/// Throws if it is the log of a simulator that is not read, which would be a fault on every line.
void refuse_unread_log(std::string_view text);

}  // namespace twistbook
