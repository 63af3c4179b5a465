// States as the colours that show, face by face.
#pragma once

#include <string>
#include <string_view>

#include "puzzle/puzzle.h"

namespace twistbook {

/// The face letter now showing at each of the definition's facelets.
std::string format_facelets(const Puzzle& puzzle, const Effect& state);

/// Whether `text` is a facelet string rather than moves: one face or colour letter for each
/// facelet.
bool looks_like_facelets(const Puzzle& puzzle, std::string_view text);

/// Reads face or colour letters. `order` is the faces' letters, or "net" for a net read line by
/// line. If it is empty the definition's order is taken, or another usual one where only that fits.
Effect parse_facelets(const Puzzle& puzzle, std::string_view text, std::string_view order = "");

/// The colours of U, R, F, D, L and B, if `text` is a cube's facelets in the usual colours.
std::optional<std::string> colours_of_state(const Puzzle& puzzle, std::string_view text,
                                            std::string_view order);

/// The state in which each sticker's place shows this face.
Effect state_showing(const Layout& layout, const std::string& faces);

/// The facelets along one edge of a face, or 0 unless they are those of a cube in Kociemba's order.
size_t cube_size(const Puzzle& puzzle);

/// A cube's facelets as a cross: U, then L F R B, then D. Gaps are `kNoFacelet`.
constexpr size_t kNoFacelet = SIZE_MAX;
std::vector<std::vector<size_t>> cube_net(const Puzzle& puzzle);

}  // namespace twistbook
