// What the jobs that add to a library share.
#pragma once

#include "service/call.h"
#include "service/jobs/disk.h"
#include "solver/grow/stored_search.h"

namespace twistbook::service {

/// The whole search, unless a share is given.
Shard read_shard(const Text& text);
/// For the rest of this job.
void limit_disk(const Call& call, const DiskFields& fields, const Shard& shard = {});
/// Indexes new rows now, so that the next solve need not. If there is no time, it says so. What no
/// solve would wait for gets `spare_time` times as long as the job has taken.
void index_new_rows(Call& call, ProcessTable& processes, const Stop& stop, double spare_time = 0.1);

}  // namespace twistbook::service
