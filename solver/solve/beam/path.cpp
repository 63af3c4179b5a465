#include "solver/solve/beam/path.h"

#include "base/text.h"
#include "solver/solve/method/holding.h"

namespace twistbook {
namespace {

/// `shown` is how the user holds the puzzle, against how the path does.
std::string name_of_step(const Exit& exit, const Symmetry& shown) {
  const Plan::Choice& choice = *exit.choice;
  const Stage& stage = *exit.point->stage;
  if (stage.demand.subgroup && exit.span == nullptr && !exit.ends_skeleton())
    return std::string(trim(choice.step.name + " " + axis_of(stage, shown)));
  const bool names_stages = exit.span != nullptr && exit.span->covers.size() > 1;
  if (stage.at_a_time == 0 || names_stages || exit.ends_skeleton() || shown.number == 0)
    return choice.step.name;
  const Layout& layout = choice.step.after.layout();
  return layout.format_pieces(layout.carry(choice.pieces, shown.forward));
}

std::vector<SolvedStep> parts_of(const Puzzle& puzzle, const Taken& taken, const Symmetry& shown) {
  const Offer& offer = taken.offer;
  const std::string name = name_of_step(*taken.exit, shown);
  std::vector<SolvedStep> parts;
  if (offer.route) {
    parts = offer.route->parts;
  } else {
    parts.push_back({name, {}, taken.exit->source->process_of(offer)});
    append_cancelling(puzzle, parts.back().moves, offer.word);
  }
  for (size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].name.empty())
      parts[i].name = fmt::format("{}, {} of {}", name, i + 1, parts.size());
    if (shown.number != 0) parts[i].moves = image_of(puzzle, shown, parts[i].moves);
  }
  std::erase_if(parts, [](const SolvedStep& part) { return part.moves.empty(); });
  return parts;
}

/// Adds the steps that the path took in one stage of its method.
void add_stage(const Puzzle& puzzle, const Path& path, const Stage& stage, const Symmetry& shown,
               std::vector<SolvedStage>& stages) {
  const size_t first = stages.size();
  for (const Taken& taken : path.steps) {
    const Exit& exit = *taken.exit;
    if (exit.point->stage != &stage) continue;
    std::vector<SolvedStep> parts = parts_of(puzzle, taken, shown);
    const bool is_line_up =
        exit.ends_skeleton() && exit.choice->step.before == exit.choice->step.after;
    if (is_line_up && parts.empty()) continue;
    if (exit.span != nullptr && exit.span->covers.size() > 1) {
      stages.push_back({exit.choice->step.name, parts, taken.on_inverse, {}, exit.span->covers});
      continue;
    }
    const bool is_apart = exit.ends_skeleton() && (stage.shortcut_is_stage || !stage.shortcut);
    const std::string& name = is_apart ? exit.choice->step.name : exit.point->name;
    const auto steps_on = [&](bool on_inverse) -> std::vector<SolvedStep>& {
      if (stages.size() == first || stages.back().name != name ||
          stages.back().on_inverse != on_inverse)
        stages.push_back({name, {}, on_inverse});
      return stages.back().steps;
    };
    if (taken.lead != nullptr)
      steps_on(!taken.on_inverse)
          .push_back({name_of_step(exit, shown), image_of(shown, taken.lead->word), {}});
    std::ranges::move(parts, std::back_inserter(steps_on(taken.on_inverse)));
  }
  if (stage.demand.pieces().none()) stages.push_back({stage.name(), {}});
}

/// A rotation that opens the solve is made in inspection, with the hold's.
void move_rotation_to_hold(const Puzzle& puzzle, Solution& solution) {
  if (solution.stages.empty() || solution.stages.front().steps.empty()) return;
  std::vector<SolvedStep>& steps = solution.stages.front().steps;
  Moves& first = steps.front().moves;
  const size_t opening = opening_rotations(puzzle, first);
  solution.hold = after_rotation(puzzle, solution.hold, std::span(first).first(opening));
  first.erase(first.begin(), first.begin() + static_cast<ptrdiff_t>(opening));
  if (first.empty()) steps.erase(steps.begin());
}

}  // namespace

Sides Path::sides(const Puzzle& puzzle) const {
  Sides all = start->given;
  for (const Taken& taken : steps) {
    if (taken.lead != nullptr)
      append_cancelling(puzzle, all.at(taken.on_inverse ? 0 : 1), taken.lead->word);
    append_cancelling(puzzle, all.at(taken.on_inverse ? 1 : 0), taken.offer.moves());
  }
  return all;
}

int Path::surcharge() const {
  int total = 0;
  for (const Taken& taken : steps) total += taken.offer.route ? taken.offer.route->surcharge : 0;
  return total;
}

Solution present(const Course& course, const Path& path) {
  const Method& method = course.method();
  const Puzzle& puzzle = method.puzzle();
  const Symmetry& hold = *path.start->hold;
  const Symmetry& back = puzzle.symmetries()[hold.inverse];
  const Symmetry& shown = method.shows_hold() ? puzzle.symmetries().front() : back;
  const std::optional<Insertion>& insertion = path.insertion;
  const Moves line = insertion ? insertion->result : skeleton_of(puzzle, path.sides(puzzle));
  Solution solution{image_of(puzzle, back, line),
                    method.shows_hold() ? hold.notation.value_or(Moves{}) : Moves{},
                    {}};
  solution.cost = course.cost_in(hold).in_full(line);
  for (const bool on_inverse : {false, true}) {
    const SolvedStep step{"given", image_of(shown, path.start->given.at(on_inverse ? 1 : 0)), {}};
    if (!step.moves.empty()) solution.stages.push_back({step.name, {step}, on_inverse});
  }
  for (const Stage& stage : method.stages) add_stage(puzzle, path, stage, shown, solution.stages);
  if (!insertion) return solution;
  const Insertion seen{image_of(puzzle, back, insertion->skeleton), insertion->position,
                       Word::of(image_of(back, insertion->word)), solution.line, insertion->left};
  const SolvedStep step{"insertion", seen.word.moves(),
                        course.insertions()->process_of(insertion->word)};
  solution.stages.push_back({step.name, {step}, false, seen});
  return solution;
}

Solution present_as_made(const Course& course, const Path& path) {
  const Puzzle& puzzle = course.method().puzzle();
  const Start& start = *path.start;
  Solution solution{{}, start.hold->notation.value_or(Moves{}), {}};
  solution.cost = path.cost;
  const Symmetry* grip = start.grip != nullptr ? start.grip : &puzzle.symmetries().front();
  for (const Taken& taken : path.steps) {
    const Exit& exit = *taken.exit;
    const Route* route = taken.offer.route.get();
    const bool is_as_made = route != nullptr && route->grip != nullptr;
    if (solution.stages.empty() || solution.stages.back().name != exit.point->name)
      solution.stages.push_back(
          {.name = exit.point->name, .steps = {}, .source = exit.point->stage});
    for (SolvedStep& step :
         is_as_made ? std::vector(route->parts) : parts_of(puzzle, taken, *grip)) {
      if (step.grip == nullptr) step.grip = grip;
      step.pieces = exit.choice->pieces;
      if (!step.moves.empty()) solution.stages.back().steps.push_back(std::move(step));
    }
    if (!is_as_made) continue;
    grip = route->grip;
    solution.memo = route->memo;
  }
  solution.last_grip = grip;
  if (start.grip != nullptr) {
    solution.hold.clear();
  } else {
    move_rotation_to_hold(puzzle, solution);
  }
  return solution;
}

}  // namespace twistbook
