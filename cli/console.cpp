#include "cli/console.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <iostream>

namespace twistbook::cli {
namespace {

[[noreturn]] void fail_to_print() {
  fail(ErrorKind::storage, "cannot write the output: {}", std::strerror(errno));
}

service::Drawing drawing_for(const ConsoleOptions& options) {
  if (options.json || isatty(STDOUT_FILENO) == 0) return service::Drawing::none;
  return wants_colour() ? service::Drawing::colour : service::Drawing::letters;
}

}  // namespace

ExitCode exit_code_for(ErrorKind kind) {
  if (kind == ErrorKind::not_found) return kNothingFound;
  return kind == ErrorKind::storage || kind == ErrorKind::internal ? kFault : kBadInput;
}

ExitCode exit_code_for(service::Outcome outcome) {
  constexpr std::array kCodes = {kDone, kNothingFound, kFault, kInterrupted};
  return kCodes.at(static_cast<size_t>(outcome));
}

std::string with_flags(std::string_view message) {
  return service::worded(message, service::kCommandLineWording);
}

void print_line(const std::string& line) {
  if (std::fputs((line + "\n").c_str(), stdout) < 0 || std::fflush(stdout) != 0) fail_to_print();
}

bool wants_colour() {
  const char* value = std::getenv("NO_COLOR");
  return value == nullptr || *value == '\0';
}

void declare(service::Form& form, ConsoleOptions& options) {
  form.add("db", &options.db, "FILE",
           "The library (default: $TWISTBOOK_DB, else one in your data directory)");
  form.flag("json", options.json, "Print JSON");
  service::declare_threads(form, options.threads);
}

Console::Console(const ConsoleOptions& options, const Stop& stop)
    : options_(options),
      workspace_(options.db),
      door_{.wording = service::kCommandLineWording,
            .progress = progress_,
            .stop = stop,
            .wants_json = options.json,
            .drawing = drawing_for(options),
            .out = &std::cout} {
  if (options.db == "") reject("--db needs a file name");
}

void Console::print_text(const std::string& text) {
  progress_.clear();
  print_line(text);
}

void Console::print_lines(std::span<const service::Line> lines) {
  std::string text;
  for (const service::Line& line : lines) text.append(line.text).push_back('\n');
  text.pop_back();
  print_text(text);
}

void Console::flush() {
  if (!std::cout.flush()) fail_to_print();
}

}  // namespace twistbook::cli
