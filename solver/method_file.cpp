// Reads the method format of docs/solving.md.
#include "puzzle/data_file.h"
#include "puzzle/definition.h"
#include "puzzle/error.h"
#include "puzzle/notation.h"
#include "puzzle/text.h"
#include "search/enumerator.h"
#include "solver/borrowing.h"
#include "solver/method.h"
#include "solver/proposal.h"

namespace twistbook {
namespace {

/// Pieces that the moves never touch are left out, so that equal goals are spelt alike.
PieceSet read_pieces(const MoveSet& moves, const TomlTable& entry, std::string_view key) {
  PieceSet pieces;
  if (entry.has(key)) entry.at(key, [&] { pieces = moves.puzzle().layout().parse_pieces(entry.text(key)); });
  return pieces & moves.touched();
}

PieceSet pieces_showing(const Layout& layout, const std::string& faces) {
  PieceSet pieces;
  for (const char face : faces) {
    PieceSet showing;
    for (size_t sticker = 0; sticker < layout.stickers(); ++sticker) {
      if (layout.face_of(sticker) == face) showing.set(layout.piece_of(sticker));
    }
    if (showing.none()) reject("there is no face {}", face);
    pieces |= showing;
  }
  return pieces;
}

Demand read_demand(const MoveSet& moves, const TomlTable& entry) {
  constexpr std::array kKeys = {"solve", "place", "orient", "twist_sum", "gather", "colours"};
  if (std::ranges::none_of(kKeys, [&](const char* key) { return entry.has(key); })) {
    entry.reject_at("name", "a stage needs 'solve', 'place', 'orient', 'twist_sum', 'gather' or 'colours'");
  }
  Demand demand{read_pieces(moves, entry, "solve"),       read_pieces(moves, entry, "place"),
                read_pieces(moves, entry, "orient"),      read_pieces(moves, entry, "twist_sum"),
                read_pieces(moves, entry, "gather"),      {},
                split(entry.text_or("colours", ""), ", ")};
  entry.at("colours", [&] {
    demand.coloured = pieces_showing(moves.puzzle().layout(), join(demand.colours, "")) & moves.touched();
  });
  return demand;
}

DataFile find_method(const Puzzle& puzzle, const std::string& name) {
  if (name == kProposedMethod || name.empty()) return {std::string(kProposedMethod), propose_method(puzzle)};
  // A foreign definition may bear a built-in puzzle's name, but never has its pieces.
  return find_data_file(puzzle.spec().default_method.empty() ? "methods" : "methods/" + puzzle.name(), name,
                        "method");
}

std::shared_ptr<const Borrowing> read_borrowing(const MoveSet& moves, const TomlTable& entry) {
  entry.allow_only({"puzzle", "method", "on", "moves", "finish"});
  std::shared_ptr<const Puzzle> lender;
  entry.at("puzzle", [&] { lender = load_puzzle(entry.text("puzzle")); });
  std::shared_ptr<Borrowing> borrowing;
  entry.at("method", [&] {
    const DataFile file = find_method(*lender, entry.text("method"));
    const std::vector<TomlTable> stages = TomlTable::parse(file).tables("stage");
    if (stages.size() != 1 || stages[0].has("borrow") || stages[0].has("at_a_time"))
      reject("a borrowed method must have one step, and borrow nothing itself");
    borrowing =
        std::make_shared<Borrowing>(moves, lender, parse_method(*lender, file), entry.text_or("on", ""));
  });
  const std::optional<TomlTable> table = entry.table("moves");
  if (!table) entry.reject_at("moves", "'moves' is missing");
  for (const std::string& name : table->keys()) {
    table->at(name, [&] { borrowing->substitute(name, parse_moves(moves.puzzle(), table->text(name))); });
  }
  entry.at("moves", [&] { borrowing->require_all_substitutes(); });
  if (entry.has("finish"))
    entry.at("finish",
             [&] { borrowing->finish_with(MoveSet(moves.puzzle(), entry.text("finish")).moves()); });
  return borrowing;
}

void forbid_with(const TomlTable& entry, std::string_view setting, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    if (entry.has(key)) entry.reject_at(key, fmt::format("'{}' cannot go with '{}'", key, setting));
  }
}

std::vector<Step> read_route(const MoveSet& moves, const TomlTable& fallback, const Step& whole) {
  fallback.allow_only({"steps"});
  std::vector<Step> route;
  Goal reached = whole.before;
  for (const TomlTable& entry : fallback.tables("steps")) {
    entry.allow_only({"name", "solve", "place", "orient", "twist_sum", "gather", "colours"});
    const Demand demand = read_demand(moves, entry);
    route.push_back({entry.text("name"), reached, demand.added_to(reached, demand.pieces())});
    reached = route.back().after;
  }
  if (reached.colours() != whole.after.colours())
    fallback.reject_at("steps", "a fallback must end where its stage does");
  return route;
}

Stage read_stage(const MoveSet& moves, const TomlTable& entry, const Goal& before) {
  entry.allow_only({"name", "solve", "place", "orient", "twist_sum", "gather", "colours", "at_a_time",
                    "order", "fallback", "may_disturb", "any_hold", "borrow"});
  const Demand demand = read_demand(moves, entry);
  Stage stage{{entry.text("name"), before, demand.added_to(before, demand.pieces())}, demand};
  stage.at_a_time = static_cast<size_t>(entry.number_or("at_a_time", 0, 1, kMaxStickers));
  const std::string order = entry.text_or("order", "cheapest");
  if (order != "cheapest" && order != "fixed")
    entry.reject_at("order", R"('order' must be "cheapest" or "fixed")");
  stage.fixed_order = order == "fixed";
  stage.any_hold = entry.flag("any_hold");
  if (stage.at_a_time > 0)
    forbid_with(entry, "at_a_time",
                {"orient", "twist_sum", "gather", "colours", "fallback", "may_disturb", "borrow"});
  if (const std::optional<TomlTable> borrow = entry.table("borrow")) {
    forbid_with(entry, "borrow", {"fallback", "may_disturb"});
    stage.borrowing = read_borrowing(moves, *borrow);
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
  return parse_method(
      puzzle, find_method(puzzle, name_or_file.empty() ? puzzle.spec().default_method : name_or_file), moves);
}

Method parse_method(const Puzzle& puzzle, const DataFile& file, const std::string& moves) {
  const TomlTable root = TomlTable::parse(file);
  root.allow_only(
      {"name", "moves", "given", "starter_depth", "per_effect", "compose", "live", "seconds", "stage"});
  Method method{root.text("name"), MoveSet(puzzle, moves),
                root.number_or("starter_depth", 10, 0, kMaxDepth - 1)};
  if (moves.empty()) root.at("moves", [&] { method.moves = MoveSet(puzzle, root.text_or("moves", "")); });
  if (root.has("per_effect")) method.per_effect = root.number_or("per_effect", 1, 1, 100000);
  method.composes = root.flag("compose");
  method.live = root.flag("live");
  method.seconds = root.number_or("seconds", 1, 0, 86400);
  if (method.live) forbid_with(root, "live", {"starter_depth", "per_effect", "compose"});

  const PieceSet& touched = method.moves.touched();
  const PieceSet centres = puzzle.spec().frame_is_centres ? puzzle.spec().frame & touched : PieceSet();
  Goal reached = Goal(puzzle.layout()).with_home(centres | read_pieces(method.moves, root, "given"));
  for (const TomlTable& entry : root.tables("stage")) {
    if (method.live)
      forbid_with(entry, "live", {"at_a_time", "fallback", "may_disturb", "any_hold", "borrow"});
    if (method.composes) forbid_with(entry, "compose", {"any_hold", "borrow"});
    const Stage& stage = method.stages.emplace_back(read_stage(method.moves, entry, reached));
    if (method.composes && stage.at_a_time > 0 && !stage.fixed_order)
      entry.reject_at("at_a_time", R"(with 'compose' the 'order' must be "fixed")");
    reached = stage.whole.after;
  }
  if (const PieceSet left = touched & ~reached.solved_pieces(); left.any()) {
    root.reject_at("stage", fmt::format("the stages leave {} unsolved", puzzle.layout().format_pieces(left)));
  }
  return method;
}

}  // namespace twistbook
