#include "puzzle/respelling.h"

#include <algorithm>
#include <stdexcept>

#include "puzzle/moves.h"

namespace twistbook {

Respeller::Respeller(const Puzzle& puzzle) : puzzle_(puzzle) {
  for (const Symmetry& symmetry : puzzle.symmetries()) {
    if (symmetry.notation) rotations_.emplace(symmetry.forward, &symmetry);
  }
  const MoveSet usual = MoveSet::usual(puzzle);
  std::vector<Moves> stand_ins;
  for (const MoveId move : usual.moves()) stand_ins.push_back({move});
  for (const MoveId first : usual.moves()) {
    for (const MoveId second : usual.moves()) {
      if (first < second && (puzzle.commuting_with(first) & puzzle.layer_of(second)) != 0)
        stand_ins.push_back({first, second});
    }
  }
  for (size_t turn = 0; turn < puzzle.turn_count(); ++turn) {
    plain_.push_back({{static_cast<MoveId>(turn)}, &puzzle.symmetries().front()});
    if (usual.contains(static_cast<MoveId>(turn))) continue;
    for (const Moves& stand_in : stand_ins) {
      const Symmetry* rotation =
          rotation_of(puzzle.effect_of(stand_in).inverse().then(puzzle.moves()[turn].effect));
      if (rotation == nullptr) continue;
      plain_.back() = {stand_in, rotation};
      break;
    }
  }
}

const Symmetry* Respeller::rotation_of(const Effect& effect) const {
  const auto found = rotations_.find(effect);
  return found != rotations_.end() ? found->second : nullptr;
}

Respeller::Spelling Respeller::turn_after(const Symmetry& hold, MoveId turn) const {
  const Spelling& plain = plain_[puzzle_.symmetries()[hold.inverse].turn_image[turn]];
  return {plain.turns, plain.rotation->number == 0
                           ? &hold
                           : rotation_of(plain.rotation->forward.then(hold.forward))};
}

std::optional<Respeller::Spelling> Respeller::rewrite(std::span<const MoveId> moves,
                                                      bool plainly) const {
  Spelling form{{}, &puzzle_.symmetries().front()};
  for (const MoveId move : moves) {
    if (move >= puzzle_.turn_count()) {
      form.rotation = rotation_of(form.rotation->forward.then(puzzle_.moves()[move].effect));
      if (form.rotation == nullptr) return std::nullopt;
    } else if (plainly) {
      const Spelling step = turn_after(*form.rotation, move);
      append_cancelling(puzzle_, form.turns, step.turns);
      form.rotation = step.rotation;
    } else {
      append_cancelling(puzzle_, form.turns,
                        {&puzzle_.symmetries()[form.rotation->inverse].turn_image[move], 1});
    }
  }
  return form;
}

Moves Respeller::for_metric(const Moves& moves, Metric metric) const {
  const std::optional<Spelling> given =
      metric == Metric::stm ? without_rotations(moves) : std::nullopt;
  if (!given) return moves;
  Moves sliced;
  const Symmetry* hold = &puzzle_.symmetries().front();
  for (const MoveId turn : given->turns) {
    sliced.push_back(puzzle_.symmetries()[hold->inverse].turn_image[turn]);
    const auto slice = std::ranges::find_if(plain_, [&](const Spelling& form) {
      return form.turns.size() == 2 && sliced.size() >= 2 &&
             std::ranges::is_permutation(form.turns, std::span(sliced).last(2));
    });
    if (slice == plain_.end()) continue;
    sliced.pop_back();
    sliced.back() = static_cast<MoveId>(slice - plain_.begin());
    hold = rotation_of(slice->rotation->backward.then(hold->forward));
  }
  if (puzzle_.length_of(sliced, metric) >= puzzle_.length_of(moves, metric)) return moves;
  const Moves closing =
      puzzle_.spell(hold->forward.then(given->rotation->forward)).value_or(Moves{});
  sliced.insert(sliced.end(), closing.begin(), closing.end());
  if (puzzle_.effect_of(sliced) != puzzle_.effect_of(moves))
    throw std::logic_error("a respelling does not replay");
  return sliced;
}

Moves with_slices(const Puzzle& puzzle, Moves moves) {
  for (size_t first = 0; first < moves.size(); ++first) {
    const LayerSet alongside = puzzle.commuting_with(moves[first]);
    for (size_t second = first + 1;
         second < moves.size() && (alongside & puzzle.layer_of(moves[second])) != 0; ++second) {
      const Moves pair = {moves[first], moves[second]};
      const Moves one = puzzle.spell(puzzle.effect_of(pair)).value_or(pair);
      if (one.size() != 1 ||
          puzzle.length_of(one, Metric::htm) != puzzle.length_of(pair, Metric::htm) ||
          turns_of(puzzle, pair) != pair)
        continue;
      moves[first] = one.front();
      moves.erase(moves.begin() + static_cast<ptrdiff_t>(second));
      break;
    }
  }
  return moves;
}

std::optional<Moves> without_slices(const MoveSet& allowed, std::span<const MoveId> turns) {
  const Puzzle& puzzle = allowed.puzzle();
  const auto stand_in = [&](MoveId turn) -> Moves {
    if (allowed.contains(turn)) return {turn};
    for (const MoveId first : allowed.moves()) {
      const Moves rest =
          puzzle.spell(puzzle.effect_of(Moves{puzzle.inverse(first), turn})).value_or(Moves{});
      if (rest.size() == 1 && allowed.contains(rest.front())) return {first, rest.front()};
    }
    return {};
  };
  Moves moves;
  for (const MoveId turn : turns) {
    const Moves own = stand_in(turn);
    if (own.empty()) return std::nullopt;
    append_cancelling(puzzle, moves, own);
  }
  return moves;
}

Effect without_net_rotation(const Puzzle& puzzle, const Effect& effect) {
  const Symmetry* rotation = puzzle.net_rotation(effect);
  return rotation != nullptr ? effect.then(rotation->backward) : effect;
}

}  // namespace twistbook
