#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"
#include "notation/link.h"
#include "notation/scanner.h"
#include "sheets/layouts.h"

namespace twistbook {
namespace {

/// Enough to tell what a column holds, however long the sheet.
constexpr size_t kCellsSampled = 200;
/// Room for a title and a few notes.
constexpr size_t kRowsBeforeHeading = 5;
/// Shorter texts that parse are names, such as the F and E of the PLLs.
constexpr size_t kLeastMeanBytes = 5;

bool starts_with_any(std::string_view heading, std::initializer_list<std::string_view> words) {
  const std::string capitals = in_capitals(trim(heading));
  return std::ranges::any_of(words,
                             [&](std::string_view word) { return capitals.starts_with(word); });
}

const Grid::Row* find_heading(const Puzzle& puzzle, const Grid& grid) {
  for (const Grid::Row& row :
       std::span(grid.rows).first(std::min(grid.rows.size(), kCellsSampled))) {
    if (row.cells.size() > 1 && std::ranges::any_of(row.cells, heads_moves, &Grid::Cell::text) &&
        std::ranges::none_of(
            row.cells, [&](const Grid::Cell& cell) { return count_moves(puzzle, cell.text) > 1; }))
      return &row;
  }
  return nullptr;
}

class ListReader {
 public:
  ListReader(const Puzzle& puzzle, const Grid& grid, SheetFile& file)
      : puzzle_(puzzle), grid_(grid), file_(file), heading_(find_heading(puzzle, grid)) {}

  void read() {
    find_move_columns();
    const size_t before = file_.cells.size();
    for (const Grid::Row& row : grid_.rows) {
      if (row.cells.size() == 1 && row.cells.front().problem.empty() &&
          is_blank_or_comment(row.cells.front().text)) {
        file_.pass_over("comments and dashes", place_in(grid_.tab, row.number));
      } else if (is_title(row, file_.cells.size() > before)) {
        file_.pass_over("titles and headings", place_in(grid_.tab, row.number));
        if (heading_ == nullptr && row.cells.size() == move_columns_.size()) column_names_ = &row;
      } else {
        read_row(row);
      }
    }
    if (file_.cells.size() == before) return;
    constexpr size_t kMostListed = 8;
    std::vector<std::string> numbers;
    for (const size_t column : move_columns_) {
      if (numbers.size() < kMostListed) numbers.push_back(std::to_string(column));
    }
    file_.decide(fmt::format("{}a list, with algorithms in column{} {}{}",
                             grid_.tab.empty() ? "" : on_one_line(grid_.tab) + ": ",
                             numbers.size() > 1 ? "s" : "", join(numbers, ", "),
                             move_columns_.size() > kMostListed ? " and more" : ""));
  }

 private:
  std::string_view title_of(size_t column) const {
    return heading_ != nullptr ? heading_->at(column) : "";
  }

  void find_move_columns() {
    struct Tally {
      size_t cells = 0;
      size_t moves = 0;
      size_t bytes = 0;
      size_t links = 0;
      size_t faults = 0;
    };
    std::map<size_t, Tally> tallies;
    for (const Grid::Row& row : grid_.rows) {
      for (const Grid::Cell& cell : row.cells) {
        Tally& tally = tallies[cell.column];
        tally.faults += cell.problem.empty() ? 0U : 1U;
        if (&row == heading_ || tally.cells == kCellsSampled || is_placeholder(cell.text) ||
            !cell.problem.empty())
          continue;
        ++tally.cells;
        if (!looks_like_moves(puzzle_, cell.text)) continue;
        ++tally.moves;
        tally.bytes += cell.text.size();
        tally.links += find_address(cell.text).empty() ? 0U : 1U;
      }
    }
    std::set<size_t> link_columns;
    std::pair<size_t, size_t> fullest;
    for (const auto& [column, tally] : tallies) {
      if (starts_with_any(title_of(column),
                          {"SETUP", "SET-UP", "SCRAMBLE", "NAME", "CASE", "INVERSE"}))
        continue;
      const bool is_mostly_moves = tally.moves > 0 && 2 * tally.moves >= tally.cells &&
                                   tally.bytes >= kLeastMeanBytes * tally.moves;
      const bool is_headed = heads_moves(title_of(column)) && tally.moves + tally.faults > 0;
      if (is_headed || is_mostly_moves)
        (2 * tally.links > tally.moves ? link_columns : move_columns_).insert(column);
      fullest = std::max(fullest, {tally.bytes, column});
    }
    if (move_columns_.empty()) move_columns_ = link_columns;
    if (move_columns_.empty() && fullest.first > 0) move_columns_.insert(fullest.second);
  }

  bool is_title(const Grid::Row& row, bool has_begun) const {
    if (heading_ != nullptr &&
        (&row == heading_ ||
         std::ranges::equal(row.cells, heading_->cells, {}, &Grid::Cell::text, &Grid::Cell::text)))
      return true;
    return !has_begun && (heading_ == nullptr || &row < heading_) &&
           std::ranges::none_of(row.cells, [&](const Grid::Cell& cell) {
             const bool is_name = move_columns_.size() > 1 && cell.text.size() < kLeastMeanBytes &&
                                  !looks_like_algorithm(puzzle_, cell.text);
             return move_columns_.contains(cell.column) &&
                    (!cell.problem.empty() || (looks_like_moves(puzzle_, cell.text) && !is_name));
           });
  }

