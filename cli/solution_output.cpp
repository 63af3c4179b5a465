#include "cli/solution_output.h"

#include <algorithm>

#include "notation/move_text.h"

namespace twistbook::cli {
namespace {

int cancelled_by(const Puzzle& puzzle, const Insertion& insertion) {
  return puzzle.length_of(insertion.skeleton, Metric::htm) + puzzle.length_of(insertion.word, Metric::htm) -
         puzzle.length_of(insertion.result, Metric::htm);
}

std::string marked_skeleton(const Puzzle& puzzle, const Insertion& insertion) {
  const std::span<const MoveId> moves = insertion.skeleton;
  std::string text = format_moves(puzzle, moves.first(insertion.position));
  text += text.empty() ? "@" : " @";
  append_moves(puzzle, moves.subspan(insertion.position), text);
  return text;
}

std::string spread_text(const std::vector<HoldLength>& spread) {
  if (spread.empty()) return "";
  double total = 0;
  for (const HoldLength& tried : spread) total += tried.length;
  const auto range = std::ranges::minmax(spread, {}, &HoldLength::length);
  return fmt::format("\n// {} solves: from {} to {} htm, mean {:.1f}", spread.size(), range.min.length,
                     range.max.length, total / static_cast<double>(spread.size()));
}

}  // namespace

Json insertion_json(const Puzzle& puzzle, const Insertion& insertion) {
  return {{"skeleton", format_moves(puzzle, insertion.skeleton)},
          {"leaves", insertion.left},
          {"position", insertion.position},
          {"moves", format_moves(puzzle, insertion.word)},
          {"cancels", cancelled_by(puzzle, insertion)}};
}

std::string insertion_text(const Puzzle& puzzle, const Insertion& insertion) {
  return fmt::format("{}  // skeleton of {}, leaving {}\n@ = {}  // insertion of {}, and {} cancel\n",
                     marked_skeleton(puzzle, insertion), puzzle.length_of(insertion.skeleton, Metric::htm),
                     insertion.left, format_moves(puzzle, insertion.word),
                     puzzle.length_of(insertion.word, Metric::htm), cancelled_by(puzzle, insertion));
}

std::string step_label(const SolvedStage& stage, const SolvedStep& step) {
  return step.name.starts_with(stage.name) ? step.name : stage.name + ": " + step.name;
}

Json solution_json(const Context& context, const Solution& solution) {
  const Puzzle& puzzle = context.puzzle();
  Json stages = Json::array();
  for (const SolvedStage& stage : solution.stages) {
    Json processes = Json::array();
    Json steps = Json::array();
    for (const SolvedStep& step : stage.steps) {
      steps.push_back({{"name", step.name}, {"moves", format_moves(puzzle, step.moves)}});
      if (!step.spelling.empty()) steps.back()["spelling"] = step.spelling;
      if (!step.process) continue;
      processes.push_back(*step.process);
      steps.back()["process"] = *step.process;
    }
    stages.push_back({{"name", stage.name},
                      {"moves", format_moves(puzzle, stage.moves(puzzle))},
                      {"processes", processes},
                      {"steps", steps}});
    if (stage.on_inverse) stages.back()["inverse"] = true;
    if (const auto& insertion = stage.insertion)
      stages.back()["insertion"] = insertion_json(puzzle, *insertion);
  }
  Json json = {{"solution", format_moves(puzzle, solution.line)},
               {"length", puzzle.length_of(solution.line, context.metric())},
               {"hold", format_moves(puzzle, solution.hold)},
               {"stages", stages}};
  for (const HoldLength& tried : solution.spread)
    json["holds"].push_back({{"hold", format_moves(puzzle, tried.hold)}, {"length", tried.length}});
  return json;
}

std::string solution_line(const Context& context, const Solution& solution) {
  return fmt::format("{}  // {} {}", format_moves(context.puzzle(), solution.line),
                     context.puzzle().length_of(solution.line, context.metric()),
                     metric_name(context.metric()));
}

std::string solution_text(const Context& context, const Solution& solution) {
  std::vector<std::pair<std::string, std::string>> rows;
  if (!solution.hold.empty()) rows.emplace_back(format_moves(context.puzzle(), solution.hold), "hold");
  int uncancelled = 0;
  std::string insertions;
  for (const SolvedStage& stage : solution.stages) {
    if (stage.insertion) insertions += "\n" + insertion_text(context.puzzle(), *stage.insertion);
    if (stage.steps.empty()) rows.emplace_back("", stage.name + ": already done");
    for (const SolvedStep& step : stage.steps) {
      const std::string label = step_label(stage, step);
      const std::string moves = format_moves(context.puzzle(), step.moves);
      if (!stage.insertion)
        rows.emplace_back(stage.on_inverse ? "(" + moves + ")" : moves,
                          label + (stage.on_inverse ? ", on the inverse" : ""));
      uncancelled += context.puzzle().length_of(step.moves, context.metric());
    }
  }
  size_t width = 0;
  for (const auto& row : rows) width = std::max(width, row.first.size());
  std::string text;
  for (const auto& [moves, label] : rows) text += fmt::format("{:{}}  // {}\n", moves, width, label);
  const int cancelled = uncancelled - context.puzzle().length_of(solution.line, context.metric());
  return text + insertions + "\n" + solution_line(context, solution) +
         (cancelled > 0 ? fmt::format(", after {} cancel", cancelled) : "") +
         (solution.hold.empty() ? "" : ", as first held") + spread_text(solution.spread);
}

}  // namespace twistbook::cli
