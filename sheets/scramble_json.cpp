#include "sheets/scramble_json.h"

#include <algorithm>

#include "base/text.h"
#include "notation/scanner.h"
#include "sheets/events.h"
#include "sheets/file_json.h"

namespace twistbook {
namespace {

/// Numbers a file's scrambles, whatever they are for.
class Events {
 public:
  explicit Events(const Puzzle& puzzle) : sorter_(puzzle) {}

  void add(const std::string& event, const std::string& scramble, const std::string& solve = "") {
    sorter_.add(event, {++count_, scramble, "scramble", false,
                        trim(scramble).empty() ? "it has no moves" : "", solve});
  }
  ScrambleFile finish() { return sorter_.finish(); }

 private:
  EventSorter sorter_;
  size_t count_ = 0;
};

/// csTimer keeps some values as JSON inside a text.
FileJson unpacked(const FileJson& value) {
  return value.is_string() ? parse_file_json(text_of(value)) : value;
}

/// From a smart cube or a virtual one: the fifth item, or the first of a list there.
std::string moves_kept(const FileJson& solve) {
  constexpr size_t kPlace = 4;
  if (items_of(solve).size() <= kPlace) return "";
  return text_of(items_of(solve[kPlace]).empty() ? solve[kPlace] : solve[kPlace][0]);
}

void add_sessions(const FileJson& root, Events& events) {
  const FileJson properties = unpacked(field_of(root, "properties"));
  const FileJson sessions = unpacked(field_of(properties, "sessionData"));
  for (const auto& [key, session] : fields_of(root)) {
    if (!key.starts_with("session")) continue;
    const FileJson& about = field_of(sessions, key.substr(std::string_view("session").size()));
    std::string event = text_of(field_of(field_of(about, "opt"), "scrType"));
    if (event.empty()) event = text_of(field_of(about, "scr"));
    // A session that keeps the default event does not name it.
    if (event.empty() && !fields_of(sessions).empty()) event = "333";
    const FileJson solves = unpacked(session);
    for (const FileJson& solve : items_of(solves)) {
      if (items_of(solve).size() > 1) events.add(event, text_of(solve[1]), moves_kept(solve));
    }
  }
}

void add_scramble_sets(const FileJson& value, std::string event, Events& events) {
  if (value.contains("rounds")) event = text_of(field_of(value, "id"));
  if (value.contains("event")) event = text_of(value.at("event"));
  for (const FileJson& item : items_of(value)) add_scramble_sets(item, event, events);
  for (const auto& [key, inner] : fields_of(value)) {
    if (key != "scrambles" && key != "extraScrambles") {
      add_scramble_sets(inner, event, events);
      continue;
    }
    for (const FileJson& scramble : items_of(inner)) {
      const std::string text = text_of(scramble);
      // In multi-blind, one text has a line for each cube.
      for (const std::string& moves :
           event.ends_with("mbf") ? split(text, "\n") : std::vector{text})
        events.add(event, moves);
    }
  }
}

bool has_key(std::string_view text, std::string_view key) {
  return text.find(fmt::format("\"{}\"", key)) != std::string_view::npos;
}

}  // namespace

std::string kind_of_scramble_json(std::string_view text) {
  for (text = trim(text); text.starts_with("//");)
    text = trim(text.substr(std::min(text.find('\n'), text.size())));
  if (!text.starts_with('{')) return "";
  constexpr std::string_view kSession = "\"session";
  for (size_t at = 0; (at = text.find(kSession, at)) != std::string_view::npos;) {
    at += kSession.size();
    if (at < text.size() && is_digit(text[at])) return "csTimer's JSON";
  }
  const bool is_wca =
      has_key(text, "scrambleSets") ||
      (has_key(text, "sheets") && has_key(text, "scrambles") && has_key(text, "event"));
  return is_wca ? "the WCA's scrambles in JSON" : "";
}

ScrambleFile read_scramble_json(const Puzzle& puzzle, std::string_view text) {
  const FileJson root = parse_file_json(text);
  Events events(puzzle);
  add_sessions(root, events);
  add_scramble_sets(root, "", events);
  return events.finish();
}

ScrambleFile read_solve_list(const Puzzle& puzzle, std::string_view text) {
  const FileJson root = parse_file_json(text);
  Events events(puzzle);
  for (const FileJson& solve : items_of(root))
    events.add(text_of(field_of(solve, "puzzle")), text_of(field_of(solve, "scramble")),
               text_of(field_of(solve, "solution")));
  return events.finish();
}

}  // namespace twistbook
