#include "solver/practice/speed_review.h"

#include "base/text.h"
#include "solver/practice/reconstruction.h"
#include "solver/practice/smart_cube.h"

namespace twistbook {
namespace {

constexpr size_t kBetterWaysShown = 3;
constexpr size_t kWaysLookedAt = 12;
/// The models cannot tell closer costs apart.
constexpr double kClearlyEasier = 0.9;
/// A pause is at least this long, and several times the solve's usual gap between turns.
constexpr double kShortestPause = 0.5;
constexpr double kGapsInPause = 4;

double pause_for(const SpeedSolve& solve) {
  std::vector<double> gaps;
  for (size_t at = 1; at < solve.seconds.size(); ++at)
    gaps.push_back(solve.seconds[at] - solve.seconds[at - 1]);
  std::ranges::sort(gaps);
  return std::max(kShortestPause, gaps.empty() ? 0 : kGapsInPause * gaps[gaps.size() / 2]);
}

class SpeedReviewer {
 public:
  SpeedReviewer(const Pupil& pupil, const SpeedSolve& solve, const CutSolve& cut, const Stop& stop)
      : pupil_(pupil),
        method_(pupil.solver.method()),
        puzzle_(method_.puzzle()),
        respeller_(puzzle_),
        solve_(solve),
        stop_(stop),
        colours_(puzzle_.layout(), pupil.colours, cut.hold->backward),
        review_{method_.base ? colours_.of_sticker(*method_.base) : "",
                hides_grip(method_, solve, cut),
                {}} {
    const size_t inspection = opening_rotations(puzzle_, solve.moves);
    if (inspection > 0) add({"inspection", 0, inspection});
    for (std::span<const CutStep> left = cut.steps; !left.empty();) {
      size_t count = 1;
      while (count < left.size() && comes_free(left.front(), left[count])) ++count;
      add_steps(left.first(count), inspection);
      left = left.subspan(count);
    }
    add_rest();
  }

  const SpeedReview& review() const { return review_; }

 private:
  const Plan::Point& point_of(const CutStep& step) const {
    return pupil_.solver.plan().points()[step.from.point];
  }
  std::span<const MoveId> moves_of(const SpeedStep& step) const {
    return std::span(solve_.moves).subspan(step.begin, step.end - step.begin);
  }
  size_t turns_in(const Moves& moves) const { return turns_of(puzzle_, moves).size(); }

  /// Whether a later step was done along with this one, as the pair of an extended cross is.
  bool comes_free(const CutStep& step, const CutStep& later) const {
    const Stage* stage = point_of(step).stage;
    const Stage* other = point_of(later).stage;
    return later.goal != nullptr && later.begin == later.end &&
           (other == stage || (stage == &method_.stages.front() && other->at_a_time > 0));
  }

  std::string name_of(std::span<const CutStep> steps) const {
    std::vector<std::string> names;
    for (const CutStep& step : steps) {
      if (std::ranges::count(names, point_of(step).name) == 0) names.push_back(point_of(step).name);
    }
    for (const Stage& planned :
         std::span(method_.practice).first(names.size() > 1 ? method_.practice.size() : 0)) {
      if (std::ranges::any_of(puzzle_.symmetries(), [&](const Symmetry& side) {
            return planned.whole.after.image(side) == *steps.back().goal;
          }))
        return planned.name();
    }
    return join(names, " + ");
  }

  SpeedStep& add(SpeedStep step) {
    step.made = with_half_turns(puzzle_, moves_of(step));
    add_times(solve_, step);
    return review_.steps.emplace_back(std::move(step));
  }

  /// The last turns of a solve are a step apart, unless the user wrote them with the algorithm.
  size_t end_before_lining_up(const CutStep& step) const {
    const Plan::Point& point = point_of(step);
    if (step.goal == nullptr || point.choices.front().to != Plan::kEnd ||
        point.stage->supply == Supply::eye)
      return step.end;
    const size_t end = step.end - step.lining_up;
    if (solve_.line_ends.size() == 1 || end == step.begin) return end;
    return std::min(*std::ranges::lower_bound(solve_.line_ends, end), step.end);
  }

  /// One step, and those that came free with it.
  void add_steps(std::span<const CutStep> steps, size_t inspection) {
    const CutStep& first = steps.front();
    const Stage& stage = *point_of(first).stage;
    const size_t end = std::max(inspection, end_before_lining_up(first));
    const size_t begin = std::max(inspection, first.begin);
    const bool is_skip = begin == end && first.goal != nullptr;
    // What the scramble left solved is no part of the solve.
    if (is_skip && first.end <= inspection) return;
    SpeedStep& step =
        add({name_of(steps) + (is_skip ? " skip" : ""), begin, end, first.goal != nullptr});
    if (!is_skip) {
      step.colours = colours_.of_step(method_, stage, first.pieces);
      Start from = first.from;
      if (first.begin < inspection)
        from.grip = &rotation_by(
            puzzle_,
            from.grip->forward.then(puzzle_.effect_of(std::span(solve_.moves).first(inspection))));
      judge(steps, from, step);
    }
    if (end < first.end) add({"AUF", end, first.end});
  }

  /// Whatever follows the last step.
  void add_rest() {
    const size_t begin = review_.steps.empty() ? 0 : review_.steps.back().end;
    const Moves rest(solve_.moves.begin() + static_cast<ptrdiff_t>(begin), solve_.moves.end());
    if (rest.empty()) return;
    if (turns_in(rest) == 0 && !review_.steps.empty()) {
      review_.steps.back().end = solve_.moves.size();
    } else {
      add({"after the end", begin, solve_.moves.size(), false});
    }
  }

