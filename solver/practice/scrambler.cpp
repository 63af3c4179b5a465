#include "solver/practice/scrambler.h"

#include "base/budget.h"
#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "notation/move_text.h"
#include "search/chooser.h"
#include "search/two_phase/two_phase.h"
#include "solver/grow/method_growth.h"
#include "solver/solve/beam/solver.h"
#include "solver/solve/method/holding.h"

namespace twistbook {
namespace {

/// Up to this many states, a shortest string takes milliseconds to find.
constexpr double kMostStatesToSearch = 1e10;

/// Mixing takes a few moves for each piece.
constexpr size_t kRandomMovesForPiece = 2;

/// A scramble may be so much longer than the usual shortest string: 21 moves on the cube.
constexpr int kMovesOverShortest = 4;
/// After which a longer one will do.
constexpr double kMostWorkForScramble = 3e7;

Moves random_moves(const MoveSet& moves, std::mt19937_64& random) {
  const size_t by_rule = moves.puzzle().spec().scramble_rule.moves;
  const size_t wanted =
      by_rule > 0 ? by_rule : kRandomMovesForPiece * moves.touched().count() + random() % 2;
  Moves line;
  for (size_t tries = 0; line.size() < wanted && tries < 100 * wanted; ++tries) {
    append_cancelling(moves.puzzle(), line, Moves{moves.moves()[random() % moves.moves().size()]});
  }
  return line;
}

std::string random_parts(const ScrambleRule& rule, std::mt19937_64& random) {
  std::vector<std::string> chosen;
  for (size_t time = 0; time < rule.times; ++time) {
    for (const std::string& part : rule.parts) {
      const std::vector<std::string> choices = split(part, "|");
      chosen.push_back(choices[random() % choices.size()]);
    }
  }
  return join(chosen, " ");
}

std::vector<Moves> find_strings(const Puzzle& puzzle, const std::vector<Effect>& states,
                                const Guidance& guidance, const Stop& stop) {
  if (states.empty()) return {};
  const auto each = [&](const std::function<Moves(const Effect&)>& perform) {
    std::vector<Moves> strings(states.size());
    for_each_in_parallel(states.size(), [&](size_t index, size_t) {
      strings[index] = perform(states[index]);
      if (stop.requested() ||
          !looks_solved(puzzle, states[index].then(puzzle.effect_of(strings[index]).inverse())))
        fail(ErrorKind::not_found, "no scramble was found");
    });
    return strings;
  };
  const MoveSet moves = MoveSet::usual(puzzle);
  Progress quiet;
  const double effects = Group(puzzle.layout().stickers(), moves.effects()).order();
  if (effects <= kMostStatesToSearch) {
    const Goal solved = Goal(puzzle.layout()).with_home(puzzle.layout().all_pieces());
    return each([&](const Effect& state) {
      StateSearch search(moves, solved, guidance.memory / worker_count(), {});
      return search.shortest(state.inverse(), kMaxDepth, quiet, stop).value_or(Word()).moves();
    });
  }
  if (const std::optional<TwoPhase::Split> split = TwoPhase::split_of(moves)) {
    GuideStore guides("");
    const TwoPhase search(moves, *split, guides);
    const int enough = StringCounts(moves).longest_within(effects, kMaxDepth) + kMovesOverShortest;
    return each([&](const Effect& state) {
      TwoPhase::Attempt attempt;
      search.improve(state, attempt, {kMostWorkForScramble, enough}, stop);
      return attempt.best.value_or(Word()).moves();
    });
  }
  const Method method = load_method(puzzle, puzzle.spec().scramble_method);
  Library scratch("");
  ProcessTable processes(scratch, puzzle);
  grow_starter(processes, method, guidance.memory, quiet, stop);
  // Smaller tables would give other strings, and a seed's must be the same on every machine.
  const Solver solver(method, &processes,
                      {.memory = SIZE_MAX,
                       .means = {guidance, &Budget::progress(), SearchMeans::LargeTables::never}},
                      stop);
  if (method.has_live_stage())
    return each([&](const Effect& state) {
      return invert(puzzle, solver.solve(state, {.seconds = 0}, stop).line);
    });
  return each([&](const Effect& state) { return solver.compose(state, stop); });
}

}  // namespace

Scrambles random_scrambles(const Puzzle& puzzle, uint64_t seed, size_t count,
                           const Guidance& guidance, const Stop& stop) {
  const MoveSet moves = MoveSet::usual(puzzle);
  const ScrambleRule& rule = puzzle.spec().scramble_rule;
  if (rule.moves > 0 || !rule.parts.empty()) {
    Scrambles by_rule{{}, false};
    for (size_t index = 0; index < count; ++index) {
      heed_budget("scrambling");
      std::mt19937_64 random(mix(mix(seed) + index));
      by_rule.strings.push_back(
          rule.moves > 0
              ? random_moves(moves, random)
              : parse_moves(puzzle, by_rule.spellings.emplace_back(random_parts(rule, random))));
    }
    return by_rule;
  }
  const Group group(puzzle.layout().stickers(), moves.effects());
  const bool uniform = group.order() <= kMostStatesToSearch ||
                       !puzzle.spec().scramble_method.empty() || TwoPhase::split_of(moves);
  std::vector<Moves> scrambles;
  std::vector<Effect> states;
  for (size_t index = 0; index < count; ++index) {
    heed_budget("scrambling");
    std::mt19937_64 random(mix(mix(seed) + index));
    uniform ? states.push_back(group.random_element(random))
            : scrambles.push_back(random_moves(moves, random));
  }
  return {uniform ? strings_leading_to(puzzle, states, guidance, stop) : scrambles, uniform};
}

std::vector<Moves> strings_leading_to(const Puzzle& puzzle, const std::vector<Effect>& states,
                                      const Guidance& guidance, const Stop& stop) {
  std::vector<Moves> strings;
  try {
    if (finishes_within(stop, [&] { strings = find_strings(puzzle, states, guidance, stop); }))
      return strings;
  } catch (const Error& error) {
    // A solver that is stopped finds nothing, which is no fault of its method.
    if (error.kind() != ErrorKind::not_found || !stop.requested()) throw;
  }
  fail(ErrorKind::not_found, "there was no time to make {}: ask for fewer, or allow longer",
       counted(states.size(), "scramble"));
}

}  // namespace twistbook
