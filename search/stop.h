#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>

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
  Stop without_deadline() const { return flag_ != nullptr ? Stop(*flag_) : Stop(); }

  bool interrupted() const { return flag_ != nullptr && flag_->load(std::memory_order_relaxed); }
  bool requested() const {
    return interrupted() || (deadline_ != Clock::time_point::max() && Clock::now() >= deadline_);
  }

 private:
  const std::atomic<bool>* flag_ = nullptr;
  Clock::time_point deadline_ = Clock::time_point::max();
};

}  // namespace twistbook
