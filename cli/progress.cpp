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
    if (!is_time_to_draw()) return;
    if (time_left_.has_gone_quiet()) {
      draw(fmt::format("{}: {} so far", title, format_seconds(time_left_.seconds_quiet())));
    } else if (time_left_.is_under_way()) {
      draw_level();
    }
    return;
  }
  title_ = title;
  time_left_.begin_level(probes, later_probes);
}

void TerminalProgress::advance(double probes) {
  const std::lock_guard lock(mutex_);
  time_left_.advance(probes);
  if (time_left_.share_done() > 0 && is_time_to_draw()) draw_level();
}

void TerminalProgress::stops_in(double seconds) {
  const std::lock_guard lock(mutex_);
  time_left_.stops_in(seconds);
}

bool TerminalProgress::is_time_to_draw() const {
  return seconds_since(last_drawn_) >= (on_terminal_ ? kSecondsBetweenBars
                                        : has_drawn_ ? kSecondsBetweenLines
                                                     : kSecondsBeforeFirstLine);
}

void TerminalProgress::draw_level() {
  const double share = time_left_.share_done();
  const std::string done = fmt::format("{:.0f}%", 100 * share);
  const std::string rate = fmt::format("{:.1f}M strings/s", time_left_.probes_per_second() / 1e6);
  std::string left = format_seconds(time_left_.seconds_for_levels().value_or(0)) + " left";
  if (const std::optional<double> seconds = time_left_.seconds_to_stop())
    left += "; stops in " + format_seconds(*seconds);
  if (!on_terminal_) return draw(fmt::format("{}: {}, {}, {}", title_, done, rate, left));
  std::string bar(static_cast<size_t>(share * kBarWidth), '#');
  bar.resize(kBarWidth, '.');
  // A narrow terminal does without the bar, and then without the rate.
  for (const std::string& line : {fmt::format("{} [{}] {}, {}, {}", title_, bar, done, rate, left),
                                  fmt::format("{}: {}, {}, {}", title_, done, rate, left)}) {
    if (line.size() < terminal_columns()) return draw(line);
  }
  draw(fmt::format("{}, {}: {}", done, left, title_));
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
