// Reads the further names that a definition gives: its spellings, and its other notations.
#pragma once

#include "base/data_file.h"
#include "puzzle/puzzle.h"

namespace twistbook {

/// Throws unless a move may be called this.
void check_move_name(const std::string& name);
/// Those under `owner`, if it has any. Their moves are written in the usual notation.
void read_spellings(const TomlTable& owner, Puzzle& puzzle);
/// One [[notation]].
void read_notation(const TomlTable& entry, Puzzle& puzzle);

}  // namespace twistbook
