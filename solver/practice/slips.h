// Finds the slip of the hand, or of the pen, that keeps a solve from solving.
#pragma once

#include "notation/write_up.h"

namespace twistbook {

/// Some moves stand where others were meant.
struct Slip {
  bool is_in_scramble;
  size_t after;  ///< so many moves
  Moves written;
  Moves meant;
  SpeedSolve mended;
};

bool solves_its_scramble(const Puzzle& puzzle, const SpeedSolve& solve);

/// The likeliest change of one move, or swap of two, that makes it solve.
std::optional<Slip> find_slip(const Puzzle& puzzle, const SpeedSolve& solve);

}  // namespace twistbook
