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

std::string spread_text(const std::vector<SolveResult::Hold>& holds, const std::string& metric) {
  if (holds.empty()) return "";
  double total = 0;
  for (const SolveResult::Hold& tried : holds) total += tried.length;
  const auto range = std::ranges::minmax(holds, {}, &SolveResult::Hold::length);
  return fmt::format("\n// {} solves: from {} to {} {}, mean {:.1f}", holds.size(),
                     range.min.length, range.max.length, metric,
                     total / static_cast<double>(holds.size()));
}

/// A line of a write-up.
struct Row {
  std::string moves;
  std::string label;
  int length = 0;
  service::Number total = {};
};

/// With running counts where it has them, as in (6-1/11) for a step of 6 of which one cancels.
std::string rows_text(const std::vector<Row>& rows) {
  size_t width = 0;
  for (const Row& row : rows) width = std::max(width, row.moves.size());
  std::string text;
  int so_far = 0;
  for (const Row& row : rows) {
    text += fmt::format("{:{}}  // {}", row.moves, width, row.label);
    if (row.total) {
      const int cancelled = std::exchange(so_far, *row.total) + row.length - *row.total;
      text += fmt::format(" ({}{}/{})", row.length,
                          cancelled > 0 ? fmt::format("-{}", cancelled) : "", *row.total);
    }
    text += "\n";
  }
  return text;
}

/// One line a step. Moves on the inverse scramble are in brackets.
std::string steps_text(const SolveResult& result) {
  std::vector<Row> rows;
  if (!result.hold.empty()) rows.push_back({result.hold, "hold"});
  std::string insertions;
  std::string last_step;
  for (const SolveResult::Stage& stage : result.stages) {
    if (stage.insertion) {
      insertions += "\n" + insertion_text(*stage.insertion);
      continue;
    }
    if (stage.steps.empty()) rows.push_back({"", stage.name + ": already done"});
    for (const SolveResult::Step& step : stage.steps) {
      const std::string name = step_label(stage.name, step.name);
      // A step that switches sides is in two stages.
      if (std::exchange(last_step, name) != name || !step.total) rows.emplace_back();
      Row& row = rows.back();
      row.moves +=
          (row.moves.empty() ? "" : " ") + (stage.inverse ? "(" + step.moves + ")" : step.moves);
      row.label =
          name +
          (result.shows_ids && step.process ? fmt::format(", process {}", *step.process) : "");
      row.length += step.length;
      row.total = step.total;
    }
  }
  return rows_text(rows) + insertions;
}

std::string length_text(const SolveResult& result) {
  return fmt::format("{} {}{}", result.length, result.metric,
                     result.cost ? fmt::format(", cost {}", *result.cost) : "");
}

std::string turns_text(const SolveResult& result) {
  return fmt::format(
      "{}{}, {}", counted(static_cast<size_t>(result.turns), "turn"),
      result.length <= result.turns ? "" : fmt::format(" ({} {})", result.length, result.metric),
      counted(static_cast<size_t>(result.rotations), "rotation"));
}

/// As cubers post it, with the labels in one column unless a line is long.
std::string write_up_text(const SolveResult& result) {
  constexpr size_t kWidestColumn = 44;
  size_t width = 0;
  for (const SolveResult::Line& line : result.lines) width = std::max(width, line.moves.size());
  std::string text;
  for (const auto& [pieces, letters] : result.memo)
    text += fmt::format("// {} from {}: {}\n", pieces, result.buffers.at(pieces), letters);
  for (const SolveResult::Line& line : result.lines) {
    if (!line.words.empty()) text += "\n// " + line.words + "\n";
    text += fmt::format(
        "{:{}}  // {}{}\n", line.moves, line.words.empty() ? std::min(width, kWidestColumn) : 0,
        line.label,
        result.shows_ids && line.process ? fmt::format(", process {}", *line.process) : "");
  }
  text += "\n// " + turns_text(result);
  for (const std::string& remark : result.remarks) text += "\n// " + remark;
  return result.link.empty() ? text : text + "\n// " + result.link;
}

}  // namespace

