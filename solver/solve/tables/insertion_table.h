// The processes that may go into a skeleton.
#pragma once

#include <unordered_map>

#include "macrodb/process_table.h"
#include "puzzle/moves.h"
#include "solver/solve/method/method.h"

namespace twistbook {

/// A string put into the middle of another.
struct Insertion {
  Moves skeleton;
  size_t position;
  Word word;
  Moves result;      ///< after cancellation
  std::string left;  ///< in words, what the skeleton leaves unsolved
};

/// A place in a skeleton. `left` is what a string put there must undo.
struct Gap {
  const Moves& skeleton;
  size_t position;
  const Effect& left;

  Insertion filled_with(const Puzzle& puzzle, const Word& word) const;
};

/// Visits every gap of a skeleton that is played on `state`, also with commuting neighbours
/// swapped.
void for_each_gap(const Puzzle& puzzle, const Effect& state, Moves skeleton,
                  const std::function<void(const Gap&)>& visit);

/// The stored processes that change few pieces, in every position and direction.
class InsertionTable {
 public:
  struct Entry {
    Effect effect;
    PieceSet changed;
    std::vector<Word> strings;
  };

  InsertionTable(ProcessTable& processes, const MoveSet& moves, const InsertionLimits& limits);

  /// Whether an effect changes few enough pieces for the table to undo it, if it is stored.
  bool is_small(const Effect& effect) const;
  std::span<const Word> strings_undoing(const Effect& left) const;
  /// The entries that change at most four pieces, in a fixed order.
  const std::vector<Entry>& smallest() const { return smallest_; }

  /// The one insertion that makes the skeleton solve `state` at least cost, if that is under
  /// `bound`.
  std::optional<Insertion> best_insertion(const Effect& state, const Moves& skeleton,
                                          const std::function<int(const Moves&)>& cost_of,
                                          int bound) const;
  std::string process_of(const Word& word) const { return codec_.id_of(word); }

 private:
  const Puzzle& puzzle_;
  const ProcessCodec& codec_;
  size_t most_pieces_;
  size_t most_stickers_ = 0;
  std::unordered_map<uint64_t, std::vector<Word>> by_undone_effect_;
  std::vector<Entry> smallest_;
};

}  // namespace twistbook
