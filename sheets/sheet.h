#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzle/notation.h"

namespace twistbook {

/// A cell that ought to hold an algorithm.
struct SheetCell {
  size_t row = 0;
  size_t column = 0;
  std::string name;
  std::string text;
  std::string cycles = {};  ///< what the sheet says it does, if it says
  std::string sheet = {};   ///< if the file names it
  std::string tab = {};
};

/// What a file holds, before any of it is replayed.
struct SheetFile {
  std::vector<SheetCell> cells;
  std::string puzzle;  ///< if the file names it
  Warnings remarks;    ///< on what was passed over, or taken to be so
};

struct TableSettings {
  std::optional<size_t> buffer;
  std::string scheme;
  bool rows_first = false;  ///< whether a row is the first target, and a column the second
};

/// Reads a text list, CSV, TSV, JSON or .xlsx, whichever `bytes` is. `path` breaks ties, and is for messages.
SheetFile read_sheet(const Puzzle& puzzle, const std::string& path, const std::string& bytes,
                     const TableSettings& table);

}  // namespace twistbook
