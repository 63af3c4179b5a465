// A table of how many people use each algorithm.

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "sheets/layouts.h"

namespace twistbook {
namespace {

/// 0 if there is none.
size_t column_headed(const Grid::Row& row, std::initializer_list<std::string_view> words) {
  for (const Grid::Cell& cell : row.cells) {
    if (std::ranges::count(words, in_capitals(trim(cell.text))) > 0) return cell.column;
  }
  return 0;
}

}  // namespace

bool read_usage(const Grid& grid, SheetFile& file) {
  constexpr int kMostUsers = 1000000000;
  constexpr size_t kRowsSearched = 30;
  const auto top = std::span(grid.rows).first(std::min(grid.rows.size(), kRowsSearched));
  const auto heading = std::ranges::find_if(top, [](const Grid::Row& row) {
    return column_headed(row, {"USERS"}) != 0 && column_headed(row, {"SPELLINGS"}) != 0;
  });
  if (heading == top.end()) return false;
  const size_t names = column_headed(*heading, {"CASE", "NAME"});
  const size_t users = column_headed(*heading, {"USERS"});
  const size_t spellings = column_headed(*heading, {"SPELLINGS"});
  file.decide("a table of algorithms, with how many people use each");
  for (const Grid::Row& row : grid.rows) {
    if (row.number <= heading->number) {
      file.pass_over("titles and headings", place_in(grid.tab, row.number));
      continue;
    }
    const std::vector<std::string> texts = split(row.at(spellings), "=");
    if (texts.empty()) file.pass_over("rows with no algorithm", place_in(grid.tab, row.number));
    const double count = parse_decimal(trim(row.at(users))).value_or(0);
    std::string problem;
    if (!std::isfinite(count) || count < 1 || count > kMostUsers)
      problem = fmt::format("its users are '{}', which is no number from 1 to {}", row.at(users),
                            kMostUsers);
    if (row.at(spellings).size() > kMaxCellBytes)
      problem = fmt::format("the cell is over the limit of {} bytes", kMaxCellBytes);
    for (const std::string& text : texts) {
      file.cells.push_back({row.number, spellings, std::string(trim(row.at(names))),
                            std::string(trim(text)), "", "", grid.tab, problem,
                            count / static_cast<double>(texts.size())});
    }
  }
  return true;
}

}  // namespace twistbook
