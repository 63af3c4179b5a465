#include "service/jobs/scramble.h"

#include <random>

#include "base/budget.h"
#include "notation/cycles.h"
#include "notation/facelets.h"
#include "notation/move_text.h"
#include "service/parts/named_cases.h"
#include "service/record.h"
#include "solver/practice/practice.h"
#include "solver/practice/scrambler.h"

namespace twistbook::service {

void declare(Form& form, ScrambleRequest& request) {
  form.add("seed", &request.seed, "TEXT", "The same seed gives the same scrambles");
  form.number("count", request.count, 1, 1000000, "How many (default 1)").letter = 'n';
  form.add("case", &request.which_case, "CASE",
           "Practise a set (pll), a case (pll/T), one of a sheet's, or what solves cycles");
  declare_goal(form, request);
  form.add("free", &request.free, "U", "With ‹case›, a turn to vary before and after");
  declare_tables(form, request);
}

ScrambleResult run(const ScrambleRequest& request, Call& call) {
  const Puzzle& puzzle = call.puzzle();
  std::random_device entropy;
  ScrambleResult result;
  result.seed = request.seed.value_or(fmt::format("{:08x}{:08x}", entropy(), entropy()));
  const uint64_t seed = hash_text(result.seed);
  const auto count = static_cast<size_t>(request.count.value_or(1));
  // Growing by doubling would for a moment take three times the memory.
  result.scrambles.reserve(count);
  const auto add = [&](const Moves& moves, const Text& name) {
    heed_budget("scrambling");
    ScrambleResult::Scramble& scramble = result.scrambles.emplace_back();
    scramble.moves = format_moves(puzzle, moves);
    scramble.which_case = name;
    if (!call.door().wants_json) return;
    const Effect state = puzzle.effect_of(moves);
    scramble.cycles = format_cycles(puzzle.layout(), state);
    if (!puzzle.spec().facelets.empty()) scramble.facelets = format_facelets(puzzle, state);
  };

  if (request.which_case) {
    const CaseSet set = read_case(call, *request.which_case, request, request.free);
    for (const PracticeScramble& one :
         practice_scrambles(puzzle, set, seed, count, call.guidance(), call.stop()))
      add(one.moves, set.cases[one.which].name);
    return result;
  }
  if (request.ignore || request.orient || request.alike || request.free)
    reject("‹ignore›, ‹orient›, ‹alike› and ‹free› go with ‹case›");
  const Scrambles scrambles = random_scrambles(puzzle, seed, count, call.guidance(), call.stop());
  result.uniform = scrambles.uniform;
  const ScrambleRule& rule = puzzle.spec().scramble_rule;
  if (!scrambles.uniform && rule.moves == 0 && rule.parts.empty())
    call.note(fmt::format("{} has no method, so these are random moves", puzzle.name()));
  for (const Moves& moves : scrambles.strings) add(moves, {});
  for (size_t i = 0; i < scrambles.spellings.size(); ++i)
    result.scrambles[i].moves = scrambles.spellings[i];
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
      .add("scrambles", result.scrambles)
      .as_table();
}

}  // namespace twistbook::service
