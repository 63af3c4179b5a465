// Turns delimited text and workbooks into cells, within the limits on a sheet.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sheets/sheet.h"

namespace twistbook {

constexpr size_t kMaxSheetBytes = size_t{64} << 20;
constexpr size_t kMaxCells = 2000000;
constexpr size_t kMaxCellMoves = 500;
constexpr size_t kMaxCellBytes = 1500;
constexpr size_t kMaxNameBytes = 200;

/// The cells of a spreadsheet that hold something, with their numbers from 1.
struct Grid {
  struct Cell {
    size_t column;
    std::string text;
    std::string_view problem = {};  ///< why the text is not what the cell should hold
  };
  struct Row {
    size_t number;
    std::vector<Cell> cells;

    /// Empty if the cell is.
    std::string_view at(size_t column) const;
  };

  std::string tab;  ///< its name, in a workbook of several
  std::vector<Row> rows;
  size_t cells = 0;  ///< past kMaxCells, they are only counted

  /// Cells must come in order. A blank one is left out.
  void add(size_t row, size_t column, std::string_view text, std::string_view problem = {});
};

/// CSV with any delimiter. With a delimiter of '\n', each line is one cell.
Grid read_delimited(std::string_view text, char delimiter);

/// Each worksheet of an .xlsx file that is not hidden. `file` is told of the others.
std::vector<Grid> read_workbook(const std::string& bytes, SheetFile& file);

}  // namespace twistbook
