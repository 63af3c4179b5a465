#include "solver/hands/shortlist.h"

#include <algorithm>
#include <set>

#include "puzzle/canonical.h"
#include "puzzle/moves.h"

namespace twistbook {

Moves Ranking::spelling_of(const Word& word) const {
  if (speller == nullptr) return word.moves();
  return may_respell ? speller->respelt(word) : speller->reordered(word);
}

size_t Ranking::quota_of(const FreeTurns& free, const Moves& first) const {
  if (!each_turn || first.empty()) return 0;
  return 1 + static_cast<size_t>(std::ranges::find(free.moves(), first[0]) - free.moves().begin());
}

Likeness::Likeness(const Puzzle& puzzle, const FreeTurns& free) : puzzle_(puzzle), free_(free) {
  LayerSet seen = 0;
  for (const MoveId move : puzzle.default_turns()) {
    if ((std::exchange(seen, seen | puzzle.layer_of(move)) & puzzle.layer_of(move)) != 0) continue;
    layers_.emplace_back(puzzle.layout().moved_by(puzzle.moves()[move].effect),
                         FreeTurns(MoveSet(puzzle, {move}, Metric::htm)));
  }
}

Word Likeness::least_about(const Word& word, const Moves& layer) const {
  Word least = word;
  if (layer.empty()) return least;
  for (const Symmetry& twin : puzzle_.symmetries()) {
    if (!twin.mirror && twin.turn_image[layer.front()] == layer.front())
      least = std::min(least, canonical_image(puzzle_, word, twin, false));
  }
  return least;
}

/// A turn that commutes with the whole string's effect may as well come last as first.
Word Likeness::with_idle_turns_last(Word word, const Effect& effect) const {
  for (size_t shifts = word.size(); shifts > 0; --shifts) {
    std::optional<size_t> idle;
    for_each_free_move(puzzle_, word, false, 0, [&](size_t at, MoveId move) {
      const Effect& turn = puzzle_.moves()[move].effect;
      if (turn.then(effect) == effect.then(turn)) idle = at;
    });
    if (!idle) break;
    Moves moves;
    append_cancelling(puzzle_, moves, {word.data(), *idle});
    append_cancelling(puzzle_, moves, {word.data() + *idle + 1, word.end()});
    append_cancelling(puzzle_, moves, {word.data() + *idle, 1});
    word = Word::of(moves);
  }
  return canonical_image(puzzle_, word, puzzle_.symmetries().front(), false);
}

/// In the default moves, where a slice round a string is hidden: it turns the rest to another side.
Word Likeness::without_idle_slices(Word word, const Effect& effect,
                                   const Respeller& respeller) const {
  const auto plainly = [&](std::span<const MoveId> moves) -> std::optional<Word> {
    const std::optional<Respeller::Spelling> form = respeller.in_default_moves(moves);
    if (!form || form->rotation->number != 0 || form->turns.size() > Word::kCapacity)
      return std::nullopt;
    return Word::of(form->turns);
  };
  word = plainly(word).value_or(word);
  for (size_t number = 0; number < puzzle_.turn_count(); ++number) {
    const Move& turn = puzzle_.moves()[number];
    if (puzzle_.spec().layers[turn.layer].face_turns < 2 ||
        turn.effect.then(effect) != effect.then(turn.effect))
      continue;
    Moves wrapped = {turn.inverse};
    std::ranges::copy(word, std::back_inserter(wrapped));
    wrapped.push_back(static_cast<MoveId>(number));
    if (const std::optional<Word> inner = plainly(wrapped); inner && inner->size() < word.size())
      word = *inner;
  }
  return word;
}

Word Likeness::essence_of(const Word& word, const Respeller& respeller) const {
  const Effect effect = puzzle_.effect_of(word);
  const Word shifted = with_idle_turns_last(without_idle_slices(word, effect, respeller), effect);
  if (!free_.moves().empty()) return from_any_side(free_.stripped(puzzle_, shifted));
  // Where one layer holds all that changes, its turns round a string only choose the side.
  const PieceSet changed = puzzle_.layout().moved_by(effect);
  for (const auto& [pieces, layer] : layers_) {
    if (contains(pieces, changed))
      return least_about(layer.stripped(puzzle_, shifted), layer.moves());
  }
  return shifted;
}

void Shortlist::offer(const Candidacy& candidacy) {
  entries_.push_back(candidacy);
  shortest_ = std::min(shortest_, candidacy.length);
  if (entries_.size() > pruned_ + 3 * (ranking_->limit + kShortestKept)) prune();
}

void Shortlist::prune() {
  if (entries_.size() == pruned_) return;
  std::sort(entries_.begin(), entries_.end(), [](const Candidacy& a, const Candidacy& b) {
    const size_t a_free = a.alignment->first.size() + a.alignment->last.size();
    const size_t b_free = b.alignment->first.size() + b.alignment->last.size();
    return std::tie(a.cost, a.length, a.ends_rotated, a_free, a.word, b.stored) <
           std::tie(b.cost, b.length, b.ends_rotated, b_free, b.word, a.stored);
  });
  struct Quota {
    size_t listed = 0;
    std::set<Word> seen;
    std::set<Word> essences;
  };
  std::vector<Quota> quotas(likeness_->free().moves().size() + 1);
  std::vector<Candidacy> kept;
  size_t shortest_kept = 0;
  for (Candidacy& entry : entries_) {
    Quota& quota = quotas[ranking_->quota_of(likeness_->free(), entry.alignment->first)];
    const bool is_needed = entry.length == shortest_ && shortest_kept < kShortestKept;
    const bool has_room = quota.listed < ranking_->limit;
    if (!has_room && !is_needed) continue;
    if (!quota.seen.insert(likeness_->from_any_side(entry.word)).second) continue;
    entry.is_spare =
        !has_room ||
        (ranking_->speller != nullptr &&
         !quota.essences.insert(likeness_->essence_of(entry.word, ranking_->speller->respeller()))
              .second);
    if (entry.is_spare && !is_needed) continue;
    kept.push_back(entry);
    quota.listed += entry.is_spare ? 0 : 1;
    shortest_kept += is_needed ? 1 : 0;
  }
  entries_ = std::move(kept);
  pruned_ = entries_.size();
}

std::vector<Candidacy> Shortlist::best() {
  prune();
  std::vector<Candidacy> listed = entries_;
  std::erase_if(listed, [](const Candidacy& entry) { return entry.is_spare; });
  return listed;
}

std::vector<Word> Shortlist::unstored() {
  prune();
  std::vector<Word> words;
  for (const Candidacy& entry : entries_) {
    if (!entry.stored) words.push_back(entry.word);
  }
  return words;
}

}  // namespace twistbook
