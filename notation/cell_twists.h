// Reads and spells the 2x2x2x2's twists.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "notation/scanner.h"
#include "puzzle/puzzle.h"

namespace twistbook {

/// The twists of a four-dimensional puzzle with two layers each way, in the notation of
/// hypercubing.xyz.
///
/// A twist is a cell and a grip of one to three other cells. The cell turns about the sum of the
/// grip's normals, by a quarter, a half or a third, in the sense det[grip, cell, v, v'] > 0.
class CellTwists {
 public:
  /// A cell's number: the letters of `cells` stand for +x, -x, +y, -y, +z, -z, +w and -w.
  using Cell = size_t;
  /// One bit for the cell's own half of the puzzle, and one for the other half.
  enum Halves : unsigned { kNear = 1, kFar = 2, kBoth = 3 };

  CellTwists(const Layout& layout, std::string_view cells) : layout_(layout), cells_(cells) {}
  /// Throws unless the layout's pieces are the 16 corners of these cells.
  static CellTwists checked(const Layout& layout, std::string_view cells);

  /// A layer for each cell, with its 23 twists.
  std::vector<LayerSpec> layers() const;
  Effect twist(Cell cell, const std::vector<Cell>& grip, unsigned halves) const;
  /// Reads a twist or rotation in any spelling, short of its amount. Nothing if none starts here.
  std::optional<Effect> read(Scanner& scanner) const;

 private:
  /// Where each cell's normal goes.
  using Turn = std::array<Cell, 8>;

  static Turn turn_of(Cell cell, const std::vector<Cell>& grip);
  Effect apply(const Turn& turn, Cell cell, unsigned halves) const;
  std::optional<Cell> read_cell(Scanner& scanner) const;
  std::optional<Effect> read_rotation(Scanner& scanner) const;
  Effect read_cube_rotations(Scanner& scanner, Cell cell, unsigned halves) const;

  const Layout& layout_;
  std::string_view cells_;
};

}  // namespace twistbook
