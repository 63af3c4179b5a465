#include "notation/colours.h"

#include <array>
#include <set>

#include "base/error.h"
#include "base/text.h"

namespace twistbook {
namespace {

constexpr std::string_view kColouredFaces = "URFDLB";
constexpr std::array kColourNames = {"white", "red", "green", "yellow", "orange", "blue"};
constexpr size_t kLongestColourName = 20;

bool has_faces_of_cube(const Layout& layout) {
  std::set<char> faces;
  for (size_t sticker = 0; sticker < layout.stickers(); ++sticker)
    faces.insert(layout.face_of(sticker));
  return faces == std::set(kColouredFaces.begin(), kColouredFaces.end());
}

}  // namespace

std::optional<char> face_of_colour(const Layout& layout, std::string_view name) {
  for (size_t at = 0; at < kColourNames.size(); ++at) {
    if (in_capitals(name) == in_capitals(kColourNames.at(at)) && has_faces_of_cube(layout))
      return kColouredFaces[at];
  }
  return std::nullopt;
}

std::string colour_called(char letter) {
  for (const char* name : kColourNames) {
    if (in_capitals(name).front() == letter) return name;
  }
  return "";
}

ColourScheme::ColourScheme(const Layout& layout) {
  if (has_faces_of_cube(layout)) names_.assign(kColourNames.begin(), kColourNames.end());
}

ColourScheme::ColourScheme(const Puzzle& puzzle, std::string_view list)
    : names_(split(list, ", ")) {
  const Layout& layout = puzzle.layout();
  if (!has_faces_of_cube(layout)) reject("‹colours› is for a cube");
  std::set<std::string> different;
  for (const std::string& name : names_) {
    if (name.size() > 1 && name.size() <= kLongestColourName && on_one_line(name) == name)
      different.insert(in_capitals(name));
  }
  if (different.size() != names_.size() ||
      (names_.size() != 2 && names_.size() != kColouredFaces.size()))
    reject(
        "‹colours› takes those of the top and the front, as in yellow,green, or six different "
        "ones for U, R, F, D, L and B");
  if (names_.size() > 2) return;
  const ColourScheme usual(layout);
  for (const Symmetry& rotation : puzzle.symmetries()) {
    std::vector<std::string> held(kColouredFaces.size());
    for (size_t place = 0; place < layout.stickers(); ++place)
      held[kColouredFaces.find(layout.face_of(place))] =
          usual.colour_of(layout.face_of(rotation.backward[place]));
    if (rotation.mirror || in_capitals(held[0]) != in_capitals(names_[0]) ||
        in_capitals(held[2]) != in_capitals(names_[1]))
      continue;
    names_ = held;
    return;
  }
  reject(
      "no usual cube has {} on top and {} in front: give ‹colours› all six, for U, R, F, D, L and "
      "B",
      names_[0], names_[1]);
}

std::string ColourScheme::colour_of(char face) const {
  return names_.empty() ? "" : names_.at(kColouredFaces.find(face));
}

std::string ColourScheme::in_usual_colours(const std::string& list) const {
  std::vector<std::string> words = split(list, ", ");
  for (std::string& word : words) {
    const auto own = std::ranges::find(names_, in_capitals(word), in_capitals);
    if (own != names_.end()) word = kColourNames.at(static_cast<size_t>(own - names_.begin()));
  }
  return join(words, ",");
}

}  // namespace twistbook
