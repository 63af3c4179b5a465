// Writes piles of blocks, and the catalogue that lists them. All of it belongs inside
// `Library::write`.
#pragma once

#include "macrodb/process_table.h"

namespace twistbook {

/// Adds rows to the end of a pile.
class PileWriter {
 public:
  /// A pile with no id is a new one.
  PileWriter(ProcessTable& processes, Pile pile);

  /// Each must come after all that the pile has.
  void add(const Process& process);
  /// Writes the last block, and gives the pile as it now is.
  Pile finish();

 private:
  void write_block();

  Database& database_;
  Key puzzle_;
  Pile pile_;
  BlockWriter block_;
};

/// Removes the blocks before this one.
void drop_blocks(Database& database, const Pile& pile, uint32_t end_block);

/// Puts each of these in the place of the one with its id, or else last on its shelf. One that has
/// no rows is taken out.
void update_catalogue(ProcessTable& processes, const std::vector<Pile>& changed);

}  // namespace twistbook
