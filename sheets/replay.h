// Sorts a sheet's cells into good and bad.
#pragma once

#include "macrodb/sheet_table.h"
#include "sheets/sheet.h"

namespace twistbook {

struct BadCell {
  const SheetCell* cell;
  std::string message;
  std::string does;        ///< as cycles; empty if it does not parse
  std::string sheet;       ///< that it was meant for
  size_t good_before = 0;  ///< in the whole file
};

struct ReplayedSheet {
  std::vector<Algorithm> good;
  std::vector<const SheetCell*> good_cells;  ///< where each came from
  std::vector<BadCell> bad;
  Warnings remarks;
};

/// A cell is good if it parses, does something, and does whatever its sheet says. `sheet` is for
/// cells that name none.
ReplayedSheet replay_cells(const Puzzle& puzzle, const std::vector<SheetCell>& cells,
                           const std::string& sheet);

/// The one that the file names, or else `sheet`, with any tab.
std::string sheet_for(const std::string& named, const std::string& tab, const std::string& sheet);

/// As in "row 3, column 2 (UF-UB-RD)".
std::string place_of(const SheetCell& cell);

}  // namespace twistbook
