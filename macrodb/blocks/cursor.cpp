#include "macrodb/blocks/cursor.h"

namespace twistbook {

void PileCursor::enter(BlockReader::Held block) {
  block_ = std::move(block);
  last_ = block_->last();
  row_ = block_number() == pile_->first_block ? pile_->first_row : 0;
  place_ =
      static_cast<size_t>(std::ranges::upper_bound(block_->ends(), row_) - block_->ends().begin());
}

bool PileCursor::enter_next_block() {
  const bool has_more = block_number() + 1 < pile_->end_block;
  if (has_more) {
    enter(reader_->block(*pile_, block_number() + 1));
  } else {
    process_.place = Place::past_all();
  }
  return has_more;
}

void PileCursor::leap(const Place& place, const BigNumber& string) {
  const auto lies_beyond = [&] {
    return std::tie(last_.place, last_.string) < std::tie(place, string);
  };
  if (!block_ || lies_beyond()) {
    if (!block_ || block_number() + 1 < pile_->end_block)
      enter(reader_->block_for(*pile_, place, string));
    while (lies_beyond()) {
      if (!enter_next_block()) return;
    }
    const std::span rest = std::span(block_->places()).subspan(place_);
    place_ += static_cast<size_t>(std::ranges::lower_bound(rest, place) - rest.begin());
  }
  // Within a block the next row that is wanted is most often near.
  while (block_->places()[place_] < place) ++place_;
  if (place_ > 0) row_ = std::max<size_t>(row_, block_->ends()[place_ - 1]);
  if (block_->places()[place_] == place) {
    const size_t end = block_->ends()[place_];
    while (row_ < end && block_->lowest_bits(row_) < string[0]) ++row_;
    while (row_ < end && block_->lowest_bits(row_) == string[0] &&
           block_->row(place_, row_).string < string)
      ++row_;
    if (row_ == end) ++place_;
  }
  process_ = block_->row(place_, row_);
}

void PileCursor::next() {
  if (++row_ == block_->ends()[place_]) ++place_;
  if (row_ < block_->size() || enter_next_block()) process_ = block_->row(place_, row_);
}

Cursor::Cursor(BlockReader& reader, const std::function<bool(const Pile&)>& is_wanted)
    : reader_(&reader) {
  for (const Pile& pile : reader.piles()) {
    if (is_wanted(pile)) piles_.emplace_back(reader, pile);
  }
}

void Cursor::find_least() {
  least_ = 0;
  for (size_t at = 1; at < piles_.size(); ++at) {
    const Process& one = piles_[at].process();
    const Process& least = process();
    if (std::tie(one.place, one.shelf, one.string) <
        std::tie(least.place, least.shelf, least.string))
      least_ = at;
  }
}

bool Cursor::seek(const Place& place) {
  for (PileCursor& pile : piles_) pile.seek(place);
  find_least();
  return !is_done() && process().place == place;
}

bool Cursor::seek(const Process& process) {
  for (size_t at = 0; at < piles_.size(); ++at) {
    piles_[at].seek(process.place, process.string);
    if (piles_[at].process() != process) continue;
    least_ = at;
    return true;
  }
  return false;
}

void Cursor::next() {
  piles_[least_].next();
  find_least();
}

}  // namespace twistbook
