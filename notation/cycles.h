// Effects as cycles of named stickers, in and out.
#pragma once

#include <string>
#include <string_view>

#include "puzzle/piece_cycles.h"

namespace twistbook {

/// Reads cycles such as "(UF UR UB) (URF)+ (UBR)-" or "UF-UB-RD". `(a b c)` carries what is at a to
/// b.
Effect parse_cycles(const Layout& layout, std::string_view text);

/// Text that `parse_cycles` reads back; "()" for the identity.
std::string format_cycles(const Layout& layout, const Effect& effect);

/// The cycles in words, as in "3 corners, 2 of the edges flipped".
std::string describe_cycles(const Layout& layout, const Effect& effect);

}  // namespace twistbook
