#pragma once

#include <string>
#include <string_view>

#include "puzzle/layout.h"

namespace twistbook {

/// Reads cycles such as "(UF UR UB) (URF)+ (UBR)-" or "UF-UB-RD". `(a b c)` carries what is at a to b.
Effect parse_cycles(const Layout& layout, std::string_view text);

/// Text that `parse_cycles` reads back; "()" for the identity.
std::string format_cycles(const Layout& layout, const Effect& effect);

/// One cycle of pieces.
struct PieceCycle {
  size_t first_piece;
  size_t orbit;
  size_t length;
  bool twisted;  ///< whether its pieces are turned after one lap
};
std::vector<PieceCycle> piece_cycles(const Layout& layout, const Effect& effect);

/// The cycles in words, as in "3 corners, 2 of the edges flipped".
std::string describe_cycles(const Layout& layout, const Effect& effect);

}  // namespace twistbook
