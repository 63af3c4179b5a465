// Brings a method's tables up to date with the library.
#pragma once

#include "base/stop.h"
#include "solver/tables/case_table.h"

namespace twistbook {

/// Offers tables the rows that were added since each last looked.
/// `load` must fill a table from the library; it is called before a table's first offer, so that
/// tables with nothing to gain stay unread. Returns false if it was stopped.
bool take_in_new_rows(ProcessTable& processes, const MoveSet& moves,
                      std::span<CaseTable* const> tables,
                      const std::function<void(CaseTable&)>& load, const Stop& stop);

}  // namespace twistbook
