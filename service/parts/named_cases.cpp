#include "service/parts/named_cases.h"

#include "base/text.h"
#include "notation/cycles.h"
#include "service/parts/cases.h"
#include "solver/cases/blindfold_sets.h"
#include "solver/cases/named_sets.h"

namespace twistbook::service {
namespace {

CaseSet sheet_as_set(Call& call, const std::string& sheet, const GoalFields& goal,
                     const Text& free_turn) {
  const Puzzle& puzzle = call.puzzle();
  CaseSet set = single_case(puzzle, puzzle.identity(), read_goal(call, goal),
                            read_free_turns(call, free_turn));
  set.cases.clear();
  for (const Algorithm& algorithm : read_sheets(call, {sheet}))
    set.cases.push_back(
        {algorithm.name,
         without_net_rotation(puzzle, puzzle.effect_of(algorithm.moves)).inverse()});
  return set;
}

/// Cases of the user's own keep what they all leave alone.
void find_what_stays(const Puzzle& puzzle, CaseSet& set) {
  const Layout& layout = puzzle.layout();
  PieceSet kept = set.before.home_pieces();
  for (const Case& one : set.cases) kept &= ~layout.moved_by(one.state);
  // The largest named set among them leaves more room for variety.
  PieceSet named;
  for (const auto& entry : layout.sets()) {
    if (contains(kept, entry.second) && entry.second.count() > named.count()) named = entry.second;
  }
  set.before = Goal(layout).with_home(3 * named.count() >= layout.pieces().size() ? named : kept);
}

/// Throws if one of them is impossible.
CaseSet as_own_set(const Puzzle& puzzle, CaseSet set) {
  const Legality legality(MoveSet::usual(puzzle));
  for (const Case& one : set.cases) legality.require(one.state);
  find_what_stays(puzzle, set);
  return set;
}

}  // namespace

std::optional<CaseSet> find_case(Call& call, const std::string& typed, const GoalFields& goal,
                                 const Text& free_turn) {
  const Puzzle& puzzle = call.puzzle();
  const size_t slash = typed.rfind('/');
  const std::string source = typed.substr(0, slash);
  const std::map<std::string, uint64_t> sheets = SheetTable(call.processes()).sheets();
  const bool is_sheet = sheets.contains(typed) || sheets.contains(source);
  const bool is_file =
      !call.door().is_confined && (typed.ends_with(".toml") || source.ends_with(".toml"));
  const std::string name =
      slash == std::string::npos || sheets.contains(typed) || typed.ends_with(".toml")
          ? ""
          : typed.substr(slash + 1);
  const std::optional<std::string> free = free_turn == "none" ? "" : free_turn;
  std::optional<CaseSet> set;
  if (is_sheet || is_file) {
    const std::string& whole = name.empty() ? typed : source;
    set = is_file ? load_set(puzzle, whole, free) : sheet_as_set(call, whole, goal, free_turn);
    if (!name.empty()) keep_named(*set, name);
  } else {
    set = call.case_names().called(typed, free);
  }
  if (set && set->cases.empty())
    reject("'{}' names no case: `generate` and `export` list the names", typed);
  if (!set && is_blindfold_set(puzzle, source))
    reject("the cases of {} depend on a buffer: give one's cycles, or a sheet of them", source);
  return set && is_sheet ? as_own_set(puzzle, *set) : set;
}

CaseSet read_case(Call& call, const std::string& typed, const GoalFields& goal,
                  const Text& free_turn) {
  if (std::optional<CaseSet> set = find_case(call, typed, goal, free_turn)) return std::move(*set);
  const Puzzle& puzzle = call.puzzle();
  if (typed.find_first_of("(->") == std::string::npos)
    reject("unknown case '{}': give a set ({}), SET/NAME, SHEET/NAME, or the cycles that solve it",
           typed, join(builtin_sets(puzzle), ", "));
  return as_own_set(puzzle, single_case(puzzle, parse_cycles(puzzle.layout(), typed),
                                        read_goal(call, goal), read_free_turns(call, free_turn)));
}

}  // namespace twistbook::service
