#include <algorithm>

#include "base/budget.h"
#include "base/error.h"
#include "base/text.h"
#include "notation/cycles.h"
#include "notation/link.h"
#include "puzzle/respelling.h"
#include "sheets/layouts.h"

namespace twistbook {
namespace {

/// A text that ends with something in round brackets.
struct Bracketed {
  enum class Kind { moves, name, letter, pair };

  std::string front;
  std::string inside;
  Kind kind = Kind::moves;
};

Bracketed split_bracketed(const Puzzle& puzzle, const SheetCell& cell) {
  const std::string_view text = trim(cell.text);
  const size_t open = text.rfind('(');
  if (!cell.sheet.empty() || !text.ends_with(')') || open == std::string_view::npos) return {};
  Bracketed parts{std::string(trim(text.substr(0, open))),
                  std::string(trim(text.substr(open + 1, text.size() - open - 2)))};
  if (count_moves(puzzle, parts.front).value_or(0) == 0) return {};
  const bool is_letters = !parts.inside.empty() && std::ranges::all_of(parts.inside, is_letter);
  if (!count_moves(puzzle, text)) {
    if (!looks_like_moves(puzzle, parts.inside) && parts.inside.find('\'') == std::string::npos)
      parts.kind = Bracketed::Kind::name;
  } else if (is_letters && parts.inside.size() <= 2) {
    parts.kind = parts.inside.size() == 1 ? Bracketed::Kind::letter : Bracketed::Kind::pair;
  }
  return parts;
}

/// "(AB)" after an algorithm can only be a name. "(FB)" and "(UD)" spell moves too, so the reading
/// that changes fewer pieces is taken. "(U)" is a turn, unless most of the sheet is named in this
/// way.
void take_names_after(const Reader& reader, std::span<SheetCell> cells, SheetFile& file) {
  const Puzzle& puzzle = reader.puzzle;
  const auto is_tidier_without = [&](const Bracketed& parts, const SheetCell& cell) {
    return pieces_changed(puzzle, parts.front) < pieces_changed(puzzle, cell.text);
  };
  std::vector<Bracketed> all;
  size_t names = 0;
  for (const SheetCell& cell : cells) {
    Bracketed& parts = all.emplace_back(split_bracketed(puzzle, cell));
    if (parts.kind == Bracketed::Kind::pair && is_tidier_without(parts, cell))
      parts.kind = Bracketed::Kind::name;
    names += parts.kind == Bracketed::Kind::name ? 1U : 0U;
  }
  const bool names_most = 2 * names >= cells.size();
  const bool has_lone_letter = std::ranges::any_of(all, [](const Bracketed& parts) {
    return parts.kind == Bracketed::Kind::name && parts.inside.size() == 1;
  });
  size_t taken = 0;
  for (size_t i = 0; i < cells.size(); ++i) {
    heed_budget("reading the sheet");
    const Bracketed& parts = all[i];
    const bool may_be_name =
        parts.kind == Bracketed::Kind::pair ||
        (parts.kind == Bracketed::Kind::letter &&
         (has_lone_letter ||
          reader.known.solves_named(parts.inside, parse_moves(puzzle, parts.front))));
    const bool follows_others = may_be_name && names_most && cells[i].name.empty();
    if (parts.kind != Bracketed::Kind::name && !follows_others) continue;
    cells[i].text = parts.front;
    if (!cells[i].name.empty()) {
      file.pass_over("remarks in brackets after an algorithm",
                     place_in(cells[i].tab, cells[i].row, cells[i].column));
      continue;
    }
    cells[i].name = parts.inside;
    cells[i].cycles = cycle_in_name(puzzle.layout(), parts.inside);
    ++taken;
  }
  if (taken > 0)
    file.decide(fmt::format("{} named by the text in brackets after the moves", taken));
}

/// A link's setup only shows the case, so the algorithm is its other half.
void open_links(const Puzzle& puzzle, std::span<SheetCell> cells, SheetFile& file) {
  size_t opened = 0;
  for (SheetCell& cell : cells) {
    heed_budget("reading the sheet");
    const std::optional<Link> link = read_link(cell.text);
    if (!link || cell.text.size() > kMaxCellBytes) continue;
    try {
      check_puzzle_of(*link, puzzle);
      if (trim(link->moves).empty()) reject("the link has a setup, and no algorithm");
      cell.text = trim(link->moves);
      ++opened;
    } catch (const Error& error) {
      cell.problem = error.what();
    }
  }
  if (opened > 0) file.decide(fmt::format("{} taken from links, without their setups", opened));
}

/// A name that could be a letter pair.
struct LetterPair {
  SheetCell* cell;
  std::string cycle;
};

/// Either way round.
bool performs_cycle(const Puzzle& puzzle, const Moves& moves, const std::string& cycle) {
  const Effect effect = without_net_rotation(puzzle, puzzle.effect_of(moves));
  try {
    const Effect claimed = parse_cycles(puzzle.layout(), cycle);
    return effect == claimed || effect == claimed.inverse();
  } catch (const Error&) {
    return false;
  }
}

/// How many more of them solve a case of that name than perform that pair.
int lead_of_cases(const Reader& reader, std::span<const LetterPair> pairs) {
  constexpr size_t kPairsSampled = 600;
  int lead = 0;
  for (const LetterPair& pair : pairs.first(std::min(pairs.size(), kPairsSampled))) {
    if (!count_moves(reader.puzzle, pair.cell->text)) continue;
    const Moves moves = parse_moves(reader.puzzle, pair.cell->text);
    lead += reader.known.solves_named(pair.cell->checked_name(), moves) ? 1 : 0;
    lead -= performs_cycle(reader.puzzle, moves, pair.cycle) ? 1 : 0;
  }
  return lead;
}

/// With a buffer, a name such as "FB" says what its algorithm must do. But "Aa" and "Ub" are PLLs
/// whatever the buffer, so names that are written alike are cases if more of them are right so.
void check_letter_pairs(const Reader& reader, std::span<SheetCell> cells, SheetFile& file) {
  if (!reader.settings.buffer) return;
  const LetterScheme letters(reader.puzzle, *reader.settings.buffer, reader.settings.scheme);
  std::vector<LetterPair> in_capital_letters;
  std::vector<LetterPair> others;
  for (SheetCell& cell : cells) {
    heed_budget("reading the sheet");
    const std::string& name = cell.checked_name();
    std::string cycle = cycle_of_pair(reader.puzzle.layout(), letters, name);
    if (cycle.empty() || !cell.cycles.empty()) continue;
    (name == in_capitals(name) ? in_capital_letters : others).push_back({&cell, std::move(cycle)});
  }
  size_t checked = 0;
  for (const std::vector<LetterPair>* pairs : {&in_capital_letters, &others}) {
    if (lead_of_cases(reader, *pairs) > 0) {
      file.decide(fmt::format("{} named for their cases, and not by letter pairs", pairs->size()));
      continue;
    }
    for (const LetterPair& pair : *pairs) pair.cell->cycles = pair.cycle;
    checked += pairs->size();
  }
  if (checked > 0) file.decide(fmt::format("{} checked against their letter pairs", checked));
}

}  // namespace

void finish_cells(const Reader& reader, std::span<SheetCell> cells, SheetFile& file) {
  open_links(reader.puzzle, cells, file);
  take_names_after(reader, cells, file);
  check_letter_pairs(reader, cells, file);
}

}  // namespace twistbook
