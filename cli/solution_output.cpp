#include "cli/solution_output.h"

#include <nlohmann/json.hpp>

#include "puzzle/notation.h"

namespace twistbook::cli {

Json solution_json(const Context& context, const Solution& solution) {
  const Puzzle& puzzle = context.puzzle();
  Json stages = Json::array();
  for (const SolvedStage& stage : solution.stages) {
    Moves moves;
    Json processes = Json::array();
    Json steps = Json::array();
    for (const SolvedStep& step : stage.steps) {
      append_cancelling(puzzle, moves, step.moves);
      steps.push_back({{"name", step.name}, {"moves", format_moves(puzzle, step.moves)}});
      if (!step.process) continue;
      processes.push_back(*step.process);
      steps.back()["process"] = *step.process;
    }
    stages.push_back({{"name", stage.name},
                      {"moves", format_moves(puzzle, moves)},
                      {"processes", processes},
                      {"steps", steps}});
  }
  return {{"solution", format_moves(puzzle, solution.line)},
          {"length", puzzle.length_of(solution.line, context.metric())},
          {"hold", format_moves(puzzle, solution.hold)},
          {"stages", stages}};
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
  for (const SolvedStage& stage : solution.stages) {
    if (stage.steps.empty()) rows.emplace_back("", stage.name + ": already done");
    for (const SolvedStep& step : stage.steps) {
      const std::string label = step.name.starts_with(stage.name) ? step.name : stage.name + ": " + step.name;
      rows.emplace_back(format_moves(context.puzzle(), step.moves), label);
      uncancelled += context.puzzle().length_of(step.moves, context.metric());
    }
  }
  size_t width = 0;
  for (const auto& row : rows) width = std::max(width, row.first.size());
  std::string text;
  for (const auto& [moves, label] : rows) text += fmt::format("{:{}}  // {}\n", moves, width, label);
  const int cancelled = uncancelled - context.puzzle().length_of(solution.line, context.metric());
  return text + "\n" + solution_line(context, solution) +
         (cancelled > 0 ? fmt::format(", after {} cancel", cancelled) : "") +
         (solution.hold.empty() ? "" : ", as first held");
}

}  // namespace twistbook::cli
