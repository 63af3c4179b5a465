#include <algorithm>
#include <map>

#include "puzzle/error.h"
#include "puzzle/letters.h"
#include "puzzle/respelling.h"
#include "puzzle/scanner.h"
#include "puzzle/text.h"
#include "sheets/layouts.h"

namespace twistbook {
namespace {

constexpr size_t kRowsSearchedForHeading = 30;
constexpr size_t kSurelyHeading = 6;
constexpr size_t kCellsThatVote = 600;

struct TableCell {
  size_t row;
  const Grid::Cell* cell;
  size_t first;
  size_t second;
};

class TableReader {
 public:
  TableReader(const Puzzle& puzzle, const TableSettings& settings)
      : puzzle_(puzzle), layout_(puzzle.layout()), settings_(settings) {
    if (settings.buffer) letters_.emplace(puzzle, *settings.buffer, settings.scheme);
  }

  bool read(const Grid& grid, SheetFile& file) {
    const auto end =
        grid.rows.begin() + static_cast<ptrdiff_t>(std::min(grid.rows.size(), kRowsSearchedForHeading));
    for (auto heading = grid.rows.begin(); heading != end; ++heading) {
      Warnings remarks;
      if (!take_heading(*heading)) continue;
      if (!take_rows({heading + 1, grid.rows.end()}, remarks)) {
        if (columns_.size() < kSurelyHeading) continue;
        reject("row {} heads a blindfold table, but no row below has both a sticker's name and an algorithm",
               heading->number);
      }
      file.remarks.insert(file.remarks.end(), remarks.begin(), remarks.end());
      describe(settings_.buffer ? *settings_.buffer : find_buffer(file), grid.tab, file);
      return true;
    }
    return false;
  }

 private:
  /// "UB", "UB (A)", "A: UB" or, given a buffer, "A".
  std::optional<size_t> label_of(std::string_view text) const {
    const std::vector<std::string> words = split(Scanner(text).rest(), " \t\n()[]:-/");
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
      } else if (count_moves(puzzle_, cell.text) > 1) {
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
    return std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })->first;
  }

  bool take_rows(std::span<const Grid::Row> rows, Warnings& remarks) {
    cells_.clear();
    const size_t label_column = find_label_column(rows);
    for (const Grid::Row& row : rows) {
      const std::optional<size_t> label = label_of(row.at(label_column));
      for (const Grid::Cell& cell : row.cells) {
        const auto column = columns_.find(cell.column);
        if (cell.column == label_column || is_placeholder(cell.text)) continue;
        if (label && column != columns_.end()) {
          cells_.push_back({row.number, &cell, settings_.rows_first ? *label : column->second,
                            settings_.rows_first ? column->second : *label});
        } else if (!label_of(cell.text) && looks_like_moves(puzzle_, cell.text)) {
          remarks.push_back(fmt::format("row {}, column {} is outside the table, and is passed over",
                                        row.number, cell.column));
        }
      }
    }
    return !cells_.empty();
  }

  /// The sticker that most cells send to one of their targets.
  size_t find_buffer(SheetFile& file) const {
    std::map<size_t, size_t> votes;
    for (const TableCell& one : std::span(cells_).first(std::min(cells_.size(), kCellsThatVote))) {
      if (!count_moves(puzzle_, one.cell->text)) continue;
      const Effect effect =
          without_net_rotation(puzzle_, puzzle_.effect_of(parse_moves(puzzle_, one.cell->text)));
      if (effect[one.first] == one.second) ++votes[effect[one.second]];
      if (effect[one.second] == one.first) ++votes[effect[one.first]];
    }
    if (votes.empty())
      reject("this is a blindfold table, and its cells do not tell its buffer: give --buffer");
    const size_t buffer =
        std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
    file.remarks.push_back(
        fmt::format("the buffer is taken to be {}, as in most cells", layout_.sticker_name(buffer)));
    return buffer;
  }

  void describe(size_t buffer, const std::string& tab, SheetFile& file) const {
    for (const TableCell& one : cells_) {
      const std::string cycle =
          fmt::format("{}-{}-{}", layout_.sticker_name(buffer), layout_.sticker_name(one.first),
                      layout_.sticker_name(one.second));
      file.cells.push_back(
          {one.row, one.cell->column, cycle, std::string(trim(one.cell->text)), cycle, "", tab});
    }
  }

  const Puzzle& puzzle_;
  const Layout& layout_;
  const TableSettings& settings_;
  std::optional<LetterScheme> letters_;
  std::map<size_t, size_t> columns_;
  std::vector<TableCell> cells_;
};

}  // namespace

bool read_table(const Puzzle& puzzle, const Grid& grid, const TableSettings& settings, SheetFile& file) {
  return TableReader(puzzle, settings).read(grid, file);
}

}  // namespace twistbook
