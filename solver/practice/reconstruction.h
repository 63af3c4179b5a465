// Writes a solve in human style down as cubers do: a line for each step, with its label.
#pragma once

#include "notation/colours.h"
#include "solver/solve/method/method.h"
#include "solver/solve/steps/solution.h"

namespace twistbook {

/// Calls pieces by their colours. Each name is empty for a puzzle that has none.
class ColourNames {
 public:
  /// `scrambled_as` takes a sticker, as the method names it, to where it was before the scramble.
  ColourNames(const Layout& layout, const ColourScheme& scheme, Effect scrambled_as)
      : layout_(layout), scheme_(scheme), scrambled_as_(std::move(scrambled_as)) {}

  std::string of_sticker(size_t sticker) const;
  /// When the puzzle is solved, and held in this grip.
  std::string of_face(char face, const Symmetry& grip) const;
  /// A pair by its edge, and a block by its corner.
  std::string of_pieces(const PieceSet& pieces) const;
  /// What tells a step from the others of its name: its pieces, or the face that it is built on.
  std::string of_step(const Method& method, const Stage& stage, const PieceSet& pieces) const;
  /// The same pieces, by their homes before the scramble.
  PieceSet as_scrambled(const PieceSet& pieces) const;

 private:
  const Layout& layout_;
  const ColourScheme& scheme_;
  Effect scrambled_as_;
};

struct ReconstructedLine {
  Moves moves;
  std::string label;
  std::string words = {};  ///< for a beginner: how to hold the puzzle, and what to do
  std::optional<std::string> process = {};
  std::string stage = {};
  std::string which_case = {};
  PieceSet pieces = {};  ///< that it is for, by their homes before the scramble
};

/// `solution` is for `state`, by `method`.
std::vector<ReconstructedLine> reconstruct(const Method& method, const Effect& state,
                                           const Solution& solution, const ColourScheme& colours);

/// With a wide turn of the 3x3x3 as a small letter, as people write it.
std::string format_as_written(const Puzzle& puzzle, const Moves& moves);

}  // namespace twistbook
