#pragma once

#include "macrodb/sheet_table.h"
#include "puzzle/goal.h"

namespace twistbook {

enum class SheetFormat { csv, json, html };

SheetFormat parse_sheet_format(std::string_view name);

/// CSV and JSON import again unchanged. HTML is for printing, with a picture of each case as `goal` sees it.
std::string format_sheet(const Puzzle& puzzle, const std::vector<Algorithm>& algorithms, SheetFormat format,
                         Metric metric, const Goal& goal);

}  // namespace twistbook
