// How a person does a stage: by eye, from memory, or blindfold.
#pragma once

#include "base/data_file.h"
#include "solver/cases/standard_sheets.h"

namespace twistbook {

enum class Style { shortest, human };

/// The pieces that a blindfold solver traces from one buffer.
struct MemoOrbit {
  std::string name;
  size_t buffer;
  /// Swaps the buffer with one place. With none, pieces are solved two at a time, by 3-cycles.
  Moves swap;
  std::shared_ptr<const MoveSet> setups;
  int longest_setup;
  std::optional<size_t> partner;  ///< that an odd last piece is left swapped with, until parity
};

struct Habits {
  /// The rotations by which the puzzle may be held. With none, it stays as it is.
  std::vector<const Symmetry*> grips;
  std::string say;  ///< what it is for, in plain words

  // By eye:
  std::shared_ptr<const MoveSet> turns;  ///< as the hands make them
  std::string hands;                     ///< the model that prices those

  // From memory:
  StandardSheet sheet;
  int repeats = 1;             ///< how often an algorithm may be done in a row, as one step
  std::optional<Moves> align;  ///< turns before and after one, if not all that keep the start

  std::vector<MemoOrbit> memo;  ///< in the order of solving

  bool is_from_memory() const { return !sheet.usual.empty(); }
};

/// From a stage of a method file.
Habits read_habits(const Puzzle& puzzle, const TomlTable& stage);

}  // namespace twistbook
