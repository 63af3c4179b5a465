// The budget of the job in hand, which any loop can reach without being passed it.
//
// A loop that has something to show for its time asks its own `Stop`, and ends in good order. Any
// other loop calls `heed_budget`, which throws once the job has had its chance to do so. So
// whatever outlives a job must be stored only when it is whole.
#pragma once

#include <cmath>
#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string_view>

#include "base/progress.h"
#include "base/stop.h"

namespace twistbook {

/// How long after its deadline a job may take to end in good order.
constexpr double kSecondsOfGrace = 0.5;
/// The `probes` of a level whose length nobody knows. It does not end the level in hand.
constexpr double kUnknownWork = HUGE_VAL;

/// Leaves work that is over its budget. It is no `Error`, so that no handler of bad input takes it
/// for one.
class OverBudget : public std::runtime_error {
 public:
  OverBudget(const std::string& message, bool is_of_memory)
      : std::runtime_error(message), is_of_memory_(is_of_memory) {}
  bool is_of_memory() const { return is_of_memory_; }

 private:
  bool is_of_memory_;
};

class Budget;

/// While this lives, its thread works under a budget that may be another's. With null, nothing
/// stops it, which is for saving.
class UnderBudget {
 public:
  explicit UnderBudget(const Budget* budget);
  UnderBudget(const UnderBudget&) = delete;
  UnderBudget& operator=(const UnderBudget&) = delete;
  ~UnderBudget();

 private:
  const Budget* outer_;
};

/// While this lives it is the budget of its thread, and of the tasks that `base/parallel.h` starts
/// from there.
class Budget {
 public:
  /// For a whole job.
  Budget(const Stop& stop, Progress& progress);
  /// For a part of the job in hand, in place of that one's stop.
  explicit Budget(const Stop& stop);

  /// Null outside any job.
  static const Budget* in_hand();
  /// That of the job in hand, or a silent one.
  static Progress& progress();
  void heed(std::string_view task) const;

 private:
  struct Job {
    Progress& progress;
    std::atomic<Clock::time_point> next_look;
    std::atomic<Clock::time_point> last_moment = Clock::time_point::max();  ///< once interrupted
  };

  Stop stop_;
  Job own_;
  Job& job_;
  UnderBudget in_hand_{this};
};

/// Shows that the job is at this task, as in "listing the cases", and throws `OverBudget` if it
/// must end. It reads the clock, so call it at most every few microseconds.
void heed_budget(std::string_view task);

/// For a loop that has found its `stop` raised, and has nothing to show.
[[noreturn]] void give_up(std::string_view task, const Stop& stop);

/// Runs `work` under `stop`. Returns false if it was left for that.
bool finishes_within(const Stop& stop, const std::function<void()>& work);

/// Work is sized to fit its memory. From now on, any that passes `bytes` even so is ended. It
/// counts the whole process, so it is only for one that does a single job.
void limit_process_memory(size_t bytes);
/// Of that limit, for work that is sized after other things have been loaded. With no limit it is
/// SIZE_MAX. With one it may take milliseconds.
size_t memory_left();

}  // namespace twistbook
