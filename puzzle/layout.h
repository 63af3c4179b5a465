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

/// A piece is named by its faces, clockwise, and has one sticker for each.
struct Piece {
  std::string name;
  size_t orbit;
  size_t first_sticker;

  size_t stickers() const { return name.size(); }
};

/// A puzzle's pieces and stickers, and the names that people call them by.
class Layout {
 public:
  void add_orbit(const std::string& name, const std::vector<std::string>& pieces);
  void add_set(const std::string& name, const PieceSet& pieces);

  size_t stickers() const { return piece_of_.size(); }
  const std::vector<Piece>& pieces() const { return pieces_; }
  const std::vector<std::string>& orbits() const { return orbits_; }
  size_t piece_of(size_t sticker) const { return piece_of_[sticker]; }
  /// How many steps clockwise a sticker is from its piece's first.
  size_t twist_of(size_t sticker) const { return sticker - pieces_[piece_of(sticker)].first_sticker; }
  /// The sticker `steps` further clockwise on the same piece.
  size_t beside(size_t sticker, size_t steps) const;
  char face_of(size_t sticker) const { return pieces_[piece_of(sticker)].name[twist_of(sticker)]; }

  /// The first letter is the sticker's face; the others, in any order, identify the piece.
  std::optional<size_t> find_sticker(std::string_view name) const;
  std::string sticker_name(size_t sticker) const;

  /// Reads piece names and named sets, separated by commas or spaces.
  PieceSet parse_pieces(std::string_view list) const;
  /// Uses a set's name where one matches exactly.
  std::string format_pieces(const PieceSet& pieces) const;
  std::vector<size_t> members(const PieceSet& pieces) const;
  PieceSet all_pieces() const { return PieceSet().set() >> (kMaxStickers - pieces_.size()); }

  /// The pieces that `effect` moves or twists.
  PieceSet moved_by(const Effect& effect) const;
  /// Where `effect` carries these pieces.
  PieceSet carry(const PieceSet& pieces, const Effect& effect) const;

 private:
  std::vector<std::string> orbits_;
  std::vector<Piece> pieces_;
  std::vector<size_t> piece_of_;
  std::map<std::string, size_t> piece_by_sorted_faces_;
  std::map<std::string, PieceSet> sets_;
};

}  // namespace twistbook
