// How far long work has come and how long it will take, as each door shows it.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "base/stop.h"

namespace twistbook {

/// It is told what a `Progress` is.
class TimeLeft {
 public:
  void begin_level(double probes, double later_probes) {
    total_ = probes;
    later_ = later_probes;
    done_ = 0;
    start_ = earlier_ = lately_ = {0, Clock::now()};
    last_news_ = start_.time;
  }
  void advance(double probes) {
    done_ += probes;
    last_news_ = Clock::now();
    if (seconds_since(lately_.time) > seconds_since(start_.time) / kPartsOfTime)
      earlier_ = std::exchange(lately_, Mark{done_, Clock::now()});
  }
  void stops_in(double seconds) { deadline_ = Stop().within(seconds); }

  /// Of the level in hand.
  double share_done() const { return total_ > 0 ? std::clamp(done_ / total_, 0.0, 1.0) : 0; }
  double probes_per_second() const { return pace_since(start_); }
  /// For this level and those to come. Nothing until there is a pace to go by.
  std::optional<double> seconds_for_levels() const {
    if (done_ <= 0) return std::nullopt;
    // A pass hashes quickly, and may then store slowly.
    const double pace = done_ > earlier_.done ? std::min(pace_since(start_), pace_since(earlier_))
                                              : pace_since(start_);
    return (total_ * (1 - share_done()) + later_) / pace;
  }
  bool is_under_way() const { return 0 < done_ && done_ < total_; }
  double seconds_quiet() const { return seconds_since(last_news_); }
  /// Whether the task in hand should be shown in place of the level. A long level keeps its place
  /// through its pauses, as for saving.
  bool has_gone_quiet() const {
    const double pause = is_under_way() ? seconds_since(start_.time) / kPartsOfTime : 0;
    return seconds_quiet() >= std::max(kSecondsOfQuiet, pause);
  }
  /// Nothing unless the job has been given a time.
  std::optional<double> seconds_to_stop() const {
    const double seconds = deadline_.seconds_left();
    return std::isfinite(seconds) ? std::optional(seconds) : std::nullopt;
  }

 private:
  struct Mark {
    double done;
    Clock::time_point time;
  };
  /// The pace of late is that of the last one or two of so many.
  static constexpr double kPartsOfTime = 6;
  static constexpr double kSecondsOfQuiet = 0.5;

  double pace_since(const Mark& mark) const {
    return (done_ - mark.done) / seconds_since(mark.time);
  }

  double total_ = 0;
  double later_ = 0;
  double done_ = 0;
  Mark start_ = {0, Clock::now()};
  Mark earlier_ = start_;
  Mark lately_ = start_;
  Clock::time_point last_news_ = start_.time;
  Stop deadline_;
};

}  // namespace twistbook
