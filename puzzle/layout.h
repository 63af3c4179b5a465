// Names and numbers the parts of a puzzle.
#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "puzzle/effect.h"

namespace twistbook {

using PieceSet = std::bitset<kMaxStickers>;

inline bool contains(const PieceSet& whole, const PieceSet& part) { return (part & ~whole).none(); }

enum class PieceKind {
  faces,     ///< named by its faces, clockwise, with a sticker for each
  paired,    ///< named by four faces, which can be put in any even order, as in four dimensions
  numbered,  ///< named freely; its stickers are NAME, NAME.1, NAME.2 and so on
  spelt,     ///< each of its stickers, clockwise, has a name of its own, as a big cube's UFr has
};

struct SpeltSticker {
  char face;                       ///< a space if its face has a longer name
  std::vector<std::string> names;  ///< the first is printed
};

/// Old names, and the new.
using Renaming = std::map<std::string, std::string>;

class Layout;

struct Piece {
  std::string name;
  size_t orbit;
  size_t first_sticker;
  size_t size;
  PieceKind kind;

  size_t stickers() const { return size; }
  /// How many twists make a whole turn.
  size_t twists() const { return kind == PieceKind::paired ? 3 : size; }
  /// How far `effect` twists the piece that starts here. Twists add up as effects are composed.
  size_t twist_under(const Layout& layout, const Effect& effect) const;
};

/// Whether a character may be part of a piece's name.
bool is_name_character(char c);

/// A puzzle's pieces and stickers, and the names that people call them by.
class Layout {
 public:
  /// `twists` is the number of stickers on a numbered piece.
  void add_orbit(const std::string& name, const std::vector<std::string>& pieces,
                 PieceKind kind = PieceKind::faces, size_t twists = 1);
  void add_orbit(const std::string& name, const std::vector<std::vector<SpeltSticker>>& pieces);
  /// From now on nobody can tell these two stickers apart.
  void make_alike(size_t sticker, size_t other);
  void add_set(const std::string& name, const PieceSet& pieces);
  /// In the names of pieces and sets, where _ stands between the faces.
  void rename_faces(const Renaming& faces);

  size_t stickers() const { return piece_of_.size(); }
  const std::vector<Piece>& pieces() const { return pieces_; }
  const std::vector<std::string>& orbits() const { return orbits_; }
  const std::map<std::string, PieceSet>& sets() const { return sets_; }
  size_t piece_of(size_t sticker) const { return piece_of_[sticker]; }
  /// How many steps clockwise a sticker is from its piece's first.
  size_t twist_of(size_t sticker) const {
    return sticker - pieces_[piece_of(sticker)].first_sticker;
  }
  /// The sticker `steps` further clockwise on the same piece.
  size_t beside(size_t sticker, size_t steps) const;
  /// A space for a numbered piece.
  char face_of(size_t sticker) const { return faces_[sticker]; }
  /// The first of the stickers that look like this one.
  size_t look_of(size_t sticker) const { return looks_[sticker]; }

  /// The first letter is the sticker's face; the others, in any order, identify the piece.
  std::optional<size_t> find_sticker(std::string_view name) const;
  std::string sticker_name(size_t sticker) const;
  /// All of a piece's stickers, from the named one: clockwise, or for a paired piece in the name's
  /// order.
  std::vector<size_t> find_stickers(std::string_view name) const;
  std::string stickers_name(const std::vector<size_t>& stickers) const;

  /// Reads piece names and named sets, in any case, separated by commas or spaces.
  PieceSet parse_pieces(std::string_view list) const;
  /// Uses a set's name where one matches exactly.
  std::string format_pieces(const PieceSet& pieces) const;
  std::vector<size_t> members(const PieceSet& pieces) const;
  PieceSet all_pieces() const { return PieceSet().set() >> (kMaxStickers - pieces_.size()); }

  /// Those that look like some other.
  PieceSet like_pieces() const;

  /// The pieces that `effect` moves or twists.
  PieceSet moved_by(const Effect& effect) const;
  /// Where `effect` carries these pieces.
  PieceSet carry(const PieceSet& pieces, const Effect& effect) const;

 private:
  /// To the next orbit.
  void add_piece(const std::string& name, size_t size, PieceKind kind);
  void end_orbit(const std::string& name);

  std::vector<std::string> orbits_;
  std::vector<Piece> pieces_;
  std::vector<size_t> piece_of_;
  std::vector<size_t> looks_;
  std::string faces_;
  std::vector<std::string> sticker_names_;
  /// For each word of a PieceSet, the stickers that tell whether a piece has moved, with the
  /// piece's bit.
  std::array<std::vector<std::pair<uint16_t, uint8_t>>, kMaxStickers / 64> witnesses_;
  std::map<std::string, size_t> piece_by_sorted_faces_;
  std::map<std::string, size_t, std::less<>> stickers_by_name_;  ///< but for those named by faces
  std::map<std::string, PieceSet> sets_;
};

}  // namespace twistbook
