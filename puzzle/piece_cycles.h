// An effect taken apart into cycles of whole pieces.
#pragma once

#include "puzzle/layout.h"

namespace twistbook {

/// One cycle of pieces.
struct PieceCycle {
  size_t first_piece;
  size_t orbit;
  size_t length;
  bool twisted;  ///< whether its pieces are turned after one lap
};
std::vector<PieceCycle> piece_cycles(const Layout& layout, const Effect& effect);

}  // namespace twistbook
