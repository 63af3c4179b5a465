// Tables of lower bounds for one goal, and the ways to consult them about a state.
#pragma once

#include "search/guide/pruning_table.h"
#include "search/listing/strings.h"

namespace twistbook {

/// A probe is one table seen from one side, for a state or for its inverse. Each table has up to
/// `kCodeLanes` of them, and they are numbered so. Safe to share among threads.
class Guide {
 public:
  using Probes = uint32_t;  ///< a bit for each
  /// The end of a string that a move is added to.
  enum End : uint8_t { front, back };

  /// For one view, what `Kernels::sum_shares` needs.
  struct Coder {
    std::vector<Witness> witnesses;
    std::vector<Codes> shares;
  };
  struct Table {
    PruningTable bounds;
    std::vector<View> views;
    size_t sides;
    size_t lanes;  ///< the sides, and then perhaps the same for the inverse
    std::vector<Coder> coders = {};
    /// By lane: each move as that sees it. The inverse's lanes follow the moves at the back.
    std::array<std::array<MoveId, 256>, kCodeLanes> turns = {};
  };
  using Spots = std::array<PruningTable::Spot, kCodeLanes>;

  /// There is a table for each of the plan's.
  Guide(const MoveSet& moves, const Goal& goal, const GuidePlan& plan,
        std::vector<PruningTable> tables);

  const MoveSet& moves() const { return moves_; }
  const Goal& goal() const { return goal_; }
  const std::vector<Table>& tables() const { return tables_; }
  /// The same for the same tables.
  uint64_t name() const { return name_; }
  bool is_two_ended() const { return is_two_ended_; }
  /// The probes that read the same after this move at this end of the string.
  Probes unchanged_by(End end, MoveId move) const { return unchanged_[end][move]; }

  /// Where a state is in a table, by lane.
  Spots locate(const Table& table, const Effect& state) const;
  /// No string that solves the state is shorter. It looks no further once that is over `enough`.
  int lower_bound(const Effect& state, int enough) const;

 private:
  Coder coder_for(const TablePlan& plan, size_t view, uint32_t base, size_t lanes) const;

  MoveSet moves_;
  Goal goal_;
  bool is_two_ended_;
  uint64_t name_ = PruningTable::kFormat;
  std::vector<Table> tables_;
  std::array<std::array<Probes, 256>, 2> unchanged_{};
};

}  // namespace twistbook
