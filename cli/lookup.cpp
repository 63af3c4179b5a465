#include "solver/lookup.h"

#include <nlohmann/json.hpp>

#include "cli/batch.h"
#include "cli/commands.h"
#include "cli/units.h"
#include "puzzle/cycles.h"
#include "puzzle/facelets.h"
#include "puzzle/notation.h"
#include "puzzle/text.h"

namespace twistbook::cli {
namespace {

/// More would mostly be spent clearing pages, in the seconds that a lookup has.
constexpr size_t kDefaultMemory = size_t{2} << 30;

LookupSettings read_settings(const Context& context) {
  const Options& options = context.options();
  LookupSettings settings;
  settings.limit = static_cast<size_t>(options.limit);
  settings.stored_only = options.stored_only;
  if (options.time) settings.seconds = parse_seconds(*options.time);
  settings.improve = options.time.has_value();
  settings.any_grip = !options.moves;
  settings.memory = options.memory ? context.memory() : std::min(context.memory(), kDefaultMemory);
  return settings;
}

void describe(const Context& context, const LookupResult& result, bool only_best, Json& json,
              std::string& text) {
  constexpr std::array kSources = {"library", "search", "composed"};
  Json results = Json::array();
  std::vector<std::string> lines;
  for (const Answer& answer : result.answers) {
    const std::string moves = format_moves(context.puzzle(), answer.moves);
    results.push_back({{"moves", moves},
                       {"length", answer.length},
                       {"proven_shortest", answer.proven_shortest},
                       {"source", kSources.at(static_cast<size_t>(answer.source))}});
    std::string remark = answer.proven_shortest ? ", proven shortest" : "";
    if (!answer.proven_shortest && lines.empty()) {
      remark = fmt::format(", {}not proven shortest; none is under {}",
                           answer.source == Answer::Source::composed ? "composed, " : "", result.lower_bound);
    }
    lines.push_back(
        fmt::format("{}  // {} {}{}", moves, answer.length, metric_name(context.metric()), remark));
  }
  json = {{"results", results}, {"lower_bound", result.lower_bound}};
  text = only_best ? lines.front() : join(lines, "\n");
}

Effect read_effect(const Context& context) {
  const Options& options = context.options();
  const Puzzle& puzzle = context.puzzle();
  if (options.like) return puzzle.effect_of(parse_moves(puzzle, *options.like));
  if (options.state) return parse_state(puzzle, *options.state);
  return parse_cycles(puzzle.layout(), context.typed());
}

}  // namespace

ExitCode lookup_command(Context& context) {
  context.require_one_subject("CYCLES, --like, --state and --input");
  const LookupSettings settings = read_settings(context);
  Lookup lookup(context.processes(), context.moves(), settings, context.progress(), context.stop());
  if (const std::optional<std::string>& input = context.options().input; input) {
    return answer_lines(context, input_lines(read_input(*input)), false,
                        [&](const std::string& line, Json& json, std::string& text) {
                          describe(context, lookup.find(parse_cycles(context.puzzle().layout(), line)), true,
                                   json, text);
                        });
  }
  Json json;
  std::string text;
  describe(context, lookup.find(read_effect(context)), false, json, text);
  context.print(json, text);
  return context.stop().interrupted() ? kInterrupted : kDone;
}

}  // namespace twistbook::cli
