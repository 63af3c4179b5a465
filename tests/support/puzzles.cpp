#include "tests/support/puzzles.h"

#include <fmt/format.h>

#include "base/text.h"
#include "notation/definition.h"
#include "notation/move_text.h"
#include "puzzle/canonical.h"
#include "puzzle/moves.h"

namespace twistbook::testing {

const Puzzle& builtin(const std::string& name) {
  static std::map<std::string, std::shared_ptr<const Puzzle>> loaded;
  if (!loaded.contains(name)) loaded[name] = load_puzzle(name);
  return *loaded[name];
}

std::string rings_definition(size_t pieces) {
  std::vector<std::string> names;
  names.reserve(pieces);
  for (size_t i = 0; i < pieces; ++i)
    names.push_back({static_cast<char>('A' + i / 26), static_cast<char>('a' + i % 26)});
  // Cycles of three keep the moves' order low, however many pieces they move.
  const auto threes = [&](size_t first) {
    std::string cycles;
    for (size_t i = first; i + 3 <= pieces; i += 4)
      cycles += fmt::format("({} {} {}) ", names[i], names[i + 1], names[i + 2]);
    return cycles;
  };
  return fmt::format(
      "name = 'rings'\n[orbits]\nbeads = '{}'\n[[move]]\nname = 'P'\ncycles = '{}'\n[[move]]\nname "
      "= "
      "'Q'\ncycles = '{}'\n",
      join(names, " "), threes(0), threes(2));
}

Effect effect_of(const Puzzle& puzzle, const std::string& moves) {
  return puzzle.effect_of(parse_moves(puzzle, moves));
}

Filter keep(const MoveSet& moves, const std::string& pieces) {
  return Filter::keep(moves, moves.puzzle().layout().parse_pieces(pieces));
}

Moves random_moves(const MoveSet& moves, size_t count, std::mt19937_64& random) {
  Moves result(count);
  for (MoveId& move : result) move = moves.moves()[random() % moves.moves().size()];
  return result;
}

Word random_word(const MoveSet& moves, size_t size, std::mt19937_64& random) {
  Word word;
  const LayerSet layers = layers_of(moves.puzzle(), moves.moves());
  while (word.size() < size) {
    // A layer that commutes with all the others may leave no move to follow it.
    if ((layers & ~barred_after(moves.puzzle(), word)) == 0) word = Word();
    const MoveId move = random_moves(moves, 1, random).front();
    if ((barred_after(moves.puzzle(), word) & moves.puzzle().layer_of(move)) == 0)
      word.push_back(move);
  }
  return word;
}

SearchReport search(Library& library, const SearchJob& job) {
  ProcessTable processes(library, job.request.filter.moves().puzzle());
  Progress quiet;
  return run_search(processes, job, quiet, Stop());
}

SearchReport search(const Request& request) {
  Library library("");
  return search(library, {request});
}

Counts strings_of(const SearchReport& report) {
  Counts counts;
  for (const LevelCounts& level : report.levels) counts.push_back(level.strings);
  return counts;
}

Counts effects_of(const SearchReport& report) {
  Counts counts;
  for (const LevelCounts& level : report.levels)
    counts.push_back(level.effects.value_or(UINT64_MAX));
  return counts;
}

std::vector<std::string> contents(Library& library) {
  std::vector<std::string> rows;
  for (const auto& puzzle : library.stored_puzzles()) {
    ProcessTable processes(library, *puzzle);
    for (const auto& [length, count] : processes.by_length())
      rows.push_back(fmt::format("{} of length {}", count, length));
    Cursor candidates(processes.reader(), [](const Pile& pile) { return !pile.has_processes(); });
    for (candidates.seek(Place()); !candidates.is_done(); candidates.next())
      rows.push_back("candidate " + processes.codec().id_of(candidates.word()));
  }
  for (const char* sql :
       {"SELECT id || ' ' || moves FROM readable_process ORDER BY id",
        "SELECT printf('%s %s %d: %d %d', filter, moves, length, strings, effects) "
        "FROM level JOIN search ON search = id ORDER BY 1"}) {
    for (Query row(library.database(), sql); row.next();) rows.emplace_back(row.text(0));
  }
  return rows;
}

std::vector<std::string> contents(const std::string& path) {
  Library library(path);
  return contents(library);
}

}  // namespace twistbook::testing
