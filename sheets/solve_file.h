// Reads files of solves: a smart cube's timer's export, or a list of reconstructions.
#pragma once

#include "sheets/scramble_file.h"

namespace twistbook {

/// Each has its moves as its `solve`. Its text is its scramble, or is empty where the solve states
/// that. Those with no moves are left out, with a remark.
ScrambleFile read_solve_file(const Puzzle& puzzle, const DataFile& file);

}  // namespace twistbook
