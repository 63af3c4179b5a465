#include "solver/solve/method/start.h"

#include <algorithm>

#include "base/error.h"
#include "solver/solve/method/holding.h"

namespace twistbook {
namespace {

/// Passes every step whose goal is met.
void pass_steps_done(const Plan& plan, Start& start) {
  while (start.point != Plan::kEnd) {
    const Plan::Point& point = plan.points()[start.point];
    if (point.starts_stage && point.stage->any_hold) {
      if (!start.given[1].empty())
        reject("stage '{}' renames the colours, so no moves on the inverse can come before it",
               point.stage->name());
      start.state = as_held(plan.method().puzzle(), start.state);
    }
    const auto done = std::ranges::find_if(point.choices, [&](const Plan::Choice& choice) {
      return choice.step.after.met_by(start.state);
    });
    if (done == point.choices.end()) return;
    start.point = done->to;
    ++start.steps_done;
  }
}

}  // namespace

std::optional<Start> start_after(const Plan& plan, const Legality& legality,
                                 const Respeller& respeller, const Start& start,
                                 const Sides& given) {
  const Puzzle& puzzle = plan.method().puzzle();
  std::optional<Start> furthest;
  // A wide turn may be one of the method's moves, or a face turn and a rotation.
  for (const bool is_plain : {false, true}) {
    Start next = start;
    for (size_t side = 0; side < given.size(); ++side) {
      const auto turns = respeller.without_rotations(given.at(side));
      if (!turns) reject("a rotation in these moves is no symmetry of the puzzle");
      Moves& seen = next.given.at(side) = image_of(*start.hold, turns->turns);
      Effect rotation = start.hold->backward.then(turns->rotation->forward);
      if (const auto plain = is_plain ? respeller.in_default_moves(seen) : std::nullopt) {
        seen = plain->turns;
        rotation = plain->rotation->forward.then(rotation);
      }
      if (side == 0) next.grip = &rotation_by(puzzle, rotation);
    }
    next.state = puzzle.effect_of(next.given[1])
                     .inverse()
                     .then(start.state)
                     .then(puzzle.effect_of(next.given[0]));
    if (!legality.can_make(next.state) ||
        !plan.method().stages.front().whole.before.met_by(next.state))
      continue;
    pass_steps_done(plan, next);
    if (!furthest || next.steps_done > furthest->steps_done) furthest = std::move(next);
  }
  return furthest;
}

}  // namespace twistbook
