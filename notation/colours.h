// The colours of a cube, by the faces that they have when a scramble is made.
#pragma once

#include <optional>
#include <string_view>

#include "puzzle/puzzle.h"

namespace twistbook {

/// White is U and green is F. Nothing for any other word, or a puzzle without a cube's faces.
std::optional<char> face_of_colour(const Layout& layout, std::string_view name);

/// Which colour each face of a cube has as it is scrambled.
class ColourScheme {
 public:
  /// The usual one. A puzzle without a cube's faces has none.
  explicit ColourScheme(const Layout& layout);
  /// The colours of the top and the front, or of U, R, F, D, L and B.
  ColourScheme(const Puzzle& puzzle, std::string_view list);

  /// Empty if it has none.
  std::string colour_of(char face) const;
  /// A list of faces and colours, with each colour as the usual scheme calls its face. Any of the
  /// usual colours that this one lacks stands for the face that usually has it.
  std::string in_usual_colours(const std::string& list) const;

 private:
  std::vector<std::string> names_;
};

/// The name of a colour, from its first letter; empty if no usual one has that.
std::string colour_called(char letter);

}  // namespace twistbook
