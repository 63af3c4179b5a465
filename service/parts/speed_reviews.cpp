#include "service/parts/speed_reviews.h"

#include "base/text.h"
#include "notation/cycles.h"
#include "service/parts/cases.h"
#include "service/parts/human.h"
#include "solver/practice/blindfold_cut.h"
#include "solver/practice/reconstruction.h"
#include "solver/practice/slips.h"
#include "solver/practice/smart_cube.h"
#include "solver/practice/speed_review.h"

namespace twistbook::service {
namespace {

constexpr size_t kLongestSpeedSolve = 2000;
/// Moves that are shown before a slip, so that it can be found.
constexpr size_t kMovesBeforeSlip = 3;

int turns_in(const Puzzle& puzzle, const Moves& moves) {
  return static_cast<int>(turns_of(puzzle, moves).size());
}

std::string written(const Puzzle& puzzle, const Moves& all, size_t begin, size_t end) {
  return format_as_written(puzzle, {all.begin() + static_cast<ptrdiff_t>(begin),
                                    all.begin() + static_cast<ptrdiff_t>(end)});
}

Texts remarks_on(const Puzzle& puzzle, const SpeedSolve& solve, const SpeedStep& step) {
  Texts remarks;
  if (step.wasted > 0)
    remarks.push_back(
        fmt::format("{} quarter turns are wasted, since they undo each other", step.wasted));
  const auto rotations_in = [&](const BetterWay& way) {
    return static_cast<int>(way.moves.size()) - turns_in(puzzle, way.moves);
  };
  const auto steadiest = std::ranges::min_element(step.better, {}, rotations_in);
  if (steadiest != step.better.end() && rotations_in(*steadiest) < step.rotations)
    remarks.push_back(fmt::format(
        "{}, where {} would do", counted(static_cast<size_t>(step.rotations), "rotation"),
        rotations_in(*steadiest) == 0 ? "none" : std::to_string(rotations_in(*steadiest))));
  if (const std::optional<HumanWay>& way = step.one_look)
    remarks.push_back(fmt::format("{} looks, where one would do: {}", step.looks,
                                  format_as_written(puzzle, way->moves)));
  for (const Pause& pause : step.pauses) {
    const size_t place = step.begin + pause.after;
    remarks.push_back(
        fmt::format("a pause of {:.1f} s {}", pause.seconds,
                    pause.after == 0 ? "before it"
                                     : "after " + written(puzzle, solve.moves, step.begin, place)));
  }
  return remarks;
}

ReviewResult::Step describe_step(const Call& call, const SpeedSolve& solve, const SpeedStep& step,
                                 bool is_grip_guessed) {
  const Puzzle& puzzle = call.puzzle();
  ReviewResult::Step described;
  described.name = step.name;
  described.moves = written(puzzle, solve.moves, step.begin, step.end);
  described.length = puzzle.length_of(step.made, call.metric());
  described.done = step.is_done;
  ReviewResult::Coaching& coaching = described.coaching.emplace(ReviewResult::Coaching());
  coaching.colours = step.colours;
  coaching.which_case = step.which_case;
  const std::string made = format_as_written(puzzle, step.made);
  if (is_grip_guessed && made != described.moves) coaching.as_held = made;
  coaching.turns = turns_in(puzzle, step.made);
  coaching.rotations = step.rotations;
  coaching.cost = step.cost;
  coaching.wasted = step.wasted;
  if (step.looks > 0) coaching.looks = static_cast<int>(step.looks);
  coaching.seconds = step.seconds;
  for (const Pause& pause : step.pauses) coaching.pauses.push_back({pause.after, pause.seconds});
  for (const BetterWay& way : step.better)
    coaching.better.push_back(
        {format_as_written(puzzle, way.moves), way.cost, turns_in(puzzle, way.moves), way.colours});
  coaching.remarks = remarks_on(puzzle, solve, step);
  return described;
}

/// `cut` is of the mended solve.
ReviewResult::Mistake describe_slip(const Puzzle& puzzle, const Slip& slip, const Plan& plan,
                                    const CutSolve& cut) {
  const auto step =
      std::ranges::find_if(cut.steps, [&](const CutStep& one) { return one.end > slip.after; });
  const size_t point = (step != cut.steps.end() ? *step : cut.steps.back()).from.point;
  ReviewResult::Mistake mistake{slip.is_in_scramble ? "scramble" : plan.points()[point].name,
                                slip.after, format_as_written(puzzle, slip.written),
                                format_as_written(puzzle, slip.meant), ""};
  const std::string before =
      written(puzzle, slip.is_in_scramble ? slip.mended.scramble : slip.mended.moves,
              slip.after - std::min(slip.after, kMovesBeforeSlip), slip.after);
  const std::string fault = slip.written.empty() ? mistake.meant + " is missing"
                            : slip.meant.empty() ? mistake.written + " is one too many"
                                                 : mistake.written + " should be " + mistake.meant;
  mistake.message =
      fmt::format("most likely {}: in the {}, at move {}{}. With that it solves", fault,
                  mistake.step, slip.after + 1, before.empty() ? "" : ", after " + before);
  return mistake;
}

Effect left_by(const Puzzle& puzzle, const SpeedSolve& solve) {
  return without_net_rotation(puzzle,
                              puzzle.effect_of(solve.scramble).then(puzzle.effect_of(solve.moves)));
}

/// Where no one slip explains it.
ReviewResult::Mistake describe_failure(const Puzzle& puzzle, const SpeedSolve& solve,
                                       const SpeedStep& last) {
  const std::string where = last.begin == last.end
                                ? fmt::format("it stops before the {}", last.name)
                                : fmt::format(
                                      "most likely it goes wrong in the {}, which begins at move "
                                      "{} and is never finished",
                                      last.name, last.begin + 1);
  return {last.name, last.begin, "", "",
          fmt::format("{}. It leaves {}, and no one move mends that", where,
                      describe_cycles(puzzle.layout(), left_by(puzzle, solve)))};
}

/// Each algorithm is a step, named for the kinds of piece that it changes.
ReviewResult describe_blindfold(const Call& call, const std::vector<ChosenMethod>& methods,
                                const Hands& hands, const SpeedSolve& solve,
                                const std::vector<BlindfoldStep>& steps) {
  const Puzzle& puzzle = call.puzzle();
  const auto fit = [&](const ChosenMethod& chosen) { return likeness(chosen.method(), steps); };
  ReviewResult result;
  result.method = std::ranges::max_element(methods, {}, fit)->method().name;
  size_t begin = 0;
  const auto add = [&](const std::string& name, size_t end, const std::string& cycles) {
    SpeedStep step{.name = name, .begin = begin, .end = end, .which_case = cycles};
    step.made = with_half_turns(puzzle, std::span(solve.moves).subspan(begin, end - begin));
    step.rotations =
        cycles.empty() ? 0 : static_cast<int>(step.made.size()) - turns_in(puzzle, step.made);
    if (!cycles.empty()) step.cost = hands.cost_of(step.made);
    add_times(solve, step);
    result.steps.push_back(describe_step(call, solve, step, false));
    begin = end;
  };
  if (const size_t end = opening_rotations(puzzle, solve.moves); end > 0)
    add("inspection", end, "");
  for (const BlindfoldStep& step : steps)
    add(describe_cycles(puzzle.layout(), step.effect), step.end,
        format_cycles(puzzle.layout(), step.effect));
  return result;
}

/// Adds what is said of the whole solve to a review that has its steps.
ReviewResult summed_up(const Puzzle& puzzle, ReviewResult result, const SpeedSolve& solve,
                       bool solves) {
  result.scramble = format_moves(puzzle, solve.scramble);
  result.is_human = true;
  int length = 0;
  for (ReviewResult::Step& step : result.steps) {
    step.total = length += step.length;
    result.turns += step.coaching ? step.coaching->turns : 0;
    result.rotations += step.coaching ? step.coaching->rotations : 0;
  }
  if (!solve.seconds.empty()) result.seconds = solve.seconds.back() - solve.seconds.front();
  if (solves) result.length = length;
  return result;
}

}  // namespace

SpeedSolve read_whole_solve(const Puzzle& puzzle, const std::string& text,
                            const std::optional<Moves>& scramble) {
  SpeedSolve solve = read_speed_solve(puzzle, text, scramble);
  if (!scramble && solve.scramble.empty()) reject("the solve needs a scramble");
  if (turns_in(puzzle, solve.moves) == 0 ||
      solve.moves.size() + solve.scramble.size() > kLongestSpeedSolve)
    reject("a solve has at least one turn, and with its scramble at most {} moves",
           kLongestSpeedSolve);
  return solve;
}

Cutter cutter_for(const Call& call, const std::vector<ChosenMethod>& methods) {
  if (methods.empty())
    reject("the {} has no method that people use: give ‹method›", call.puzzle().name());
  std::vector<const Method*> all;
  for (const ChosenMethod& chosen : methods) {
    if (chosen.method().is_blindfold())
      reject("method {} is for solving blindfold, so it has no steps to go through", chosen.name);
    all.push_back(&chosen.method());
  }
  return Cutter(all);
}

ReviewResult review_speed(const ReviewRequest& request, Call& call,
                          const std::vector<ChosenMethod>& methods,
                          const std::optional<Moves>& scramble, const std::string& text) {
  const Puzzle& puzzle = call.puzzle();
  const SpeedSolve solve = read_whole_solve(puzzle, text, scramble);
  for (const std::string& remark : solve.remarks) call.note(remark);
  const ColourScheme colours = read_colours(puzzle, request.colours);
  const bool solves = solves_its_scramble(puzzle, solve);

  const std::vector<ChosenMethod> blindfold = methods_with(methods, Eyes::shut);
  const std::vector<BlindfoldStep> algorithms =
      blindfold.empty() ? std::vector<BlindfoldStep>() : cut_blindfold(puzzle, solve);
  if (!algorithms.empty()) {
    if (!request.only.empty()) reject("a blindfold solve's review has no use for ‹only›");
    check_hands(call, request.hands);
    const Models models(puzzle, request.hands);
    ReviewResult result =
        summed_up(puzzle,
                  describe_blindfold(call, blindfold, models.hands(Models::Solving::blindfold),
                                     solve, algorithms),
                  solve, solves);
    if (!solves)
      result.mistake = {"end", solve.moves.size(), "", "",
                        "it leaves " + format_cycles(puzzle.layout(), left_by(puzzle, solve))};
    return result;
  }
  if (!methods.empty() && blindfold.size() == methods.size())
    reject("these moves are no blindfold solve, whose algorithms each change a few pieces");
  const std::vector<ChosenMethod> sighted = methods_with(methods, Eyes::open);
  const Cutter cutter = cutter_for(call, sighted);
  const std::optional<Slip> slip = solves ? std::nullopt : find_slip(puzzle, solve);
  const CutSolve meant = cutter.cut(slip ? slip->mended : solve);
  const CutSolve cut = slip ? cutter.cut_like(solve, meant) : meant;
  const ChosenMethod& chosen = sighted[cut.method];
  const WarmSolver& warm = human_solver_for(call, chosen, Growth::none, request);
  const StandardWays standard(chosen.method(), warm.person->is_one_handed(), warm.solver->cost());
  const SpeedReview review = review_speed_solve(
      {*warm.solver, standard, call.case_names(), colours}, solve, cut, call.stop());
  if (call.stop().requested()) give_up("reviewing", call.stop());

  ReviewResult result;
  result.method = chosen.method().name;
  result.cross = review.cross;
  for (const SpeedStep& step : review.steps)
    result.steps.push_back(describe_step(call, solve, step, review.is_grip_guessed));
  if (slip) result.mistake = describe_slip(puzzle, *slip, cutter.plan(meant.method), meant);
  if (!solves && !slip) result.mistake = describe_failure(puzzle, solve, review.steps.back());
  return summed_up(puzzle, std::move(result), solve, solves);
}

}  // namespace twistbook::service
