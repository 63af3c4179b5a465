// Reads the method format of docs/solving.md.
#include "puzzle/data_file.h"
#include "puzzle/error.h"
#include "search/enumerator.h"
#include "solver/method.h"

namespace twistbook {
namespace {

/// Pieces that the moves never touch are left out, so that equal goals are spelt alike.
PieceSet read_pieces(const MoveSet& moves, const TomlTable& entry, std::string_view key) {
  PieceSet pieces;
  if (entry.has(key)) entry.at(key, [&] { pieces = moves.puzzle().layout().parse_pieces(entry.text(key)); });
  return pieces & moves.touched();
}

Demand read_demand(const MoveSet& moves, const TomlTable& entry) {
  if (!entry.has("solve") && !entry.has("place") && !entry.has("orient") && !entry.has("twist_sum")) {
    entry.reject_at("name", "a stage needs 'solve', 'place', 'orient' or 'twist_sum'");
  }
  return {read_pieces(moves, entry, "solve"), read_pieces(moves, entry, "place"),
          read_pieces(moves, entry, "orient"), read_pieces(moves, entry, "twist_sum")};
}

std::vector<Step> read_route(const MoveSet& moves, const TomlTable& fallback, const Step& whole) {
  fallback.allow_only({"steps"});
  std::vector<Step> route;
  Goal reached = whole.before;
  for (const TomlTable& entry : fallback.tables("steps")) {
    entry.allow_only({"name", "solve", "place", "orient", "twist_sum"});
    const Demand demand = read_demand(moves, entry);
    route.push_back({entry.text("name"), reached, demand.added_to(reached, demand.pieces())});
    reached = route.back().after;
  }
  if (reached.colours() != whole.after.colours())
    fallback.reject_at("steps", "a fallback must end where its stage does");
  return route;
}

Stage read_stage(const MoveSet& moves, const TomlTable& entry, const Goal& before) {
  entry.allow_only(
      {"name", "solve", "place", "orient", "twist_sum", "at_a_time", "order", "fallback", "may_disturb"});
  const Demand demand = read_demand(moves, entry);
  Stage stage{
      {entry.text("name"), before, demand.added_to(before, demand.pieces())}, demand, 0, false, {}, {}};
  stage.at_a_time = static_cast<size_t>(entry.number_or("at_a_time", 0, 1, kMaxStickers));
  const std::string order = entry.text_or("order", "cheapest");
  if (order != "cheapest" && order != "fixed")
    entry.reject_at("order", R"('order' must be "cheapest" or "fixed")");
  stage.fixed_order = order == "fixed";
  for (const char* key : {"orient", "twist_sum", "fallback", "may_disturb"}) {
    if (stage.at_a_time > 0 && entry.has(key))
      entry.reject_at(key, fmt::format("'{}' cannot go with 'at_a_time'", key));
  }
  for (const TomlTable& fallback : entry.tables("fallback"))
    stage.fallbacks.push_back(read_route(moves, fallback, stage.whole));
  if (entry.has("may_disturb")) {
    stage.wider = {stage.name(), before.ignoring(read_pieces(moves, entry, "may_disturb")),
                   stage.whole.after};
  }
  return stage;
}

}  // namespace

Method load_method(const Puzzle& puzzle, const std::string& name_or_file, const std::string& moves) {
  const std::string& name = name_or_file.empty() ? puzzle.spec().default_method : name_or_file;
  if (name.empty()) reject("{} has no default method: give --method FILE", puzzle.name());
  const TomlTable root = TomlTable::parse(find_data_file("methods/" + puzzle.name(), name, "method"));
  root.allow_only({"name", "moves", "starter_depth", "stage"});
  Method method{
      root.text("name"), MoveSet(puzzle, moves), root.number_or("starter_depth", 10, 0, kMaxDepth - 1), {}};
  if (moves.empty()) root.at("moves", [&] { method.moves = MoveSet(puzzle, root.text_or("moves", "")); });

  const PieceSet& touched = method.moves.touched();
  Goal reached = Goal(puzzle.layout()).with_home(puzzle.spec().frame & touched);
  for (const TomlTable& entry : root.tables("stage")) {
    method.stages.push_back(read_stage(method.moves, entry, reached));
    reached = method.stages.back().whole.after;
  }
  if (const PieceSet left = touched & ~reached.home_pieces(); left.any()) {
    root.reject_at("stage", fmt::format("the stages leave {} unsolved", puzzle.layout().format_pieces(left)));
  }
  return method;
}

}  // namespace twistbook
