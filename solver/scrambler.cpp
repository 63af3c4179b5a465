#include "solver/scrambler.h"

#include "puzzle/error.h"
#include "puzzle/notation.h"
#include "search/parallel.h"
#include "solver/grow.h"
#include "solver/holding.h"
#include "solver/layered.h"
#include "solver/live.h"
#include "solver/shortest.h"

namespace twistbook {
namespace {

/// Up to this many states, a shortest string takes milliseconds to find.
constexpr double kMostStatesToSearch = 1e10;

/// Mixing takes a few moves for each piece.
constexpr size_t kRandomMovesForPiece = 2;

Moves random_moves(const MoveSet& moves, std::mt19937_64& random) {
  const size_t wanted = kRandomMovesForPiece * moves.touched().count() + random() % 2;
  Moves line;
  for (size_t tries = 0; line.size() < wanted && tries < 100 * wanted; ++tries) {
    append_cancelling(moves.puzzle(), line, Moves{moves.moves()[random() % moves.moves().size()]});
  }
  return line;
}

}  // namespace

Scrambles random_scrambles(const Puzzle& puzzle, uint64_t seed, size_t count, size_t memory,
                           const Stop& stop) {
  const MoveSet moves(puzzle, "");
  const Group group(puzzle.layout().stickers(), moves.effects());
  std::vector<Moves> scrambles(count);
  const auto generator = [&](size_t index) { return std::mt19937_64(mix(mix(seed) + index)); };
  const auto fill = [&](const std::function<Moves(const Effect&)>& perform) {
    for_each_in_parallel(count, [&](size_t index, size_t) {
      std::mt19937_64 random = generator(index);
      const Effect state = group.random_element(random);
      scrambles[index] = perform(state);
      if (stop.requested() || as_held(puzzle, puzzle.effect_of(scrambles[index])) != as_held(puzzle, state))
        fail(ErrorKind::not_found, "no scramble was found");
    });
  };
  SearchObserver quiet;
  if (group.order() <= kMostStatesToSearch) {
    fill([&](const Effect& state) {
      const Shortest found =
          find_shortest(moves, state, {0, kMaxDepth, 1, memory / worker_count()}, quiet, stop);
      return found.words.empty() ? Moves() : found.words.front().moves();
    });
    return {scrambles, true};
  }
  if (puzzle.spec().scramble_method.empty()) {
    for (size_t index = 0; index < count; ++index) {
      std::mt19937_64 random = generator(index);
      scrambles[index] = random_moves(moves, random);
    }
    return {scrambles, false};
  }
  const Method method = load_method(puzzle, puzzle.spec().scramble_method);
  if (method.live) {
    const LiveSolver solver(method, SIZE_MAX, stop);
    fill([&](const Effect& state) { return invert(puzzle, solver.solve(state, 0).line); });
    return {scrambles, true};
  }
  Library scratch("");
  ProcessTable processes(scratch, puzzle);
  grow_starter(processes, method, memory, quiet, stop);
  MethodIndex index(processes, method, stop);
  const LayeredSolver solver(index);
  fill([&](const Effect& state) { return solver.compose(state); });
  return {scrambles, true};
}

}  // namespace twistbook
