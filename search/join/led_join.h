// A section of a join that has a lead, and so needs no passes.
#pragma once

#include "search/join/join.h"

namespace twistbook {

/// A slice has the classes of the lead's patterns whose numbers end in its own. Each class's halves
/// are gathered and matched by one thread, in its cache.
void join_by_lead(const Meeting& meeting, const Join::Section& section, const LeadView& lead,
                  const Half& heads, const Half& tails, std::span<const size_t> slices,
                  size_t memory, const Join::Output& output, const Stop& stop);

}  // namespace twistbook
