#include "base/budget.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/platform.h"

namespace twistbook {
namespace {

/// From when the interruption is first seen here, so that time spent saving does not count.
constexpr std::chrono::milliseconds kGraceWhenInterrupted{300};
/// A look at the memory takes some microseconds.
constexpr std::chrono::milliseconds kBetweenLooks{20};
constexpr size_t kLeastBytesOver = size_t{8} << 20;

thread_local const Budget* budget_in_hand = nullptr;
std::atomic<size_t> process_memory_limit = SIZE_MAX;

Progress& silent_progress() {
  static Progress silent;
  return silent;
}

void heed_memory(std::string_view task) {
  const size_t limit = process_memory_limit;
  // Sizes are estimates, and a night's work must not end for a small error in one.
  const auto fits = [&] {
    return platform::memory_in_use().own <= limit + std::max(limit / 20, kLeastBytesOver);
  };
  if (limit == SIZE_MAX || fits()) return;
  platform::give_back_freed_memory();
  if (fits()) return;
  throw OverBudget(
      fmt::format("{}M is too little for {}: give a larger ‹memory›", limit >> 20, task), true);
}

}  // namespace

UnderBudget::UnderBudget(const Budget* budget) : outer_(std::exchange(budget_in_hand, budget)) {}

UnderBudget::~UnderBudget() { budget_in_hand = outer_; }

Budget::Budget(const Stop& stop, Progress& progress)
    : stop_(stop.sooner_by(-kSecondsOfGrace)),
      own_{progress, Clock::now() + kBetweenLooks},
      job_(own_) {}

Budget::Budget(const Stop& stop)
    : stop_(stop.sooner_by(-kSecondsOfGrace)),
      own_{silent_progress(), Clock::time_point::max()},
      job_(budget_in_hand != nullptr ? budget_in_hand->job_ : own_) {}

const Budget* Budget::in_hand() { return budget_in_hand; }

Progress& Budget::progress() {
  return budget_in_hand != nullptr ? budget_in_hand->job_.progress : silent_progress();
}

void Budget::heed(std::string_view task) const {
  const Clock::time_point now = Clock::now();
  if (stop_.interrupted()) {
    Clock::time_point never = Clock::time_point::max();
    job_.last_moment.compare_exchange_strong(never, now + kGraceWhenInterrupted);
    if (now >= job_.last_moment.load()) give_up(task, stop_);
  }
  if (stop_.seconds_left() == 0) give_up(task, stop_);
  Clock::time_point due = job_.next_look.load(std::memory_order_relaxed);
  if (now < due || !job_.next_look.compare_exchange_strong(due, now + kBetweenLooks)) return;
  heed_memory(task);
  job_.progress.begin_level(std::string(task), kUnknownWork, 0);
}

void heed_budget(std::string_view task) {
  if (budget_in_hand != nullptr) budget_in_hand->heed(task);
}

void give_up(std::string_view task, const Stop& stop) {
  throw OverBudget(stop.interrupted()
                       ? fmt::format("stopped while {}", task)
                       : fmt::format("the time ran out while {}: give a longer ‹time›", task),
                   false);
}

bool finishes_within(const Stop& stop, const std::function<void()>& work) {
  try {
    const Budget budget(stop);
    work();
    return true;
  } catch (const OverBudget& over) {
    if (over.is_of_memory()) throw;
    return false;
  }
}

void limit_process_memory(size_t bytes) { process_memory_limit = bytes; }

size_t memory_left() {
  const size_t limit = process_memory_limit;
  if (limit == SIZE_MAX) return limit;
  platform::give_back_freed_memory();
  const platform::MemoryInUse used = platform::memory_in_use();
  return limit - std::min(limit, used.own + used.of_files);
}

}  // namespace twistbook
