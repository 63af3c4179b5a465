// The text of the morning report, and of what a library can be browsed for.

#include "base/text.h"
#include "base/units.h"
#include "cli/text/text.h"
#include "service/parts/methods.h"

namespace twistbook::cli {
namespace {

using service::GrowResult;

std::string measure_text(const GrowResult::Method& method, const GrowResult& result) {
  const std::string unit = result.is_ease           ? "in cost"
                           : result.metric == "htm" ? "moves"
                                                    : result.metric;
  std::string text = method.name + ": no solves were measured";
  if (method.before && method.after) {
    text = fmt::format("{}: from {:.2f} to {:.2f} {}, on {} that did not guide the search{}",
                       method.name, *method.before, *method.after, unit,
                       counted(method.states, "random state"),
                       method.beam ? fmt::format(", with a beam of {}", *method.beam) : "");
  } else if (method.before) {
    text = fmt::format(
        "{}: from {:.2f} {}; it ended before solves were measured again, which the next run does "
        "first",
        method.name, *method.before, unit);
  }
  if (!method.stages.empty()) text += "\n\n" + service::coverage_table(method.stages);
  if (!method.finds.empty()) text += "\n\nThe best new finds:";
  for (const GrowResult::Find& find : method.finds)
    text +=
        fmt::format("\n{}  // {}, process {}: a solve {}", find.moves, find.stage, find.process,
                    result.is_ease ? fmt::format("{} easier", find.saved)
                                   : counted(static_cast<size_t>(find.saved), "move") + " shorter");
  return text;
}

}  // namespace

std::string text_of(const GrowResult& result) {
  std::string text;
  for (const GrowResult::Method& method : result.methods)
    text += measure_text(method, result) + "\n\n";
  if (result.ended != "dry_run") {
    text += fmt::format(
        "{} new processes in {}{}\n", format_count(result.added), format_seconds(result.seconds),
        result.ended == "disk" ? ", until the library was as large as it may be" : "");
  }
  text += "Next: " + result.next;
  for (size_t i = 1; i < result.prospects.size(); ++i) {
    const GrowResult::Prospect& prospect = result.prospects[i];
    text += fmt::format("\n  or {}: {:.2f} in {}", prospect.search, prospect.saving,
                        format_seconds(prospect.seconds));
  }
  return text;
}

std::string text_of(const service::ListResult& result) {
  if (!result.output.empty())
    return fmt::format("wrote {} to {}", counted(result.processes.size(), "string"), result.output);
  std::vector<std::string> lines;
  lines.reserve(result.processes.size());
  for (const auto& process : result.processes) {
    lines.push_back(fmt::format(
        "{}  // {}{} htm{}, {}, process {}", process.moves,
        process.which_case ? on_one_line(*process.which_case) + ": " : "", process.length,
        process.cost ? fmt::format(", cost {}", *process.cost) : "", process.cycles, process.id));
  }
  if (result.missing) {
    for (const auto& one : *result.missing)
      lines.push_back(fmt::format("{}  // {}", one.cycles, on_one_line(one.name)));
    lines.push_back(fmt::format("// {} missing", counted(result.missing_count, "case")));
  }
  if (lines.empty()) return "// no process passes";
  if (result.has_more) lines.emplace_back("// there are more: give a larger --limit");
  return join(lines, "\n");
}

}  // namespace twistbook::cli
