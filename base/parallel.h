// Loops on TBB, for folders that need nothing more of it.
#pragma once

#include <cstddef>
#include <functional>

namespace twistbook {

/// How many threads TBB may use now.
size_t worker_count();

/// Runs `task(index, worker)` for every index, starting them in order. No two tasks share a
/// `worker`, which is below `worker_count()`, at one time. After a task throws, no more are
/// started. If it returns, every task has run.
void for_each_in_parallel(size_t count, const std::function<void(size_t, size_t)>& task);

/// Runs work that calls TBB's algorithms itself. They return early, and in silence, once any task
/// around them is cancelled; inside this they are cut short only by an exception of their own,
/// which comes out here.
void run_to_the_end(const std::function<void()>& work);

/// Runs `work` with so many threads.
void run_on_threads(size_t threads, const std::function<void()>& work);

}  // namespace twistbook
