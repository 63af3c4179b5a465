#include "solver/practice/smart_cube.h"

namespace twistbook {
namespace {

/// Types face turns with the `allowed` turns, wherever one of those stands for the next one or two.
Moves typed_with(const Respeller& respeller, const MoveSet& allowed,
                 std::span<const MoveId> turns) {
  const Puzzle& puzzle = allowed.puzzle();
  const Symmetry* hold = &puzzle.symmetries().front();
  Moves typed;
  while (!turns.empty()) {
    MoveId best = hold->turn_image[turns.front()];
    size_t covered = allowed.contains(best) ? 1 : 0;
    for (const MoveId move : allowed.moves()) {
      const Moves plain = respeller.turn_after(*hold, move).turns;
      if (plain.size() <= covered || plain.size() > turns.size() ||
          !std::ranges::is_permutation(plain, turns.first(plain.size())))
        continue;
      best = move;
      covered = plain.size();
    }
    typed.push_back(best);
    hold = respeller.turn_after(*hold, best).rotation;
    turns = turns.subspan(std::max<size_t>(1, covered));
  }
  return typed;
}

}  // namespace

bool hides_grip(const Method& method, const SpeedSolve& solve, const CutSolve& cut) {
  const Puzzle& puzzle = method.puzzle();
  if (!MoveSet::usual(puzzle).contains_all(solve.moves)) return false;
  const size_t base = method.base.value_or(0);
  const bool has_base_down = cut.steps.front().from.grip->forward[base] == base;
  return !solve.seconds.empty() || solve.line_ends.size() == 1 || !has_base_down;
}

Moves with_half_turns(const Puzzle& puzzle, std::span<const MoveId> moves) {
  Moves merged;
  for (const MoveId move : moves) {
    const bool repeats = !merged.empty() && merged.back() == move && puzzle.inverse(move) != move;
    if (repeats) merged.pop_back();
    merged.push_back(repeats ? puzzle.merge(move, move).value_or(move) : move);
  }
  return merged;
}

HeldStep guess_how_held(const Solver& solver, const Start& from, std::span<const MoveId> reported) {
  const Puzzle& puzzle = solver.method().puzzle();
  const Stage& stage = *solver.plan().points()[from.point].stage;
  const Respeller respeller(puzzle);
  const MoveSet allowed = stage.habits.turns ? *stage.habits.turns : MoveSet::usual(puzzle);
  Moves turns = with_half_turns(puzzle, reported);
  // The two halves of M2 arrive in turn, as R L' R L'.
  if (allowed.touched_centres().any()) turns = skeleton_of(puzzle, {turns, {}});
  // Nobody rotates for an algorithm, but they meet it in any grip that the solve has had.
  std::vector<const Symmetry*> grips =
      stage.habits.grips.empty() ? solver.method().stages.front().habits.grips : stage.habits.grips;
  if (grips.empty()) grips = {&puzzle.symmetries().front()};
  std::vector<HeldStep> guesses;
  for (const Symmetry* grip : grips) {
    const Symmetry& rotation = rotation_by(puzzle, from.grip->backward.then(grip->forward));
    guesses.push_back({grip, typed_with(respeller, allowed, image_of(rotation, turns))});
  }
  return std::ranges::min(
      guesses, {}, [&](const HeldStep& guess) { return solver.cost_for(stage).of(guess.moves); });
}

Moves spelt_like(const Puzzle& puzzle, const Moves& turns, const Moves& algorithm) {
  const Respeller respeller(puzzle);
  const std::optional<Respeller::Spelling> known = respeller.in_default_moves(algorithm);
  const Moves own = skeleton_of(puzzle, {turns, {}});
  if (!known || known->turns.size() > own.size()) return turns;
  for (size_t first = 0; first <= std::min<size_t>(1, own.size() - known->turns.size()); ++first) {
    const auto middle = std::span(own).subspan(first, known->turns.size());
    // Turns that commute arrive in either order.
    if (!std::ranges::is_permutation(middle, known->turns) ||
        puzzle.effect_of(middle) != puzzle.effect_of(known->turns))
      continue;
    Moves spelt(own.begin(), own.begin() + static_cast<ptrdiff_t>(first));
    std::ranges::copy(algorithm, std::back_inserter(spelt));
    std::ranges::copy(image_of(*known->rotation, std::span(own).subspan(first + middle.size())),
                      std::back_inserter(spelt));
    return spelt;
  }
  return turns;
}

}  // namespace twistbook
