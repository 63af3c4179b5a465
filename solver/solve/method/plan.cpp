#include "solver/solve/method/plan.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "base/budget.h"
#include "base/error.h"
#include "base/text.h"
#include "solver/solve/method/holding.h"

namespace twistbook {

namespace {

/// A span over more stages has too many cases for a table, so it is sought only if it ends the
/// solve.
constexpr size_t kMostStagesInTabledSpan = 3;

}  // namespace

Plan::Plan(const Method& method)
    : method_(method), all_moves_(std::make_shared<MoveSet>(method.moves)) {
  for (const Stage& stage : method.stages) {
    heed_budget("preparing the method");
    std::vector<Stage::Fork> forks = stage.forks(method.puzzle().layout());
    std::unordered_map<PieceSet, size_t> point_of = {
        {stage.demand.pieces(), points_.size() + forks.size()}};
    for (size_t i = 0; i < forks.size(); ++i) point_of[forks[i].done] = points_.size() + i;
    for (Stage::Fork& fork : forks) {
      const bool named = fork.steps_taken < stage.step_names.size();
      Point& point =
          points_.emplace_back(Point{&stage,
                                     fork.steps_taken == 0,
                                     named ? stage.step_names[fork.steps_taken] : stage.name(),
                                     {},
                                     {}});
      for (Stage::Choice& choice : fork.choices)
        point.choices.push_back(
            {std::move(choice.step), point_of.at(choice.done), choice.done & ~fork.done});
      if (const auto& shortcut = fork.shortcut) point.shortcut = {*shortcut, kEnd, {}};
    }
  }
  const auto add = [&](Choice& choice) {
    if (choice.to == points_.size()) choice.to = kEnd;

    choices_.push_back(&choice);
  };
  for (Point& point : points_) {
    std::ranges::for_each(point.choices, add);
    if (point.shortcut) add(*point.shortcut);
  }
}

size_t Plan::after_stage(size_t point) const {
  const Stage* stage = points_[point].stage;
  while (point != kEnd && points_[point].stage == stage) point = points_[point].choices.front().to;
  return point;
}

std::vector<Plan::Span> Plan::spans_from(size_t point) const {
  const Layout& layout = method_.puzzle().layout();
  const Point& from = points_[point];
  const Goal& before = from.choices.front().step.before;
  std::vector<Span> spans;
  std::vector<std::string> covers;
  std::shared_ptr<const MoveSet> moves = from.stage->whole.moves;
  PieceSet pieces;
  bool changes_goals = false;
  for (size_t at = point, steps = 1, stages = 0; at != kEnd; ++steps) {
    const Point& here = points_[at];
    const Stage& stage = *here.stage;
    // Or any string that the library has for the whole state would leave no stages at all.
    if (from.stage == &method_.stages.front() && &stage != from.stage) break;
    if (covers.empty() || covers.back() != here.name) covers.push_back(here.name);
    // A span may use what its stages may.
    if (!moves->contains_all(stage.moves().moves()))
      moves = stage.moves().contains_all(moves->moves()) ? stage.whole.moves : all_moves_;
    changes_goals =
        changes_goals || (&stage != from.stage && (stage.any_hold || stage.starts_afresh));
    pieces |= here.choices.front().pieces;
    at = here.choices.front().to;
    if (at != kEnd && points_[at].stage == &stage) continue;
    const bool is_tabled = ++stages <= kMostStagesInTabledSpan && !changes_goals;
    if (steps == 1 || (at != kEnd && !is_tabled)) continue;
    const std::string name = covers.size() > 1 ? join(covers, " + ") : layout.format_pieces(pieces);
    spans.push_back(
        {{{name, before, stage.whole.after, moves}, at, pieces},
         covers,
         at == kEnd || pieces == method_.moves.touched() ? name : layout.format_pieces(pieces)});
  }
  return spans;
}

std::vector<const Symmetry*> Plan::holds(const Faces& faces, bool takes_any) const {
  const Puzzle& puzzle = method_.puzzle();
  const Layout& layout = puzzle.layout();
  if (!faces.empty() && !method_.base)
    reject("method {} starts on no face, so it cannot take ‹cross›", method_.name);
  std::vector<const Symmetry*> result;
  Faces taken;
  for (const Symmetry& hold : puzzle.symmetries()) {
    if (!hold.notation || (method_.keeps_moves && !method_.moves.preserved_by(hold))) continue;
    const bool takes_all = method_.all_holds || takes_any;
    const std::string face = face_name(layout, hold.backward[method_.base.value_or(0)]);
    const bool is_wanted = faces.contains(face) && (takes_all || !taken.contains(face));
    // Held by a corner, any hold may have a wanted colour at its base: see `starts_on`.
    if (!(faces.empty() ? takes_all || hold.number == 0 : is_wanted || is_held_by_a_piece(puzzle)))
      continue;
    result.push_back(&hold);
    taken.insert(face);
  }
  if (result.empty())
    reject("no way of holding the puzzle starts on '{}'", join({faces.begin(), faces.end()}, ","));
  return result;
}

bool Plan::starts_on(const Faces& faces, const Symmetry& hold, const Effect& state) const {
  const Puzzle& puzzle = method_.puzzle();
  if (faces.empty() || !is_held_by_a_piece(puzzle)) return true;
  const size_t at_base = state.inverse()[hold.backward[method_.base.value_or(0)]];
  return faces.contains(face_name(puzzle.layout(), at_base));
}

std::vector<const Symmetry*> Plan::distinct_holds(const Faces& faces, bool takes_any) const {
  std::vector<const Symmetry*> result = holds(faces, takes_any);
  std::set<uint64_t> seen;
  std::erase_if(result, [&](const Symmetry* hold) {
    const Symmetry& back = method_.puzzle().symmetries()[hold->inverse];
    heed_budget("preparing the method");
    uint64_t goals = 0;
    for (const Choice* choice : choices_) {
      uint64_t moves = 0;
      for (const MoveId move : choice->step.moves->moves()) moves += mix(back.turn_image[move]);
      goals += choice->step.after.image(back).hash(moves);
    }
    return !seen.insert(goals).second;
  });
  return result;
}

}  // namespace twistbook
