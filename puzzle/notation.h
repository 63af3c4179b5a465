#pragma once

#include <span>
#include <string>
#include <string_view>

#include "puzzle/puzzle.h"

namespace twistbook {

constexpr size_t kMaxExpandedMoves = 100000;
constexpr size_t kMaxNesting = 64;
constexpr size_t kMaxMoveName = 32;

/// Expands standard notation: amounts, groups, commutators `[A, B]` and conjugates `[A: B]`.
Moves parse_moves(const Puzzle& puzzle, std::string_view text);

std::string format_moves(const Puzzle& puzzle, std::span<const MoveId> moves);
void append_moves(const Puzzle& puzzle, std::span<const MoveId> moves, std::string& text);

Moves invert(const Puzzle& puzzle, std::span<const MoveId> moves);

/// Appends `more`, merging moves of one layer even across moves that commute with them.
void append_cancelling(const Puzzle& puzzle, Moves& line, std::span<const MoveId> more);

/// How much longer `more` makes a line, in htm and after cancellation. It may be less than nothing.
int added_length(const Puzzle& puzzle, std::span<const MoveId> line, std::span<const MoveId> more);

/// The same turns seen through a symmetry.
Moves image_of(const Symmetry& symmetry, std::span<const MoveId> turns);

}  // namespace twistbook
