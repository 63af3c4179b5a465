#include "base/parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <atomic>

#include "base/budget.h"

namespace twistbook {

size_t worker_count() {
  return std::min(static_cast<size_t>(tbb::this_task_arena::max_concurrency()),
                  tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
}

void for_each_in_parallel(size_t count, const std::function<void(size_t, size_t)>& task) {
  if (count == 1) return task(0, 0);
  std::atomic<size_t> next = 0;
  const Budget* budget = Budget::in_hand();
  run_to_the_end([&] {
    tbb::parallel_for(size_t{0}, std::min(count, worker_count()), [&](size_t worker) {
      const UnderBudget same(budget);
      while (!tbb::is_current_task_group_canceling()) {
        const size_t index = next++;
        if (index >= count) break;
        heed_budget("searching");
        task(index, worker);
      }
    });
  });
}

void run_to_the_end(const std::function<void()>& work) {
  // Isolated, so that a thread waiting here cannot take up an outer task that wants a lock it
  // holds.
  tbb::this_task_arena::isolate([&] {
    tbb::task_group_context unbound(tbb::task_group_context::isolated);
    tbb::task_group(unbound).run_and_wait(work);
  });
}

void run_on_threads(size_t threads, const std::function<void()>& work) {
  const Budget* budget = Budget::in_hand();
  tbb::task_arena(static_cast<int>(threads)).execute([&] {
    const UnderBudget same(budget);
    work();
  });
}

}  // namespace twistbook
