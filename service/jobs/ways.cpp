#include "service/jobs/ways.h"

#include "base/text.h"
#include "notation/move_text.h"
#include "puzzle/respelling.h"
#include "service/parts/attempts.h"
#include "service/parts/cases.h"
#include "service/parts/human.h"
#include "service/parts/methods.h"
#include "service/record.h"
#include "solver/practice/next_steps.h"
#include "solver/practice/reconstruction.h"
#include "solver/practice/ways.h"
#include "solver/solve/method/holding.h"
#include "solver/solve/tables/method_check.h"

namespace twistbook::service {
namespace {

/// A million take seconds to print, which nobody who has pressed Ctrl-C should wait for.
constexpr size_t kWaysWhenStopped = 10000;
constexpr int kUsualHumanWays = 10;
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

bool has_step(const Method& method, const std::string& name) {
  const auto is_called = [&](const Stage& stage) {
    return in_capitals(stage.name()) == in_capitals(name) ||
           std::ranges::count(stage.step_names, in_capitals(name), in_capitals) > 0;
  };
  return std::ranges::any_of(method.stages, is_called) ||
         std::ranges::any_of(method.practice, is_called);
}

/// A step that only one style has asks for that style, and one that people practise for its method.
ChosenMethod method_for(const WaysRequest& request, Call& call) {
  EffortFields implying = request;
  // A person can keep to some moves too.
  if (request.style == "human") implying.moves.reset();
  std::optional<Style> style = read_style(implying, request.extra  ? "‹extra›"
                                                    : request.side ? "‹side›"
                                                                   : nullptr);
  Text name = request.method;
  const auto fits = [&](const Text& method, std::optional<Style> asked) {
    return !request.stage ||
           has_step(choose_method(call, method, nullptr, asked).method(), *request.stage);
  };
  for (const ChosenMethod& other :
       name || fits(name, style) ? std::vector<ChosenMethod>() : human_methods(call)) {
    if (!name && other.known.practising(request.stage.value_or("")) != nullptr) name = other.name;
  }
  if (!style && !fits(name, style) && fits(name, Style::shortest)) style = Style::shortest;
  const ChosenMethod chosen = choose_method(call, name, nullptr, style);
  KnownMethod* practising = chosen.known.practising(request.stage.value_or(""));
  return {practising != nullptr ? *practising : chosen.known, chosen.file, chosen.name};
}

WaysResult human_ways_for(const WaysRequest& request, Call& call, const ChosenMethod& chosen,
                          const Effect& scrambled, const Sides& given) {
  const Puzzle& puzzle = call.puzzle();
  const Method& method = chosen.method();
  if (method.is_blindfold()) reject("a blindfold solve has one way: use solve");
  const ColourScheme colours = read_colours(puzzle, request.colours);
  NextStepQuestion asked{
      scrambled,
      {.faces = read_faces(request, method, colours, given), .given = given},
      request.cross.has_value(),
      request.stage.value_or(""),
      colours,
      request.moves ? std::optional(call.read_move_set(request.moves)) : std::nullopt,
      static_cast<size_t>(request.limit.value_or(kUsualHumanWays)),
      // A step that is planned whole has too many cases for its table.
      method.stages.size() == 1};
  points_called(Plan(method), asked.stage);
  const Growth growth = method.uses_library() ? Growth::starter : Growth::none;
  const Solver& solver = *human_solver_for(call, chosen, growth, request).solver;
  WaysResult result;
  result.is_human = true;
  std::map<std::string, int> fewest;
  for (const NextStep& step : find_next_steps(solver, asked, call.stop())) {
    const WaysResult::Way& way = result.ways.emplace_back(WaysResult::Way{
        format_as_written(puzzle, step.moves), puzzle.length_of(step.moves, call.metric()), 0,
        step.step, puzzle.layout().format_pieces(step.places), false, step.cost, step.colours,
        step.which_case});
    int& least = fewest.try_emplace(way.pieces, way.length).first->second;
    least = std::min(least, way.length);
  }
  if (call.stop().requested()) give_up("listing the ways", call.stop());
  if (result.ways.empty())
    fail(ErrorKind::not_found, "no easy way {}was found: try ‹style› shortest",
         request.moves ? "in these ‹moves› " : "");
  for (WaysResult::Way& way : result.ways) way.extra = way.length - fewest.at(way.pieces);
  result.count = result.ways.size();
  return result;
}

WaysResult shortest_ways_for(const WaysRequest& request, Call& call, const Method& method,
                             const Effect& scrambled, const Sides& given) {
  const Puzzle& puzzle = call.puzzle();
  if (!request.only.empty()) reject("‹only› needs human ‹style› here");
  check_person_fields(request, method);
  const std::unique_ptr<Models> models = read_ranking(call, request.rank, request.hands);
  const auto has_own_moves = [&](const Stage& stage) {
    return stage.moves().moves() != method.moves.moves();
  };
  if (std::ranges::any_of(method.stages, has_own_moves)) check_method(method);

  const size_t most = std::min(kMostWays, call.memory() / 2 / kBytesForWay);
  // Most of that is wanted only once the search is over.
  const size_t searching = call.memory() - most * kBytesForWay / 2;
  Guidance guidance = call.guidance();
  guidance.memory = std::min(guidance.memory, searching);
  const WaySettings settings{
      request.stage.value_or(""),
      read_faces(request, method, read_colours(puzzle, request.colours), given),
      request.extra.value_or(0),
      std::min(searching, kMostWaysMemory),
      guidance,
      read_sides(request.side, method),
      most,
      call.metric(),
      request.moves ? std::optional(call.read_move_set(request.moves)) : std::nullopt};
  Ways ways = find_ways(
      Plan(method), state_after(puzzle, scrambled, given), settings, call,
      request.time ? call.stop_within(request.time) : call.stop().within(kUsualWaysSeconds));
  if (ways.found.empty() && ways.complete)
    fail(ErrorKind::impossible, "impossible: these ‹moves› cannot take that step");
  if (ways.found.empty())
    fail(ErrorKind::not_found, "no way was found in time: give a longer ‹time›");
  if (!ways.complete)
    call.note(fmt::format("the list is not complete: give {} or a smaller ‹extra›",
                          most < kMostWays && 2 * ways.found.size() > most ? "a larger ‹memory›"
                                                                           : "a longer ‹time›"));
  for (Way& way : std::span(ways.found).first(models ? ways.found.size() : 0))
    way.cost = models->hands(Models::Solving::sighted).cost_of(way.moves);
  if (models) std::ranges::stable_sort(ways.found, {}, &Way::cost);

  WaysResult result{{}, ways.found.size(), ways.complete, {}};
  ways.found.resize(std::min(result.count, static_cast<size_t>(request.limit.value_or(INT32_MAX))));
  if (call.stop().interrupted()) ways.found.resize(std::min(ways.found.size(), kWaysWhenStopped));
  result.ways.reserve(ways.found.size());
  for (const Way& way : ways.found)
    result.ways.push_back({format_moves(puzzle, way.moves), way.length, way.extra, way.step,
                           way.pieces, way.on_inverse, way.cost});
  return result;
}

}  // namespace

void declare(Form& form, WaysRequest& request) {
  form.subject("scramble", &request.scramble, "SCRAMBLE, and any moves made since");
  form.add("method", &request.method, "NAME|FILE", "Default: the puzzle's own");
  form.add("stage", &request.stage, "NAME",
           "Such as cross, xcross or DR (default: whatever comes next)");
  declare_after(form, request.after);
  form.add("side", &request.side, "normal|inverse|both",
           "Of the scramble (default: both for a step such as EO, DR or HTR, else normal)");
  form.number("extra", request.extra, 0, 6, "Also those up to this many moves over the shortest");
  form.add("cross", &request.cross, "U,D", "Start only on these faces or colours");
  form.number("limit", request.limit, 1, 1000000,
              "The most to print (default: all, or 10 in human style)");
  declare_cost(form, request);
  form.find("moves")->help = "Only these moves, as you hold the puzzle";
  declare_person(form, request);
  form.add("time", &request.time, "60s", "Give up after this long");
  declare_tables(form, request);
}

WaysResult run(const WaysRequest& request, Call& call) {
  if (!request.scramble) reject("ways needs a scramble");
  // The usual time is for the search alone.
  const Budget budget(call.stop_within(request.time));
  const Moves scramble = call.read_moves(*request.scramble);
  const ChosenMethod chosen = method_for(request, call);
  const Method& method = chosen.method();
  const Sides given = read_after(call, request.after, method, scramble);
  const Effect scrambled = call.puzzle().effect_of(scramble);
  WaysResult result = method.is_human()
                          ? human_ways_for(request, call, chosen, scrambled, given)
                          : shortest_ways_for(request, call, method, scrambled, given);
  result.after = format_as_written(call.puzzle(), given[0]);
  result.after_on_inverse = format_as_written(call.puzzle(), given[1]);
  return result;
}

void write(const WaysResult::Way& way, Record& record) {
  record.add("moves", way.moves)
      .add("length", way.length)
      .add("extra", way.extra)
      .add("stage", way.stage)
      .add("pieces", way.pieces)
      .add_if(way.inverse, "inverse", true)
      .add_some("cost", way.cost)
      .add_some("colours", way.colours)
      .add_some("case", way.which_case);
}

void write(const WaysResult& result, Record& record) {
  record.add("count", result.count)
      .add("complete", result.complete)
      .add("ways", result.ways)
      .as_table()
      .add_some("after", result.after)
      .add_some("after_on_inverse", result.after_on_inverse);
}

}  // namespace twistbook::service
