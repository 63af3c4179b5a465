// Lays algorithms out in rows and columns, for any format to write.
#pragma once

#include <variant>

#include "sheets/export.h"

namespace twistbook {

struct ExportTable {
  using Cell = std::variant<std::string, int>;

  std::string name;
  SheetLayout layout = SheetLayout::list;
  /// A list starts with its heading; a grid with its title and then its heading.
  std::vector<std::vector<Cell>> rows = {};
};

/// What an export says of an algorithm, beside its names and spelling.
struct AlgorithmFacts {
  AlgorithmFacts(const Puzzle& puzzle, const Algorithm& algorithm, Metric metric);

  Effect effect;  ///< with any net rotation undone
  int length;
  std::string commutator;
};

ExportTable as_list(const Puzzle& puzzle, const std::vector<Algorithm>& algorithms, Metric metric);

/// Takes out of `algorithms` each sheet that the style shows as a grid. Throws if it asks for grids
/// and a sheet is not the 3-cycles of one buffer.
std::vector<ExportTable> take_grids(const Puzzle& puzzle, std::vector<Algorithm>& algorithms,
                                    const SheetStyle& style);

/// The bytes of an .xlsx file with a tab for each table. No text in it is a formula.
std::string as_workbook(const std::vector<ExportTable>& tables, std::string work_folder);

}  // namespace twistbook
