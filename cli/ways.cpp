#include "solver/practice/ways.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/commands.h"
#include "cli/method_choice.h"
#include "notation/move_text.h"
#include "solver/tables/method_check.h"

namespace twistbook::cli {

ExitCode ways_command(Context& context) {
  const Options& options = context.options();
  const Puzzle& puzzle = context.puzzle();
  if (options.words.empty()) reject("ways needs a scramble");
  if (context.metric() != Metric::htm) reject("ways counts in htm");
  const Effect given = puzzle.effect_of(context.read_moves(context.typed()));
  const double seconds = parse_seconds(options.time.value_or("60s"));
  const Method method = choose_method(context).method;
  if (std::ranges::any_of(method.stages,
                          [&](const Stage& stage) { return stage.moves().moves() != method.moves.moves(); }))
    check_method(method);
  const WaySettings settings{options.stage.value_or(""), options.cross.value_or(""),
                             options.extra.value_or(0), std::min(context.memory(), size_t{1} << 30)};
  Ways ways = find_ways(Plan(method), given, settings, context.stop().within(seconds));
  if (ways.found.empty()) fail(ErrorKind::not_found, "no way was found in time: give a longer --time");
  if (!ways.complete)
    context.progress().note("the list is not complete: give a longer --time or a smaller --extra");

  Json json = {{"count", ways.found.size()}, {"complete", ways.complete}, {"ways", Json::array()}};
  ways.found.resize(std::min(ways.found.size(), static_cast<size_t>(options.limit.value_or(INT32_MAX))));
  std::vector<std::string> lines;
  for (const Way& way : ways.found) {
    const std::string moves = format_moves(puzzle, way.moves);
    if (options.json)
      json["ways"].push_back({{"moves", moves},
                              {"length", way.length},
                              {"extra", way.extra},
                              {"stage", way.step},
                              {"pieces", way.pieces}});
    lines.push_back(fmt::format("{}  // {} htm{}, {}: {}", moves, way.length,
                                way.extra > 0 ? fmt::format(" (+{})", way.extra) : "", way.step, way.pieces));
  }
  context.print(json, join(lines, "\n"));
  return context.stop().interrupted() ? kInterrupted : kDone;
}

}  // namespace twistbook::cli
