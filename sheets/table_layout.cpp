#include <algorithm>
#include <map>
#include <set>

#include "base/budget.h"
#include "base/error.h"
#include "base/text.h"
#include "notation/letters.h"
#include "notation/scanner.h"
#include "puzzle/respelling.h"
#include "sheets/layouts.h"

namespace twistbook {
namespace {

/// Blindfold tables often come under a page of notes.
constexpr size_t kRowsSearchedForHeading = 30;
/// So many stickers or letters in one row are no accident.
constexpr size_t kSurelyHeading = 6;
/// A whole table of 24 by 24.
constexpr size_t kCellsThatVote = 600;
/// As in "UFR (C)". A longer one is a word such as "Comments".
constexpr size_t kLongestHeading = 7;
constexpr const char* kBetweenLabels = " \t\n()[]:-/";

struct TableCell {
  size_t row;
  const Grid::Cell* cell;
  size_t first;
  size_t second;
  std::string problem = {};  ///< with a heading, in place of the targets
};

class TableReader {
 public:
  TableReader(const Puzzle& puzzle, const SheetSettings& settings)
      : puzzle_(puzzle), layout_(puzzle.layout()), settings_(settings) {
    if (settings.buffer) letters_.emplace(puzzle, *settings.buffer, settings.scheme);
  }

  bool read(const Grid& grid, SheetFile& file) {
    const auto end = grid.rows.begin() +
                     static_cast<ptrdiff_t>(std::min(grid.rows.size(), kRowsSearchedForHeading));
    for (auto heading = grid.rows.begin(); heading != end; ++heading) {
      take_title(*heading);
      if (!take_heading(*heading)) {
        refuse_letters(*heading, {heading + 1, grid.rows.end()});
        continue;
      }
      take_rows(*heading, {heading + 1, grid.rows.end()});
      if (std::ranges::none_of(cells_, [](const TableCell& one) { return one.problem.empty(); })) {
        if (columns_.size() < kSurelyHeading && !has_row_headings_) continue;
        reject(
            "row {} heads a blindfold table, but no row below has both a sticker's name and an "
            "algorithm",
            heading->number);
      }
      for (auto title = grid.rows.begin(); title != heading; ++title)
        file.pass_over("titles and headings", place_in(grid.tab, title->number));
      for (const auto& [row, cell] : outside_)
        file.pass_over(looks_like_algorithm(puzzle_, cell->text) ? "moves outside the table"
                                                                 : "notes outside the table",
                       place_in(grid.tab, row, cell->column));
      const size_t buffer = settings_.buffer ? *settings_.buffer : find_buffer();
      file.decide(
          fmt::format("{}a blindfold table, with the first target in the {}; the buffer is {}{}",
                      grid.tab.empty() ? "" : on_one_line(grid.tab) + ": ",
                      settings_.rows_first ? "rows" : "columns", layout_.sticker_name(buffer),
                      !settings_.buffer ? ", as in most cells"
                      : exported_sheet_ ? ", as its title says"
                                        : ""));
      describe(buffer, grid.tab, file);
      file.tables.push_back(shape_of(*heading, {heading + 1, grid.rows.end()}, grid.tab));
      return true;
    }
    return false;
  }

 private:
  /// An exported grid says what its sheet, puzzle and buffer are.
  void take_title(const Grid::Row& title) {
    const auto word = [&](size_t at) { return trim(title.at(title.cells.front().column + at)); };
    for (size_t at = 0; at < kGridTitle.size(); ++at) {
      if (in_capitals(word(2 * at)) != in_capitals(kGridTitle.at(at))) return;
    }
    exported_sheet_ = unguarded(word(1));
    exported_puzzle_ = unguarded(word(3));
    if (const std::optional<size_t> buffer = layout_.find_sticker(word(5)))
      settings_.buffer = buffer;
    settings_.rows_first = false;
  }

  /// The "A" and the "UB" of an exported heading, "A (UB)". Any character may be a letter.
  static std::pair<std::string, std::string> split_heading(std::string_view heading) {
    const std::string text = unguarded(trim(heading));
    const size_t open = text.rfind(" (");
    if (open == std::string::npos || !text.ends_with(')')) return {"", text};
    return {text.substr(0, open), text.substr(open + 2, text.size() - open - 3)};
  }

