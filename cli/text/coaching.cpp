// The text of a speed solve's review, and of what to learn next.

#include "base/text.h"
#include "cli/text/text.h"

namespace twistbook::cli {
namespace {

using service::CoachResult;
using service::ReviewResult;

/// A longer line does not push the labels of the others along.
constexpr size_t kWidestMoves = 44;
/// The others have only their row of the table.
constexpr size_t kLessonsInFull = 5;

std::string turns_and_cost(int turns, int cost) {
  return fmt::format("{}, cost {}", counted(static_cast<size_t>(turns), "turn"), cost);
}

std::string label_of(const ReviewResult::Step& step, const ReviewResult::Coaching& coaching) {
  std::string label = step.name;
  if (!coaching.colours.empty()) label += " (" + coaching.colours + ")";
  if (!coaching.which_case.empty() && coaching.which_case != step.name)
    label += ", " + coaching.which_case;
  if (coaching.seconds) label += fmt::format(", {:.2f} s", *coaching.seconds);
  return step.done ? label : label + ", not done";
}

std::string advice_on(const ReviewResult::Step& step, const ReviewResult::Coaching& coaching) {
  if (coaching.remarks.empty() && coaching.better.empty()) return "";
  std::string text =
      fmt::format("\n\n{}: {}", step.name, turns_and_cost(coaching.turns, coaching.cost));
  if (!coaching.as_held.empty()) text += "\n  as you may have held it: " + coaching.as_held;
  for (const std::string& remark : coaching.remarks) text += "\n  " + remark;
  for (const ReviewResult::Better& way : coaching.better)
    text += fmt::format(
        "\n  {}: {}  // {}{}", step.done ? "easier" : "one way", way.moves,
        way.colours.empty() || way.colours == coaching.colours ? "" : way.colours + ", ",
        turns_and_cost(way.turns, way.cost));
  return text;
}

std::string means_text(const CoachResult& result) {
  const bool has_times = result.stages.front().seconds.has_value();
  std::string text = fmt::format("{} by {}, in turns\n{:22} {:>6} {:>6}{}\n",
                                 counted(result.solves.value_or(0), "solve"), result.method, "step",
                                 "yours", "solver", has_times ? " seconds" : "");
  for (const CoachResult::Stage& stage : result.stages)
    text += fmt::format("{:22} {:6.1f} {:6.1f}{}\n", stage.name, stage.yours, stage.solver,
                        has_times ? fmt::format(" {:7.2f}", stage.seconds.value_or(0)) : "");
  return text + "\n";
}

}  // namespace

std::string speed_review_text(const ReviewResult& result) {
  size_t width = 0;
  for (const ReviewResult::Step& step : result.steps) width = std::max(width, step.moves.size());
  std::string text;
  std::string advice;
  for (const ReviewResult::Step& step : result.steps) {
    const ReviewResult::Coaching coaching = step.coaching.value_or(ReviewResult::Coaching());
    text += fmt::format("{:{}}  // {}\n", step.moves, std::min(width, kWidestMoves),
                        label_of(step, coaching));
    advice += advice_on(step, coaching);
  }
  text += fmt::format("\n// {}{}: {}, {}{}", result.method,
                      result.cross.empty() ? "" : " on " + result.cross,
                      counted(static_cast<size_t>(result.turns), "turn"),
                      counted(static_cast<size_t>(result.rotations), "rotation"),
                      result.seconds ? fmt::format(", {:.2f} s", *result.seconds) : "");
  if (result.mistake) text += "\n// It does not solve: " + result.mistake->message + ".";
  return text + advice;
}

std::string text_of(const CoachResult& result) {
  std::string text = result.stages.empty() ? "" : means_text(result);
  if (result.learn.empty())
    return text + fmt::format("There is no standard algorithm of {} that would save you turns.",
                              result.method);
  size_t width = 4;
  for (const CoachResult::Lesson& lesson : result.learn)
    width = std::max(width, lesson.which_case.size());
  text += fmt::format("{:{}} {:>8} {:>5} {:>5} {:>6}  algorithm", "case", width, "comes up", "now",
                      "then", "saves");
  for (const CoachResult::Lesson& lesson : result.learn)
    text += fmt::format("\n{:{}} {:>8} {:>5} {:5.1f} {:>6}  {}", lesson.which_case, width,
                        fmt::format("1 in {:.0f}", 1 / lesson.share),
                        lesson.turns_now ? fmt::format("{:.1f}", *lesson.turns_now) : "stuck",
                        lesson.turns, lesson.saves ? fmt::format("{:.2f}", *lesson.saves) : "",
                        lesson.moves);
  if (!result.output.empty())
    return fmt::format("{}\n\nwrote {} to {}", text, counted(result.learn.size(), "algorithm"),
                       result.output);
  for (const CoachResult::Lesson& lesson :
       std::span(result.learn).first(std::min(kLessonsInFull, result.learn.size()))) {
    text += fmt::format("\n\n{}{}: {}", lesson.net, lesson.which_case, lesson.moves);
    for (const std::string& scramble : lesson.scrambles) text += "\n  drill: " + scramble;
  }
  return text;
}

}  // namespace twistbook::cli
