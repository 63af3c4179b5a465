#include "solver/solve/tables/index_update.h"

#include <algorithm>
#include <map>

#include "macrodb/runs.h"

namespace twistbook {
namespace {

/// At most some hundredths of a second's work, beside which finding the place is nothing.
constexpr size_t kRowsIndexedAtOnce = 500;
/// More than a few strings for each effect of a last layer, so that it is always read.
constexpr uint64_t kRowsOfLongLength = 20000;
constexpr double kRowsOfLongHaul = 2e6;

}  // namespace

IndexUpdate::IndexUpdate(ProcessTable& processes, const MoveSet& moves,
                         std::vector<CaseTable*> tables, Piles piles, const Bookmark& from,
                         Load load)
    : processes_(processes),
      moves_(moves),
      tables_(std::move(tables)),
      piles_(piles),
      at_(from),
      load_(std::move(load)) {
  at_.addition = INT64_MAX;
  for (const CaseTable* table : tables_)
    at_.addition = std::min(at_.addition, table->summary().bookmark(piles).addition);
  first_era_ = first_era_after(processes.library(), at_.addition);

  const Catalogue& catalogue = processes.reader().piles();
  std::set<int> lengths;
  for (const Pile& pile : catalogue) {
    if (pile.has_processes() && pile.addition > at_.addition && pile.shelf.length >= at_.length &&
        pile.is_large() == (piles == Piles::large))
      lengths.insert(pile.shelf.length);
  }
  for (const int length : lengths) {
    const std::optional<Selection> selection = rows_of_use(length);
    for (const Pile& pile : catalogue) {
      if (const uint64_t rows = selection ? selection->rows_in(pile) : 0; rows > 0)
        rows_by_length_[length] += rows;
    }
  }
}

std::optional<Selection> IndexUpdate::rows_of_use(int length) const {
  std::optional<size_t> fewest_home;
  for (const CaseTable* table : tables_) {
    if (!table->is_closed_to(length))
      fewest_home =
          std::min(fewest_home.value_or(SIZE_MAX), table->step().before.home_pieces().count());
  }
  if (!fewest_home) return std::nullopt;
  Selection selection{.length = length,
                      .moves = processes_.codec().shelf_of(moves_.moves()),
                      .first_era = first_era_};
  selection.change_between(0, moves_.puzzle().layout().pieces().size() - *fewest_home);
  // Beside large piles, a small one may be the beginning of their merge.
  selection.reads = [since = at_.addition, piles = piles_](const Pile& pile) {
    return pile.addition > since && (piles == Piles::large || !pile.is_large());
  };
  return selection;
}

double IndexUpdate::rows_left() const {
  uint64_t rows = 0;
  for (const auto& [length, all] : rows_by_length_)
    rows += all - (length == at_.length ? std::min(at_.rows, all - 1) : 0);
  return static_cast<double>(rows);
}

bool IndexUpdate::is_long_haul() const {
  return piles_ == Piles::large && at_.rows >= kRowsOfLongLength && rows_left() > kRowsOfLongHaul;
}

void IndexUpdate::open_length(int length) {
  open_length_ = length;
  if (at_.length != length) at_ = {at_.addition, at_.target, length};
  std::ranges::for_each(loaded_, &CaseTable::recount);
  std::map<Goal, Start> by_goal;
  for (CaseTable* table : tables_) {
    if (!table->is_closed_to(length)) by_goal[table->step().before].tables.push_back(table);
  }
  starts_.clear();
  const Puzzle& puzzle = moves_.puzzle();
  std::vector<PieceSet> homes;
  for (auto& [goal, start] : by_goal) {
    start.before = &start.tables.front()->step().before;
    const PieceSet& home = homes.emplace_back(goal.home_pieces());
    PieceSet asked;
    for (const CaseTable* table : start.tables) {
      for (size_t sticker = 0; sticker < puzzle.layout().stickers(); ++sticker) {
        if (table->step().after.colours()[sticker] != 0)
          asked.set(puzzle.layout().piece_of(sticker));
      }
    }
    for (const Symmetry& symmetry : puzzle.symmetries()) {
      start.needs_unmoved.push_back(puzzle.layout().carry(home, symmetry.backward));
      start.needs_moved.push_back(puzzle.layout().carry(asked, symmetry.backward));
    }
    starts_.push_back(std::move(start));
  }
  selection_ = rows_of_use(length);
  if (selection_) selection_->keep_one_of(puzzle, homes);
}

/// Returns whether other rows with this effect and length could matter.
bool IndexUpdate::offer_row(const Word& word) {
  const Puzzle& puzzle = moves_.puzzle();
  const Effect effect = puzzle.effect_of(word);
  const PieceSet moved = puzzle.layout().moved_by(effect);
  bool matters = false;
  for (Start& start : starts_) {
    for (size_t i = 0; i < start.needs_unmoved.size(); ++i) {
      if ((start.needs_unmoved[i] & moved).any() || (start.needs_moved[i] & moved).none()) continue;
      const Symmetry& symmetry = puzzle.symmetries()[i];
      const Effect image = symmetry.image(effect);
      if (!start.before->met_by(image)) continue;
      if (!std::ranges::all_of(
              word, [&](MoveId move) { return moves_.contains(symmetry.turn_image[move]); })) {
        matters = true;
        continue;
      }
      if (!start.loaded) {
        for (CaseTable* table : start.tables) {
          load_(*table);
          loaded_.insert(table);
        }
        start.loaded = true;
      }
      // A large pile may have thousands of strings for an effect, and a few are choice enough.
      const bool is_wanted = offer_image(puzzle, word, symmetry, image, start.tables);
      matters = matters || (is_wanted && piles_ == Piles::small);
    }
  }
  return matters;
}

void IndexUpdate::advance() {
  const int length = rows_by_length_.begin()->first;
  if (length != open_length_) open_length(length);
  std::optional<Place> left_at;
  if (selection_) {
    selection_->from = {at_.family, at_.spot};
    left_at = processes_.scan(
        *selection_, [&](const Word& word) { return offer_row(word); }, {}, kRowsIndexedAtOnce);
  }
  if (left_at) {
    at_ = {at_.addition,    at_.target,    length,
           left_at->family, left_at->spot, at_.rows + kRowsIndexedAtOnce};
  } else {
    rows_by_length_.erase(length);
    at_ = {at_.addition, at_.target, length + 1};
  }
}

void IndexUpdate::mark() {
  std::ranges::for_each(loaded_, &CaseTable::recount);
  for (CaseTable* table : tables_) {
    Bookmark& bookmark = table->summary().bookmark(piles_);
    const int64_t taken_in = bookmark.addition;
    bookmark = is_done() ? Bookmark() : at_;
    bookmark.addition = is_done() ? at_.target : taken_in;
  }
}

}  // namespace twistbook
