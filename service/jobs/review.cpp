#include "service/jobs/review.h"

#include "base/text.h"
#include "service/parts/attempts.h"
#include "service/parts/methods.h"
#include "service/record.h"
#include "solver/practice/review.h"

namespace twistbook::service {
namespace {

/// Enough for any last layer of the cube.
constexpr double kSecondsForShortestStep = 20;
constexpr size_t kLongestAttempt = 300;
constexpr size_t kMostReviewMemory = size_t{1} << 30;

std::string with_brackets(const Puzzle& puzzle, std::span<const SidedMoves> runs) {
  Texts texts;
  for (const SidedMoves& run : runs) {
    const std::string text = format_moves(puzzle, run.moves);
    texts.push_back(run.on_inverse ? "(" + text + ")" : text);
  }
  return join(texts, " ");
}

}  // namespace

void declare(Form& form, ReviewRequest& request) {
  form.subject("scramble", &request.scramble, "SCRAMBLE");
  form.add("attempt", &request.attempt, "MOVES",
           "Your moves, those on the inverse in brackets; or a whole write-up")
      .required();
  form.add("method", &request.method, "NAME|FILE", "The one that you used, such as domino or cfop")
      .required();
  form.number("beam", request.beam, 1, kWidestBeam, "Keep this many ways open in each solve");
  form.add("time", &request.time, "1s", "For the solve that goes on from each step");
  form.flag("no_grow", request.no_grow, "Use the library as it is");
  declare_tables(form, request);
}

ReviewResult run(const ReviewRequest& request, Call& call) {
  const Puzzle& puzzle = call.puzzle();
  EffortFields fields;
  fields.beam = request.beam;
  fields.time = request.time;
  const ChosenMethod chosen = choose_method(call, request.method, &fields);
  const std::optional<Moves> scramble =
      request.scramble ? std::optional(call.read_moves(*request.scramble)) : std::nullopt;
  const WriteUp attempt =
      read_attempt_by(call, request.attempt.value_or(""), chosen.method(), scramble);
  if (!scramble && attempt.scramble.empty()) reject("review needs a scramble");
  const Sides sides = sides_of(attempt.steps);
  if (const size_t moves = sides[0].size() + sides[1].size(); moves == 0 || moves > kLongestAttempt)
    reject("an attempt has from 1 to {} moves", kLongestAttempt);

  const Solver& solver =
      solver_for(call, chosen, request.no_grow ? Growth::none : Growth::starter, 1, fields);
  const Review review =
      review_attempt(solver, puzzle.effect_of(attempt.scramble), attempt.steps, attempt.solution,
                     {read_effort(fields, chosen.method()), kSecondsForShortestStep,
                      std::min(call.memory(), kMostReviewMemory), call.guidance()},
                     call, call.stop());
  const Cost& cost = solver.cost();
  ReviewResult result;
  result.best = cost.of(review.best_after);
  result.best_solution = format_moves(puzzle, review.best_after);
  if (attempt.solution) result.length = cost.of(skeleton_of(puzzle, {*attempt.solution, {}}));
  for (const ReviewedStep& reviewed : review.steps) {
    ReviewResult::Step step{reviewed.name,
                            with_brackets(puzzle, reviewed.moves),
                            reviewed.length,
                            reviewed.total,
                            reviewed.is_done,
                            {},
                            "",
                            cost.of(reviewed.best_before),
                            format_moves(puzzle, reviewed.best_before)};
    if (const std::optional<SidedMoves>& way = reviewed.shortest) {
      step.shortest = puzzle.length_of(way->moves, call.metric());
      step.shortest_way = with_brackets(puzzle, {&*way, 1});
    }
    result.steps.push_back(std::move(step));
  }
  int later = result.best;
  std::for_each(result.steps.rbegin(), result.steps.rend(), [&](ReviewResult::Step& step) {
    step.lost = later - step.best;
    later = step.best;
  });
  return result;
}

void write(const ReviewResult::Step& step, Record& record) {
  record.add("name", step.name)
      .add("moves", step.moves)
      .add("length", step.length)
      .add("total", step.total)
      .add("done", step.done)
      .add_some("shortest", step.shortest)
      .add_some("shortest_way", step.shortest_way)
      .add("best", step.best)
      .add("best_solution", step.best_solution)
      .add("lost", step.lost);
}

void write(const ReviewResult& result, Record& record) {
  record.add("steps", result.steps)
      .as_table()
      .add_some("length", result.length)
      .add("best", result.best)
      .add("best_solution", result.best_solution);
}

}  // namespace twistbook::service
