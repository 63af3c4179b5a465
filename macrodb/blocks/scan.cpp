#include "macrodb/blocks/scan.h"

#include <unordered_set>
#include <utility>

namespace twistbook {

void Selection::change_between(size_t fewest_pieces, size_t most_pieces) {
  from = std::max(from, Place::first_with(std::min(fewest_pieces, kMaxStickers + 1)));
  to = std::min(to, Place::first_with(std::min(most_pieces, kMaxStickers) + 1));
}

void Selection::keep_one_of(const Puzzle& puzzle, const std::vector<PieceSet>& sets) {
  const Layout& layout = puzzle.layout();
  size_t fewest = layout.pieces().size();
  std::unordered_set<PieceSet> images;
  for (const PieceSet& set : sets) {
    if (set.none()) return;
    fewest = std::min(fewest, set.count());
    for (const Symmetry& symmetry : puzzle.symmetries())
      images.insert(layout.carry(set, symmetry.forward));
  }
  unmoved.assign(images.begin(), images.end());
  change_between(0, layout.pieces().size() - fewest);
}

void Selection::have_kinds(const Shape& kinds) {
  change_between(kinds.pieces(), kinds.pieces());
  stickers = kinds.stickers();
}

void Selection::have_cycles(const Shape& cycles) {
  have_kinds(cycles);
  shape = Place::spot_of(cycles.hash());
}

uint64_t Selection::rows_in(const Pile& pile) const {
  if (!pile.has_processes() || pile.shelf.length != length || pile.addition < first_era ||
      (moves && !moves->may_make(pile.shelf)) || (reads && !reads(pile)))
    return 0;
  uint64_t rows = 0;
  for (size_t pieces = from.pieces();
       pieces < pile.by_pieces.size() && Place::first_with(pieces) < to; ++pieces)
    rows += pile.by_pieces[pieces];
  return rows;
}

Scan::Scan(BlockReader& reader, const Selection& selection)
    : puzzle_(&reader.codec().puzzle()),
      selection_(&selection),
      cursor_(reader, [&](const Pile& pile) { return selection.rows_in(pile) > 0; }) {}

/// All of a family change the same pieces but for symmetry, so one row speaks for them.
bool Scan::has_wanted_family() {
  const Selection& wanted = *selection_;
  if (wanted_family_ == process().place.family || (wanted.unmoved.empty() && !wanted.stickers))
    return true;
  const Effect effect = puzzle_->effect_of(word());
  const PieceSet moved = puzzle_->layout().moved_by(effect);
  const auto is_left_alone = [&](const PieceSet& set) { return (set & moved).none(); };
  if ((wanted.stickers && wanted.stickers != Shape(puzzle_->layout(), effect).stickers()) ||
      (!wanted.unmoved.empty() && std::ranges::none_of(wanted.unmoved, is_left_alone)))
    return false;
  wanted_family_ = process().place.family;
  return true;
}

Place Scan::first_wanted_from(const Place& place) const {
  const std::optional<std::vector<Place>>& places = selection_->places;
  if (!places) return place;
  const auto first = std::ranges::lower_bound(*places, place);
  return first != places->end() ? *first : Place::past_all();
}

bool Scan::next() {
  const Selection& wanted = *selection_;
  if (!std::exchange(has_begun_, true)) {
    cursor_.seek(wanted.from);
  } else if (std::exchange(skips_place_, false)) {
    cursor_.seek(process().place.next());
  } else {
    cursor_.next();
  }
  while (!cursor_.is_done() && process().place < wanted.to) {
    const Place place = process().place;
    const uint64_t shape = wanted.shape.value_or(place.first_spot_of_shape());
    if (const Place first = first_wanted_from(place); first != place) {
      cursor_.seek(first);
    } else if (place.first_spot_of_shape() > shape || !has_wanted_family()) {
      cursor_.seek(place.next_family());
    } else if (place.first_spot_of_shape() < shape) {
      cursor_.seek(Place{place.family, shape});
    } else if (process().era < wanted.first_era) {
      cursor_.next();
    } else {
      return true;
    }
  }
  return false;
}

}  // namespace twistbook