std::string step_label(const std::string& stage, const std::string& step) {
  return step.starts_with(stage) ? step : stage + ": " + step;
}

std::string line_of(const SolveResult& result) {
  if (result.is_human) {
    std::string moves;
    for (const SolveResult::Line& line : result.lines)
      moves += line.moves.empty() ? "" : line.moves + " ";
    return fmt::format("{} // {}", moves, turns_text(result));
  }
  return fmt::format("{}  // {}",
                     result.solutions.empty() ? result.solution : join(result.solutions, " | "),
                     length_text(result));
}

std::string text_of(const SolveResult& result) {
  if (result.is_human) return write_up_text(result);
  int cancelled = -result.length;
  for (const SolveResult::Stage& stage : result.stages) {
    for (const SolveResult::Step& step : stage.steps) cancelled += step.length;
  }
  std::string text =
      fmt::format("{}\n{}  // {}", steps_text(result), result.solution, length_text(result));
  if (cancelled > 0) text += fmt::format(", after {} cancel", cancelled);
  if (!result.hold.empty()) text += ", as first held";
  text += spread_text(result.holds, result.metric);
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

std::string line_of(const service::InsertResult& result) {
  const auto& best = result.results.front();
  return fmt::format("{}  // {} {}, from a skeleton that leaves {}", best.solution, best.length,
                     result.metric, result.leaves);
}

std::string text_of(const service::ReviewResult& result) {
  if (result.is_human) return speed_review_text(result);
  std::vector<Row> rows;
  std::string table = fmt::format("{:28} {:>5} {:>8} {:>11} {:>4}", "step", "yours", "shortest",
                                  "best before", "lost");
  std::string advice;
  for (const auto& step : result.steps) {
    rows.push_back(
        {step.moves, step.name + (step.done ? "" : ", not done"), step.length, step.total});
    table +=
        fmt::format("\n{:28} {:5} {:>8} {:11} {:4}", step.name, step.length,
                    step.shortest ? std::to_string(*step.shortest) : "?", step.best, step.lost);
    if (step.done && step.shortest && *step.shortest < step.length)
      advice += fmt::format("\n{}  // a shortest {}", step.shortest_way, step.name);
    if (step.lost > 0)
      advice += fmt::format("\n{}  // {} {}, by another {}", step.best_solution, step.best,
                            result.metric, step.name);
  }
  if (!result.length || result.best < *result.length)
    advice += fmt::format("\n{}  // {} {}, with all your steps", result.best_solution, result.best,
                          result.metric);
  const std::string outcome = result.length
                                  ? fmt::format("It solves in {} {}", *result.length, result.metric)
                                  : "It does not solve the scramble";
  return fmt::format("{}// {}\n\n{}{}{}", rows_text(rows), outcome, table,
                     advice.empty() ? "" : "\n", advice);
}

std::string text_of(const service::WaysResult& result) {
  std::vector<std::string> lines;
  lines.reserve(result.ways.size());
  for (const auto& way : result.ways) {
    const std::string cost = way.cost ? fmt::format(", cost {}", *way.cost) : "";
    if (result.is_human) {
      lines.push_back(fmt::format(
          "{}  // {}{}, {} {}{}", way.moves, way.which_case.empty() ? way.stage : way.which_case,
          way.colours.empty() ? "" : " (" + way.colours + ")", way.length, result.metric, cost));
      continue;
    }
    lines.push_back(fmt::format(
        "{}  // {} {}{}{}, {}{}", way.inverse ? "(" + way.moves + ")" : way.moves, way.length,
        result.metric, way.extra > 0 ? fmt::format(" (+{})", way.extra) : "", cost, way.stage,
        way.pieces.empty() || way.pieces == way.stage ? "" : ": " + way.pieces));
  }
  return join(lines, "\n");
}

}  // namespace twistbook::cli
