#include "sheets/replay.h"

#include <algorithm>

#include "base/budget.h"
#include "base/text.h"
#include "notation/cycles.h"
#include "notation/letters.h"
#include "puzzle/respelling.h"
#include "sheets/layouts.h"

namespace twistbook {
namespace {

constexpr std::string_view kBackwards = "it runs backwards";

/// From the cell's own buffer if it is one cycle through that, so that the two can be compared.
std::string cycles_like(const Layout& layout, const Effect& effect, const std::string& claimed) {
  const std::optional<size_t> buffer = layout.find_sticker(claimed.substr(0, claimed.find('-')));
  const std::vector<PieceCycle> cycles = piece_cycles(layout, effect);
  if (!buffer || effect[*buffer] == *buffer || cycles.size() != 1 || cycles[0].twisted)
    return format_cycles(layout, effect);
  std::string text = layout.sticker_name(*buffer);
  for (size_t at = effect[*buffer]; at != *buffer; at = effect[at])
    text += "-" + layout.sticker_name(at);
  return text;
}

std::string tidy_name(std::string_view name, std::string_view what) {
  if (name.size() > kMaxNameBytes)
    reject("the {} is over the limit of {} bytes", what, kMaxNameBytes);
  if (find_invalid_utf8(name)) reject("the {} is not UTF-8", what);
  return std::string(trim(on_one_line(name)));
}

/// Leaves in `does` what a cell that parses really does.
Algorithm replay_cell(const Puzzle& puzzle, const SheetCell& cell, const std::string& sheet,
                      Warnings& warnings, std::string& does) {
  if (!cell.problem.empty()) {
    if (count_moves(puzzle, cell.text))
      does = format_cycles(
          puzzle.layout(),
          without_net_rotation(puzzle, puzzle.effect_of(parse_moves(puzzle, cell.text))));
    reject("{}", cell.problem);
  }
  if (cell.text.size() > kMaxCellBytes)
    reject("the cell is over the limit of {} bytes", kMaxCellBytes);
  if (find_invalid_utf8(cell.text)) reject("the cell is not UTF-8");
  if (names_stickers(puzzle, cell.text)) reject("it names stickers, and is no algorithm");
  Algorithm algorithm{tidy_name(sheet_for(cell.sheet, cell.tab, sheet), "sheet's name"),
                      tidy_name(cell.name, "name"), cell.text};
  // Other control characters would not survive an export.
  for (char& c : algorithm.spelling)
    c = c == '\r' ? '\n' : c != '\n' && static_cast<uint8_t>(c) < ' ' ? ' ' : c;
  algorithm.spelling = std::string(trim(algorithm.spelling));
  algorithm.moves = parse_moves(puzzle, algorithm.spelling, &warnings, kMaxCellMoves);
  if (algorithm.moves.empty()) reject("it has no moves");
  if (algorithm.spelling.find('\n') != std::string::npos)
    warnings.emplace_back("its lines are read as one string");
  const Layout& layout = puzzle.layout();
  const Effect effect = without_net_rotation(puzzle, puzzle.effect_of(algorithm.moves));
  if (effect.is_identity()) {
    does = format_cycles(layout, effect);
    reject("it does nothing{}",
           puzzle.effect_of(algorithm.moves).is_identity() ? "" : " but rotate the whole puzzle");
  }
  if (cell.cycles.empty()) return algorithm;
  Effect claimed;
  try {
    claimed = without_net_rotation(puzzle, parse_cycles(layout, cell.cycles));
  } catch (const Error& error) {
    does = cycles_like(layout, effect, cell.cycles);
    reject("it performs {}, and {} is no cycle: {}", does, cell.cycles, error.what());
  }
  if (effect == claimed) return algorithm;
  does = cycles_like(layout, effect, cell.cycles);
  reject("{}it performs {}, not {}",
         effect == claimed.inverse() ? fmt::format("{}: ", kBackwards) : "", does, cell.cycles);
}

}  // namespace

std::string sheet_for(const std::string& named, const std::string& tab, const std::string& sheet) {
  return !named.empty() ? named : tab.empty() ? sheet : sheet + "/" + tab;
}

std::string place_of(const SheetCell& cell) {
  return on_one_line(place_in(cell.tab, cell.row, cell.column) +
                     (cell.name.empty() ? "" : " (" + cell.name.substr(0, kMaxNameBytes) + ")"));
}

ReplayedSheet replay_cells(const Puzzle& puzzle, const std::vector<SheetCell>& cells,
                           const std::string& sheet) {
  ReplayedSheet result;
  for (const SheetCell& cell : cells) {
    heed_budget("checking the sheet");
    Warnings warnings;
    std::string does;
    try {
      result.good.push_back(replay_cell(puzzle, cell, sheet, warnings, does));
      result.good_cells.push_back(&cell);
    } catch (const Error& error) {
      result.bad.push_back({&cell, error.what(), does,
                            std::string(trim(on_one_line(sheet_for(cell.sheet, cell.tab, sheet)))),
                            result.good.size()});
    }
    for (const std::string& warning : warnings)
      result.remarks.push_back(place_of(cell) + ": " + warning);
  }
  const auto backwards = std::ranges::count_if(
      result.bad, [](const BadCell& bad) { return bad.message.starts_with(kBackwards); });
  if (2 * static_cast<size_t>(backwards) > cells.size() && cells.size() > 2)
    result.remarks.emplace_back(
        "most cells run backwards: ‹rows_first› says which of a table's targets comes first");
  return result;
}

}  // namespace twistbook
