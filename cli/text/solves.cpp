// The text of results that solve a puzzle, or part of one.

#include <algorithm>

#include "base/text.h"
#include "cli/text/text.h"

namespace twistbook::cli {
namespace {

using service::SolveResult;

/// Two lines: the skeleton with a mark, and what goes there.
std::string insertion_text(const service::InsertionMade& insertion) {
  return fmt::format(
      "{}  // skeleton of {}, leaving {}\n@ = {}  // insertion of {}, and {} cancel\n",
      insertion.marked, insertion.skeleton_length, insertion.leaves, insertion.moves,
      insertion.length, insertion.cancels);
}

std::string spread_text(const std::vector<SolveResult::Hold>& holds) {
  if (holds.empty()) return "";
  double total = 0;
  for (const SolveResult::Hold& tried : holds) total += tried.length;
  const auto range = std::ranges::minmax(holds, {}, &SolveResult::Hold::length);
  return fmt::format("\n// {} solves: from {} to {} htm, mean {:.1f}", holds.size(),
                     range.min.length, range.max.length, total / static_cast<double>(holds.size()));
}

/// One line a step. Those on the inverse scramble are in brackets.
std::string steps_text(const SolveResult& result) {
  std::vector<std::pair<std::string, std::string>> rows;
  if (!result.hold.empty()) rows.emplace_back(result.hold, "hold");
  std::string insertions;
  for (const SolveResult::Stage& stage : result.stages) {
    if (stage.insertion) {
      insertions += "\n" + insertion_text(*stage.insertion);
      continue;
    }
    if (stage.steps.empty()) rows.emplace_back("", stage.name + ": already done");
    for (const SolveResult::Step& step : stage.steps) {
      rows.emplace_back(stage.inverse ? "(" + step.moves + ")" : step.moves,
                        step_label(stage.name, step.name) +
                            (stage.inverse ? ", on the inverse" : "") +
                            (step.process ? fmt::format(", process {}", *step.process) : ""));
    }
  }
  size_t width = 0;
  for (const auto& row : rows) width = std::max(width, row.first.size());
  std::string text;
  for (const auto& [moves, label] : rows)
    text += fmt::format("{:{}}  // {}\n", moves, width, label);
  return text + insertions;
}

}  // namespace

std::string step_label(const std::string& stage, const std::string& step) {
  return step.starts_with(stage) ? step : stage + ": " + step;
}

std::string line_of(const SolveResult& result) {
  return fmt::format("{}  // {} {}",
                     result.solutions.empty() ? result.solution : join(result.solutions, " | "),
                     result.length, result.metric);
}

std::string text_of(const SolveResult& result) {
  int cancelled = -result.length;
  for (const SolveResult::Stage& stage : result.stages) {
    for (const SolveResult::Step& step : stage.steps) cancelled += step.length;
  }
  std::string text = fmt::format("{}\n{}  // {} {}", steps_text(result), result.solution,
                                 result.length, result.metric);
  if (cancelled > 0) text += fmt::format(", after {} cancel", cancelled);
  if (!result.hold.empty()) text += ", as first held";
  text += spread_text(result.holds);
  if (!result.solutions.empty())
    text += fmt::format("\n\n// {}:\n{}", counted(result.solutions.size(), "shortest solution"),
                        join(result.solutions, "\n"));
  for (const std::string& remark : result.remarks) text += "\n// " + remark;
  return text;
}

std::string text_of(const service::InsertResult& result) {
  std::string text = fmt::format("// The skeleton leaves {}: {}", result.leaves, result.cycles);
  for (const auto& finish : result.results) {
    text += "\n\n";
    for (const auto& insertion : finish.insertions) text += insertion_text(insertion);
    text += fmt::format("{}  // {} {}", finish.solution, finish.length, result.metric);
  }
  return text;
}

std::string text_of(const service::WaysResult& result) {
  std::vector<std::string> lines;
  lines.reserve(result.ways.size());
  for (const auto& way : result.ways)
    lines.push_back(fmt::format("{}  // {} htm{}, {}: {}", way.moves, way.length,
                                way.extra > 0 ? fmt::format(" (+{})", way.extra) : "", way.stage,
                                way.pieces));
  return join(lines, "\n");
}

}  // namespace twistbook::cli
