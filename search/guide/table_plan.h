// Chooses the views that a guide's tables are made of.
#pragma once

#include "search/guide/view.h"

namespace twistbook {

/// Looking from more sides than this costs as much as it saves.
constexpr double kMostUsefulSides = 3;

/// A table has a row for each symmetry class of its first view's patterns, and in each row an entry
/// for every way that the other views can look.
struct TablePlan {
  static constexpr size_t kMostViews = 3;
  /// Rows are padded to whole blocks of so many entries, and each block has a floor.
  static constexpr size_t kBlock = 128;
  /// A code of the first view is looked up in a table of four bytes for each.
  static constexpr double kMostLeadPatterns = 6.2e6;
  /// The others are numbered in two bytes.
  static constexpr double kMostOtherPatterns = 1 << 16;
  /// So that a row is filled in cache.
  static constexpr double kLongestRow = 1 << 22;
  /// A table must still have the label of the distance that a move comes from.
  static constexpr int kLongestStride = 13;

  std::vector<View> views = {};
  std::vector<const Symmetry*> symmetries;  ///< that keep every view, the identity first
  std::vector<const Symmetry*> sides;       ///< from which a state looks different
  unsigned bits = 4;                        ///< for each entry
  double cases = 1;                         ///< at most
  /// The cases, weighed by how much they rule out. A search takes time in inverse proportion.
  double strength = 1;
  double bytes = 0;  ///< about, but for the first few megabytes of what moves do to the patterns
  /// Whether every distance is filled in, though the last ones take longest and rule out least.
  bool is_filled_whole = false;

  /// Sets `cases` and `bytes`, from the views, the symmetries and the bits.
  void measure(const MoveSet& moves);
  /// Names the table, with its puzzle, moves and metric.
  uint64_t hash(const MoveSet& moves) const;
};

struct GuidePlan {
  static constexpr size_t kMostTables = 3;

  std::vector<TablePlan> tables;  ///< the strongest first
  /// Whether a state's inverse is as far from the goal as it is. A string can then be built from
  /// either end.
  bool is_two_ended = false;
};

struct Stride {
  MoveId move;
  int length;
};

/// The moves that are not two others at the same length, shortest first. Distances need no more.
std::vector<Stride> indivisible_moves(const MoveSet& moves);

/// The strongest table within `bytes`, and small ones for what that does not see. It has no tables
/// if the goal asks for nothing.
GuidePlan plan_guide(const MoveSet& moves, const Goal& goal, double bytes);

}  // namespace twistbook
