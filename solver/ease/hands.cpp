#include "solver/ease/hands.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "notation/move_list.h"
#include "notation/move_text.h"
#include "puzzle/respelling.h"

namespace twistbook {
namespace {

/// Costs are in tenths of an easy turn.
constexpr int kEasyTurn = 10;
constexpr int kDearestTurn = 10000;
constexpr int kWidestWrist = 4;
constexpr int kNoWay = INT32_MAX / 2;

LayerSet layers_of(const Puzzle& puzzle, const std::string& names) {
  LayerSet layers = 0;
  for (const MoveId move : parse_moves(puzzle, join(split(names, ","), " ")))
    layers |= puzzle.layer_of(move);
  return layers;
}

}  // namespace

Hands::Hands(const Puzzle& puzzle, const std::optional<DataFile>& own)
    : puzzle_(puzzle), listed_(puzzle.moves().size()) {
  if (std::ranges::count(builtin_names("hands"), puzzle.name()) > 0)
    read(find_data_file("hands", puzzle.name(), "model"));
  if (own) read(*own);
  for (size_t move = 0; move < listed_.size(); ++move) {
    const int quarters = puzzle.moves()[move].length[static_cast<size_t>(Metric::qtm)];
    costs_.push_back(
        listed_[move].value_or(other_.value_or(kEasyTurn * (1 + std::max(1, quarters)) / 2)));
  }
  const Respeller respeller(puzzle);
  for (const Symmetry& hold : puzzle.symmetries()) {
    auto& by_first = spellings_.emplace_back(puzzle.turn_count());
    for (size_t turn = 0; turn < puzzle.turn_count() && hold.notation; ++turn) {
      Respeller::Form form = respeller.turn_after(hold, static_cast<MoveId>(turn));
      for (size_t order = 0; order < form.turns.size(); ++order, std::ranges::reverse(form.turns))
        by_first[form.turns.front()].push_back(
            {static_cast<MoveId>(turn), form.turns, form.rotation->number});
    }
  }
}

void Hands::read(const DataFile& file) {
  hash_ = hash_text(file.text, hash_);
  const TomlTable root = TomlTable::parse(file);
  root.allow_only({"other", "regrip", "also_try", "moves", "pairs", "wrist"});
  if (root.has("other")) other_ = root.number_or("other", 0, 0, kDearestTurn);
  regrip_ = root.number_or("regrip", regrip_, 0, kDearestTurn);
  if (root.has("also_try")) also_try_ = root.texts("also_try");
  for (const std::string& list : also_try_)
    root.at("also_try", [&] { parse_move_set(puzzle_, list); });
  if (const std::optional<TomlTable> moves = root.table("moves")) {
    for (const std::string& names : moves->keys()) {
      const int cost = moves->number_or(names, 0, 0, kDearestTurn);
      moves->at(names, [&] {
        for (const MoveId move : parse_moves(puzzle_, names)) listed_[move] = cost;
      });
    }
  }
  if (const std::optional<TomlTable> pairs = root.table("pairs")) {
    for (const std::string& names : pairs->keys()) {
      const int cost = pairs->number_or(names, 0, -kDearestTurn, kDearestTurn);
      pairs->at(names, [&] {
        if (std::popcount(layers_of(puzzle_, names)) != 2)
          reject("a pair is two moves of different layers");
        pairs_[layers_of(puzzle_, names)] = cost;
      });
    }
  }
  if (root.has("wrist")) wrists_.clear();
  for (const TomlTable& entry : root.tables("wrist")) {
    entry.allow_only({"moves", "least", "most"});
    Wrist& wrist = wrists_.emplace_back(Wrist{0, entry.number_or("least", -1, -kWidestWrist, 0),
                                              entry.number_or("most", 1, 0, kWidestWrist)});
    entry.at("moves", [&] { wrist.layers = layers_of(puzzle_, entry.text("moves")); });
  }
}

/// The fewest, counting a start away from the home grip as half of one.
int Hands::regrips(const Wrist& wrist, std::span<const MoveId> moves) const {
  using ByPosition = std::array<int, 2 * kWidestWrist + 1>;
  const auto slot = [](int position) { return static_cast<size_t>(position) + kWidestWrist; };
  ByPosition costs;
  costs.fill(regrip_ / 2);
  costs.at(slot(0)) = 0;
  int least = 0;
  for (const MoveId move : moves) {
    if ((wrist.layers & puzzle_.layer_of(move)) == 0) continue;
    const Move& turn = puzzle_.moves()[move];
    const int size = turn.length[static_cast<size_t>(Metric::qtm)] / std::max(1, turn.length[0]);
    ByPosition next;
    // A turn too wide for the wrist takes a regrip before it and one half way.
    next.fill(least + 2 * regrip_);
    for (int from = wrist.least; from <= wrist.most; ++from) {
      for (const int step : {size, -size}) {
        // Powers are numbered clockwise, so the lesser of a move and its inverse goes that way.
        const bool goes_so = step > 0 ? move <= turn.inverse : move >= turn.inverse;
        if (!goes_so || from + step < wrist.least || from + step > wrist.most) continue;
        int& cost = next.at(slot(from + step));
        cost = std::min({cost, costs.at(slot(from)), least + regrip_});
      }
    }
    costs = next;
    least = std::ranges::min(costs);
  }
  return least;
}

int Hands::cost_after(LayerSet last, MoveId move) const {
  const auto pair = pairs_.find(last | puzzle_.layer_of(move));
  return costs_[move] + (pair != pairs_.end() ? pair->second : 0);
}

int Hands::cost_of(std::span<const MoveId> moves) const {
  int cost = 0;
  LayerSet last = 0;
  for (const MoveId move : moves)
    cost += cost_after(std::exchange(last, puzzle_.layer_of(move)), move);
  for (const Wrist& wrist : wrists_) cost += regrips(wrist, moves);
  return cost;
}

/// A shortest path over (turns done, hold), leaving regrips aside. Rotations come only at the ends.
Moves Hands::respelt(std::span<const MoveId> turns) const {
  struct Way {
    int cost = kNoWay;
    size_t from = 0;
    MoveId typed = 0;
  };
  const std::vector<Symmetry>& holds = puzzle_.symmetries();
  const auto rotating = [&](size_t hold) {
    const std::optional<Moves>& notation = holds[hold].notation;
    int cost = notation ? 0 : kNoWay;
    for (size_t i = 0; notation && i < notation->size(); ++i) cost += costs_[(*notation)[i]];
    return cost;
  };
  std::vector<Way> ways((turns.size() + 1) * holds.size());
  for (size_t hold = 0; hold < holds.size(); ++hold) ways[hold].cost = rotating(hold);
  const size_t last_row = turns.size() * holds.size();
  for (size_t at = 0; at < last_row; ++at) {
    if (ways[at].cost == kNoWay) continue;
    const size_t done = at / holds.size();
    for (const Spelling& spelling : spellings_[at % holds.size()][turns[done]]) {
      const size_t reach = done + spelling.turns.size();
      if (reach > turns.size() || turns[reach - 1] != spelling.turns.back()) continue;
      Way& way = ways[reach * holds.size() + spelling.hold];
      const int cost = ways[at].cost +
                       cost_after(done == 0 ? 0 : puzzle_.layer_of(ways[at].typed), spelling.typed);
      if (cost < way.cost) way = {cost, at, spelling.typed};
    }
  }
  const auto total = [&](size_t hold) {
    return ways[last_row + hold].cost + rotating(holds[hold].inverse);
  };
  size_t end = 0;
  for (size_t hold = 1; hold < holds.size(); ++hold) end = total(hold) < total(end) ? hold : end;

  Moves moves = holds[holds[end].inverse].notation.value_or(Moves{});
  size_t at = last_row + end;
  for (; at >= holds.size(); at = ways[at].from) moves.insert(moves.begin(), ways[at].typed);
  const Moves opening = holds[at].notation.value_or(Moves{});
  moves.insert(moves.begin(), opening.begin(), opening.end());
  return ways[last_row + end].cost < kNoWay && cost_of(moves) < cost_of(turns)
             ? moves
             : Moves(turns.begin(), turns.end());
}

}  // namespace twistbook
