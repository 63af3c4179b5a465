#include "cli/context.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <sstream>

#include "base/allowance.h"
#include "base/text.h"
#include "base/units.h"
#include "macrodb/older_reading.h"
#include "notation/definition.h"
#include "notation/move_list.h"
#include "notation/move_text.h"
#include "notation/states.h"

namespace twistbook::cli {
namespace {

std::string from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// Loaded once, however many requests a server answers.
std::shared_ptr<const Puzzle> puzzle_called(const std::string& name) {
  static std::mutex mutex;
  static std::map<std::string, std::shared_ptr<const Puzzle>> loaded;
  const std::lock_guard lock(mutex);
  const auto known = loaded.find(name);
  return known != loaded.end() ? known->second : loaded.emplace(name, load_puzzle(name)).first->second;
}

}  // namespace

ExitCode exit_code_for(ErrorKind kind) {
  if (kind == ErrorKind::not_found) return kNothingFound;
  return kind == ErrorKind::storage || kind == ErrorKind::internal ? kFault : kBadInput;
}

Json error_json(ErrorKind kind, const std::string& message) {
  constexpr std::array kNames = {"not_found", "bad_input", "impossible", "storage", "internal"};
  return {{"error", {{"kind", kNames.at(static_cast<size_t>(kind))}, {"message", message}}}};
}

void print_line(const std::string& line) {
  if (std::fputs((line + "\n").c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
    fail(ErrorKind::storage, "cannot write the output: {}", std::strerror(errno));
  }
}

std::string json_text(const Json& object) {
  return object.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void print_json(const Json& object) { print_line(json_text(object)); }

Context::Context(const Options& options, const Stop& stop, std::string* captured)
    : options_(options),
      stop_(stop),
      captured_(captured),
      progress_(captured != nullptr),
      puzzle_(puzzle_called(options.puzzle.value_or(default_puzzle()))),
      metric_(parse_metric(options.metric)) {
  for (const std::string& remark : puzzle_->spec().remarks) progress_.note(puzzle_->name() + ": " + remark);
}

MoveSet Context::moves() const {
  if (options_.moves == "") reject("the list of moves is empty");
  return parse_move_set(*puzzle_, options_.moves.value_or(""), metric_);
}

size_t Context::memory() const { return options_.memory ? parse_bytes(*options_.memory) : default_memory(); }

std::string Context::library_path() const {
  if (options_.db == "") reject("--db needs a file name");
  if (options_.db) return *options_.db;
  if (std::string path = from_environment("TWISTBOOK_DB"); !path.empty()) return path;
  if (const std::string data = from_environment("XDG_DATA_HOME"); !data.empty())
    return data + "/twistbook/library.db";
  if (const std::string home = from_environment("HOME"); !home.empty())
    return home + "/.local/share/twistbook/library.db";
  reject("there is no home directory for the library: give --db FILE");
}

Library& Context::library() {
  if (!library_)
    library_.emplace(library_path(), [this](const std::string& remark) { progress_.note(remark); });
  return *library_;
}

ProcessTable& Context::processes() {
  if (!processes_) adopt_older_reading(processes_.emplace(library(), *puzzle_));
  return *processes_;
}

std::string Context::typed() const { return join(options_.words, " "); }

Moves Context::read_moves(std::string_view text) {
  Warnings warnings;
  Moves moves = parse_moves(*puzzle_, text, &warnings);
  for (const std::string& warning : warnings) progress_.note("warning: " + warning);
  return moves;
}

Effect Context::read_state(std::string_view text) const {
  return parse_state(*puzzle_, text, options_.face_order.value_or(""));
}

void Context::require_one_subject(std::string_view expected) const {
  const std::array given = {!options_.words.empty(), options_.like.has_value(), options_.state.has_value(),
                            options_.input.has_value(), options_.letters.has_value()};
  if (std::ranges::count(given, true) != 1) reject("{} needs exactly one of {}", options_.command, expected);
}

void Context::print_text(const std::string& text) {
  progress_.clear();
  if (captured_ != nullptr)
    captured_->append(text);
  else
    print_line(text);
}

void Context::print_stream(const std::function<void(std::ostream&)>& write) {
  progress_.clear();
  std::ostringstream held;
  write(captured_ != nullptr ? held : std::cout);
  if (captured_ != nullptr) captured_->append(held.view());
  if (!std::cout.flush()) fail(ErrorKind::storage, "cannot write the output: {}", std::strerror(errno));
}

}  // namespace twistbook::cli
