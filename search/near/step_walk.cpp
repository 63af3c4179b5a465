#include "search/near/step_walk.h"

#include "puzzle/canonical.h"

namespace twistbook {

void StepWalk::run(const Effect& undone, int length, const Word& line, bool may_merge) {
  if (goal_.met_by(undone)) {
    if (length == 0) visit_(word_);
    return;
  }
  LayerSet last_layers = 0;
  for_each_free_move(puzzle_, line, true, 0,
                     [&](size_t, MoveId move) { last_layers |= puzzle_.layer_of(move); });
  if (!branch(undone, last_layers, length) || !may_merge) return;
  for (const MoveId move : moves_.moves()) {
    if ((puzzle_.layer_of(move) & last_layers) != 0 && !take(move, undone, last_layers, length))
      return;
  }
}

bool StepWalk::take(MoveId move, const Effect& undone, LayerSet barred, int left) {
  const Effect next = undone_after(move, undone);
  word_.push_back(move);
  const bool goes_on =
      left > 0 ? branch(next, barred_after(puzzle_, barred, move), left)
               : !goal_.met_by(next) || ends_needlessly(puzzle_, word_, goal_) || visit_(word_);
  word_.pop_back();
  return goes_on;
}

bool StepWalk::branch(const Effect& undone, LayerSet barred, int length) {
  constexpr size_t kBranchesBetweenClocks = 256;
  if (++branches_ % kBranchesBetweenClocks == 0 && stop_.requested()) return false;
  const auto left_after = [&](MoveId move) {
    return (barred & puzzle_.layer_of(move)) != 0 ? -1 : length - moves_.length_of(move);
  };
  const int radius = map_.is_whole() ? INT32_MAX : map_.radius();
  const auto is_in_table = [&](int left) { return left > 0 && left <= radius; };
  // All the keys come first, so that their cache misses overlap.
  std::array<uint64_t, kMaxMoves> keys;
  for (const MoveId move : moves_.moves()) {
    if (is_in_table(left_after(move)))
      map_.prefetch(keys[move] = map_.key_of(undone_after(move, undone)));
  }
  return std::ranges::all_of(moves_.moves(), [&](MoveId move) {
    const int left = left_after(move);
    if (left < 0) return true;
    const int distance = is_in_table(left) ? map_.distance_of(keys[move]) : left;
    const bool leads_nowhere = distance > left || (distance == 0 && left > 0);
    return leads_nowhere || take(move, undone, barred, left);
  });
}

}  // namespace twistbook
