#include "solver/practice/blindfold_cut.h"

#include <set>

#include "puzzle/respelling.h"

namespace twistbook {
namespace {

/// Two 3-cycles may cancel into each other. A turn of a face changes more.
constexpr size_t kMostPiecesInAlgorithm = 6;
constexpr size_t kMostMovesInAlgorithm = 60;
constexpr size_t kFewestAlgorithms = 5;
constexpr size_t kPiecesInCycle = 3;

/// But for the centres, which the M2 of a swap takes along.
size_t pieces_changed(const Puzzle& puzzle, const Effect& effect) {
  return (puzzle.layout().moved_by(effect) & ~puzzle.spec().frame).count();
}

/// What some moves do, if that can be one algorithm.
std::optional<Effect> as_algorithm(const Puzzle& puzzle, const Effect& effect, bool is_line) {
  Effect seen = std::ranges::min({effect, without_net_rotation(puzzle, effect)}, {},
                                 [&](const Effect& one) { return pieces_changed(puzzle, one); });
  const size_t changed = pieces_changed(puzzle, seen);
  if (changed == 0 || changed > kMostPiecesInAlgorithm) return std::nullopt;
  // Half of a commutator may be a slice, which changes few pieces too.
  const bool moves_centres = (puzzle.layout().moved_by(seen) & puzzle.spec().frame).any();
  if (moves_centres && !is_line && seen.order() != 2) return std::nullopt;
  return seen;
}

/// Into as many algorithms as can be.
std::vector<BlindfoldStep> cut_finest(const Puzzle& puzzle, const SpeedSolve& solve,
                                      bool at_lines) {
  const size_t first = opening_rotations(puzzle, solve.moves);
  const size_t last = solve.moves.size();
  std::vector<std::vector<BlindfoldStep>> finest(last + 1);  // by how many moves are cut
  for (size_t begin = first; begin < last; ++begin) {
    if (begin > first && finest[begin].empty()) continue;
    Effect effect = puzzle.identity();
    for (size_t end = begin + 1; end <= std::min(last, begin + kMostMovesInAlgorithm); ++end) {
      effect = effect.then(puzzle.moves()[solve.moves[end - 1]].effect);
      if (at_lines && !std::ranges::binary_search(solve.line_ends, end)) continue;
      if (finest[end].size() > finest[begin].size()) continue;
      if (const std::optional<Effect> algorithm = as_algorithm(puzzle, effect, at_lines)) {
        finest[end] = finest[begin];
        finest[end].push_back({end, *algorithm});
      }
    }
  }
  return finest[last];
}

}  // namespace

std::vector<BlindfoldStep> cut_blindfold(const Puzzle& puzzle, const SpeedSolve& solve) {
  for (const bool at_lines : {true, false}) {
    std::vector<BlindfoldStep> steps = cut_finest(puzzle, solve, at_lines);
    if (steps.size() >= kFewestAlgorithms) return steps;
  }
  return {};
}

std::pair<size_t, size_t> likeness(const Method& method, std::span<const BlindfoldStep> steps) {
  const Puzzle& puzzle = method.puzzle();
  const Layout& layout = puzzle.layout();
  std::set<size_t> like_steps;
  size_t orbits_seen = 0;
  for (const MemoOrbit& orbit : method.stages.front().habits.memo) {
    const size_t pieces =
        orbit.swap.empty() ? kPiecesInCycle : layout.moved_by(puzzle.effect_of(orbit.swap)).count();
    bool is_seen = false;
    for (const BlindfoldStep& step : steps) {
      if (layout.moved_by(step.effect).count() != pieces) continue;
      like_steps.insert(step.end);
      is_seen = true;
    }
    orbits_seen += is_seen ? 1 : 0;
  }
  return {like_steps.size(), orbits_seen};
}

}  // namespace twistbook
