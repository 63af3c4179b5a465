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
/// `warnings` is told which was taken.
Moves parse_moves(const Puzzle& puzzle, std::string_view text, Warnings* warnings = nullptr,
                  size_t most_moves = kMaxExpandedMoves);
/// How many moves a text is, for telling what it is; nothing if it does not parse, or runs to
/// hundreds.
std::optional<size_t> count_moves(const Puzzle& puzzle, std::string_view text);
/// Whether it is mostly moves, as an algorithm with a typing mistake is and a title is not.
bool looks_like_moves(const Puzzle& puzzle, std::string_view text);

std::string format_moves(const Puzzle& puzzle, std::span<const MoveId> moves);
void append_moves(const Puzzle& puzzle, std::span<const MoveId> moves, std::string& text);

}  // namespace twistbook
