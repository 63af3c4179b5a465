#include "solver/solve/steps/cost.h"

#include <algorithm>

#include "puzzle/respelling.h"

namespace twistbook {
namespace {

/// Of a line. More of them are hardly ever cancelled.
constexpr size_t kMovesThatMatter = 8;

std::shared_ptr<const std::vector<std::bitset<256>>> find_slice_pairs(const Puzzle& puzzle) {
  const Respeller respeller(puzzle);
  std::vector<std::bitset<256>> pairs(puzzle.moves().size());
  bool has_any = false;
  for (size_t turn = 0; turn < puzzle.turn_count(); ++turn) {
    const Moves plain =
        respeller.turn_after(puzzle.symmetries().front(), static_cast<MoveId>(turn)).turns;
    if (plain.size() != 2) continue;
    pairs[plain[0]].set(plain[1]);
    pairs[plain[1]].set(plain[0]);
    has_any = true;
  }
  return has_any ? std::make_shared<const std::vector<std::bitset<256>>>(std::move(pairs))
                 : nullptr;
}

}  // namespace

Cost::Cost(const MoveSet& moves, Metric metric, const Hands* hands)
    : puzzle_(&moves.puzzle()),
      metric_(metric),
      hands_(hands),
      shown_(&puzzle_->symmetries().front()) {
  if (hands == nullptr) {
    if (metric == Metric::stm) slice_pairs_ = find_slice_pairs(*puzzle_);
    return;
  }
  int64_t weights = 0;
  int64_t lengths = 0;
  for (const MoveId last : moves.moves()) {
    for (const MoveId next : moves.moves()) {
      weights += hands->step(hands->unknown(), last, next);
      lengths += moves.length_of(next);
    }
  }
  unit_ = static_cast<int>(std::max<int64_t>(1, weights / std::max<int64_t>(1, lengths)));
}

Cost Cost::turned_as(const Symmetry& shown, bool undone) const {
  Cost result = *this;
  result.shown_ = &shown;
  result.is_undone_ = undone;
  return result;
}

int Cost::longest_within(int cost) const {
  // The easiest strings cost about a third as much as the usual ones, and slices seldom halve one.
  if (hands_ != nullptr) return cost / std::max(1, unit_ / 3);
  return slice_pairs_ != nullptr ? cost + cost / 2 : cost;
}

int Cost::of(std::span<const MoveId> moves) const {
  if (hands_ != nullptr) {
    int sum = 0;
    Hands::Place before_last = hands_->edge();
    Hands::Place last = before_last;
    for (size_t at = 0; at < moves.size(); ++at) {
      const MoveId move = is_undone_ ? puzzle_->inverse(moves[moves.size() - 1 - at]) : moves[at];
      const MoveId turned = move < puzzle_->turn_count() ? shown_->turn_image[move] : move;
      sum += std::max(1, hands_->step(before_last, last, turned));
      before_last = std::exchange(last, turned);
    }
    return sum;
  }
  int length = puzzle_->length_of(moves, metric_);
  for (size_t at = 1; slice_pairs_ != nullptr && at < moves.size(); ++at) {
    if (!(*slice_pairs_)[moves[at - 1]][moves[at]]) continue;
    --length;
    ++at;
  }
  return length;
}

int Cost::in_full(std::span<const MoveId> moves) const {
  return hands_ != nullptr ? hands_->cost_of(image_of(*puzzle_, *shown_, moves)) : of(moves);
}

int Cost::added_after_runs(std::span<const MoveId> line, std::span<const MoveId> more) const {
  line = line.last(std::min(line.size(), kMovesThatMatter));
  thread_local Moves joined;
  joined.assign(line.begin(), line.end());
  append_cancelling(*puzzle_, joined, more);
  return of(joined) - of(line);
}

}  // namespace twistbook
