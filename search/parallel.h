#pragma once

#include <cstddef>
#include <functional>

namespace twistbook {

/// How many threads TBB may use now.
size_t worker_count();

/// Runs `task(index, worker)` for every index, starting them in order. No two tasks share a `worker`,
/// which is below `worker_count()`, at one time. After a task throws, no more are started.
void for_each_in_parallel(size_t count, const std::function<void(size_t, size_t)>& task);

}  // namespace twistbook
