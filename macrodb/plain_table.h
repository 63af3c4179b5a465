// Spells processes out, for programs that cannot read blocks.
#pragma once

#include "macrodb/library.h"

namespace twistbook {

/// Visits the rows of `readable_process`: those of one puzzle, or with null all. It shows
/// its progress, and heeds the job's budget. Returns how many there were.
uint64_t for_each_readable_row(Library& library, const Puzzle* puzzle,
                               const std::function<void(const Query&)>& visit);

/// The names of its columns, in order.
std::vector<std::string> readable_columns(Library& library);

/// Writes those rows to a new SQLite file, as an ordinary table of the same name.
uint64_t write_plain_table(Library& library, const Puzzle* puzzle, const std::string& path);

}  // namespace twistbook
