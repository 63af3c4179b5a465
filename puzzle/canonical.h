// A string is canonical when no two of its moves could merge, and no swapping of commuting
// neighbours makes it sort earlier. So U D is canonical, and D U and U D U are not.
#pragma once

#include <bit>

#include "puzzle/goal.h"

namespace twistbook {

/// The layers that may not come next, after `move` is added to a string that barred `barred`.
inline LayerSet barred_after(const Puzzle& puzzle, LayerSet barred, MoveId move) {
  const LayerSet own = puzzle.layer_of(move);
  return own | (puzzle.commuting_with(move) & (barred | (own - 1)));
}

inline LayerSet barred_after(const Puzzle& puzzle, const Word& word) {
  LayerSet barred = 0;
  for (const MoveId move : word) barred = barred_after(puzzle, barred, move);
  return barred;
}

/// Calls `visit(position)` for each move that could be swapped to the front, or with `from_back` to
/// the end. Positions count from that end, and those in `taken` are passed over.
template <class Visit>
void for_each_free_move(const Puzzle& puzzle, const Word& word, bool from_back, uint64_t taken,
                        Visit visit) {
  LayerSet open = ~LayerSet{0};
  for (auto at = static_cast<size_t>(std::countr_one(taken)); at < word.size() && open != 0; ++at) {
    if ((taken >> at & 1) != 0) continue;
    const MoveId move = word[from_back ? word.size() - 1 - at : at];
    if ((open & puzzle.layer_of(move)) != 0) visit(at, move);
    open &= puzzle.commuting_with(move);
  }
}

/// Whether a move that could be swapped to the end keeps `goal` by itself, so that the string
/// reaches it sooner.
inline bool ends_needlessly(const Puzzle& puzzle, const Word& word, const Goal& goal) {
  bool needless = false;
  for_each_free_move(puzzle, word, true, 0, [&](size_t, MoveId move) {
    needless = needless || goal.met_by(puzzle.moves()[move].effect);
  });
  return needless;
}

/// The layers that could be swapped to the front. A canonical string may follow another unless one
/// is barred.
inline LayerSet leading_layers(const Puzzle& puzzle, const Word& word) {
  LayerSet layers = 0;
  for_each_free_move(puzzle, word, false, 0,
                     [&](size_t, MoveId move) { layers |= puzzle.layer_of(move); });
  return layers;
}

/// Spells out the canonical form of a word's symmetric image, or of that image's inverse, a move at
/// a time.
class ImageSpeller {
 public:
  /// `taken` are the positions that have been spelt, counted from the end where it starts.
  ImageSpeller(const Puzzle& puzzle, const Word& word, const Symmetry& symmetry, bool inverted,
               uint64_t taken = 0)
      : puzzle_(puzzle),
        word_(word),
        image_(symmetry.turn_image.data()),
        inverted_(inverted),
        taken_(taken) {}

  uint64_t taken() const { return taken_; }

  MoveId next() {
    unsigned least = ~0U;
    for_each_free_move(puzzle_, word_, inverted_, taken_, [&](size_t at, MoveId move) {
      least = std::min(least, unsigned{image_[inverted_ ? puzzle_.inverse(move) : move]} << 8 |
                                  static_cast<unsigned>(at));
    });
    taken_ |= uint64_t{1} << (least & 63);
    return static_cast<MoveId>(least >> 8);
  }

 private:
  const Puzzle& puzzle_;
  const Word& word_;
  const MoveId* image_;
  bool inverted_;
  uint64_t taken_;
};

/// The same, whole. A canonical string stays so if each new move goes before the first greater one
/// it can reach.
inline Word canonical_image(const Puzzle& puzzle, const Word& word, const Symmetry& symmetry,
                            bool inverted) {
  const size_t size = word.size();
  const MoveId* images = symmetry.turn_image.data();
  Word image;
  for (size_t done = 0; done < size; ++done) {
    const MoveId move = images[inverted ? puzzle.inverse(word[size - 1 - done]) : word[done]];
    const LayerSet passable = puzzle.commuting_with(move);
    size_t place = done;
    for (size_t at = done; at > 0 && (passable & puzzle.layer_of(image[at - 1])) != 0; --at) {
      place = move < image[at - 1] ? at - 1 : place;
    }
    image.insert(place, move);
  }
  return image;
}

}  // namespace twistbook
