#include "service/jobs/review.h"

#include "base/text.h"
#include "notation/link.h"
#include "service/lines.h"
#include "service/parts/attempts.h"
#include "service/parts/human.h"
#include "service/parts/speed_reviews.h"
#include "service/record.h"
#include "sheets/layouts.h"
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

ReviewResult review_for_length(const ReviewRequest& request, Call& call, const ChosenMethod& chosen,
                               const std::optional<Moves>& scramble, const std::string& text) {
  const Puzzle& puzzle = call.puzzle();
  if (request.hands || request.colours || !request.only.empty())
    reject("‹hands›, ‹only› and ‹colours› are for a review in human ‹style›");
  const WriteUp attempt = read_attempt_by(call, text, chosen.method(), scramble);
  if (!scramble && attempt.scramble.empty()) reject("review needs a scramble");
  const Sides sides = sides_of(attempt.steps);
  if (const size_t moves = sides[0].size() + sides[1].size(); moves == 0 || moves > kLongestAttempt)
    reject("an attempt has from 1 to {} moves", kLongestAttempt);

  const Solver& solver =
      solver_for(call, chosen, request.no_grow ? Growth::none : Growth::starter, 1, request);
  const Review review =
      review_attempt(solver, puzzle.effect_of(attempt.scramble), attempt.steps, attempt.solution,
                     {read_effort(request, chosen.method()), kSecondsForShortestStep,
                      std::min(call.memory(), kMostReviewMemory), call.guidance()},
                     call, call.stop());
  const Cost& cost = solver.cost();
  ReviewResult result;
  result.method = chosen.method().name;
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

}  // namespace

void declare(Form& form, ReviewRequest& request) {
  form.subject("scramble", &request.scramble, "SCRAMBLE, or a link to the whole solve");
  form.add("attempt", &request.attempt, "MOVES",
           "Your moves, a write-up or a link; a smart cube's may have times");
  form.add("input", &request.input, "FILE", "The same from a file; - is standard input")
      .local()
      .excludes({"attempt"});
  form.add("method", &request.method, "NAME|FILE",
           "The one that you used, such as domino (default: told from a speed solve)");
  form.add("style", &request.style, "human|shortest",
           "As a speed solve, or for the fewest moves (default: as the method says)");
  declare_hands(form, request.hands, "prices each step");
  declare_person(form, request);
  form.number("beam", request.beam, 1, kWidestBeam, "Keep this many ways open in each solve");
  form.add("time", &request.time, "1s", "For the solve that goes on from each step");
  form.flag("no_grow", request.no_grow, "Use the library as it is");
  declare_tables(form, request);
}

ReviewResult run(const ReviewRequest& request, Call& call) {
  const bool is_link = !request.attempt && !request.input;
  if (is_link && !read_link(request.scramble.value_or("")))
    reject("review needs ‹attempt›, ‹input›, or a link to a solve");
  const std::string text = request.input ? without_fence(read_input(*request.input))
                                         : request.attempt.value_or(request.scramble.value_or(""));
  const std::optional<Moves> scramble = request.scramble && !is_link
                                            ? std::optional(call.read_moves(*request.scramble))
                                            : std::nullopt;
  const std::optional<Style> style = read_style(request);
  if (!request.method && style == Style::shortest)
    reject("a review for the fewest moves needs ‹method›");
  if (!request.method) return review_speed(request, call, human_methods(call), scramble, text);
  const ChosenMethod chosen = choose_method(call, request.method, &request, style);
  return chosen.method().is_human() ? review_speed(request, call, {chosen}, scramble, text)
                                    : review_for_length(request, call, chosen, scramble, text);
}

void write(const ReviewResult::Better& way, Record& record) {
  record.add("moves", way.moves)
      .add("cost", way.cost)
      .add("turns", way.turns)
      .add_some("colours", way.colours);
}

void write(const ReviewResult::Pause& pause, Record& record) {
  record.add("after", pause.after).add("seconds", pause.seconds);
}

void write(const ReviewResult::Mistake& mistake, Record& record) {
  record.add("step", mistake.step)
      .add("after", mistake.after)
      .add_some("written", mistake.written)
      .add_some("meant", mistake.meant)
      .add("message", mistake.message);
}

void write(const ReviewResult::Step& step, Record& record) {
  const bool is_human = step.coaching.has_value();
  const ReviewResult::Coaching coaching = step.coaching.value_or(ReviewResult::Coaching());
  record.add("name", step.name)
      .add("moves", step.moves)
      .add("length", step.length)
      .add("total", step.total)
      .add("done", step.done)
      .add_some("shortest", step.shortest)
      .add_some("shortest_way", step.shortest_way)
      .add_if(!is_human, "best", step.best)
      .add_if(!is_human, "best_solution", step.best_solution)
      .add_if(!is_human, "lost", step.lost)
      .add_some("colours", coaching.colours)
      .add_some("case", coaching.which_case)
      .add_some("as_held", coaching.as_held)
      .add_if(is_human, "turns", coaching.turns)
      .add_if(is_human, "rotations", coaching.rotations)
      .add_if(is_human, "cost", coaching.cost)
      .add_if(is_human, "wasted", coaching.wasted)
      .add_some("looks", coaching.looks)
      .add_some("seconds", coaching.seconds)
      .add_some("pauses", coaching.pauses)
      .add_if(is_human, "better", coaching.better)
      .add_some("remarks", coaching.remarks);
}

void write(const ReviewResult& result, Record& record) {
  const bool is_human = result.is_human;
  record.add("method", result.method)
      .add("steps", result.steps)
      .as_table()
      .add_some("length", result.length)
      .add_if(!is_human, "best", result.best)
      .add_if(!is_human, "best_solution", result.best_solution)
      .add_some("cross", result.cross)
      .add_if(is_human, "turns", result.turns)
      .add_if(is_human, "rotations", result.rotations)
      .add_some("seconds", result.seconds)
      .add_some("mistake", result.mistake)
      .add_some("scramble", result.scramble);
}

}  // namespace twistbook::service
