// How far long work has come and how long it will take, as each door shows it.
#pragma once

#include <optional>

#include "base/stop.h"

namespace twistbook {

/// It is told what a `Progress` is.
class TimeLeft {
 public:
  void begin_level(double probes, double later_probes) {
    total_ = probes;
    later_ = later_probes;
    done_ = 0;
    start_ = Clock::now();
  }
  void advance(double probes) { done_ += probes; }
  void stops_in(double seconds) { deadline_ = Stop().within(seconds); }

  /// Of the level in hand.
  double share_done() const { return total_ > 0 ? std::clamp(done_ / total_, 0.0, 1.0) : 0; }
  double probes_per_second() const { return done_ / seconds_since(start_); }
  /// For this level and those to come. Nothing until there is a pace to go by.
  std::optional<double> seconds_for_levels() const {
    if (done_ <= 0) return std::nullopt;
    return (total_ * (1 - share_done()) + later_) / probes_per_second();
  }
  /// Nothing unless the job has been given a time.
  std::optional<double> seconds_to_stop() const {
    const double seconds = deadline_.seconds_left();
    return std::isfinite(seconds) ? std::optional(seconds) : std::nullopt;
  }

 private:
  double total_ = 0;
  double later_ = 0;
  double done_ = 0;
  Clock::time_point start_ = Clock::now();
  Stop deadline_;
};

}  // namespace twistbook
