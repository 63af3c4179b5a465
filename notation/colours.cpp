#include "notation/colours.h"

#include <array>
#include <set>

#include "base/text.h"

namespace twistbook {

std::optional<char> face_of_colour(const Layout& layout, std::string_view name) {
  constexpr std::string_view kFaces = "URFDLB";
  constexpr std::array kNames = {"WHITE", "RED", "GREEN", "YELLOW", "ORANGE", "BLUE"};
  for (size_t at = 0; at < kNames.size(); ++at) {
    if (in_capitals(name) != kNames.at(at)) continue;
    std::set<char> faces;
    for (size_t sticker = 0; sticker < layout.stickers(); ++sticker)
      faces.insert(layout.face_of(sticker));
    if (faces == std::set(kFaces.begin(), kFaces.end())) return kFaces[at];
  }
  return std::nullopt;
}

}  // namespace twistbook