  /// Without a buffer, a table that is headed by letters would be read as a list, with nothing
  /// checked.
  void refuse_letters(const Grid::Row& heading, std::span<const Grid::Row> rows) const {
    const auto is_one_letter = [](const Grid::Cell& cell) {
      const std::string_view text = trim(cell.text);
      return first_character(text).size == text.size() && !is_digit(text.front());
    };
    if (letters_ || heading.cells.size() < 2 ||
        !std::ranges::all_of(std::span(heading.cells).subspan(1), is_one_letter))
      return;
    std::set<std::string_view> letters;
    for (const Grid::Cell& cell : heading.cells) letters.insert(trim(cell.text));
    const auto labelled = std::ranges::count_if(rows, [&](const Grid::Row& row) {
      return row.cells.size() > 1 && is_one_letter(row.cells.front()) &&
             letters.contains(trim(row.cells.front().text));
    });
    if (labelled >= 2)
      reject(
          "row {} heads a blindfold table with letters: give ‹buffer›, and ‹scheme› unless they "
          "are Speffz",
          heading.number);
  }

  /// "UB", "UB (A)", "A: UB" or, given a buffer, "A".
  std::optional<size_t> label_of(std::string_view text) const {
    if (exported_sheet_) return layout_.find_sticker(split_heading(text).second);
    const std::vector<std::string> words = split(Scanner(text).rest(), kBetweenLabels);
    if (words.empty() || words.size() > 2) return std::nullopt;
    for (const std::string& word : words) {
      std::optional<size_t> sticker = layout_.find_sticker(word);
      if (!sticker) sticker = layout_.find_sticker(in_capitals(word));
      if (sticker && word.size() > 1) return sticker;
    }
    return letters_ && words.size() == 1 ? letters_->find(words.front()) : std::nullopt;
  }

  bool take_heading(const Grid::Row& row) {
    columns_.clear();
    for (const Grid::Cell& cell : row.cells) {
      if (const std::optional<size_t> sticker = label_of(cell.text)) {
        columns_[cell.column] = *sticker;
        if (exported_sheet_) exported_letters_[*sticker] = split_heading(cell.text).first;
      } else if (looks_like_algorithm(puzzle_, cell.text)) {
        return false;
      }
    }
    return columns_.size() >= 2 && 2 * columns_.size() >= row.cells.size();
  }

  /// The one with the most stickers' names, or 0.
  size_t find_label_column(std::span<const Grid::Row> rows) const {
    std::map<size_t, size_t> counts = {{0, 0}};
    for (const Grid::Row& row : rows.first(std::min(rows.size(), kRowsSearchedForHeading))) {
      for (const Grid::Cell& cell : row.cells) counts[cell.column] += label_of(cell.text) ? 1 : 0;
    }
    return std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })
        ->first;
  }

  /// An algorithm under a heading that names no sticker cannot be checked, so it is bad.
  void take_rows(const Grid::Row& heading, std::span<const Grid::Row> rows) {
    cells_.clear();
    outside_.clear();
    const size_t label_column = find_label_column(rows);
    has_row_headings_ = label_column > 0 && !columns_.contains(label_column);
    for (const Grid::Row& row : rows) {
      const std::optional<size_t> label = label_of(row.at(label_column));
      for (const Grid::Cell& cell : row.cells) {
        const auto column = columns_.find(cell.column);
        const bool has_column = column != columns_.end();
        if ((cell.column == label_column && label) || is_placeholder(cell.text)) continue;
        const std::string_view unknown =
            trim(has_column ? row.at(label_column) : heading.at(cell.column));
        if (label && has_column) {
          cells_.push_back({row.number, &cell, settings_.rows_first ? *label : column->second,
                            settings_.rows_first ? column->second : *label});
        } else if ((label || has_column) && !unknown.empty() && unknown.size() <= kLongestHeading &&
                   looks_like_algorithm(puzzle_, cell.text)) {
          cells_.push_back({row.number, &cell, 0, 0,
                            fmt::format("its {}'s heading, '{}', names no sticker",
                                        label ? "column" : "row", unknown)});
        } else if (!label_of(cell.text)) {
          outside_.emplace_back(row.number, &cell);
        }
      }
    }
  }

