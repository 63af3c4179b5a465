// Draws states, for terminals and pages.
#pragma once

#include "puzzle/goal.h"

namespace twistbook {

// Pictures of a cube in some state, with the stickers that `goal` does not ask about in grey.

/// A net in a terminal's colours, or else in face letters. Each line ends with a newline. Empty if
/// the puzzle is no cube.
std::string terminal_picture(const Puzzle& puzzle, const Effect& state, const Goal& goal,
                             bool in_colour);

/// The top layer from above, if only that is out of order, and otherwise a net. Arrows show where
/// the pieces of a simple case must go. A solid has its faces laid flat, and other puzzles get a
/// ring of names for each cycle.
std::string svg_picture(const Puzzle& puzzle, const Effect& state, const Goal& goal);

/// As text in HTML or XML, inside an element or a quoted attribute.
std::string escape_markup(std::string_view text);

}  // namespace twistbook
