#include "service/jobs/ways.h"

#include "notation/move_text.h"
#include "puzzle/respelling.h"
#include "service/parts/attempts.h"
#include "service/parts/methods.h"
#include "service/record.h"
#include "solver/practice/ways.h"
#include "solver/solve/method/holding.h"
#include "solver/solve/tables/method_check.h"

namespace twistbook::service {
namespace {

/// A million take seconds to print, which nobody who has pressed Ctrl-C should wait for.
constexpr size_t kWaysWhenStopped = 10000;
constexpr double kUsualWaysSeconds = 60;
/// For the join. More takes longer to clear than it saves on one step.
constexpr size_t kMostWaysMemory = size_t{1} << 30;
/// Measured, for one that is listed and printed as JSON.
constexpr size_t kBytesForWay = 900;

WaySides read_sides(const Text& side, const Method& method) {
  if (!side) return WaySides::usual;
  if (side == "normal") return WaySides::normal;
  if (side != "inverse" && side != "both")
    reject("‹side› is normal, inverse or both, not '{}'", *side);
  if (!method.uses_inverse)
    reject("method {} does not work on the inverse scramble, so ‹side› must be normal",
           method.name);
  return side == "both" ? WaySides::both : WaySides::inverse;
}

/// Moves on the inverse undo a scramble that has no rotations.
Effect state_after(const Puzzle& puzzle, const Effect& scrambled, const Sides& given) {
  if (given[1].empty()) return scrambled.then(puzzle.effect_of(given[0]));
  const auto upright = [&](const Moves& moves) {
    return without_net_rotation(puzzle, puzzle.effect_of(moves));
  };
  return upright(given[1]).inverse().then(as_held(puzzle, scrambled)).then(upright(given[0]));
}

}  // namespace

void declare(Form& form, WaysRequest& request) {
  form.subject("scramble", &request.scramble, "SCRAMBLE, and any moves made since");
  form.add("method", &request.method, "NAME|FILE", "Default: the puzzle's own");
  form.add("stage", &request.stage, "NAME", "Default: whatever comes next");
  declare_after(form, request.after);
  form.add("side", &request.side, "normal|inverse|both",
           "Of the scramble (default: both for a step such as EO, DR or HTR, else normal)");
  form.number("extra", request.extra, 0, 6, "Also those up to this many moves over the shortest");
  form.add("cross", &request.cross, "U,D", "Start only on these faces or colours");
  form.number("limit", request.limit, 1, 1000000, "The most to print (default: all)");
  form.add("time", &request.time, "60s", "Give up after this long");
  declare_tables(form, request);
}

WaysResult run(const WaysRequest& request, Call& call) {
  const Puzzle& puzzle = call.puzzle();
  if (!request.scramble) reject("ways needs a scramble");
  if (call.metric() != Metric::htm) reject("ways counts in htm");
  // The usual time is for the search alone.
  const Budget budget(call.stop_within(request.time));
  const Moves scramble = call.read_moves(*request.scramble);
  const Method& method = choose_method(call, request.method).method();
  const Effect given = state_after(puzzle, puzzle.effect_of(scramble),
                                   read_after(call, request.after, method, scramble));
  const auto has_own_moves = [&](const Stage& stage) {
    return stage.moves().moves() != method.moves.moves();
  };
  if (std::ranges::any_of(method.stages, has_own_moves)) check_method(method);

  const size_t most = std::min(kMostWays, call.memory() / 2 / kBytesForWay);
  // Most of that is wanted only once the search is over.
  const size_t searching = call.memory() - most * kBytesForWay / 2;
  Guidance guidance = call.guidance();
  guidance.memory = std::min(guidance.memory, searching);
  const WaySettings settings{request.stage.value_or(""),
                             request.cross.value_or(""),
                             request.extra.value_or(0),
                             std::min(searching, kMostWaysMemory),
                             guidance,
                             read_sides(request.side, method),
                             most};
  Ways ways = find_ways(
      Plan(method), given, settings, call,
      request.time ? call.stop_within(request.time) : call.stop().within(kUsualWaysSeconds));
  if (ways.found.empty())
    fail(ErrorKind::not_found, "no way was found in time: give a longer ‹time›");
  if (!ways.complete)
    call.note(fmt::format("the list is not complete: give {} or a smaller ‹extra›",
                          most < kMostWays && 2 * ways.found.size() > most ? "a larger ‹memory›"
                                                                           : "a longer ‹time›"));

  WaysResult result{{}, ways.found.size(), ways.complete, {}};
  ways.found.resize(std::min(result.count, static_cast<size_t>(request.limit.value_or(INT32_MAX))));
  if (call.stop().interrupted()) ways.found.resize(std::min(ways.found.size(), kWaysWhenStopped));
  result.ways.reserve(ways.found.size());
  for (const Way& way : ways.found)
    result.ways.push_back({format_moves(puzzle, way.moves), way.length, way.extra, way.step,
                           way.pieces, way.on_inverse});
  return result;
}

void write(const WaysResult::Way& way, Record& record) {
  record.add("moves", way.moves)
      .add("length", way.length)
      .add("extra", way.extra)
      .add("stage", way.stage)
      .add("pieces", way.pieces)
      .add_if(way.inverse, "inverse", true);
}

void write(const WaysResult& result, Record& record) {
  record.add("count", result.count)
      .add("complete", result.complete)
      .add("ways", result.ways)
      .as_table();
}

}  // namespace twistbook::service
