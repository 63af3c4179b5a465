// What the command line can be asked to do. Each of the service's jobs is a command, with no code
// of its own.
#pragma once

#include <memory>

#include "cli/console.h"

namespace twistbook::cli {

class Command {
 public:
  Command(std::string name, std::string help) : name_(std::move(name)), help_(std::move(help)) {}
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  virtual ~Command() = default;

  const std::string& name() const { return name_; }
  const std::string& help() const { return help_; }
  /// Its options, which a command declares when it is made.
  service::Form& form() { return form_; }

  virtual ExitCode run(Console& console) = 0;

 private:
  std::string name_;
  std::string help_;
  service::Form form_;
};

using Commands = std::vector<std::unique_ptr<Command>>;

Commands job_commands();
/// Its scripts start this program again, so it is told the name that this was started by.
std::unique_ptr<Command> cluster_command(const std::string& started_as);
std::unique_ptr<Command> play_command();

/// Runs the one that the arguments name, and reports any error.
ExitCode run_command_line(const Commands& commands, std::span<const char* const> arguments,
                          const Stop& stop);

}  // namespace twistbook::cli
