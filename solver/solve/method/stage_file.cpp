#include "solver/solve/method/stage_file.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "notation/cycles.h"
#include "notation/definition.h"
#include "notation/move_list.h"
#include "notation/move_text.h"
#include "solver/solve/method/borrowing.h"

namespace twistbook {
namespace {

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

MoveSet read_own_moves(const MethodMoves& moves, const TomlTable& entry, std::string_view key) {
  const MoveSet& all = moves.all;
  if (!entry.has(key)) return all;
  Moves own;
  entry.at(key, [&] { own = parse_move_set(all.puzzle(), entry.text(key)).moves(); });
  if (!moves.are_imposed && !all.contains_all(own))
    entry.reject_at(key,
                    "a stage's moves must be among the method's: add them to 'moves' at the top");
  std::erase_if(own, [&](MoveId move) { return !all.contains(move); });
  if (own.empty()) entry.reject_at(key, fmt::format("none of these is among {}", all.text()));
  return MoveSet(all.puzzle(), own, Metric::htm).counted_in(all.metric());
}

Demand read_demand(const MethodMoves& method_moves, const TomlTable& entry) {
  const MoveSet& moves = method_moves.all;
  constexpr std::array kKeys = {"solve",  "place",   "orient", "twist_sum",
                                "gather", "colours", "within"};
  if (std::ranges::none_of(kKeys, [&](const char* key) { return entry.has(key); })) {
    entry.reject_at(
        "name",
        "a stage needs 'solve', 'place', 'orient', 'twist_sum', 'gather', 'colours' or 'within'");
  }
  Demand demand{read_pieces(moves, entry, "solve"),       read_pieces(moves, entry, "place"),
                read_pieces(moves, entry, "orient"),      read_pieces(moves, entry, "twist_sum"),
                read_pieces(moves, entry, "gather"),      {},
                split(entry.text_or("colours", ""), ", ")};
  entry.at("colours", [&] {
    demand.coloured =
        pieces_showing(moves.puzzle().layout(), join(demand.colours, "")) & moves.touched();
  });
  if (entry.has("but_for") && !entry.has("within"))
    entry.reject_at("but_for", "'but_for' needs 'within'");
  if (!entry.has("within")) return demand;
  const MoveSet within = read_own_moves(method_moves, entry, "within");
  demand.within = within.moves();
  const Layout& layout = moves.puzzle().layout();
  std::vector<Effect> generators = within.effects();
  for (const std::string& cycles : entry.texts("but_for"))
    entry.at("but_for", [&] { generators.push_back(parse_cycles(layout, cycles)); });
  const Subgroup* wider = method_moves.reached;
  demand.subgroup =
      std::make_shared<const Subgroup>(layout, moves.touched(), generators,
                                       wider != nullptr ? wider->generators() : moves.effects());
  return demand;
}

std::shared_ptr<const Borrowing> read_borrowing(const MoveSet& moves, const TomlTable& entry) {
  entry.allow_only({"puzzle", "method", "on", "moves", "finish"});
  std::shared_ptr<const Puzzle> lender;
  entry.at("puzzle", [&] { lender = load_puzzle(entry.text("puzzle")); });
  std::shared_ptr<Borrowing> borrowing;
  entry.at("method", [&] {
    const DataFile file = find_method(*lender, entry.text("method"));
    const std::vector<TomlTable> stages = TomlTable::parse(file).tables("stage");
    if (stages.size() != 1 || stages[0].has("borrow") || stages[0].has("at_a_time") ||
        stages[0].has("units"))
      reject("a borrowed method must have one step, and borrow nothing itself");
    borrowing = std::make_shared<Borrowing>(moves, lender, parse_method(*lender, file),
                                            entry.text_or("on", ""));
  });
  const std::optional<TomlTable> table = entry.table("moves");
  if (!table) entry.reject_at("moves", "'moves' is missing");
  for (const std::string& name : table->keys()) {
    table->at(name,
              [&] { borrowing->substitute(name, parse_moves(moves.puzzle(), table->text(name))); });
  }
  entry.at("moves", [&] { borrowing->require_all_substitutes(); });
  if (entry.has("finish"))
    entry.at("finish", [&] {
      borrowing->finish_with(parse_move_set(moves.puzzle(), entry.text("finish")).moves());
    });
  return borrowing;
}

std::vector<Step> read_route(const MethodMoves& moves, const TomlTable& fallback,
                             const Step& whole) {
  fallback.allow_only({"steps"});
  std::vector<Step> route;
  Goal reached = whole.before;
  for (const TomlTable& entry : fallback.tables("steps")) {
    entry.allow_only(
        {"name", "solve", "place", "orient", "twist_sum", "gather", "colours", "within"});
    const Demand demand = read_demand(moves, entry);
    route.push_back(
        {entry.text("name"), reached, demand.added_to(reached, demand.pieces()), whole.moves});
    reached = route.back().after;
  }
  if (reached.colours() != whole.after.colours() ||
      reached.is_colouring() != whole.after.is_colouring())
    fallback.reject_at("steps", "a fallback must end where its stage does");
  return route;
}

void read_units(const MethodMoves& method_moves, const TomlTable& entry, Stage& stage) {
  const MoveSet& moves = method_moves.all;
  const Layout& layout = moves.puzzle().layout();
  PieceSet listed;
  for (const std::string& unit : entry.texts("units")) {
    entry.at("units", [&] {
      listed |= stage.units.emplace_back(layout.parse_pieces(unit) & moves.touched());
    });
  }
  if (!entry.has("units")) {
    for (const size_t piece : layout.members(stage.demand.pieces()))
      stage.units.push_back(PieceSet().set(piece));
  } else if (listed != stage.demand.pieces()) {
    entry.reject_at("units", fmt::format("the units and the stage's goal differ in {}",
                                         layout.format_pieces(listed ^ stage.demand.pieces())));
  }
  stage.connected = entry.flag("connected");
  stage.step_names = entry.texts("step_names");
  if (const std::optional<TomlTable> shortcut = entry.table("shortcut")) {
    shortcut->allow_only({"name", "step", "solve", "place", "orient"});
    if (shortcut->has("step")) shortcut->forbid_with("step", {"name"}, "a shortcut has one name");
    stage.shortcut = read_demand(method_moves, *shortcut);
    stage.shortcut_is_stage = !shortcut->has("step");
    stage.shortcut_name = shortcut->text(stage.shortcut_is_stage ? "name" : "step");
  }
}

}  // namespace

PieceSet read_pieces(const MoveSet& moves, const TomlTable& entry, std::string_view key) {
  PieceSet pieces;
  if (entry.has(key))
    entry.at(key, [&] { pieces = moves.puzzle().layout().parse_pieces(entry.text(key)); });
  return pieces & moves.touched();
}

Stage read_stage(const MethodMoves& method_moves, const TomlTable& entry, const Goal& before) {
  const MoveSet& moves = method_moves.all;
  entry.allow_only({"name",       "solve",     "place",  "orient",    "twist_sum",    "gather",
                    "colours",    "at_a_time", "order",  "fallback",  "may_disturb",  "any_hold",
                    "borrow",     "moves",     "units",  "connected", "step_names",   "shortcut",
                    "live",       "shortest",  "within", "longest",   "switch_after", "but_for",
                    "afresh",     "deeper",    "turns",  "hands",     "rotations",    "sheet",
                    "algorithms", "repeats",   "align",  "say",       "memo"});
  const Demand demand = read_demand(method_moves, entry);
  Stage stage{{entry.text("name"), before, demand.added_to(before, demand.pieces()),
               std::make_shared<MoveSet>(read_own_moves(method_moves, entry, "moves"))},
              demand};
  stage.at_a_time = static_cast<size_t>(
      entry.number_or("at_a_time", entry.has("units") ? 1 : 0, 1, kMaxStickers));
  read_units(method_moves, entry, stage);
  stage.longest = entry.number_or("longest", 0, 1, Word::kCapacity);
  stage.switch_after = entry.number_or("switch_after", 0, 0, 3);
  stage.fixed_order = entry.chooses("order", "cheapest", "fixed");
  stage.any_hold = entry.flag("any_hold");
  stage.deeper = entry.number_or("deeper", 0, 0, 20);
  stage.starts_afresh = entry.flag("afresh");
  if (stage.at_a_time > 0)
    entry.forbid_with("at_a_time", {"orient", "twist_sum", "gather", "colours", "within", "borrow"},
                      "it is done for all its pieces at once");
  if (entry.flag("live")) {
    entry.forbid_with("live", {"borrow"}, "a stage takes its steps from one place");
    stage.supply = Supply::live;
  }
  if (entry.flag("shortest")) {
    entry.forbid_with("shortest", {"live", "borrow", "fallback", "may_disturb"},
                      "its search never gives up");
    stage.supply = Supply::shortest;
  }
  if (const std::optional<TomlTable> borrow = entry.table("borrow")) {
    stage.supply = Supply::borrowed;
    stage.borrowing = read_borrowing(moves, *borrow);
  }
  for (const TomlTable& fallback : entry.tables("fallback"))
    stage.fallbacks.push_back(read_route(method_moves, fallback, stage.whole));
  if (entry.has("may_disturb")) {
    stage.wider = {stage.name(), before.ignoring(read_pieces(moves, entry, "may_disturb")),
                   stage.whole.after, stage.whole.moves};
  }
  return stage;
}

}  // namespace twistbook
