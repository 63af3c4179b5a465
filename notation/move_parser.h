// The reader behind move_text.h, for those that need more than the moves.
#pragma once

#include "notation/move_text.h"

namespace twistbook {

/// See `parse_stored_moves`.
enum class MoveSource { typed, stored };

/// One name in a text, short of its amount.
struct NameInText {
  size_t start;  ///< as a `Scanner` counts
  size_t end;
  Moves moves;
};

/// Throws if the text is not moves.
Moves parse_moves_and_names(const Puzzle& puzzle, std::string_view text, MoveSource source,
                            std::vector<NameInText>& names);

}  // namespace twistbook
