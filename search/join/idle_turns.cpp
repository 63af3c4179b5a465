#include "search/join/idle_turns.h"

#include <algorithm>

#include "puzzle/canonical.h"

namespace twistbook {

IdleTurns::IdleTurns(const MoveSet& moves, const Goal& goal)
    : puzzle_(&moves.puzzle()), stood_for_(moves.puzzle().moves().size()) {
  const auto is_half_turn = [&](MoveId move) { return puzzle_->inverse(move) == move; };
  for (const MoveId half : moves.moves()) {
    Moves layer = moves.moves();
    std::erase_if(layer,
                  [&](MoveId move) { return puzzle_->layer_of(move) != puzzle_->layer_of(half); });
    const bool is_idle = std::ranges::all_of(layer, [&](MoveId move) {
      return is_half_turn(move) == (move == half) &&
             moves.length_of(move) == moves.length_of(half) &&
             goal.met_by(puzzle_->moves()[move].effect);
    });
    if (!is_idle || layer.size() == 1) continue;
    layers_ |= puzzle_->layer_of(half);
    stood_for_[half] = layer;
  }
}

bool IdleTurns::begins_needlessly(const Word& word) const {
  bool is_needless = false;
  if (!any()) return false;
  for_each_free_move(*puzzle_, word, false, 0, [&](size_t, MoveId move) {
    is_needless |= (puzzle_->layer_of(move) & layers_) != 0 && stood_for_[move].empty();
  });
  return is_needless;
}

uint64_t IdleTurns::idle_places(const Word& word) const {
  uint64_t places = 0;
  for (const bool from_back : {false, true}) {
    for_each_free_move(*puzzle_, word, from_back, 0, [&](size_t at, MoveId move) {
      const uint64_t is_idle = (puzzle_->layer_of(move) & layers_) != 0 ? 1 : 0;
      places |= is_idle << (from_back ? word.size() - 1 - at : at);
    });
  }
  return places;
}

unsigned IdleTurns::count_for(const Word& word) const {
  size_t count = 1;
  for (uint64_t left = any() ? idle_places(word) : 0; left != 0; left &= left - 1)
    count *= stood_for_[word[static_cast<size_t>(std::countr_zero(left))]].size();
  return static_cast<unsigned>(count);
}

void IdleTurns::list_for(const Word& word, std::vector<Word>& strings) const {
  strings.assign(1, word);
  for (uint64_t left = idle_places(word); left != 0; left &= left - 1) {
    const auto place = static_cast<size_t>(std::countr_zero(left));
    const size_t so_far = strings.size();
    for (const MoveId turn : stood_for_[word[place]]) {
      for (size_t i = 0; i < so_far && turn != word[place]; ++i) {
        strings.push_back(strings[i]);
        strings.back().replace(place, turn);
      }
    }
  }
}

}  // namespace twistbook
