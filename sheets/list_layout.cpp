#include <algorithm>
#include <map>
#include <set>

#include "base/budget.h"
#include "base/text.h"
#include "notation/link.h"
#include "notation/scanner.h"
#include "sheets/headings.h"
#include "sheets/layouts.h"

namespace twistbook {
namespace {

/// Enough to tell what a column holds, however long the sheet.
constexpr size_t kCellsSampled = 200;
/// Shorter texts that parse are names, such as the F and E of the PLLs.
constexpr size_t kLeastMeanBytes = 5;

/// Further to the right, a column is not tried for the names of cases.
constexpr size_t kLastNamingColumn = 12;

class ListReader {
 public:
  ListReader(const Reader& reader, const Grid& grid, SheetFile& file)
      : reader_(reader),
        puzzle_(reader.puzzle),
        grid_(grid),
        file_(file),
        heading_(find_heading(puzzle_, grid)) {
    if (heading_ == nullptr) return;
    for (const Grid::Cell& cell : heading_->cells) kinds_[cell.column] = heading_of(cell.text);
  }

  void read() {
    find_move_columns();
    find_case_columns();
    const size_t before = file_.cells.size();
    for (const Grid::Row& row : grid_.rows) {
      heed_budget("reading the sheet");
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

  Heading kind_of(size_t column) const {
    const auto found = kinds_.find(column);
    return found != kinds_.end() ? found->second : Heading::unknown;
  }

  /// What a row has in the first column of that kind.
  std::string text_under(const Grid::Row& row, Heading kind) const {
    const auto found = std::ranges::find(
        row.cells, kind, [&](const Grid::Cell& cell) { return kind_of(cell.column); });
    return found != row.cells.end() ? std::string(trim(found->text)) : "";
  }

  /// Cells tell only what the headings do not.
  void find_move_columns() {
    struct Tally {
      size_t cells = 0;
      size_t moves = 0;
      size_t bytes = 0;
      size_t algorithms = 0;
      size_t links = 0;
      size_t faults = 0;
    };
    std::map<size_t, Tally> tallies;
    for (const Grid::Row& row : grid_.rows) {
      heed_budget("reading the sheet");
      for (const Grid::Cell& cell : row.cells) {
        Tally& tally = tallies[cell.column];
        tally.faults += cell.problem.empty() ? 0U : 1U;
        if (&row == heading_ || tally.cells == kCellsSampled || is_placeholder(cell.text) ||
            !cell.problem.empty())
          continue;
        ++tally.cells;
        if (names_stickers(puzzle_, cell.text) || !looks_like_moves(puzzle_, cell.text)) continue;
        tally.algorithms += looks_like_algorithm(puzzle_, cell.text) ? 1U : 0U;
        ++tally.moves;
        tally.bytes += cell.text.size();
        tally.links += find_address(cell.text).empty() ? 0U : 1U;
      }
    }
    std::set<size_t> link_columns;
    // The best of the rest: one that is headed so, or else the one with most algorithms.
    std::tuple<bool, size_t, size_t> fallback;
    for (const auto& [column, tally] : tallies) {
      const bool is_headed = kind_of(column) == Heading::moves;
      // "Set 1" and "Step 2" may well head algorithms.
      if (!is_headed && kind_of(column) != Heading::unknown && kind_of(column) != Heading::group)
        continue;
      const bool is_mostly_moves = tally.moves > 0 && 2 * tally.moves >= tally.cells &&
                                   tally.bytes >= kLeastMeanBytes * tally.moves;
      if (is_mostly_moves || (is_headed && tally.moves + tally.faults > 0))
        (2 * tally.links > tally.moves ? link_columns : move_columns_).insert(column);
      if (is_headed || tally.algorithms > 0)
        fallback = std::max(fallback, {is_headed, tally.algorithms, column});
    }
    if (move_columns_.empty()) move_columns_ = link_columns;
    if (move_columns_.empty() && std::get<2>(fallback) > 0)
      move_columns_.insert(std::get<2>(fallback));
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

  bool may_name(const Grid::Cell& cell) const {
    const Heading kind = kind_of(cell.column);
    return (kind == Heading::unknown || kind == Heading::name || kind == Heading::group ||
            kind == Heading::note) &&
           !move_columns_.contains(cell.column) && cell.problem.empty() &&
           !is_picture_or_address(cell.text);
  }

  /// The column headed as such; else whatever stands before the first algorithm, or just after it.
  std::vector<const Grid::Cell*> name_cells(const Grid::Row& row) const {
    std::vector<const Grid::Cell*> parts;
    for (const Grid::Cell& cell : row.cells) {
      if (!may_name(cell)) continue;
      if (kind_of(cell.column) == Heading::name) return {&cell};
      if (cell.column < *move_columns_.begin() || parts.empty()) parts.push_back(&cell);
    }
    return parts;
  }

  static std::string joined_name(const std::vector<const Grid::Cell*>& parts) {
    std::vector<std::string> words;
    words.reserve(parts.size());
    for (const Grid::Cell* cell : parts) words.emplace_back(trim(cell->text));
    return join(words, " ").substr(0, kMaxNameBytes + 1);
  }

  /// The first and the last of some columns, or zeros for the row's whole name.
  using Columns = std::pair<size_t, size_t>;

  std::string name_in(const Grid::Row& row, const Columns& columns) const {
    if (columns.first == 0) return joined_name(name_cells(row));
    std::vector<const Grid::Cell*> parts;
    for (const Grid::Cell& cell : row.cells) {
      if (cell.column >= columns.first && cell.column <= columns.second && may_name(cell))
        parts.push_back(&cell);
    }
    return joined_name(parts);
  }

  /// A number, a group or a tick beside a case's name must not hide it from the checks. So those
  /// go by the columns whose names most algorithms bear out, or else can be held to.
  void find_case_columns() {
    if (move_columns_.empty()) return;
    const size_t first_moves = *move_columns_.begin();
    const auto rows = std::span(grid_.rows).first(std::min(grid_.rows.size(), kCellsSampled));
    const bool is_headed = heading_ != nullptr && !columns_headed(*heading_, Heading::name).empty();
    std::set<size_t> naming;
    for (const Grid::Row& row : rows) {
      heed_budget("reading the sheet");
      for (const Grid::Cell& cell : row.cells) {
        if (cell.column <= kLastNamingColumn && may_name(cell) &&
            (!is_headed || kind_of(cell.column) == Heading::name))
          naming.insert(cell.column);
      }
    }
    if (naming.size() < 2) return;
    std::vector<Columns> choices;
    for (const size_t column : naming) {
      if (!is_headed && column + 1 < first_moves) choices.emplace_back(column, first_moves - 1);
      choices.emplace_back(column, column);
    }
    std::pair<size_t, size_t> best = weigh_names(rows, case_columns_);
    for (const Columns& choice : choices) {
      const std::pair<size_t, size_t> weight = weigh_names(rows, choice);
      if (weight <= best) continue;
      best = weight;
      case_columns_ = choice;
    }
  }

  /// How many rows have a cycle or their algorithm's case in those columns, and how many any case.
  std::pair<size_t, size_t> weigh_names(std::span<const Grid::Row> rows,
                                        const Columns& columns) const {
    const SheetSettings& settings = reader_.settings;
    std::optional<LetterScheme> letters;
    if (settings.buffer) letters.emplace(puzzle_, *settings.buffer, settings.scheme);
    std::pair<size_t, size_t> weight;
    for (const Grid::Row& row : rows) {
      heed_budget("reading the sheet");
      const std::string_view text = row.at(*move_columns_.begin());
      if (count_moves(puzzle_, text).value_or(0) == 0) continue;
      const std::string name = name_in(row, columns);
      const bool is_cycle = !cycle_in_name(puzzle_.layout(), name).empty() ||
                            (letters && !cycle_of_pair(puzzle_.layout(), *letters, name).empty());
      if (is_cycle || reader_.known.solves_named(name, parse_moves(puzzle_, text))) ++weight.first;
      if (reader_.known.is_case_name(name)) ++weight.second;
    }
    return weight;
  }

  void read_row(const Grid::Row& row) {
    const auto holds_moves = [&](const Grid::Cell& cell) {
      return move_columns_.contains(cell.column) && !is_placeholder(cell.text) &&
             cell.text != title_of(cell.column);
    };
    const bool has_moves = std::ranges::any_of(row.cells, holds_moves);
    const std::vector<const Grid::Cell*> naming =
        has_moves ? name_cells(row) : std::vector<const Grid::Cell*>();
    const std::string row_name = joined_name(naming);
    const std::string case_name = case_columns_.first > 0 ? name_in(row, case_columns_) : "";
    const std::string puzzle = text_under(row, Heading::puzzle);
    const std::string group = text_under(row, Heading::group);
    for (const Grid::Cell& cell : row.cells) {
      if (holds_moves(cell)) {
        const std::string name = row_name.empty() && column_names_ != nullptr
                                     ? std::string(trim(column_names_->at(cell.column)))
                                     : row_name;
        file_.cells.push_back(
            {row.number, cell.column, name, std::string(trim(cell.text)),
             cycle_in_name(puzzle_.layout(), case_name.empty() ? name : case_name), "", grid_.tab,
             std::string(cell.problem), std::nullopt, puzzle, group, case_name});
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

  const Reader& reader_;
  const Puzzle& puzzle_;
  const Grid& grid_;
  SheetFile& file_;
  const Grid::Row* heading_;
  const Grid::Row* column_names_ = nullptr;  ///< where each case has a column, and not a row
  std::map<size_t, Heading> kinds_;
  std::set<size_t> move_columns_;
  Columns case_columns_;
};

}  // namespace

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
    file.cells.back().puzzle = unguarded(row.at(column(5)));
  }
  return true;
}

void read_list(const Reader& reader, const Grid& grid, SheetFile& file) {
  ListReader(reader, grid, file).read();
}

}  // namespace twistbook
