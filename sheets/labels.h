// Tells a name from a setup at the start of a line.
#pragma once

#include "sheets/layouts.h"

namespace twistbook {

/// A line of a list, cut where a name might end.
struct LabelledLine {
  /// What the line alone says its label is. A weak sign yields to the rest of the sheet.
  enum class Sign { moves = -2, weakly_moves = -1, none = 0, weakly_name = 1, name = 2 };

  std::string whole;
  std::string label;  ///< empty if there is nowhere to cut
  std::string rest;
  char mark = '\0';  ///< what stands between, or a space
  Sign sign = Sign::none;
  bool has_name = false;  ///< as decided
};

/// The "a" of "1.a" and the "2" of "1.2" count within a number, and name no case.
bool is_counter(std::string_view label);

/// `follows_number` says that a number such as "1." stood right before the line.
LabelledLine cut_label(const Reader& reader, std::string_view line, bool follows_number);

/// Decides from all the lines which labels are names. Returns a line that makes sense both ways, or
/// null.
const LabelledLine* decide_labels(const Reader& reader, std::span<LabelledLine* const> lines);

}  // namespace twistbook
