#include "cli/progress.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "base/units.h"

namespace twistbook::cli {
namespace {

constexpr size_t kBarWidth = 20;

/// A bar should look alive, and a night's log stay readable.
constexpr double kSecondsBetweenBars = 0.1;
constexpr double kSecondsBetweenLines = 30;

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
  title_ = title;
  total_ = probes;
  later_ = later_probes;
  done_ = 0;
  level_start_ = Clock::now();
}

void TerminalProgress::advance(double probes) {
  const std::lock_guard lock(mutex_);
  done_ += probes;
  if (done_ > 0 &&
      seconds_since(last_drawn_) >= (on_terminal_ ? kSecondsBetweenBars : kSecondsBetweenLines))
    draw();
}

void TerminalProgress::draw() {
  last_drawn_ = Clock::now();
  const double share = std::clamp(done_ / total_, 0.0, 1.0);
  const double rate = done_ / seconds_since(level_start_);
  const std::string figures =
      fmt::format("{:3.0f}%, {:.1f}M strings/s, {} left", 100 * share, rate / 1e6,
                  format_seconds((total_ * (1 - share) + later_) / rate));
  if (!on_terminal_) return say(fmt::format("{}: {}\n", title_, figures));
  std::string bar(static_cast<size_t>(share * kBarWidth), '#');
  bar.resize(kBarWidth, '.');
  say("\r\033[K" +
      fmt::format("{} [{}] {}", title_, bar, figures).substr(0, terminal_columns() - 1));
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
