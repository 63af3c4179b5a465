#include "macrodb/pile_merging.h"

#include <algorithm>

#include "macrodb/pile_writer.h"

namespace twistbook {
namespace {

/// A pile is merged with the newer ones once they have so many times its rows. A row is then
/// rewritten once each time that its shelf grows fourfold.
constexpr uint64_t kTimesAsManyRows = 3;
/// Rewriting so few costs no more than a commit.
constexpr uint64_t kRowsOfTinyPile = 2000;
/// Some megabytes in the log.
constexpr uint64_t kRowsMergedAtOnce = 1000000;

/// The ids of the newest piles of some shelf, if it pays to merge them.
std::vector<int64_t> piles_to_merge(const Catalogue& piles, uint64_t most_rows) {
  std::vector<int64_t> chosen;
  std::vector<int64_t> newer;
  uint64_t newer_rows = 0;
  for (size_t at = piles.size(); at-- > 0;) {
    const Pile& pile = piles[at];
    const uint64_t rows = pile.rows();
    const bool pays = rows * kTimesAsManyRows <= newer_rows || rows <= kRowsOfTinyPile;
    newer.push_back(pile.id);
    newer_rows += rows;
    if (pays && newer.size() > 1 && newer_rows <= most_rows) chosen = newer;
    if (at > 0 && pile.shares_shelf_with(piles[at - 1])) continue;
    if (!chosen.empty()) break;
    newer.clear();
    newer_rows = 0;
  }
  return chosen;
}

/// Moves the first rows of some piles to the end of a new one. After each step all of them are
/// sound piles, so a merge that is left half way needs no mending.
class PileMerge {
 public:
  PileMerge(ProcessTable& processes, std::vector<int64_t> inputs)
      : processes_(processes), inputs_(std::move(inputs)) {}

  /// Returns whether there is more to do.
  bool step() {
    const Catalogue& piles = processes_.reader().piles();
    // Another writer may have had a turn since the last step.
    if (output_.id != 0) {
      const auto now = std::ranges::find(piles, output_.id, &Pile::id);
      if (now == piles.end() || now->end_block != output_.end_block ||
          now->rows() != output_.rows())
        return false;
    }
    Cursor cursor(processes_.reader(),
                  [&](const Pile& pile) { return std::ranges::count(inputs_, pile.id) > 0; });
    cursor.seek(Place());
    if (cursor.is_done()) return false;
    std::vector<Pile> changed;
    for (const PileCursor& input : cursor.piles()) {
      changed.push_back(input.pile());
      output_.addition = std::max(output_.addition, input.pile().addition);
    }
    output_.owner = cursor.pile().owner;
    output_.shelf = cursor.pile().shelf;

    PileWriter writer(processes_, output_);
    const uint64_t most = std::min(kRowsMergedAtOnce, processes_.rows_that_fit());
    for (uint64_t moved = 0; moved < most && !cursor.is_done(); ++moved, cursor.next()) {
      writer.add(cursor.process());
      Pile& input = *std::ranges::find(changed, cursor.pile().id, &Pile::id);
      --input.by_pieces.at(cursor.process().place.pieces());
    }
    output_ = writer.finish();
    for (size_t at = 0; at < changed.size(); ++at) cut_at(cursor.piles()[at], changed[at]);
    const bool has_more = !cursor.is_done();
    changed.push_back(output_);
    update_catalogue(processes_, changed);
    return has_more;
  }

 private:
  void cut_at(const PileCursor& cursor, Pile& pile) {
    pile.first_block = cursor.is_done() ? pile.end_block : cursor.block_number();
    pile.first_row = cursor.row_number();
    drop_blocks(processes_.library().database(), pile, pile.first_block);
  }

  ProcessTable& processes_;
  std::vector<int64_t> inputs_;
  Pile output_;
};

}  // namespace

void merge_piles(ProcessTable& processes, const Stop& stop, uint64_t most_rows) {
  while (!stop.requested()) {
    const std::vector<int64_t> inputs = piles_to_merge(processes.reader().piles(), most_rows);
    if (inputs.empty()) return;
    PileMerge merge(processes, inputs);
    for (bool has_more = true; has_more && !stop.requested();)
      processes.library().write([&] { has_more = merge.step(); });
  }
}

}  // namespace twistbook
