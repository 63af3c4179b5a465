// Works out what a stored sheet becomes when a file takes its place.
#pragma once

#include "sheets/replay.h"

namespace twistbook {

struct Replacement {
  std::string sheet;
  std::vector<Algorithm> algorithms = {};  ///< all that it then has, in the file's order
  std::vector<Algorithm> kept = {};        ///< those of them that only the library had
  std::vector<Algorithm> dropped = {};
};

/// A bad cell never removes a good one: it keeps the stored algorithms that have its name or its
/// moves. One with no name, or only a number, might stand for any, and keeps them all.
Replacement replace_sheet(const Puzzle& puzzle, const std::string& sheet,
                          const std::vector<Algorithm>& stored, const ReplayedSheet& replayed);

}  // namespace twistbook
