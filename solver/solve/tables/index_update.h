// Brings a method's tables up to date with the library.
#pragma once

#include <set>

#include "macrodb/process_table.h"
#include "solver/solve/tables/step_classes.h"

namespace twistbook {

/// Offers tables the rows that were added since each last looked, a few at a time, so that it can
/// be left anywhere. The small piles must be read before the large ones, which they may join.
class IndexUpdate {
 public:
  /// Fills a table from the library. It is called before a table's first offer, so that tables
  /// with nothing to gain stay unread.
  using Load = std::function<void(CaseTable&)>;

  /// The tables must have these moves, and must all have been left at `from`.
  IndexUpdate(ProcessTable& processes, const MoveSet& moves, std::vector<CaseTable*> tables,
              Piles piles, const Bookmark& from, Load load);

  bool is_done() const { return rows_by_length_.empty(); }
  /// Whether it is well into a length with a great many effects, and has minutes or more to go.
  bool is_long_haul() const;
  /// Roughly.
  double rows_left() const;
  /// Takes in the next few hundred rows.
  void advance();
  /// Writes in each table's summary how far it has got.
  void mark();

 private:
  /// The tables that start from one goal.
  struct Start {
    const Goal* before = nullptr;
    std::vector<CaseTable*> tables;
    /// For each symmetry, the pieces that a row must leave alone for its image to meet the goal.
    std::vector<PieceSet> needs_unmoved;
    std::vector<PieceSet> needs_moved;  ///< one of these, or it solves no case of any table
    bool loaded = false;
  };

  /// Nothing if no table could gain by that length.
  std::optional<Selection> rows_of_use(int length) const;
  void open_length(int length);
  bool offer_row(const Word& word);

  ProcessTable& processes_;
  const MoveSet& moves_;
  std::vector<CaseTable*> tables_;
  Piles piles_;
  Bookmark at_;
  Load load_;
  int64_t first_era_ = 0;
  std::map<int, uint64_t> rows_by_length_;  ///< of those that are not done
  int open_length_ = -1;
  std::optional<Selection> selection_;
  std::vector<Start> starts_;  ///< that strings of that length may improve
  std::set<CaseTable*> loaded_;
};

}  // namespace twistbook
