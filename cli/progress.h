// Shows a job's progress in the terminal.
#pragma once

#include <mutex>
#include <string>

#include "base/progress.h"
#include "base/time_left.h"

namespace twistbook::cli {

/// Reports on standard error: a bar with rate and time left on a terminal, and plain lines
/// otherwise.
class TerminalProgress : public Progress {
 public:
  TerminalProgress();
  TerminalProgress(const TerminalProgress&) = delete;
  TerminalProgress& operator=(const TerminalProgress&) = delete;
  ~TerminalProgress() override { clear(); }

  void begin_level(const std::string& title, double probes, double later_probes) override;
  void advance(double probes) override;
  void stops_in(double seconds) override;
  void end_level(const std::string& title, const std::string& outcome) override;

  void note(const std::string& line) override;
  /// Takes the bar away, before something else is printed.
  void clear();

 private:
  void erase_bar();
  bool is_time_to_draw() const;
  void draw_level();
  void draw(const std::string& line);

  bool on_terminal_;

  std::mutex mutex_;
  bool bar_shown_ = false;
  std::string title_;
  TimeLeft time_left_;
  Clock::time_point last_drawn_ = Clock::now();
  bool has_drawn_ = false;
  Clock::time_point last_line_ = Clock::now();
};

}  // namespace twistbook::cli
