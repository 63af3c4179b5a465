// Writes a string as one number, with a digit for each move.
#pragma once

#include <array>
#include <optional>

#include "puzzle/puzzle.h"

namespace twistbook {

/// A whole number that any `Word` fits in, lowest 64 bits first.
using BigNumber = std::array<uint64_t, 5>;

/// Whatever passes the top is lost.
void multiply_and_add(BigNumber& number, uint64_t factor, uint64_t more);
/// Returns the remainder.
uint64_t divide(BigNumber& number, uint64_t divisor);

/// For canonical strings that turn only a puzzle's first few layers. A move never follows one of
/// its own layer, so on the cube's faces a digit is below 15.
class Packing {
 public:
  /// `openings` are the moves that may come first.
  Packing(const Puzzle& puzzle, size_t layers, const Moves& openings);

  BigNumber pack(const Word& word) const;
  /// Nothing unless it is a string of that length in htm.
  std::optional<Word> unpack(BigNumber number, int length) const;

 private:
  /// The moves of one layer.
  struct Neighbours {
    uint8_t first = 0;
    uint8_t count = 0;
  };

  const Puzzle* puzzle_;
  std::vector<Neighbours> neighbours_;  ///< by move
  Moves openings_;
  uint64_t radix_ = 1;
  uint64_t chunk_ = 1;  ///< the power of the radix that is worked on in one machine word
  size_t digits_in_chunk_ = 0;
};

}  // namespace twistbook
