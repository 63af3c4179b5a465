#include "sheets/export_table.h"

#include <algorithm>

#include "base/budget.h"
#include "base/error.h"
#include "base/text.h"
#include "notation/commutator.h"
#include "notation/cycles.h"
#include "puzzle/respelling.h"
#include "sheets/layouts.h"

namespace twistbook {
namespace {

/// A turn in brackets at either end, as in "(U) R U R' (U2)", only lines the case up, and is not
/// counted.
int counted_length(const Puzzle& puzzle, const Algorithm& algorithm, Metric metric) {
  std::vector<std::string> words =
      split(algorithm.spelling.substr(0, algorithm.spelling.find("//")), " \n");
  std::erase_if(words, [&](const std::string& word) {
    const std::optional<MoveId> move = puzzle.find_move(word);
    return move && *move >= puzzle.turn_count();
  });
  int length = puzzle.length_of(algorithm.moves, metric);
  if (words.size() < 2) return length;
  for (const std::string& word : {words.front(), words.back()}) {
    const bool is_free =
        word.starts_with('(') && word.ends_with(')') && count_moves(puzzle, word) == 1;
    if (is_free) length -= puzzle.length_of(parse_moves(puzzle, word), metric);
  }
  return length;
}

/// One sheet's 3-cycles, by their targets.
class GridMaker {
 public:
  GridMaker(const Puzzle& puzzle, const LetterScheme* letters)
      : puzzle_(puzzle), layout_(puzzle.layout()), scheme_(letters) {
    if (letters != nullptr) buffer_ = letters->buffer();
  }

  /// Returns false if it is no 3-cycle from the buffer. The first name tells an unknown buffer.
  bool add(const Algorithm& algorithm) {
    if (!buffer_)
      buffer_ = layout_.find_sticker(algorithm.name.substr(0, algorithm.name.find('-')));
    if (!buffer_) return false;
    const Effect effect = without_net_rotation(puzzle_, puzzle_.effect_of(algorithm.moves));
    const std::array<size_t, 2> targets = {effect[*buffer_], effect[effect[*buffer_]]};
    const PieceSet changed = layout_.moved_by(effect);
    if (changed.count() != 3 || effect[targets[1]] != *buffer_ ||
        layout_.piece_of(targets[0]) == layout_.piece_of(*buffer_))
      return false;
    cells_[targets].push_back(&algorithm);
    take_letters(algorithm.name, targets);
    return true;
  }

  /// Whether importing the grid would give each algorithm the name that it has now.
  bool keeps_names() const {
    return std::ranges::all_of(cells_, [&](const auto& cell) {
      const auto [first, second] = cell.first;
      const std::string name = name_in_grid(layout_, {buffer_.value_or(0), first, second},
                                            letter_of(first), letter_of(second));
      return std::ranges::all_of(cell.second,
                                 [&](const Algorithm* one) { return one->name == name; });
    });
  }

  /// The first target is the column. A row is repeated for a case's second string, and so on.
  ExportTable table(const std::string& sheet) const {
    const std::vector<size_t> targets = all_targets();
    ExportTable table{sheet, SheetLayout::grid};
    table.rows.push_back({std::string(kGridTitle[0]), sheet, std::string(kGridTitle[1]),
                          puzzle_.name(), std::string(kGridTitle[2]),
                          layout_.sticker_name(buffer_.value_or(0))});
    table.rows.push_back({"second \\ first"});
    for (const size_t first : targets) table.rows.back().emplace_back(heading_of(first));
    for (const size_t second : targets) {
      for (size_t rank = 0;; ++rank) {
        std::vector<ExportTable::Cell> row = {heading_of(second)};
        bool has_any = false;
        for (const size_t first : targets) {
          const auto cell = cells_.find({first, second});
          const bool has_one = cell != cells_.end() && rank < cell->second.size();
          row.emplace_back(has_one ? cell->second[rank]->spelling : "");
          has_any = has_any || has_one;
        }
        if (has_any || rank == 0) table.rows.push_back(std::move(row));
        if (!has_any) break;
      }
    }
    return table;
  }

