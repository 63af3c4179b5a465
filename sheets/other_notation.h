// Tells whether a file is written in another of its puzzle's notations. What reads without a fault
// in both may mean other moves in each, so it is the whole file that is judged.
#pragma once

#include "notation/input_line.h"
#include "sheets/sheet.h"

namespace twistbook {

struct OtherNotation {
  std::string name;
  std::string example;  ///< the place and text of the first item that fits only it
};

/// The notation in which more cells become good, or bear out their names, than cease to.
std::optional<OtherNotation> find_other_notation(const Puzzle& puzzle, const std::string& path,
                                                 const std::string& bytes,
                                                 const SheetSettings& settings);
/// The notation in which more lines become moves than cease to be.
std::optional<OtherNotation> find_other_notation(const Puzzle& puzzle,
                                                 const std::vector<InputLine>& lines);

}  // namespace twistbook
