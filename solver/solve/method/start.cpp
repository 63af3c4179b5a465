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

/// A person may have turned the puzzle in any way, since they go by what they see.
std::optional<Start> start_as_held(const Plan& plan, const Start& start, const Moves& given) {
  const Effect held =
      start.state.then(start.hold->backward).then(plan.method().puzzle().effect_of(given));
  std::optional<Start> furthest;
  for (const Viewer::View& view : Viewer(plan.method()).views_of(held)) {
    Start next{start.hold, view.state, start.point, {}, 0, view.grip};
    pass_steps_done(plan, next);
    if (!furthest || next.steps_done > furthest->steps_done) furthest = std::move(next);
  }
  return furthest;
}

}  // namespace

Viewer::Viewer(const Method& method) : puzzle_(method.puzzle()) {
  for (const Symmetry& rotation : puzzle_.symmetries()) {
    if (rotation.notation && method.stages.front().whole.before.met_by(rotation.forward) &&
        contains(method.moves.touched(), puzzle_.layout().moved_by(rotation.forward)))
      unseen_.push_back(&rotation);
  }
}

std::vector<Viewer::View> Viewer::views_of(const Effect& held) const {
  const Symmetry* net = puzzle_.net_rotation(held);
  if (net == nullptr) return {};
  std::vector<View> views;
  views.reserve(unseen_.size());
  for (const Symmetry* unseen : unseen_) {
    const Symmetry* grip =
        unseen->number == 0 ? net : &rotation_by(puzzle_, unseen->forward.then(net->forward));
    views.push_back({held.then(grip->backward), grip});
  }
  return views;
}

std::optional<Start> start_after(const Plan& plan, const Legality& legality,
                                 const Respeller& respeller, const Start& start,
                                 const Sides& given) {
  const Puzzle& puzzle = plan.method().puzzle();
  if (plan.method().is_human() && !plan.method().is_blindfold())
    return start_as_held(plan, start, given[0]);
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