 private:
  /// From a name such as "UF-UB-RD (AO)".
  void take_letters(std::string_view name, const std::array<size_t, 2>& targets) {
    const size_t open = name.find(" (");
    if (open == std::string_view::npos || !name.ends_with(')')) return;
    const std::string_view pair = name.substr(open + 2, name.size() - open - 3);
    const size_t middle = first_character(pair).size;
    if (middle == pair.size() || middle + first_character(pair.substr(middle)).size != pair.size())
      return;
    letters_.try_emplace(targets[0], pair.substr(0, middle));
    letters_.try_emplace(targets[1], pair.substr(middle));
  }

  std::string letter_of(size_t sticker) const {
    if (scheme_ != nullptr && scheme_->has_letters()) return scheme_->letter_of(sticker);
    const auto found = letters_.find(sticker);
    return found != letters_.end() ? found->second : "";
  }

  std::string heading_of(size_t sticker) const {
    const std::string letter = letter_of(sticker);
    const std::string name = layout_.sticker_name(sticker);
    return letter.empty() ? name : fmt::format("{} ({})", letter, name);
  }

  /// Those that some case has, in the order of their letters.
  std::vector<size_t> all_targets() const {
    std::vector<size_t> targets;
    for (const auto& cell : cells_)
      targets.insert(targets.end(), cell.first.begin(), cell.first.end());
    std::ranges::sort(targets, {}, [&](size_t one) { return std::pair(letter_of(one), one); });
    targets.erase(std::ranges::unique(targets).begin(), targets.end());
    return targets;
  }

  const Puzzle& puzzle_;
  const Layout& layout_;
  const LetterScheme* scheme_;
  std::optional<size_t> buffer_;
  std::map<size_t, std::string> letters_;
  std::map<std::array<size_t, 2>, std::vector<const Algorithm*>> cells_;
};

}  // namespace

AlgorithmFacts::AlgorithmFacts(const Puzzle& puzzle, const Algorithm& algorithm, Metric metric)
    : effect(without_net_rotation(puzzle, puzzle.effect_of(algorithm.moves))),
      length(counted_length(puzzle, algorithm, metric)),
      commutator(algorithm.commutator ? *algorithm.commutator
                                      : commutator_form(puzzle, algorithm.moves)) {}

ExportTable as_list(const Puzzle& puzzle, const std::vector<Algorithm>& algorithms, Metric metric) {
  ExportTable table{"algorithms", SheetLayout::list, {{}}};
  for (const std::string_view column : kExportColumns)
    table.rows.back().emplace_back(std::string(column));
  table.rows.back().emplace_back("commutator");
  for (const Algorithm& algorithm : algorithms) {
    heed_budget("writing the sheet");
    const AlgorithmFacts facts(puzzle, algorithm, metric);
    table.rows.push_back({algorithm.sheet, algorithm.name, algorithm.spelling,
                          format_cycles(puzzle.layout(), facts.effect), facts.length, puzzle.name(),
                          facts.commutator});
  }
  return table;
}

std::vector<ExportTable> take_grids(const Puzzle& puzzle, std::vector<Algorithm>& algorithms,
                                    const SheetStyle& style) {
  std::vector<ExportTable> grids;
  if (!style.prefers_grid()) return grids;
  const bool is_asked = style.layout.has_value() || style.letters != nullptr;
  std::vector<Algorithm> rest;
  for (auto start = algorithms.begin(); start != algorithms.end();) {
    const auto end = std::find_if(start, algorithms.end(),
                                  [&](const Algorithm& one) { return one.sheet != start->sheet; });
    GridMaker maker(puzzle, style.letters);
    const auto misfit =
        std::find_if(start, end, [&](const Algorithm& one) { return !maker.add(one); });
    if (misfit != end && is_asked)
      reject("a grid is for the 3-cycles of one ‹buffer›, and '{}' of {} is not one of them",
             on_one_line(misfit->name.empty() ? misfit->spelling : misfit->name), misfit->sheet);
    if (misfit == end && (is_asked || maker.keeps_names())) {
      grids.push_back(maker.table(start->sheet));
    } else {
      rest.insert(rest.end(), start, end);
    }
    start = end;
  }
  algorithms = std::move(rest);
  return grids;
}

}  // namespace twistbook
