// Strings of moves as text, in and out.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "puzzle/moves.h"

namespace twistbook {

constexpr size_t kMaxExpandedMoves = 100000;
constexpr size_t kMaxNesting = 64;
constexpr size_t kMaxMoveName = 32;

using Warnings = std::vector<std::string>;

/// Expands notation as people type it: see docs/notation.md. Where it could mean two things,
/// `warnings` is told which was taken. An error names any other notation that the text fits.
Moves parse_moves(const Puzzle& puzzle, std::string_view text, Warnings* warnings = nullptr,
                  size_t most_moves = kMaxExpandedMoves);
/// For what a library or a definition holds. That keeps the meaning it had when it was written,
/// even if it would now be refused as unclear.
Moves parse_stored_moves(const Puzzle& puzzle, std::string_view text);
/// How many moves a text is, for telling what it is; nothing if it does not parse, or runs to
/// hundreds.
std::optional<size_t> count_moves(const Puzzle& puzzle, std::string_view text);
/// Whether it is mostly moves, as an algorithm with a typing mistake is and a title is not.
bool looks_like_moves(const Puzzle& puzzle, std::string_view text);

/// Someone's spelling of `moves`, in any of the puzzle's notations, as a library must hold it. Its
/// brackets and comments are kept.
std::string spelling_to_store(const Puzzle& puzzle, const std::string& spelling,
                              const Moves& moves);
/// A stored spelling of `moves`, in this puzzle's notation.
std::string spelling_to_show(const Puzzle& puzzle, const std::string& spelling, const Moves& moves);

std::string format_moves(const Puzzle& puzzle, std::span<const MoveId> moves);
void append_moves(const Puzzle& puzzle, std::span<const MoveId> moves, std::string& text);

}  // namespace twistbook
