#include "search/near/step_walk.h"

#include "puzzle/canonical.h"

namespace twistbook {

template <class Bounds>
void StepWalk<Bounds>::run(const Effect& undone, int length, const Word& line, bool may_merge) {
  state_ = undone.inverse();
  if (goal_.met_by(state_)) {
    if (length == 0) visit_(word_);
    return;
  }
  LayerSet last_layers = 0;
  for_each_free_move(puzzle_, line, true, 0,
                     [&](size_t, MoveId move) { last_layers |= puzzle_.layer_of(move); });
  const Position start = bounds_.start(undone);
  if (!branch(start, last_layers, length) || !may_merge) return;
  for (const MoveId move : moves_.moves()) {
    if ((puzzle_.layer_of(move) & last_layers) == 0) continue;
    Position next = start;
    bounds_.after(start, move, length, next);
    if (!take(start, move, next, last_layers, length)) return;
  }
}

template <class Bounds>
bool StepWalk<Bounds>::take(const Position& from, MoveId move, Position& to, LayerSet barred,
                            int left) {
  const int distance = bounds_.bound(from, move, left, to);
  if (distance > left) return true;
  word_.push_back(move);
  const bool is_there = distance == 0 && has_arrived();
  const bool goes_on = left > 0
                           ? is_there || branch(to, barred_after(puzzle_, barred, move), left)
                           : !is_there || ends_needlessly(puzzle_, word_, goal_) || visit_(word_);
  word_.pop_back();
  return goes_on;
}

template <class Bounds>
bool StepWalk<Bounds>::branch(const Position& from, LayerSet barred, int length) {
  constexpr size_t kBranchesBetweenClocks = 256;
  if (++branches_ % kBranchesBetweenClocks == 0 && stop_.requested()) return false;
  const auto left_after = [&](MoveId move) {
    return (barred & puzzle_.layer_of(move)) != 0 ? -1 : length - moves_.length_of(move);
  };
  // One list for each length of the word. All its positions come first, so that their cache misses
  // overlap.
  thread_local std::array<std::vector<Position>, Word::kCapacity + 1> lists;
  std::vector<Position>& next = lists[word_.size()];
  next.resize(std::max(next.size(), puzzle_.turn_count()));
  for (const MoveId move : moves_.moves()) {
    if (const int left = left_after(move); left >= 0) bounds_.after(from, move, left, next[move]);
  }
  return std::ranges::all_of(moves_.moves(), [&](MoveId move) {
    return left_after(move) < 0 || take(from, move, next[move], barred, left_after(move));
  });
}

template class StepWalk<MapBounds>;
template class StepWalk<GuideBounds>;

}  // namespace twistbook
