#include "sheets/events.h"

#include <algorithm>

#include "base/data_file.h"
#include "base/embedded.h"
#include "base/error.h"
#include "base/text.h"
#include "notation/definition.h"

namespace twistbook {
namespace {

constexpr size_t kMostEventsListed = 12;
constexpr size_t kLongestEventShown = 40;

/// In capitals and digits alone.
std::string event_key(std::string_view name) {
  std::string key = in_capitals(replaced(name, "×", "x"));
  std::erase_if(key, [](char c) { return !is_letter(c) && !is_digit(c); });
  return key;
}

/// Puzzles by the names of db/events.toml.
const std::map<std::string, std::string>& known_events() {
  static const std::map<std::string, std::string> events = [] {
    const EmbeddedFile& file =
        *std::ranges::find(embedded_files(), "events.toml", &EmbeddedFile::path);
    const TomlTable table = TomlTable::parse({std::string(file.path), std::string(file.text)});
    std::map<std::string, std::string> all;
    for (const std::string& puzzle : table.keys()) {
      for (const std::string& name : split(table.text(puzzle), " "))
        all[in_capitals(name)] = puzzle;
    }
    return all;
  }();
  return events;
}

}  // namespace

std::optional<std::string> puzzle_of_event(std::string_view event) {
  if (std::string name = full_puzzle_name(std::string(event)); is_builtin_puzzle(name)) return name;
  const std::string key = event_key(event);
  if (const auto exact = known_events().find(key); exact != known_events().end())
    return exact->second;
  for (const auto& [name, puzzle] : known_events()) {
    const size_t stem = name.size() - 1;
    if (!name.ends_with('*') || key.compare(0, stem, name, 0, stem) != 0) continue;
    const size_t next = stem + (key[stem] == 'X' ? 1 : 0);
    if (!is_digit(key[next])) return puzzle;
  }
  return std::nullopt;
}

std::string puzzle_called(const Puzzle& own, std::string_view event) {
  event = trim(event);
  if (in_capitals(event) == in_capitals(own.name())) return own.name();
  return puzzle_of_event(event).value_or(std::string(event));
}

void EventSorter::add(const std::string& event, InputLine scramble) {
  const auto [entry, is_new] = puzzles_.try_emplace(event);
  if (is_new) entry->second = puzzle_called(puzzle_, event);
  const std::string& name = entry->second;
  (name.empty() || name == puzzle_.name() ? own_ : others_[name]).push_back(std::move(scramble));
}

ScrambleFile EventSorter::finish() {
  // The user's own definition may have any name, so a file of one event is taken to be for it.
  if (own_.empty() && others_.size() == 1 && !is_builtin_puzzle(puzzle_.name()))
    return {others_.begin()->second, {}};
  std::vector<std::string> counts;
  for (const auto& [name, scrambles] : others_) {
    if (counts.size() == kMostEventsListed) {
      counts.emplace_back("and more");
      break;
    }
    counts.push_back(fmt::format(
        "{} for the {}", scrambles.size(),
        puzzle_of_event(name) ? name
                              : "event '" + on_one_line(name.substr(0, kLongestEventShown)) + "'"));
  }
  if (own_.empty())
    reject("it has no scrambles for the {}{}", puzzle_.name(),
           counts.empty() ? "" : fmt::format(", but {}: give ‹puzzle›", join(counts, ", ")));
  return {std::move(own_),
          counts.empty() ? Warnings() : Warnings{"passed over: " + join(counts, ", ")}};
}

}  // namespace twistbook
