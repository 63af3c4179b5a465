// The terminal as a door: where a command prints, shows progress, and finds the library.
#pragma once

#include "cli/progress.h"
#include "service/call.h"
#include "service/record.h"

namespace twistbook::cli {

using service::Json;
using service::Text;

enum ExitCode : int { kDone = 0, kNothingFound = 1, kBadInput = 2, kFault = 3, kInterrupted = 130 };

ExitCode exit_code_for(ErrorKind kind);
ExitCode exit_code_for(service::Outcome outcome);
/// With each setting that it names as a flag.
std::string with_flags(std::string_view message);
void print_line(const std::string& line);
/// Whether the user has not asked for plain output by NO_COLOR.
bool wants_colour();

/// What every command takes, besides its request.
struct ConsoleOptions {
  Text db;
  bool json = false;
  service::Number threads;
};

void declare(service::Form& form, ConsoleOptions& options);

class Console {
 public:
  Console(const ConsoleOptions& options, const Stop& stop);

  const ConsoleOptions& options() const { return options_; }
  service::Workspace& workspace() { return workspace_; }
  const service::Door& door() const { return door_; }

  /// Whichever the options ask for.
  void print(const Json& json, const std::string& text) {
    print_text(options_.json ? service::json_text(json) : text);
  }
  void print_text(const std::string& text);
  void print_lines(std::span<const service::Line> lines);
  /// Throws if what a job wrote to the door's stream was lost.
  static void flush();

 private:
  ConsoleOptions options_;
  TerminalProgress progress_;
  service::Workspace workspace_;
  service::Door door_;
};

}  // namespace twistbook::cli
