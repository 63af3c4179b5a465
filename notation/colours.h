// The colours of a cube, by the faces that they have when a scramble is made.
#pragma once

#include <optional>
#include <string_view>

#include "puzzle/layout.h"

namespace twistbook {

/// White is U and green is F. Nothing for any other word, or a puzzle without a cube's faces.
std::optional<char> face_of_colour(const Layout& layout, std::string_view name);

}  // namespace twistbook
