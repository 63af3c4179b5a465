#include "service/jobs/scramble.h"

#include <random>

#include "base/text.h"
#include "notation/cycles.h"
#include "notation/facelets.h"
#include "notation/move_text.h"
#include "puzzle/legality.h"
#include "puzzle/respelling.h"
#include "service/parts/cases.h"
#include "service/record.h"
#include "solver/practice/practice.h"
#include "solver/practice/scrambler.h"
#include "solver/sets/named_sets.h"

namespace twistbook::service {
namespace {

/// Those of a set's cases that are called `name`, or numbered under it.
void keep_named(CaseSet& set, std::string_view name) {
  const std::string wanted = in_capitals(trim(name));
  const bool is_exact = std::ranges::any_of(
      set.cases, [&](const Case& one) { return in_capitals(one.name) == wanted; });
  std::erase_if(set.cases, [&](const Case& one) {
    const std::string own = in_capitals(one.name);
    return is_exact ? own != wanted
                    : !own.starts_with(wanted + " ") && own != in_capitals(set.name) + " " + wanted;
  });
}

CaseSet sheet_as_set(const ScrambleRequest& request, Call& call, const std::string& sheet) {
  const Puzzle& puzzle = call.puzzle();
  CaseSet set = single_case(puzzle, puzzle.identity(), read_goal(call, request),
                            read_free_turns(call, request.free));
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

/// "pll", "pll/T", "OLL 27", "my-sheet/name" or cycles.
CaseSet read_case(const ScrambleRequest& request, Call& call, const std::string& typed) {
  const Puzzle& puzzle = call.puzzle();
  const size_t slash = typed.rfind('/');
  const std::string source = typed.substr(0, slash);
  const std::map<std::string, uint64_t> sheets = SheetTable(call.processes()).sheets();
  const bool is_sheet = sheets.contains(typed) || sheets.contains(source);
  const bool is_file =
      !call.door().is_confined && (typed.ends_with(".toml") || source.ends_with(".toml"));
  std::optional<CaseSet> set;
  std::string name =
      slash == std::string::npos || sheets.contains(typed) || typed.ends_with(".toml")
          ? ""
          : typed.substr(slash + 1);
  const std::optional<std::string> free = request.free == "none" ? "" : request.free;
  if (is_sheet) set = sheet_as_set(request, call, name.empty() ? typed : source);
  if (is_file) set = load_set(puzzle, name.empty() ? typed : source, free);
  for (const std::string& builtin : builtin_sets(puzzle)) {
    const bool is_prefix = in_capitals(typed).starts_with(in_capitals(builtin) + " ");
    if (set || (!is_prefix && in_capitals(source) != in_capitals(builtin))) continue;
    set = load_set(puzzle, builtin, free);
    if (is_prefix) name = typed.substr(builtin.size());
  }
  const bool is_own = is_sheet || !set;
  if (!set && typed.find_first_of("(->") == std::string::npos)
    reject("unknown case '{}': give a set ({}), SET/NAME, SHEET/NAME, or the cycles that solve it",
           typed, join(builtin_sets(puzzle), ", "));
  if (!set)
    set = single_case(puzzle, parse_cycles(puzzle.layout(), typed), read_goal(call, request),
                      read_free_turns(call, request.free));
  if (!name.empty()) keep_named(*set, name);
  if (set->cases.empty())
    reject("'{}' names no case: `generate` and `export` list the names", typed);
  if (!is_own) return *set;
  const Legality legality(MoveSet::usual(puzzle));
  for (const Case& one : set->cases) legality.require(one.state);
  find_what_stays(puzzle, *set);
  return *set;
}

}  // namespace

void declare(Form& form, ScrambleRequest& request) {
  form.add("seed", &request.seed, "TEXT", "The same seed gives the same scrambles");
  form.number("count", request.count, 1, 1000000, "How many (default 1)").letter = 'n';
  form.add("case", &request.which_case, "CASE",
           "Practise a set (pll), a case (pll/T), one of a sheet's, or what solves cycles");
  declare_goal(form, request);
  form.add("free", &request.free, "U", "With ‹case›, a turn to vary before and after");
  declare_memory(form, request);
}

ScrambleResult run(const ScrambleRequest& request, Call& call) {
  const Puzzle& puzzle = call.puzzle();
  std::random_device entropy;
  ScrambleResult result;
  result.seed = request.seed.value_or(fmt::format("{:08x}{:08x}", entropy(), entropy()));
  const uint64_t seed = hash_text(result.seed);
  const auto count = static_cast<size_t>(request.count.value_or(1));
  const auto add = [&](const Moves& moves, const Text& name) {
    ScrambleResult::Scramble& scramble = result.scrambles.emplace_back();
    scramble.moves = format_moves(puzzle, moves);
    scramble.which_case = name;
    if (!call.door().wants_json) return;
    const Effect state = puzzle.effect_of(moves);
    scramble.cycles = format_cycles(puzzle.layout(), state);
    if (!puzzle.spec().facelets.empty()) scramble.facelets = format_facelets(puzzle, state);
  };

  if (request.which_case) {
    const CaseSet set = read_case(request, call, *request.which_case);
    for (const PracticeScramble& one :
         practice_scrambles(puzzle, set, seed, count, call.memory(), call.stop()))
      add(one.moves, set.cases[one.which].name);
    return result;
  }
  if (request.ignore || request.orient || request.free)
    reject("‹ignore›, ‹orient› and ‹free› go with ‹case›");
  const Scrambles scrambles = random_scrambles(puzzle, seed, count, call.memory(), call.stop());
  result.uniform = scrambles.uniform;
  if (!scrambles.uniform)
    call.note(fmt::format("{} has no method, so these are random moves", puzzle.name()));
  for (const Moves& moves : scrambles.strings) add(moves, {});
  return result;
}

void write(const ScrambleResult::Scramble& scramble, Record& record) {
  record.add("moves", scramble.moves)
      .add("cycles", scramble.cycles)
      .add_some("facelets", scramble.facelets)
      .add_some("case", scramble.which_case);
}

void write(const ScrambleResult& result, Record& record) {
  record.add("seed", result.seed)
      .add("uniform", result.uniform)
      .add_list("scrambles", result.scrambles);
}

}  // namespace twistbook::service