  /// The column headed as such; else whatever stands before the first algorithm, or just after it.
  std::vector<const Grid::Cell*> name_cells(const Grid::Row& row) const {
    std::vector<const Grid::Cell*> parts;
    for (const Grid::Cell& cell : row.cells) {
      if (move_columns_.contains(cell.column) || !cell.problem.empty()) continue;
      if (starts_with_any(title_of(cell.column), {"NAME", "CASE"})) return {&cell};
      if (!move_columns_.empty() && (cell.column < *move_columns_.begin() || parts.empty()) &&
          find_address(cell.text).empty())
        parts.push_back(&cell);
    }
    return parts;
  }

  void read_row(const Grid::Row& row) {
    const auto holds_moves = [&](const Grid::Cell& cell) {
      return move_columns_.contains(cell.column) && !is_placeholder(cell.text) &&
             cell.text != title_of(cell.column);
    };
    const bool has_moves = std::ranges::any_of(row.cells, holds_moves);
    const std::vector<const Grid::Cell*> naming =
        has_moves ? name_cells(row) : std::vector<const Grid::Cell*>();
    std::vector<std::string> words;
    words.reserve(naming.size());
    for (const Grid::Cell* cell : naming) words.emplace_back(trim(cell->text));
    const std::string row_name = join(words, " ").substr(0, kMaxNameBytes + 1);
    for (const Grid::Cell& cell : row.cells) {
      if (holds_moves(cell)) {
        const std::string name = row_name.empty() && column_names_ != nullptr
                                     ? std::string(trim(column_names_->at(cell.column)))
                                     : row_name;
        file_.cells.push_back({row.number, cell.column, name, std::string(trim(cell.text)),
                               cycle_in_name(puzzle_.layout(), name), "", grid_.tab,
                               std::string(cell.problem)});
      } else if (!std::ranges::binary_search(naming, &cell) && !is_placeholder(cell.text)) {
        const bool is_moves = looks_like_algorithm(puzzle_, cell.text);
        file_.pass_over(!cell.problem.empty() ? "errors and formulas with no value"
                        : is_moves            ? "moves outside the columns of algorithms"
                        : has_moves           ? "notes beside an algorithm"
                                              : "cells in a row with no algorithm",
                        place_in(grid_.tab, row.number, cell.column));
      }
    }
  }

  const Puzzle& puzzle_;
  const Grid& grid_;
  SheetFile& file_;
  const Grid::Row* heading_;
  const Grid::Row* column_names_ = nullptr;  ///< where each case has a column, and not a row
  std::set<size_t> move_columns_;
};

}  // namespace

bool heads_moves(std::string_view heading) {
  const bool is_other =
      in_capitals(heading).find("COUNT") != std::string::npos || !find_address(heading).empty();
  return !is_other && starts_with_any(heading, {"ALG", "MOVES", "SOLUTION", "SEQUENCE",
                                                "COMMUTATOR", "SPELLINGS"});
}

bool heads_columns(const Puzzle& puzzle, std::string_view text) {
  const std::vector<std::string_view> lines = lines_of(text);
  return std::ranges::any_of(std::span(lines).first(std::min(lines.size(), kRowsBeforeHeading)),
                             [&](std::string_view line) {
                               const std::vector<std::string> cells = split(line, ",;");
                               const auto is_heading = [](const std::string& cell) {
                                 return heads_moves(join(split(cell, "\""), "")) &&
                                        split(cell, " ").size() <= 2;
                               };
                               return cells.size() > 1 && std::ranges::any_of(cells, is_heading) &&
                                      !looks_like_moves(puzzle, line);
                             });
}

bool heads_scrambles(const Grid& grid) {
  return std::ranges::any_of(
      std::span(grid.rows).first(std::min(grid.rows.size(), kRowsBeforeHeading)),
      [](const Grid::Row& row) {
        return std::ranges::any_of(row.cells,
                                   [](const Grid::Cell& cell) {
                                     return starts_with_any(cell.text, {"SCRAMBLE"});
                                   }) &&
               std::ranges::none_of(row.cells, [](const Grid::Cell& cell) {
                 return heads_moves(cell.text) || starts_with_any(cell.text, {"NAME", "CASE"});
               });
      });
}

std::string unguarded(std::string_view text) {
  return std::string(text.substr(text.starts_with('\'') ? 1 : 0));
}

bool read_export(const Grid& grid, SheetFile& file) {
  const auto heading = std::ranges::find_if(grid.rows, [](const Grid::Row& row) {
    return row.cells.size() >= kExportColumns.size() &&
           std::ranges::equal(std::span(row.cells).first(kExportColumns.size()), kExportColumns, {},
                              &Grid::Cell::text);
  });
  if (heading == grid.rows.end()) return false;
  file.decide("an export of twistbook");
  const auto column = [&](size_t index) { return heading->cells[index].column; };
  for (const Grid::Row& row : std::span(grid.rows.begin(), heading + 1))
    file.pass_over("titles and headings", place_in(grid.tab, row.number));
  for (const Grid::Row& row : std::span(heading + 1, grid.rows.end())) {
    if (row.at(column(2)).empty()) {
      file.pass_over("rows with no algorithm", place_in(grid.tab, row.number));
      continue;
    }
    file.cells.push_back({row.number, column(2), unguarded(row.at(column(1))),
                          unguarded(row.at(column(2))), std::string(row.at(column(3))),
                          unguarded(row.at(column(0))), grid.tab});
    if (!row.at(column(5)).empty()) file.puzzle = unguarded(row.at(column(5)));
  }
  return true;
}

void read_list(const Puzzle& puzzle, const Grid& grid, SheetFile& file) {
  ListReader(puzzle, grid, file).read();
}

}  // namespace twistbook
