// Brings a method's tables up to date with the library.
#pragma once

#include <set>

#include "solver/solve/tables/step_classes.h"

namespace twistbook {

/// Offers tables the rows that were added since each last looked, a few at a time, so that it can
/// be left anywhere. The small shelves come first, since they have a string for nearly every case.
class IndexUpdate {
 public:
  /// Fills a table from the library. It is called before a table's first offer, so that tables
  /// with nothing to gain stay unread.
  using Load = std::function<void(CaseTable&)>;

  /// The tables must have these moves, and must all have been left at `from`.
  IndexUpdate(ProcessTable& processes, const MoveSet& moves, std::vector<CaseTable*> tables,
              const Bookmark& from, Load load);

  bool is_done() const { return next_ == stretches_.size(); }
  bool has_only_large_shelves_left() const;
  /// Roughly.
  double rows_left() const { return rows_left_; }
  /// Takes in the next few hundred rows.
  void advance();
  /// Writes in each table's summary how far it has got.
  void mark();

 private:
  /// Rows of one shelf that are still to be read.
  struct Stretch {
    int rank;  ///< of the shelf, in the order of reading
    RowRange range;
    double rows_for_key;

    double rows() const { return rows_for_key * static_cast<double>(range.last - range.first); }
  };
  /// The tables that start from one goal.
  struct Family {
    const Goal* before = nullptr;
    std::vector<CaseTable*> tables;
    /// For each symmetry, the pieces that a row must leave alone for its image to meet the goal.
    std::vector<PieceSet> needs_unmoved;
    bool loaded = false;
  };

  void open_shelf(int length);
  bool offer_row(const Word& word);

  ProcessTable& processes_;
  const MoveSet& moves_;
  std::vector<CaseTable*> tables_;
  int64_t addition_;  ///< that they will have taken in
  Load load_;
  std::vector<Stretch> stretches_;
  size_t next_ = 0;
  double rows_left_ = 0;
  int open_length_ = -1;
  std::vector<Family> families_;  ///< that strings of that length may improve
  std::set<CaseTable*> loaded_;
};

}  // namespace twistbook
