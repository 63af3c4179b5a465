// Clocks, deadlines and interruption.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>

namespace twistbook {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Tells long work when to give up: at a deadline, or when a flag is raised.
/// The flag is a plain atomic, not a std::stop_token, so that a signal handler may raise it.
class Stop {
 public:
  Stop() = default;
  explicit Stop(const std::atomic<bool>& flag) : flag_(&flag) {}

  /// The same, and no later than `seconds` from now.
  Stop within(double seconds) const {
    Stop result = *this;
    const std::chrono::duration<double> allowed(std::min(seconds, 1e9));
    result.deadline_ =
        std::min(deadline_, Clock::now() + std::chrono::duration_cast<Clock::duration>(allowed));
    return result;
  }
  /// The same, but `seconds` before its deadline, or after it if they are negative.
  Stop sooner_by(double seconds) const {
    Stop result = *this;
    if (has_deadline())
      result.deadline_ -=
          std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
    return result;
  }
  /// The same, and also once the work itself has had enough.
  Stop or_when(const std::atomic<bool>& has_enough) const {
    Stop result = *this;
    result.has_enough_ = &has_enough;
    return result;
  }
  Stop without_deadline() const { return flag_ != nullptr ? Stop(*flag_) : Stop(); }

  bool interrupted() const { return flag_ != nullptr && flag_->load(std::memory_order_relaxed); }
  bool requested() const {
    return interrupted() ||
           (has_enough_ != nullptr && has_enough_->load(std::memory_order_relaxed)) ||
           (has_deadline() && Clock::now() >= deadline_);
  }
  /// Infinite if there is no deadline.
  double seconds_left() const {
    return has_deadline() ? std::max(0.0, -seconds_since(deadline_)) : HUGE_VAL;
  }

 private:
  bool has_deadline() const { return deadline_ != Clock::time_point::max(); }

  const std::atomic<bool>* flag_ = nullptr;
  const std::atomic<bool>* has_enough_ = nullptr;
  Clock::time_point deadline_ = Clock::time_point::max();
};

}  // namespace twistbook
