// Reads the brackets and marks of fewest-moves solvers.
#pragma once

#include "notation/write_up.h"

namespace twistbook {

/// Moves on a scramble and on its inverse, with marks where insertions are to go.
class MarkedMoves {
 public:
  /// One line, with no comment. Counts such as (3/4) are passed over.
  static MarkedMoves parse(const Puzzle& puzzle, std::string_view line, Brackets brackets);
  /// How many bytes at the front make a mark, such as @, *2 or [@1]; 0 if none do.
  static size_t mark_size(std::string_view text);

  void append(const MarkedMoves& more);
  /// With `inner_only`, a mark that began its line does not count, since it may be a bullet.
  bool has_mark(std::string_view mark, bool inner_only) const;
  /// Puts `insertion` in the place of a mark.
  void fill(std::string_view mark, const MarkedMoves& insertion);
  std::vector<SidedMoves> in_order() const;
  /// The moves on the scramble, and then those on its inverse, backwards.
  Moves joined(const Puzzle& puzzle) const;

 private:
  struct Part {
    Moves moves;
    std::string mark;  ///< in place of moves
    bool on_inverse = false;
    bool starts_line = false;
  };

  void read(const Puzzle& puzzle, std::string_view line, size_t start, Brackets brackets,
            bool on_inverse);

  std::vector<Part> parts_;
};

}  // namespace twistbook
