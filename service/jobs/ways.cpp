#include "service/jobs/ways.h"

#include "notation/move_text.h"
#include "service/parts/methods.h"
#include "service/record.h"
#include "solver/practice/ways.h"
#include "solver/tables/method_check.h"

namespace twistbook::service {
namespace {

constexpr double kUsualWaysSeconds = 60;
/// For the join. More takes longer to clear than it saves on one step.
constexpr size_t kMostWaysMemory = size_t{1} << 30;

}  // namespace

void declare(Form& form, WaysRequest& request) {
  form.subject("scramble", &request.scramble, "SCRAMBLE, and any moves made since");
  form.add("method", &request.method, "NAME|FILE", "Default: the puzzle's own");
  form.add("stage", &request.stage, "NAME", "Default: whatever comes next");
  form.number("extra", request.extra, 0, 6, "Also those up to this many moves over the shortest");
  form.add("cross", &request.cross, "U,D", "Start only on these faces");
  form.number("limit", request.limit, 1, 1000000, "The most to print (default: all)");
  form.add("time", &request.time, "60s", "Give up after this long");
  declare_tables(form, request);
}

WaysResult run(const WaysRequest& request, Call& call) {
  const Puzzle& puzzle = call.puzzle();
  if (!request.scramble) reject("ways needs a scramble");
  if (call.metric() != Metric::htm) reject("ways counts in htm");
  const Effect given = puzzle.effect_of(call.read_moves(*request.scramble));
  const Method& method = choose_method(call, request.method).method();
  const auto has_own_moves = [&](const Stage& stage) {
    return stage.moves().moves() != method.moves.moves();
  };
  if (std::ranges::any_of(method.stages, has_own_moves)) check_method(method);

  const WaySettings settings{request.stage.value_or(""), request.cross.value_or(""),
                             request.extra.value_or(0), std::min(call.memory(), kMostWaysMemory),
                             call.guidance()};
  Ways ways = find_ways(Plan(method), given, settings, call,
                        call.stop().within(request.time.value_or(kUsualWaysSeconds)));
  if (ways.found.empty())
    fail(ErrorKind::not_found, "no way was found in time: give a longer ‹time›");
  if (!ways.complete)
    call.note("the list is not complete: give a longer ‹time› or a smaller ‹extra›");

  WaysResult result{{}, ways.found.size(), ways.complete, {}};
  ways.found.resize(std::min(result.count, static_cast<size_t>(request.limit.value_or(INT32_MAX))));
  for (const Way& way : ways.found)
    result.ways.push_back(
        {format_moves(puzzle, way.moves), way.length, way.extra, way.step, way.pieces});
  return result;
}

void write(const WaysResult::Way& way, Record& record) {
  record.add("moves", way.moves)
      .add("length", way.length)
      .add("extra", way.extra)
      .add("stage", way.stage)
      .add("pieces", way.pieces);
}

void write(const WaysResult& result, Record& record) {
  record.add("count", result.count).add("complete", result.complete).add_list("ways", result.ways);
}

}  // namespace twistbook::service
