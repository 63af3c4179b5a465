#include "sheets/other_notation.h"

#include <map>

#include "base/error.h"
#include "base/text.h"
#include "sheets/replay.h"

namespace twistbook {
namespace {

constexpr size_t kLongestExample = 80;
/// Enough to tell, however long the file.
constexpr size_t kLinesCompared = 10000;

/// How an item fares in one notation.
struct Fit {
  bool is_good = false;
  bool is_checked = false;  ///< against a cycle
  std::string example = {};

  /// An item is not mended by a reading in which its name says nothing.
  bool beats(const Fit& other) const {
    return is_good &&
           (other.is_checked ? is_checked && !other.is_good : is_checked || !other.is_good);
  }
};

/// By tab, row and column.
using Fits = std::map<std::tuple<std::string, size_t, size_t>, Fit>;

std::string example_of(const std::string& place, const std::string& text) {
  return text.size() > kLongestExample ? place : fmt::format("{}: {}", place, on_one_line(text));
}

Fits fits_of_sheet(const Puzzle& puzzle, const std::string& path, const std::string& bytes,
                   const SheetSettings& settings) {
  SheetFile file;
  try {
    file = read_sheet(puzzle, path, bytes, settings);
  } catch (const Error&) {
    return {};
  }
  Fits fits;
  for (const SheetCell& cell : file.cells)
    fits[{cell.tab, cell.row, cell.column}].is_checked = !cell.cycles.empty();
  for (const SheetCell* cell : replay_cells(puzzle, file.cells, "").good_cells)
    fits[{cell->tab, cell->row, cell->column}] = {true, !cell->cycles.empty(),
                                                  example_of(place_of(*cell), cell->text)};
  return fits;
}

Fits fits_of_lines(const Puzzle& puzzle, std::span<const InputLine> lines) {
  Fits fits;
  for (const InputLine& line : lines.first(std::min(lines.size(), kLinesCompared))) {
    try {
      parse_moves(puzzle, line.text);
    } catch (const Error&) {
      continue;
    }
    fits[{"", line.number, 0}] = {
        true, false, example_of(fmt::format("{} {}", line.unit, line.number), line.text)};
  }
  return fits;
}

std::vector<const Fit*> gains_over(const Fits& fits, const Fits& others) {
  std::vector<const Fit*> gains;
  for (const auto& [place, fit] : fits) {
    const auto other = others.find(place);
    if (fit.beats(other != others.end() ? other->second : Fit())) gains.push_back(&fit);
  }
  return gains;
}

template <class Read>
std::optional<OtherNotation> find_best_fit(const Puzzle& puzzle, const Read& fits_in) {
  if (puzzle.other_notations().empty()) return std::nullopt;
  const Fits own = fits_in(puzzle);
  for (const Puzzle* other : puzzle.other_notations()) {
    const Fits theirs = fits_in(*other);
    const std::vector<const Fit*> gains = gains_over(theirs, own);
    if (gains.size() > gains_over(own, theirs).size())
      return OtherNotation{other->notation(), gains.front()->example};
  }
  return std::nullopt;
}

}  // namespace

std::optional<OtherNotation> find_other_notation(const Puzzle& puzzle, const std::string& path,
                                                 const std::string& bytes,
                                                 const SheetSettings& settings) {
  return find_best_fit(
      puzzle, [&](const Puzzle& each) { return fits_of_sheet(each, path, bytes, settings); });
}

std::optional<OtherNotation> find_other_notation(const Puzzle& puzzle,
                                                 const std::vector<InputLine>& lines) {
  return find_best_fit(puzzle, [&](const Puzzle& each) { return fits_of_lines(each, lines); });
}

}  // namespace twistbook
