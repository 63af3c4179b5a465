#include "cli/terminal.h"

#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "base/error.h"

namespace twistbook::cli {
namespace {

constexpr std::array kEndingSignals = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGABRT, SIGSEGV,
                                       SIGBUS, SIGFPE,  SIGILL, SIGPIPE, SIGTSTP};
constexpr int kEscape = 27;
constexpr int kEndOfInput = 4;
constexpr int kMillisecondsBetweenChecks = 100;

// Signal handlers can reach nothing else.
termios shell_settings;
std::array<struct sigaction, NSIG> earlier_actions;
volatile std::sig_atomic_t is_raw = 0;

void send_to_terminal(std::string_view text) {
  for (ssize_t count = 0;
       !text.empty() && (count = write(STDOUT_FILENO, text.data(), text.size())) > 0;)
    text.remove_prefix(static_cast<size_t>(count));
}

void leave_raw_mode() {
  if (is_raw == 0) return;
  is_raw = 0;
  send_to_terminal("\033[?25h\033[?1049l");
  tcsetattr(STDIN_FILENO, TCSANOW, &shell_settings);
}

void pass_signal_on(int number) {
  leave_raw_mode();
  sigaction(number, &earlier_actions[static_cast<size_t>(number)], nullptr);
  raise(number);
}

void catch_signal(int number) {
  struct sigaction action {};
  action.sa_handler = pass_signal_on;
  sigaction(number, &action, nullptr);
}

void enter_raw_mode() {
  for (const int number : kEndingSignals) catch_signal(number);
  termios raw = shell_settings;
  raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  is_raw = 1;
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  send_to_terminal("\033[?1049h\033[?25l");
}

constexpr int kNoKeyYet = -1;

int read_byte() {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  if (poll(&input, 1, kMillisecondsBetweenChecks) <= 0) return kNoKeyYet;
  unsigned char byte = 0;
  return read(STDIN_FILENO, &byte, 1) == 1 ? byte : kEndOfInput;
}

/// What follows an escape: an arrow, some other key, or nothing.
int read_escaped() {
  const int opener = read_byte();
  if (opener != '[' && opener != 'O') return kEscape;
  int last = read_byte();
  while (last >= ' ' && last < '@') last = read_byte();
  return last == 'D'   ? RawTerminal::kLeft
         : last == 'C' ? RawTerminal::kRight
                       : RawTerminal::kRedraw;
}

}  // namespace

RawTerminal::RawTerminal() {
  if (isatty(STDOUT_FILENO) == 0 || tcgetattr(STDIN_FILENO, &shell_settings) != 0)
    reject("play needs a terminal");
  for (const int number : kEndingSignals)
    sigaction(number, nullptr, &earlier_actions.at(static_cast<size_t>(number)));
  enter_raw_mode();
}

RawTerminal::~RawTerminal() {
  leave_raw_mode();
  for (const int number : kEndingSignals)
    sigaction(number, &earlier_actions[static_cast<size_t>(number)], nullptr);
}

std::optional<int> RawTerminal::read_key(const Stop& stop) const {
  while (!stop.interrupted()) {
    if (is_raw == 0) {
      // The program was suspended, and has been continued.
      enter_raw_mode();
      return kRedraw;
    }
    const int byte = read_byte();
    if (byte == kEndOfInput) break;
    if (byte != kNoKeyYet) return byte == kEscape ? read_escaped() : byte;
  }
  return std::nullopt;
}

void RawTerminal::draw(const std::string& screen) const {
  if (is_raw != 0) send_to_terminal("\033[H\033[J" + screen);
}

}  // namespace twistbook::cli
