// Reads a whole attempt as it is posted.
#pragma once

#include "notation/move_text.h"
#include "puzzle/moves.h"

namespace twistbook {

/// What round brackets mean in a write-up.
enum class Brackets { inverse_side, grouping };

/// A fewest-moves attempt as solvers write it down: see docs/practice.md.
struct WriteUp {
  Moves scramble;
  Moves skeleton;    ///< with its insertions made, and its moves on the inverse scramble at the end
  Warnings remarks;  ///< on what was passed over, or taken to be so
  std::vector<SidedMoves> steps = {};  ///< in the order that they were found, with no insertions
  std::optional<Moves> solution = {};  ///< if it ends with one
};

/// The text may state the scramble itself. If `scramble` is given too, the two must agree.
WriteUp read_write_up(const Puzzle& puzzle, std::string_view text,
                      const std::optional<Moves>& scramble, Brackets brackets);

/// A solve against the clock, as a reconstruction or a smart cube has it.
struct SpeedSolve {
  Moves scramble;
  Moves moves;                    ///< each as it was made, with nothing cancelled
  std::vector<size_t> line_ends;  ///< how many of those there are by the end of each line
  std::vector<double> seconds;    ///< at which each was made; none if the text does not say
  std::string text;               ///< as it was typed, with its labels
  Warnings remarks;

  /// From the move before `begin` to the last before `end`. It must have its times.
  double seconds_between(size_t begin, size_t end) const {
    return seconds[std::max<size_t>(1, end) - 1] - seconds[std::max<size_t>(1, begin) - 1];
  }
};

/// The same, but every line goes on from the one above it. If the scramble is neither given nor
/// stated, it is the first line.
SpeedSolve read_speed_solve(const Puzzle& puzzle, std::string_view text,
                            const std::optional<Moves>& scramble);

}  // namespace twistbook
