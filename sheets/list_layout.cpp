#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "puzzle/scanner.h"
#include "puzzle/text.h"
#include "sheets/layouts.h"

namespace twistbook {
namespace {

constexpr size_t kCellsSampled = 200;
/// Shorter texts that parse are names, such as the F and E of the PLLs.
constexpr size_t kLeastMeanBytes = 5;

bool starts_with_any(std::string_view heading, std::initializer_list<std::string_view> words) {
  const std::string capitals = in_capitals(trim(heading));
  return std::ranges::any_of(words, [&](std::string_view word) { return capitals.starts_with(word); });
}

bool heads_moves(std::string_view heading) {
  const bool is_count = in_capitals(heading).find("COUNT") != std::string::npos;
  return !is_count && starts_with_any(heading, {"ALG", "MOVES", "SOLUTION", "SEQUENCE", "COMMUTATOR"});
}

/// A name such as "UF-UB-RD (AO)" says what its algorithm must do.
std::string cycle_in_name(const Layout& layout, const std::string& name) {
  const std::string cycle(trim(std::string_view(name).substr(0, name.find('('))));
  const std::vector<std::string> places = split(cycle, "-> ");
  const auto is_sticker = [&](const std::string& place) {
    return place.size() > 1 && layout.find_sticker(place);
  };
  return places.size() == 3 && std::ranges::all_of(places, is_sticker) ? join(places, "-") : "";
}

/// Undoes the apostrophe that keeps a text from being a formula.
std::string unguarded(std::string_view text) {
  return std::string(text.substr(text.starts_with('\'') ? 1 : 0));
}

std::set<size_t> find_move_columns(const Puzzle& puzzle, const Grid& grid, const Grid::Row* heading) {
  struct Tally {
    size_t cells = 0;
    size_t moves = 0;
    size_t bytes = 0;
  };
  std::map<size_t, Tally> tallies;
  for (const Grid::Row& row : grid.rows) {
    for (const Grid::Cell& cell : row.cells) {
      Tally& tally = tallies[cell.column];
      if (&row == heading || tally.cells == kCellsSampled || is_placeholder(cell.text)) continue;
      ++tally.cells;
      if (!looks_like_moves(puzzle, cell.text)) continue;
      ++tally.moves;
      tally.bytes += cell.text.size();
    }
  }
  std::set<size_t> columns;
  std::pair<size_t, size_t> fullest;
  for (const auto& [column, tally] : tallies) {
    const std::string_view title = heading != nullptr ? heading->at(column) : "";
    if (starts_with_any(title, {"SETUP", "SET-UP", "SCRAMBLE", "NAME", "CASE", "INVERSE"})) continue;
    const bool is_mostly_moves =
        2 * tally.moves >= tally.cells && tally.bytes >= kLeastMeanBytes * tally.moves;
    if (tally.moves > 0 && (heads_moves(title) || is_mostly_moves)) columns.insert(column);
    fullest = std::max(fullest, {tally.bytes, column});
  }
  if (columns.empty() && fullest.first > 0) columns.insert(fullest.second);
  return columns;
}

/// The column headed as such; else whatever stands before the first algorithm, or just after it.
std::string name_in(const Grid::Row& row, const Grid::Row* heading, const std::set<size_t>& move_columns) {
  std::vector<std::string> parts;
  for (const Grid::Cell& cell : row.cells) {
    if (move_columns.contains(cell.column)) continue;
    if (heading != nullptr && starts_with_any(heading->at(cell.column), {"NAME", "CASE"}))
      return std::string(trim(cell.text));
    if (cell.column < *move_columns.begin() || parts.empty()) parts.emplace_back(trim(cell.text));
  }
  return join(parts, " ");
}

/// Where a line's name ends, and its moves begin.
std::optional<std::pair<size_t, size_t>> find_name_mark(std::string_view line) {
  line = line.substr(0, line.find("//"));
  std::optional<std::pair<size_t, size_t>> first;
  for (const std::string_view mark : {":", "=", " - ", " – "}) {
    const size_t at = line.find(mark);
    if (at != std::string_view::npos && (!first || at < first->first)) first = {at, at + mark.size()};
  }
  return first && line.substr(0, first->first).find('[') == std::string_view::npos ? first : std::nullopt;
}

void pass_over_title(const Grid::Row& row, SheetFile& file) {
  file.remarks.push_back(fmt::format("row {} is taken for a title", row.number));
}

}  // namespace

bool read_export(const Grid& grid, SheetFile& file) {
  const auto heading = std::ranges::find_if(grid.rows, [](const Grid::Row& row) {
    return std::ranges::equal(row.cells, kExportColumns, {}, &Grid::Cell::text);
  });
  if (heading == grid.rows.end()) return false;
  const auto column = [&](size_t index) { return heading->cells[index].column; };
  for (const Grid::Row& row : std::span(heading + 1, grid.rows.end())) {
    if (row.at(column(2)).empty()) continue;
    file.cells.push_back({row.number, column(2), unguarded(row.at(column(1))), unguarded(row.at(column(2))),
                          std::string(row.at(column(3))), unguarded(row.at(column(0))), grid.tab});
    if (!row.at(column(5)).empty()) file.puzzle = unguarded(row.at(column(5)));
  }
  return true;
}

void read_list(const Puzzle& puzzle, const Grid& grid, SheetFile& file) {
  const Grid::Row* heading = nullptr;
  for (const Grid::Row& row : std::span(grid.rows).first(std::min(grid.rows.size(), kCellsSampled))) {
    if (heading == nullptr && row.cells.size() > 1 &&
        std::ranges::any_of(row.cells, heads_moves, &Grid::Cell::text) &&
        std::ranges::none_of(row.cells,
                             [&](const Grid::Cell& cell) { return count_moves(puzzle, cell.text) > 1; }))
      heading = &row;
  }
  const std::set<size_t> move_columns = find_move_columns(puzzle, grid, heading);
  const size_t before = file.cells.size();
  for (const Grid::Row& row : grid.rows) {
    if (&row == heading || (row.cells.size() == 1 && is_blank_or_comment(row.cells.front().text))) continue;
    const bool has_begun = file.cells.size() > before || (heading != nullptr && &row > heading);
    for (const Grid::Cell& cell : row.cells) {
      if (!move_columns.contains(cell.column) || is_placeholder(cell.text) ||
          (heading != nullptr && cell.text == heading->at(cell.column)))
        continue;
      if (!has_begun && !looks_like_moves(puzzle, cell.text)) {
        pass_over_title(row, file);
        continue;
      }
      const std::string name = name_in(row, heading, move_columns);
      file.cells.push_back({row.number, cell.column, name, std::string(trim(cell.text)),
                            cycle_in_name(puzzle.layout(), name), "", grid.tab});
    }
  }
}

void read_lines(const Puzzle& puzzle, const Grid& grid, SheetFile& file) {
  // "F: R U R'" is a conjugate, unless most such lines have a name that is no move.
  std::ptrdiff_t names_over_setups = 0;
  for (const Grid::Row& row : std::span(grid.rows).first(std::min(grid.rows.size(), kCellsSampled))) {
    const std::string_view line = row.at(1);
    const auto mark = find_name_mark(line);
    if (mark && !is_blank_or_comment(line) && looks_like_moves(puzzle, line.substr(mark->second)))
      names_over_setups += looks_like_moves(puzzle, line.substr(0, mark->first)) ? -1 : 1;
  }
  for (const Grid::Row& row : grid.rows) {
    std::string_view text = trim(row.at(1));
    if (is_blank_or_comment(text) || is_placeholder(text)) continue;
    std::string name;
    if (const auto mark = find_name_mark(text)) {
      const std::string_view left = text.substr(0, mark->first);
      if (names_over_setups > 0 || text[mark->first] != ':' || !looks_like_moves(puzzle, left)) {
        name = trim(left);
        text = trim(text.substr(mark->second));
      }
    }
    if (const size_t comment = text.find("//"); name.empty() && comment != std::string_view::npos) {
      name = trim(text.substr(comment + 2));
      text = trim(text.substr(0, comment));
    }
    // A name alone heads a section.
    if (text.empty()) continue;
    if (file.cells.empty() && !looks_like_moves(puzzle, text)) {
      pass_over_title(row, file);
    } else {
      file.cells.push_back({row.number, 1, name, std::string(text), cycle_in_name(puzzle.layout(), name)});
    }
  }
}

}  // namespace twistbook
