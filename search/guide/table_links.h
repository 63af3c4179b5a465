// The first half of building a table: how its rows and columns lead to each other.
#pragma once

#include "base/memory.h"
#include "search/guide/pruning_table.h"

namespace twistbook {

/// A table's block with all but its distances.
struct LinkedTable {
  std::shared_ptr<HugeBuffer> buffer;
  PruningTable::Header header;
  std::vector<uint32_t> inverses;     ///< of the plan's symmetries, by their places in it
  std::vector<uint32_t> class_sizes;  ///< by row
  std::vector<bool> is_goal_row;
  std::vector<size_t> goal_places;  ///< in such a row
};

LinkedTable link_table(const MoveSet& moves, const TablePlan& plan);

}  // namespace twistbook
