// Progress for a caller who asks for it later.
#pragma once

#include <algorithm>
#include <mutex>
#include <vector>

#include "base/budget.h"
#include "base/progress.h"
#include "base/time_left.h"
#include "service/record.h"

namespace twistbook::service {

struct JobProgress {
  struct Mean {
    std::string method;
    double seconds = 0;  ///< since the job began
    double mean = 0;
  };

  bool is_running = false;
  std::string title;
  double share = 0;                    ///< that is done, of the part that the title names
  std::optional<double> seconds_left;  ///< of the search in hand, at its pace so far
  std::optional<double> stops_in;      ///< seconds, if the job has been given a time
  std::vector<std::string> notes;      ///< the last few
  std::vector<Mean> means;
};

void write(const JobProgress::Mean& mean, Record& record);
void write(const JobProgress& progress, Record& record);

class KeptProgress : public Progress {
 public:
  void begin_level(const std::string& title, double probes, double later_probes) override {
    const std::lock_guard lock(mutex_);
    if (probes == kUnknownWork) {
      if (time_left_.has_gone_quiet()) reading_.title = title;
      return;
    }
    reading_.title = level_ = title;
    time_left_.begin_level(probes, later_probes);
  }

  void advance(double probes) override {
    const std::lock_guard lock(mutex_);
    reading_.title = level_;
    time_left_.advance(probes);
  }

  void stops_in(double seconds) override {
    const std::lock_guard lock(mutex_);
    time_left_.stops_in(seconds);
  }

  void end_level(const std::string& title, const std::string& outcome) override {
    note(title + ": " + outcome);
  }

  void note(const std::string& line) override {
    const std::lock_guard lock(mutex_);
    if (reading_.notes.size() == kNotesKept) reading_.notes.erase(reading_.notes.begin());
    reading_.notes.push_back(line);
  }

  void measured(const std::string& method, double mean) override {
    const std::lock_guard lock(mutex_);
    reading_.means.push_back({method, seconds_since(start_), mean});
  }

  JobProgress read(bool is_running = true) {
    const std::lock_guard lock(mutex_);
    reading_.is_running = is_running;
    reading_.share = time_left_.share_done();
    reading_.seconds_left = is_running ? time_left_.seconds_for_levels() : std::nullopt;
    reading_.stops_in = is_running ? time_left_.seconds_to_stop() : std::nullopt;
    return reading_;
  }

 private:
  static constexpr size_t kNotesKept = 25;

  std::mutex mutex_;
  JobProgress reading_;
  std::string level_;
  TimeLeft time_left_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace twistbook::service
