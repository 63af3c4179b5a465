#include "service/jobs/holdings.h"

#include "macrodb/candidates.h"
#include "macrodb/ledger.h"
#include "macrodb/sheet_table.h"
#include "service/call.h"
#include "service/record.h"

namespace twistbook::service {
namespace {

static_assert(Request::kAll == 0);

void add_searches(Library& library, const Puzzle& puzzle, Holdings& holdings) {
  const auto begin_search = [&](const std::string& filter, int depth,
                                int finished_to) -> Holdings::Search& {
    Holdings::Search& search = holdings.searches.emplace_back();
    search.puzzle_number = holdings.puzzles.size() - 1;
    search.puzzle = puzzle.name();
    search.filter = filter;
    search.depth = depth;
    search.finished_to = finished_to;
    return search;
  };
  Ledger ledger(library, puzzle);
  for (const SearchRecord& record : ledger.searches()) {
    const SearchKey& key = record.key;
    Holdings::Search& search = begin_search(key.filter, record.depth, record.finished_to);
    search.moves = key.moves;
    search.metric = key.metric;
    if (key.per_effect != SearchKey::kCounted)
      search.per_effect = key.proves() ? key.per_effect : 1;
    for (const LevelRecord& level : ledger.levels(record.id)) {
      const bool has_effects = level.finished && (key.proves() || key.filter == "all");
      search.levels.push_back({level.length, level.units, level.units_done, level.strings,
                               has_effects ? std::optional(level.effects) : std::nullopt,
                               level.finished});
    }
  }
  for (const GrowthRecord& growth : ledger.growths())
    begin_search("stage " + growth.name, growth.depth, growth.depth).filled = growth.complete;
}

}  // namespace

Holdings read_holdings(Call& call, Scope scope) {
  Library& library = call.library();
  Holdings holdings;
  library.database().transaction([&] {
    for (const auto& puzzle : library.stored_puzzles()) {
      if (scope == Scope::this_puzzle && call.puzzle().fingerprint() != puzzle->fingerprint())
        continue;
      ProcessTable processes(library, *puzzle);
      const uint64_t candidates = count_candidates(processes);
      Holdings::OfPuzzle held{puzzle->name(), candidates, processes.by_length(),
                              SheetTable(processes).sheets()};
      for (const auto& shelf : held.by_length) held.processes += shelf.second;
      holdings.processes += held.processes;
      holdings.provisional += candidates;
      holdings.puzzles.push_back(std::move(held));
      add_searches(library, *puzzle, holdings);
    }
  });
  holdings.path = library.path();
  holdings.bytes = library.bytes();
  return holdings;
}

void write(const Holdings::OfPuzzle& puzzle, Record& record) {
  record.add("name", puzzle.name)
      .add("processes", puzzle.processes)
      .add_pairs("by_length", puzzle.by_length, "length", "processes")
      .add_pairs("sheets", puzzle.sheets, "name", "algorithms");
}

void write(const Holdings::Level& level, Record& record) {
  record.add("length", level.length)
      .add("units", level.units)
      .add("units_done", level.units_done)
      .add("strings", level.strings)
      .add_some("effects", level.effects);
}

void write(const Holdings::Search& search, Record& record) {
  const bool is_by_filter = !search.filled;
  const Json per_effect =
      search.per_effect == Request::kAll ? Json("all") : Record::of(search.per_effect);
  record.add("puzzle", search.puzzle)
      .add("filter", search.filter)
      .add_if(is_by_filter, "moves", search.moves)
      .add_if(is_by_filter, "metric", search.metric)
      .add_if(is_by_filter, "per_effect", per_effect)
      .add("depth", search.depth)
      .add("finished_to", search.finished_to)
      .add("complete", search.finished_to >= search.depth)
      .add_some("filled", search.filled)
      .add_if(is_by_filter, "levels", search.levels);
}

void write(const Holdings& holdings, Record& record) {
  record.add("processes", holdings.processes)
      .add("provisional", holdings.provisional)
      .add("bytes", holdings.bytes)
      .add("puzzles", holdings.puzzles)
      .add("searches", holdings.searches);
}

}  // namespace twistbook::service
