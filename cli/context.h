#pragma once

#include <memory>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "cli/options.h"
#include "cli/progress.h"

namespace twistbook::cli {

using Json = nlohmann::ordered_json;

constexpr int kDefaultLimit = 5;

enum ExitCode : int { kDone = 0, kNothingFound = 1, kBadInput = 2, kFault = 3, kInterrupted = 130 };

ExitCode exit_code_for(ErrorKind kind);
Json error_json(ErrorKind kind, const std::string& message);

void print_line(const std::string& line);
std::string json_text(const Json& object);
void print_json(const Json& object);

/// What every command shares. The library is opened when it is first wanted.
class Context {
 public:
  /// With `captured`, what would be printed goes there, and remarks only to the record of `progress()`.
  Context(const Options& options, const Stop& stop, std::string* captured = nullptr);

  const Options& options() const { return options_; }
  const Stop& stop() const { return stop_; }
  TerminalProgress& progress() { return progress_; }
  const Puzzle& puzzle() const { return *puzzle_; }
  const std::shared_ptr<const Puzzle>& shared_puzzle() const { return puzzle_; }
  Metric metric() const { return metric_; }
  MoveSet moves() const;
  size_t memory() const;

  std::string library_path() const;
  Library& library();
  ProcessTable& processes();

  /// The words after the command, as one text.
  std::string typed() const;
  /// Parses moves, and passes on any warnings.
  Moves read_moves(std::string_view text);
  Effect read_state(std::string_view text) const;
  /// Throws unless exactly one of the arguments, --like, --state, --letters and --input is given.
  void require_one_subject(std::string_view expected) const;

  /// Whichever the options ask for.
  void print(const Json& json, const std::string& text) {
    print_text(options_.json ? json_text(json) : text);
  }
  void print_text(const std::string& text);
  /// For output that is too long to hold. It ends its own last line.
  void print_stream(const std::function<void(std::ostream&)>& write);

 private:
  const Options& options_;
  Stop stop_;
  std::string* captured_;
  TerminalProgress progress_;
  std::shared_ptr<const Puzzle> puzzle_;
  Metric metric_;
  std::optional<Library> library_;
  std::optional<ProcessTable> processes_;
};

}  // namespace twistbook::cli
