#include "solver/solve/method/borrowing.h"

#include <algorithm>

#include "base/error.h"
#include "notation/move_text.h"

namespace twistbook {

Borrowing::Borrowing(const MoveSet& moves, std::shared_ptr<const Puzzle> lender, Method method,
                     const std::string& on)
    : moves_(moves),
      lender_(std::move(lender)),
      method_(std::move(method)),
      lent_sticker_(moves.puzzle().layout().stickers(), kNone) {
  if (method_.has_live_stage() || method_.has_shortest_stage())
    reject("a live method has no table to borrow");
  for (size_t sticker = 0; sticker < lender_->layout().stickers(); ++sticker) {
    const size_t own = moves.puzzle()
                           .layout()
                           .find_sticker(lender_->layout().sticker_name(sticker) + on)
                           .value_or(kNone);
    own_sticker_.push_back(own);
    if (own != kNone) lent_sticker_[own] = sticker;
  }
  if (std::ranges::count(own_sticker_, kNone) == std::ssize(own_sticker_)) {
    reject("no piece of {} is named like one of {}: see 'on'", lender_->name(),
           moves.puzzle().name());
  }
}

std::optional<Effect> Borrowing::project(const Effect& state) const {
  Effect projected = lender_->identity();
  for (size_t sticker = 0; sticker < own_sticker_.size(); ++sticker) {
    if (own_sticker_[sticker] == kNone) continue;
    const size_t place = lent_sticker_[state[own_sticker_[sticker]]];
    if (place == kNone) return std::nullopt;
    projected.send(sticker, place);
  }
  return projected;
}

void Borrowing::substitute(const std::string& name, const Moves& own) {
  const MoveId move = lender_->find_move(name).value_or(kMaxMoves);
  if (move == kMaxMoves) reject("{} has no move {}", lender_->name(), name);
  if (!moves_.contains_all(own)) reject("the moves for {} are not among the method's", name);
  const std::optional<Effect> done = project(moves_.puzzle().effect_of(own));
  for (size_t sticker = 0; sticker < own_sticker_.size(); ++sticker) {
    if (!done || (own_sticker_[sticker] != kNone &&
                  (*done)[sticker] != lender_->moves()[move].effect[sticker])) {
      reject("{} does not do what {} does on the {}", format_moves(moves_.puzzle(), own), name,
             lender_->name());
    }
  }
  Moves repeated;
  for (MoveId power = move; power != kMaxMoves;
       power = lender_->merge(power, move).value_or(kMaxMoves)) {
    append_cancelling(moves_.puzzle(), repeated, own);
    substitutes_.emplace(power, repeated);
  }
}

void Borrowing::require_all_substitutes() const {
  for (const MoveId move : method_.moves.moves()) {
    if (!substitutes_.contains(move))
      reject("no moves are given for {}", lender_->moves()[move].name);
  }
}

std::optional<Moves> Borrowing::translate(const Word& word, const Effect& state,
                                          const Goal& goal) const {
  const Puzzle& puzzle = moves_.puzzle();
  Moves own;
  for (const MoveId move : word) append_cancelling(puzzle, own, substitutes_.at(move));
  const Effect reached = state.then(puzzle.effect_of(own));
  if (goal.met_by(reached)) return own;
  for (const MoveId finish : finishes_) {
    if (!goal.met_by(reached.then(puzzle.moves()[finish].effect))) continue;
    append_cancelling(puzzle, own, Moves{finish});
    return own;
  }
  return std::nullopt;
}

}  // namespace twistbook
