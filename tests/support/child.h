// Runs other programs in scratch folders.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/stop.h"

namespace twistbook::testing {

using Words = std::vector<std::string>;

Words operator+(Words a, const Words& b);

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, const std::string& bytes);
void sleep_seconds(double seconds);

/// A folder that is removed afterwards.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

struct Launch {
  Words environment = {};  ///< NAME=value
  std::string input = {};
  std::optional<uint64_t> file_size_limit = {};
  bool unprivileged = false;  ///< so that file permissions apply, even if the tests run as root
  bool terminal = false;      ///< standard error is a pseudo-terminal
  bool interactive = false;   ///< so are standard input and output
};

struct Outcome {
  int status = 0;  ///< the exit code, or minus the signal
  std::string out;
  std::string err;
  double seconds = 0;
  uint64_t peak_bytes = 0;
};

/// A running program. It is killed if it outlives this.
class Child {
 public:
  explicit Child(const Words& command, const Launch& launch = {});
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  void signal(int number) const;
  bool is_running() const;
  /// Waits until standard error holds `text`, and returns false if the program ends first.
  bool wait_for_message(const std::string& text) const;
  /// For an interactive program.
  void type(const std::string& keys) const;
  /// What it has drawn since the last call, up to and with `text`; empty if it ends or stalls
  /// first.
  std::string read_until(const std::string& text, double patience_seconds = 120);
  /// Whether the terminal echoes and waits for whole lines, as a shell leaves it.
  bool terminal_is_cooked() const;
  pid_t id() const { return id_; }
  Outcome wait();

 private:
  Scratch files_;
  pid_t id_ = 0;
  int terminal_ = -1;
  std::string unread_;
  Clock::time_point start_;
};

inline Outcome run(const Words& command, const Launch& launch = {}) {
  return Child(command, launch).wait();
}

}  // namespace twistbook::testing
