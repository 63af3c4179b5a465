// The text of results that list strings.

#include "base/text.h"
#include "cli/text/text.h"

namespace twistbook::cli {
namespace {

using service::FoundString;

/// What follows the moves on a line: length, proof, cost and commutator. The best has a
/// `lower_bound`.
std::string remark_on(const FoundString& found, const std::string& metric,
                      std::optional<int> lower_bound) {
  std::string text = fmt::format("{} {}", found.length, metric);
  if (found.proven_shortest) text += ", proven shortest";
  if (found.source == "composed") text += ", composed";
  if (!found.proven_shortest && lower_bound && !found.cost)
    text += fmt::format(", not proven shortest; none is under {}", *lower_bound);
  if (found.cost) text += fmt::format(", cost {}", *found.cost);
  if (!found.commutator.empty()) text += ", " + found.commutator;
  return found.process ? text + fmt::format(", process {}", *found.process) : text;
}

std::string line_for(const FoundString& found, const std::string& metric,
                     std::optional<int> lower_bound) {
  return found.spelling + "  // " + remark_on(found, metric, lower_bound);
}

std::string heading_for(const std::string& title, const service::EffectAnswers& answers) {
  return fmt::format("// {}{}{}\n", title, answers.cycles,
                     answers.letters ? ", letters " + *answers.letters : "");
}

std::string list_strings(const service::EffectAnswers& answers, const std::string& metric) {
  std::vector<std::string> lines;
  lines.reserve(answers.results.size());
  for (const FoundString& found : answers.results)
    lines.push_back(
        line_for(found, metric, lines.empty() ? std::optional(answers.lower_bound) : std::nullopt));
  for (const service::OwnAlgorithm& own : answers.yours)
    lines.push_back(fmt::format("{}  // yours: {}{}{}", on_one_line(own.spelling), own.sheet,
                                own.name.empty() ? "" : ", ", own.name));
  return join(lines, "\n");
}

}  // namespace

std::string text_of(const service::ApplyResult& result) {
  std::vector<std::string> lines;
  const auto add = [&](const char* label, const auto& value) {
    lines.push_back(fmt::format("{:11} {}", label, value));
  };
  add("moves", result.moves);
  add("length", fmt::format("{} htm, {} qtm, {} stm", result.htm, result.qtm, result.stm));
  add("cost", fmt::format("{} ({})", result.cost, on_one_line(result.hands)));
  add("regrips", result.regrips.empty() ? "none" : result.gripped);
  if (result.cancelled) add("cancelled", *result.cancelled);
  if (!result.commutator.empty()) add("commutator", result.commutator);
  add("inverse", result.inverse);
  add("cycles", result.cycles);
  add("changes", result.changes);
  if (!result.which_case.empty()) add("case", result.which_case);
  if (result.letters) add("letters", *result.letters + "  // what the moves do");
  if (result.memo) add("memo", *result.memo + "  // what solves it");
  add("order", result.order);
  add("solved", result.solved);
  if (!result.facelets.empty()) add("facelets", result.facelets);
  if (!result.cubies.empty()) add("cubies", result.cubies);
  for (const FoundString& found : result.shorter)
    add(&found == result.shorter.data() ? "shorter" : "", line_for(found, result.metric, {}));
  if (result.shorter.empty())
    add("shorter", result.proven_shortest ? "none: it is proven shortest"
                                          : "none stored; `lookup --like` searches");
  return result.picture + join(lines, "\n");
}

std::string line_of(const service::ApplyResult& result) {
  return fmt::format("{}  // {}{} {}, cost {}, order {}: {}", result.moves,
                     result.which_case.empty() ? "" : result.which_case + ": ", result.length,
                     result.metric, result.cost, result.order, result.cycles);
}

std::string text_of(const service::LookupResult& result) {
  std::string text =
      result.picture + (result.which_case.empty() ? "" : "// " + result.which_case + "\n") +
      (result.letters ? heading_for("", result) : "") + list_strings(result, result.metric);
  if (result.inverse)
    text += "\n\n" + heading_for("inverse: ", *result.inverse) +
            list_strings(*result.inverse, result.metric);
  if (result.mirror)
    text += "\n\n" + heading_for("mirror: ", *result.mirror) +
            list_strings(*result.mirror, result.metric);
  return text;
}

std::string line_of(const service::LookupResult& result) {
  std::string text = line_for(result.results.front(), result.metric, result.lower_bound);
  if (result.inverse) text += "; inverse: " + result.inverse->results.front().spelling;
  if (result.mirror) text += "; mirror: " + result.mirror->results.front().spelling;
  return text;
}

std::string text_of(const service::GenerateResult& result) {
  std::string text;
  for (const auto& one :
       std::span(result.cases).first(result.was_written ? 0 : result.cases.size())) {
    for (const FoundString& found : one.results) {
      const bool is_best = &found == one.results.data();
      text += fmt::format(
          "{}  // {}: {}\n", found.spelling, on_one_line(one.name),
          remark_on(found, result.metric, is_best ? std::optional(one.lower_bound) : std::nullopt));
    }
  }
  for (const auto& one : result.unsolved)
    text +=
        fmt::format("// unsolved: {}, {}: {}\n", on_one_line(one.name), one.cycles, one.message);
  text += fmt::format("// {} of {} cases solved", result.cases.size() - result.unsolved.size(),
                      result.cases.size());
  std::vector<std::string> counts;
  counts.reserve(result.lengths.size());
  for (const auto& [length, count] : result.lengths)
    counts.push_back(fmt::format("{} of {}", count, length));
  return counts.empty() ? text : fmt::format("{}: {} {}", text, join(counts, ", "), result.metric);
}

std::string text_of(const service::ScrambleResult& result) {
  std::vector<std::string> lines;
  lines.reserve(result.scrambles.size());
  for (const auto& scramble : result.scrambles) lines.push_back(scramble.moves);
  return join(lines, "\n");
}

}  // namespace twistbook::cli
