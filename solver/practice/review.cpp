#include "solver/practice/review.h"

#include <algorithm>
#include <numeric>

#include "base/budget.h"
#include "base/error.h"
#include "base/text.h"
#include "search/chooser.h"
#include "solver/solve/method/holding.h"

namespace twistbook {
namespace {

/// How an attempt goes in one hold.
struct Reading {
  std::vector<std::optional<Start>> after_moves;  ///< by how many have been made
  std::vector<size_t> ends;                       ///< how many moves each step has taken in all
};

std::vector<SidedMoves> one_by_one(std::span<const SidedMoves> attempt) {
  std::vector<SidedMoves> moves;
  for (const SidedMoves& part : attempt) {
    for (const MoveId move : part.moves) moves.push_back({{move}, part.on_inverse});
  }
  return moves;
}

std::vector<SidedMoves> in_runs(std::span<const SidedMoves> moves) {
  std::vector<SidedMoves> runs;
  for (const SidedMoves& move : moves) {
    if (runs.empty() || runs.back().on_inverse != move.on_inverse)
      runs.push_back({{}, move.on_inverse});
    runs.back().moves.push_back(move.moves.front());
  }
  return runs;
}

/// The hold in which most steps are done, and of those the one in which they are done soonest.
Reading best_reading(const Solver& solver, const Effect& state, std::span<const SidedMoves> moves) {
  std::map<size_t, Reading> by_hold;
  for (size_t made = 0; made <= moves.size(); ++made) {
    for (const Start& start :
         solver.starts_after(state, {.given = sides_of(moves.first(made))}, false)) {
      Reading& reading = by_hold[start.hold->number];
      reading.after_moves.resize(moves.size() + 1);
      reading.after_moves[made] = start;
      reading.ends.resize(std::max(reading.ends.size(), start.steps_done), made);
    }
  }
  return std::ranges::max_element(
             by_hold, {},
             [](const auto& entry) {
               const std::vector<size_t>& ends = entry.second.ends;
               return std::pair(ends.size(), SIZE_MAX - std::reduce(ends.begin(), ends.end()));
             })
      ->second;
}

/// The choice by which a step got to `end`, or else the first.
const Plan::Choice& choice_taken(const Plan::Point& point, const std::optional<Start>& end) {
  const auto taken = std::ranges::find_if(point.choices, [&](const Plan::Choice& choice) {
    return end && choice.step.after.met_by(end->state);
  });
  return taken != point.choices.end() ? *taken : point.choices.front();
}

std::optional<SidedMoves> shortest_step(const Method& method, const Step& step, const Start& from,
                                        const ReviewSettings& settings, Progress& progress,
                                        const Stop& stop) {
  std::optional<SidedMoves> best;
  int most = kMaxDepth;
  StateSearch search(*step.moves, step.after, settings.memory, settings.guidance);
  for (const bool on_inverse : {false, true}) {
    if (on_inverse && !method.uses_inverse) break;
    const Effect state = on_inverse ? from.state.inverse() : from.state;
    const std::optional<Word> word = search.shortest(state, most, progress, stop);
    if (stop.requested()) return std::nullopt;
    if (!word) continue;
    if (!step.after.met_by(state.then(method.puzzle().effect_of(*word))))
      throw std::logic_error("a step does not reach its goal");
    best = {word->moves(), on_inverse};
    most = step.moves->length_of(*word) - 1;
  }
  return best;
}

std::string name_of(const Plan::Point& point, const Plan::Choice& choice, const Symmetry& back) {
  const Layout& layout = choice.step.after.layout();
  if (point.stage->demand.subgroup)
    return std::string(trim(point.name + " " + axis_of(*point.stage, back)));
  if (point.stage->at_a_time == 0) return point.name;
  const std::string pieces = layout.format_pieces(layout.carry(choice.pieces, back.forward));
  return pieces == point.name ? pieces : point.name + ": " + pieces;
}

}  // namespace

Review review_attempt(const Solver& solver, const Effect& state,
                      std::span<const SidedMoves> attempt, const std::optional<Moves>& solution,
                      const ReviewSettings& settings, Progress& progress, const Stop& stop) {
  const Puzzle& puzzle = solver.method().puzzle();
  const Cost& cost = solver.cost();
  const Respeller respeller(puzzle);
  const std::vector<SidedMoves> moves = one_by_one(attempt);
  const auto first = [&](size_t count) { return sides_of(std::span(moves).first(count)); };
  const Reading reading = best_reading(solver, state, moves);

  Review review;
  std::vector<size_t> begins;
  size_t begin = 0;
  for (size_t step = 0; step <= reading.ends.size() && begin < moves.size(); ++step) {
    const bool is_done = step < reading.ends.size();
    const size_t end = is_done ? reading.ends[step] : moves.size();
    const std::optional<Start>& from = reading.after_moves[begin];
    if (end == begin || !from || from->point == Plan::kEnd) continue;
    const Plan::Point& point = solver.plan().points()[from->point];
    const Plan::Choice& choice = choice_taken(point, reading.after_moves[end]);
    const Symmetry& back = puzzle.symmetries()[from->hold->inverse];
    ReviewedStep& reviewed = review.steps.emplace_back(ReviewedStep{
        name_of(point, choice, back), in_runs(std::span(moves).subspan(begin, end - begin)), 0,
        cost.of(end == moves.size() ? skeleton_of(puzzle, first(end))
                                    : both_sides(puzzle, first(end))),
        is_done});
    for (const SidedMoves& run : reviewed.moves) reviewed.length += cost.of(run.moves);
    reviewed.shortest = shortest_step(solver.method(), choice.step, *from, settings, progress,
                                      stop.within(settings.seconds_for_step));
    if (std::optional<SidedMoves>& way = reviewed.shortest) {
      // The user may have rotated the puzzle by then.
      const auto held = respeller.without_rotations(first(begin).at(way->on_inverse ? 1 : 0));
      way->moves = image_of(back, way->moves);
      if (held) way->moves = image_of(*held->rotation, way->moves);
    }
    begins.push_back(std::exchange(begin, end));
  }

  // From the end, since a solution that begins with a step also begins with those before it.
  std::optional<Moves> best = solution;
  const auto best_from = [&](size_t made) {
    Effort effort = settings.effort;
    effort.given = first(made);
    const Moves line = solver.solve(state, effort, stop).line;
    if (stop.interrupted()) give_up("reviewing", stop);
    if (!best || cost.of(line) < cost.of(*best)) best = line;
    return respeller.for_metric(best.value_or(line), cost.metric());
  };
  review.best_after = best_from(moves.size());
  for (size_t step = review.steps.size(); step-- > 0;)
    review.steps[step].best_before = best_from(begins[step]);
  return review;
}

}  // namespace twistbook
