// Tells which puzzle a file, or a row of it, says that it is for.
#pragma once

#include <map>

#include "sheets/scramble_file.h"

namespace twistbook {

/// The puzzle that "Pyraminx", "pyra", "3x3 OH" or "222so" stands for; nothing if it is not known.
std::optional<std::string> puzzle_of_event(std::string_view event);
/// The same, but a name that is `own`'s stays that, and so does one that is not known.
std::string puzzle_called(const Puzzle& own, std::string_view event);

/// Keeps one puzzle's scrambles, and counts the others.
class EventSorter {
 public:
  explicit EventSorter(const Puzzle& puzzle) : puzzle_(puzzle) {}

  /// `event` is empty if the file does not say.
  void add(const std::string& event, InputLine scramble);
  /// Throws if all of them are for other puzzles.
  ScrambleFile finish();

 private:
  const Puzzle& puzzle_;
  std::map<std::string, std::string> puzzles_;  ///< by event, as they are met
  std::vector<InputLine> own_;
  std::map<std::string, std::vector<InputLine>> others_;
};

}  // namespace twistbook
