#include "macrodb/older_reading.h"

#include "macrodb/sheet_table.h"
#include "notation/definition.h"
#include "notation/move_text.h"
#include "puzzle/canonical.h"

namespace twistbook {

void adopt_older_reading(ProcessTable& processes) {
  // Enough to wait out another program's commit, but not its search.
  constexpr double kPatienceSeconds = 5;
  const Puzzle& puzzle = processes.puzzle();
  Library& library = processes.library();
  if (!puzzle.spec().has_derived_moves) return;
  const auto older = parse_definition({puzzle.name(), puzzle.spec().source}, DerivedMoves::names);
  if (library.find_puzzle(*older) == 0) return;
  ProcessTable theirs(library, *older);
  SheetTable their_sheets(theirs);
  if (library.find_puzzle(puzzle) != 0 && !their_sheets.has_any()) return;
  std::string refusal;
  const auto writing = library.try_writing("upgrading", refusal, kPatienceSeconds);
  if (!writing)
    return library.notify("what an older release stored for this puzzle cannot be used yet: " +
                          refusal);
  library.write([&] {
    library.add_puzzle(puzzle);
    std::vector<Word> words;
    const auto respell = [&](const Word& word) {
      Moves moves;
      append_cancelling(puzzle, moves, parse_stored_moves(puzzle, format_moves(*older, word)));
      if (!moves.empty())
        words.push_back(
            canonical_image(puzzle, Word::of(moves), puzzle.symmetries().front(), false));
      return true;
    };
    for (const auto& entry : theirs.by_length()) theirs.scan({entry.first}, respell);
    processes.add_words(words);
    for (const auto& sheet : their_sheets.sheets()) {
      std::vector<Algorithm> algorithms = their_sheets.algorithms(sheet.first);
      for (Algorithm& algorithm : algorithms)
        algorithm.moves = parse_stored_moves(puzzle, algorithm.spelling);
      SheetTable(processes).add(algorithms);
      their_sheets.remove(sheet.first);
    }
  });
}

}  // namespace twistbook
