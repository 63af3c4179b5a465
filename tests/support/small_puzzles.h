// Puzzles so small that every state can be listed.
#pragma once

#include <fmt/format.h>

#include <map>
#include <random>
#include <set>

#include "base/error.h"
#include "notation/definition.h"
#include "puzzle/group.h"
#include "puzzle/move_set.h"

namespace twistbook::testing {

constexpr double kMostStates = 3000;

/// Every effect of the moves with its distance, nearest first.
inline std::vector<std::pair<int, Effect>> all_distances(const MoveSet& moves) {
  std::vector<std::pair<int, Effect>> settled;
  std::set<Effect> seen;
  for (std::multimap<int, Effect> open = {{0, moves.puzzle().identity()}}; !open.empty();
       open.erase(open.begin())) {
    const auto& [distance, effect] = *open.begin();
    if (!seen.insert(effect).second) continue;
    settled.emplace_back(distance, effect);
    for (const MoveId move : moves.moves())
      open.emplace(distance + moves.length_of(move),
                   effect.then(moves.puzzle().moves()[move].effect));
  }
  return settled;
}

/// Two moves on a few pieces. With a rotation, the second is the first from another side.
inline std::shared_ptr<const Puzzle> random_puzzle(std::mt19937_64& random) {
  while (true) {
    const size_t pieces = 4 + random() % 3;
    const size_t twists = 1 + random() % 3;
    const auto random_move = [&](const char* name) {
      std::vector<size_t> places;
      for (size_t place = 0; place < pieces; ++place)
        places.insert(places.begin() + static_cast<ptrdiff_t>(random() % (place + 1)), place + 1);
      std::string text = fmt::format("Move {}\nP\n", name);
      for (const size_t place : places) text += fmt::format("{} ", place);
      text += "\n";
      for (size_t place = 0; place < pieces; ++place)
        text += fmt::format("{} ", random() % 3 == 0 ? random() % twists : 0);
      return text + "\nEnd\n";
    };
    std::string text = fmt::format("Set P {} {}\n{}", pieces, twists, random_move("A"));
    text += random() % 2 == 0
                ? random_move("B")
                : random_move("x") + "MoveSequence B x A x'\nMoveSequence C x2 A x2'\n";
    try {
      auto puzzle = parse_definition({"random", text});
      const MoveSet moves = MoveSet::usual(*puzzle);
      const double order = Group(puzzle->layout().stickers(), moves.effects()).order();
      if (order >= 24 && order <= kMostStates &&
          all_distances(MoveSet::usual(*puzzle, Metric::qtm)).back().first <= 16)
        return puzzle;
    } catch (const Error&) {
      continue;  // its moves do nothing
    }
  }
}

}  // namespace twistbook::testing
