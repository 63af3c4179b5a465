#include "cli/progress.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "base/budget.h"
#include "base/units.h"

namespace twistbook::cli {
namespace {

constexpr size_t kBarWidth = 20;

/// A bar should look alive, and a night's log stay readable.
constexpr double kSecondsBetweenBars = 0.1;
constexpr double kSecondsBetweenLines = 30;
constexpr double kSecondsBeforeFirstLine = 5;
/// After which a task of unknown length is shown in place of the level.
constexpr double kSecondsOfQuiet = 0.5;

/// A search outlives a closed terminal, so a failed write is no error.
void say(const std::string& text) { std::fputs(text.c_str(), stderr); }

size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 100;
}

}  // namespace

TerminalProgress::TerminalProgress() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

void TerminalProgress::begin_level(const std::string& title, double probes, double later_probes) {
  const std::lock_guard lock(mutex_);
  if (probes == kUnknownWork) {
    const double quiet = seconds_since(last_advance_);
    if (quiet >= kSecondsOfQuiet && is_time_to_draw())
      draw(fmt::format("{}: {} so far", title, format_seconds(quiet)));
    return;
  }
  title_ = title;
  total_ = probes;
  later_ = later_probes;
  done_ = 0;
  level_start_ = Clock::now();
}

void TerminalProgress::advance(double probes) {
  const std::lock_guard lock(mutex_);
  done_ += probes;
  last_advance_ = Clock::now();
  if (done_ > 0 && is_time_to_draw()) draw_level();
}

bool TerminalProgress::is_time_to_draw() const {
  return seconds_since(last_drawn_) >= (on_terminal_ ? kSecondsBetweenBars
                                        : has_drawn_ ? kSecondsBetweenLines
                                                     : kSecondsBeforeFirstLine);
}

void TerminalProgress::draw_level() {
  const double share = std::clamp(done_ / total_, 0.0, 1.0);
  const double rate = done_ / seconds_since(level_start_);
  const std::string figures =
      fmt::format("{:3.0f}%, {:.1f}M strings/s, {} left", 100 * share, rate / 1e6,
                  format_seconds((total_ * (1 - share) + later_) / rate));
  if (!on_terminal_) return draw(fmt::format("{}: {}", title_, figures));
  std::string bar(static_cast<size_t>(share * kBarWidth), '#');
  bar.resize(kBarWidth, '.');
  draw(fmt::format("{} [{}] {}", title_, bar, figures));
}

void TerminalProgress::draw(const std::string& line) {
  last_drawn_ = Clock::now();
  has_drawn_ = true;
  if (!on_terminal_) return say(line + "\n");
  say("\r\033[K" + line.substr(0, terminal_columns() - 1));
  bar_shown_ = true;
}

void TerminalProgress::end_level(const std::string& title, const std::string& outcome) {
  note(fmt::format("{}: {} ({})", title, outcome, format_seconds(seconds_since(last_line_))));
}

void TerminalProgress::note(const std::string& line) {
  const std::lock_guard lock(mutex_);
  erase_bar();
  say(line + "\n");
  last_line_ = Clock::now();
}

void TerminalProgress::clear() {
  const std::lock_guard lock(mutex_);
  erase_bar();
}

void TerminalProgress::erase_bar() {
  if (std::exchange(bar_shown_, false)) say("\r\033[K");
}

}  // namespace twistbook::cli
