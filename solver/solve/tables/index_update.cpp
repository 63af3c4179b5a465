#include "solver/solve/tables/index_update.h"

#include <algorithm>
#include <map>

namespace twistbook {
namespace {

/// No starter library has so many rows of one length.
constexpr uint64_t kRowsOfLargeShelf = 50000;
/// Added to a large shelf's length, for its rank. A shelf only grows, so it only moves further back
/// in the order, and no bookmark can pass over it.
constexpr int kRankOfLargeShelves = 1000;
/// At most some hundredths of a second's work, beside which finding the place is nothing.
constexpr double kRowsIndexedAtOnce = 500;

}  // namespace

IndexUpdate::IndexUpdate(ProcessTable& processes, const MoveSet& moves,
                         std::vector<CaseTable*> tables, const Bookmark& from, Load load)
    : processes_(processes),
      moves_(moves),
      tables_(std::move(tables)),
      addition_(from.addition),
      load_(std::move(load)) {
  int64_t oldest = INT64_MAX;
  for (const CaseTable* table : tables_) oldest = std::min(oldest, table->summary().addition);
  std::map<int, uint64_t> shelves = processes.shelves();
  for (RowRange range : processes.added_since(oldest)) {
    const uint64_t rows = shelves[range.length];
    const int rank = range.length + (rows >= kRowsOfLargeShelf ? kRankOfLargeShelves : 0);
    if (rank == from.shelf) range.first = std::max(range.first, from.effect);
    if (rank < from.shelf || range.first > range.last) continue;
    // Keys are uniform.
    stretches_.push_back({rank, range, static_cast<double>(rows) / 0x1p63});
    rows_left_ += stretches_.back().rows();
  }
  // Shortest first, so that most tables close before the long shelves.
  std::ranges::stable_sort(stretches_, {}, &Stretch::rank);
}

bool IndexUpdate::has_only_large_shelves_left() const {
  return is_done() || stretches_[next_].rank >= kRankOfLargeShelves;
}

void IndexUpdate::open_shelf(int length) {
  open_length_ = length;
  std::ranges::for_each(loaded_, &CaseTable::recount);
  std::map<Goal, Family> by_goal;
  for (CaseTable* table : tables_) {
    if (!table->is_closed_to(length)) by_goal[table->step().before].tables.push_back(table);
  }
  families_.clear();
  const Puzzle& puzzle = moves_.puzzle();
  for (auto& [goal, family] : by_goal) {
    family.before = &family.tables.front()->step().before;
    const PieceSet home = goal.home_pieces();
    for (const Symmetry& symmetry : puzzle.symmetries())
      family.needs_unmoved.push_back(puzzle.layout().carry(home, symmetry.backward));
    families_.push_back(std::move(family));
  }
}

/// Returns whether other rows with this effect and length could matter.
bool IndexUpdate::offer_row(const Word& word) {
  const Puzzle& puzzle = moves_.puzzle();
  const Effect effect = puzzle.effect_of(word);
  const PieceSet moved = puzzle.layout().moved_by(effect);
  bool matters = false;
  for (Family& family : families_) {
    for (size_t i = 0; i < family.needs_unmoved.size(); ++i) {
      if ((family.needs_unmoved[i] & moved).any()) continue;
      const Symmetry& symmetry = puzzle.symmetries()[i];
      const Effect image = symmetry.image(effect);
      if (!family.before->met_by(image)) continue;
      if (!std::ranges::all_of(
              word, [&](MoveId move) { return moves_.contains(symmetry.turn_image[move]); })) {
        matters = true;
        continue;
      }
      if (!family.loaded) {
        for (CaseTable* table : family.tables) {
          load_(*table);
          loaded_.insert(table);
        }
        family.loaded = true;
      }
      matters = offer_image(puzzle, word, symmetry, image, family.tables) || matters;
    }
  }
  return matters;
}

void IndexUpdate::advance() {
  Stretch& stretch = stretches_[next_];
  if (stretch.range.length != open_length_) open_shelf(stretch.range.length);
  RowRange part = stretch.range;
  const bool is_last = families_.empty() || stretch.rows() <= 2 * kRowsIndexedAtOnce;
  if (!is_last)
    part.last = part.first + static_cast<Key>(kRowsIndexedAtOnce / stretch.rows_for_key);
  if (!families_.empty()) {
    size_t fewest_unmoved = SIZE_MAX;
    for (const Family& family : families_)
      fewest_unmoved = std::min(fewest_unmoved, family.needs_unmoved.front().count());
    processes_.scan(part, fewest_unmoved, [&](const Word& word) { return offer_row(word); });
  }
  rows_left_ -= is_last ? stretch.rows() : kRowsIndexedAtOnce;
  if (is_last) {
    ++next_;
  } else {
    stretch.range.first = part.last + 1;
  }
}

void IndexUpdate::mark() {
  std::ranges::for_each(loaded_, &CaseTable::recount);
  for (CaseTable* table : tables_) {
    StepSummary& summary = table->summary();
    if (is_done()) summary.addition = addition_;
    summary.bookmark =
        is_done() ? Bookmark()
                  : Bookmark{addition_, stretches_[next_].rank, stretches_[next_].range.first};
  }
}

}  // namespace twistbook
