// Cuts a file into numbered items.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace twistbook {

/// One of the scrambles, states or cycles that a file lists.
struct InputLine {
  size_t number;
  std::string text;
  std::string_view unit = "line";  ///< what the number counts
  bool is_cycles = false;          ///< the text is a state's cycles, whatever else it might spell
  std::string problem = {};        ///< why it cannot be used
  std::string solve = {};          ///< the moves that a timer kept with a scramble
};

/// The lines of a text that are not blank, comments, or only a label such as "Extra 1".
std::vector<InputLine> input_lines(std::string_view text);

}  // namespace twistbook