  void add_heading(std::string_view text, std::vector<TableHeading>& headings) const {
    const std::optional<size_t> sticker = label_of(text);
    if (!sticker) return;
    TableHeading heading{layout_.sticker_name(*sticker), ""};
    for (const std::string& word : split(unguarded(trim(text)), kBetweenLabels)) {
      if (first_character(word).size == word.size()) heading.letter = word;
    }
    if (heading.letter.empty() && letters_ && !settings_.scheme.empty())
      heading.letter = letters_->letter_of(*sticker);
    if (std::ranges::count(headings, heading.sticker, &TableHeading::sticker) == 0)
      headings.push_back(std::move(heading));
  }

  TableShape shape_of(const Grid::Row& heading, std::span<const Grid::Row> rows,
                      const std::string& tab) const {
    TableShape shape{exported_sheet_.value_or(""), tab, settings_.rows_first};
    const size_t label_column = find_label_column(rows);
    for (const Grid::Cell& cell : heading.cells) {
      if (cell.column != label_column) add_heading(cell.text, shape.columns);
    }
    for (const Grid::Row& row : rows) add_heading(row.at(label_column), shape.rows);
    return shape;
  }

  /// The sticker that most cells send to one of their targets.
  size_t find_buffer() const {
    std::map<size_t, size_t> votes;
    for (const TableCell& one : std::span(cells_).first(std::min(cells_.size(), kCellsThatVote))) {
      if (!one.problem.empty() || !count_moves(puzzle_, one.cell->text)) continue;
      const Effect effect =
          without_net_rotation(puzzle_, puzzle_.effect_of(parse_moves(puzzle_, one.cell->text)));
      if (effect[one.first] == one.second) ++votes[effect[one.second]];
      if (effect[one.second] == one.first) ++votes[effect[one.first]];
    }
    if (votes.empty())
      reject("this is a blindfold table, and its cells do not tell its buffer: give ‹buffer›");
    return std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
  }

  void describe(size_t buffer, const std::string& tab, SheetFile& file) {
    // The order in which `generate` makes them.
    if (exported_sheet_) {
      std::ranges::stable_sort(
          cells_, {}, [](const TableCell& one) { return std::pair(one.first, one.second); });
    }
    for (const TableCell& one : cells_) {
      heed_budget("reading the sheet");
      const auto named = [&](std::string_view first, std::string_view second) {
        return one.problem.empty()
                   ? name_in_grid(layout_, {buffer, one.first, one.second}, first, second)
                   : "";
      };
      file.cells.push_back(
          {one.row, one.cell->column,
           named(exported_letters_[one.first], exported_letters_[one.second]),
           std::string(trim(one.cell->text)), named("", ""), exported_sheet_.value_or(""), tab,
           one.problem + std::string(one.cell->problem), std::nullopt, exported_puzzle_});
    }
  }

  const Puzzle& puzzle_;
  const Layout& layout_;
  SheetSettings settings_;
  std::optional<std::string> exported_sheet_;
  std::string exported_puzzle_;
  std::map<size_t, std::string> exported_letters_;
  std::optional<LetterScheme> letters_;
  std::map<size_t, size_t> columns_;
  bool has_row_headings_ = false;  ///< as an empty table has
  std::vector<TableCell> cells_;
  std::vector<std::pair<size_t, const Grid::Cell*>> outside_;  ///< with their rows
};

}  // namespace

std::string name_in_grid(const Layout& layout, const std::array<size_t, 3>& stickers,
                         std::string_view first_letter, std::string_view second_letter) {
  const std::string cycle =
      fmt::format("{}-{}-{}", layout.sticker_name(stickers[0]), layout.sticker_name(stickers[1]),
                  layout.sticker_name(stickers[2]));
  return first_letter.empty() || second_letter.empty()
             ? cycle
             : fmt::format("{} ({}{})", cycle, first_letter, second_letter);
}

bool read_table(const Reader& reader, const Grid& grid, SheetFile& file) {
  return TableReader(reader.puzzle, reader.settings).read(grid, file);
}

}  // namespace twistbook
