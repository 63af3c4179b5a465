// A table of how many people use each algorithm.

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "sheets/layouts.h"

namespace twistbook {

bool read_usage(const Grid& grid, SheetFile& file) {
  constexpr int kMostUsers = 1000000000;
  if (grid.rows.empty()) return false;
  const auto column_headed = [&](std::initializer_list<std::string_view> words) -> size_t {
    for (const Grid::Cell& cell : grid.rows.front().cells) {
      if (std::ranges::count(words, in_capitals(trim(cell.text))) > 0) return cell.column;
    }
    return 0;
  };
  const size_t names = column_headed({"CASE", "NAME"});
  const size_t users = column_headed({"USERS"});
  const size_t spellings = column_headed({"SPELLINGS"});
  if (users == 0 || spellings == 0) return false;
  file.decide("a table of algorithms, with how many people use each");
  file.pass_over("titles and headings", place_in(grid.tab, grid.rows.front().number));
  for (const Grid::Row& row : std::span(grid.rows).subspan(1)) {
    const std::vector<std::string> texts = split(row.at(spellings), "=");
    if (texts.empty()) file.pass_over("rows with no algorithm", place_in(grid.tab, row.number));
    const double count = parse_number<double>(trim(row.at(users))).value_or(0);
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