  Moves plain_turns(const Moves& moves) const {
    const std::optional<Respeller::Spelling> plain = respeller_.in_default_moves(moves);
    return plain ? plain->turns : moves;
  }

  void judge(std::span<const CutStep> steps, Start from, SpeedStep& step) const {
    const CutStep& first = steps.front();
    const Plan::Point& point = point_of(first);
    const Stage& stage = *point.stage;
    Moves rotation;
    if (review_.is_grip_guessed) {
      HeldStep held = guess_how_held(pupil_.solver, from, moves_of(step));
      rotation = rotation_between(puzzle_, *std::exchange(from.grip, held.grip), *held.grip);
      step.made = std::move(held.moves);
    }
    // After a cancellation, a step starts part way into its first turn.
    const bool is_ready = point.choices.front().step.before.met_by(from.state);
    const bool rotates_freely = review_.is_grip_guessed || first.begin == 0;
    const std::vector<HumanWay> ways =
        is_ready && !stage.uses_library()
            ? pupil_.solver.ways_on(
                  {from, kWaysLookedAt, rotates_freely && stage.supply == Supply::eye}, false,
                  stop_)
            : std::vector<HumanWay>();
    const std::optional<HumanWay> standard = is_ready ? pupil_.standard.from(from) : std::nullopt;
    if (review_.is_grip_guessed && standard)
      step.made = spelt_like(puzzle_, step.made, standard->algorithm);

    const Moves turns = turns_of(puzzle_, step.made);
    step.rotations =
        review_.is_grip_guessed ? 0 : static_cast<int>(step.made.size() - turns.size());
    step.cost = pupil_.solver.cost_for(stage).of(step.made);
    step.wasted = wasted_in(moves_of(step));
    if (is_ready) name_case(steps, from, standard, step);
    if (standard && step.is_done) count_looks(first, *standard, step);
    add_better(steps, ways, rotation, step);
    step.made = after_rotation(puzzle_, rotation, step.made);
    if (step.one_look)
      step.one_look->moves = after_rotation(puzzle_, rotation, step.one_look->moves);
  }

  int wasted_in(std::span<const MoveId> moves) const {
    const std::optional<Respeller::Spelling> cancelled = respeller_.without_rotations(moves);
    return cancelled ? puzzle_.length_of(moves, Metric::qtm) -
                           puzzle_.length_of(cancelled->turns, Metric::qtm)
                     : 0;
  }

  void name_case(std::span<const CutStep> steps, const Start& from,
                 const std::optional<HumanWay>& standard, SpeedStep& step) const {
    const Plan::Point& point = point_of(steps.front());
    if (standard) {
      step.name = step.which_case = standard->which_case;
    } else if (point.stage->at_a_time > 0) {
      // Where the centres are free, the pieces are no pair of the usual kind.
      if (steps.size() == 1 && step.is_done && method_.moves.touched_centres().none())
        step.which_case = pupil_.names.of_pieces(from.state, steps.front().pieces);
    } else if (point.stage->uses_library() && point.choices.front().to == Plan::kEnd) {
      step.which_case = pupil_.names.solved_by(from.state.inverse());
    }
  }

  /// Some standard algorithms are two others in a row, and are one look all the same.
  void count_looks(const CutStep& cut, const HumanWay& standard, SpeedStep& step) const {
    const bool is_longer = turns_in(step.made) > turns_in(standard.moves);
    step.looks = is_longer ? std::max<size_t>(1, cut.looks) : 1;
    if (step.looks > 1) step.one_look = standard;
  }

  /// A better way is no longer, clearly easier, and gets as far.
  void add_better(std::span<const CutStep> steps, const std::vector<HumanWay>& ways,
                  const Moves& rotation, SpeedStep& step) const {
    const Stage& stage = *point_of(steps.front()).stage;
    const Moves own = plain_turns(step.made);
    for (const HumanWay& way : ways) {
      if (way.moves.empty()) continue;
      const bool is_better = way.cost < kClearlyEasier * step.cost &&
                             turns_in(way.moves) <= turns_in(step.made) &&
                             (steps.size() == 1 || steps.back().goal->met_by(way.reached)) &&
                             !(review_.is_grip_guessed && plain_turns(way.moves) == own);
      if ((is_better || !step.is_done) && step.better.size() < kBetterWaysShown)
        step.better.push_back({after_rotation(puzzle_, rotation, way.moves), way.cost,
                               colours_.of_step(method_, stage, way.pieces)});
    }
  }

  const Pupil& pupil_;
  const Method& method_;
  const Puzzle& puzzle_;
  Respeller respeller_;
  const SpeedSolve& solve_;
  const Stop& stop_;
  ColourNames colours_;
  SpeedReview review_;
};

}  // namespace

void add_times(const SpeedSolve& solve, SpeedStep& step) {
  if (step.begin == step.end || solve.seconds.empty()) return;
  const double pause = pause_for(solve);
  step.seconds = solve.seconds_between(step.begin, step.end);
  for (size_t move = step.begin; move < step.end; ++move) {
    if (const double gap = solve.seconds_between(move, move + 1); gap >= pause)
      step.pauses.push_back({move - step.begin, gap});
  }
}

SpeedReview review_speed_solve(const Pupil& pupil, const SpeedSolve& solve, const CutSolve& cut,
                               const Stop& stop) {
  return SpeedReviewer(pupil, solve, cut, stop).review();
}

}  // namespace twistbook
