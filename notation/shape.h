// What kind of effect something is, wherever on the puzzle it acts.
#pragma once

#include <string>
#include <vector>

#include "puzzle/layout.h"

namespace twistbook {

/// The lengths of an effect's cycles of pieces. A piece that is twisted in place is a cycle of one.
class Shape {
 public:
  Shape(const Layout& layout, const Effect& effect);
  /// Reads what `cycles` or `kinds` gives, with the parts in any order.
  Shape(const Layout& layout, std::string_view text);

  /// The same for an effect and all its images. Libraries are filed by it.
  uint64_t hash() const;
  /// The same, and quicker than making the shape. `moved` are the pieces that `effect` changes.
  static uint64_t hash_of(const Layout& layout, const Effect& effect, const PieceSet& moved);

  size_t pieces() const;
  size_t pieces_in(size_t orbit) const;
  /// That those pieces have.
  size_t stickers() const;
  /// As in "2 edges, 2 edges, 3 corners twisted".
  std::string cycles() const;
  /// As in "4 edges, 3 corners".
  std::string kinds() const;

 private:
  size_t stickers_of_piece(size_t orbit) const;

  const Layout* layout_;
  std::vector<std::vector<size_t>> lengths_;  ///< by orbit, longest first
};

}  // namespace twistbook
