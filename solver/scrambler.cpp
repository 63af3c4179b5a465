#include "solver/scrambler.h"

#include "puzzle/error.h"
#include "search/parallel.h"
#include "solver/grow.h"
#include "solver/layered.h"
#include "solver/shortest.h"

namespace twistbook {
namespace {

/// Up to this many states, a shortest string takes milliseconds to find.
constexpr double kMostStatesToSearch = 1e10;

}  // namespace

std::vector<Moves> random_scrambles(const Puzzle& puzzle, uint64_t seed, size_t count, size_t memory,
                                    const Stop& stop) {
  const MoveSet moves(puzzle, "");
  const Group group(puzzle.layout().stickers(), moves.effects());
  std::vector<Moves> scrambles(count);
  const auto fill = [&](const std::function<Moves(const Effect&)>& perform) {
    for_each_in_parallel(count, [&](size_t index, size_t) {
      std::mt19937_64 random(mix(mix(seed) + index));
      const Effect state = group.random_element(random);
      scrambles[index] = perform(state);
      if (stop.requested() || puzzle.effect_of(scrambles[index]) != state)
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
    return scrambles;
  }
  Library scratch("");
  ProcessTable processes(scratch, puzzle);
  const Method method = load_method(puzzle, "");
  grow_starter(processes, method, memory, quiet, stop);
  MethodIndex index(processes, method, stop);
  const LayeredSolver solver(index);
  fill([&](const Effect& state) { return solver.compose(state); });
  return scrambles;
}

}  // namespace twistbook
