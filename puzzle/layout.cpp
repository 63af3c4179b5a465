#include "puzzle/layout.h"

#include <algorithm>

#include "puzzle/error.h"
#include "puzzle/text.h"

namespace twistbook {
namespace {

std::string sorted(std::string_view faces) {
  std::string result(faces);
  std::ranges::sort(result);
  return result;
}

}  // namespace

void Layout::add_orbit(const std::string& name, const std::vector<std::string>& pieces) {
  PieceSet set;
  for (const std::string& piece : pieces) {
    if (piece.size() != pieces.front().size()) reject("{} and {} differ in size", piece, pieces.front());
    if (!std::ranges::all_of(piece, is_letter)) reject("piece '{}' is not named by face letters", piece);
    if (stickers() + piece.size() > kMaxStickers) reject("a puzzle has at most {} stickers", kMaxStickers);
    if (!piece_by_sorted_faces_.emplace(sorted(piece), pieces_.size()).second) {
      reject("piece {} is listed twice", piece);
    }
    set.set(pieces_.size());
    pieces_.push_back({piece, orbits_.size(), stickers()});
    piece_of_.resize(stickers() + piece.size(), pieces_.size() - 1);
  }
  orbits_.push_back(name);
  add_set(name, set);
}

void Layout::add_set(const std::string& name, const PieceSet& pieces) {
  if (!sets_.emplace(name, pieces).second) reject("set '{}' is defined twice", name);
}

size_t Layout::beside(size_t sticker, size_t steps) const {
  const Piece& piece = pieces_[piece_of(sticker)];
  return piece.first_sticker + (twist_of(sticker) + steps) % piece.stickers();
}

std::optional<size_t> Layout::find_sticker(std::string_view name) const {
  const auto found = piece_by_sorted_faces_.find(sorted(name));
  if (found == piece_by_sorted_faces_.end()) return std::nullopt;
  const Piece& piece = pieces_[found->second];
  return piece.first_sticker + piece.name.find(name.front());
}

std::string Layout::sticker_name(size_t sticker) const {
  const std::string& name = pieces_[piece_of(sticker)].name;
  return name.substr(twist_of(sticker)) + name.substr(0, twist_of(sticker));
}

PieceSet Layout::parse_pieces(std::string_view list) const {
  PieceSet result;
  for (const std::string& name : split(list, ", \t\n")) {
    if (const auto set = sets_.find(name); set != sets_.end()) {
      result |= set->second;
    } else if (const auto sticker = find_sticker(name)) {
      result.set(piece_of(*sticker));
    } else {
      std::vector<std::string> known;
      known.reserve(sets_.size());
      for (const auto& entry : sets_) known.push_back(entry.first);
      reject("unknown piece or set '{}': name a piece by its faces, as in {}, or use one of {}", name,
             pieces_.front().name, join(known, ", "));
    }
  }
  if (result.none()) reject("the list of pieces is empty");
  return result;
}

std::string Layout::format_pieces(const PieceSet& pieces) const {
  for (const auto& [name, set] : sets_) {
    if (set == pieces) return name;
  }
  std::vector<std::string> names;
  for (const size_t piece : members(pieces)) names.push_back(pieces_[piece].name);
  return join(names, ",");
}

std::vector<size_t> Layout::members(const PieceSet& pieces) const {
  std::vector<size_t> result;
  for (size_t piece = 0; piece < pieces_.size(); ++piece) {
    if (pieces[piece]) result.push_back(piece);
  }
  return result;
}

PieceSet Layout::moved_by(const Effect& effect) const {
  std::array<uint64_t, kMaxStickers / 64> words{};
  for (size_t sticker = 0; sticker < stickers(); ++sticker) {
    const size_t piece = piece_of_[sticker];
    words[piece / 64] |= static_cast<uint64_t>(effect[sticker] != sticker) << (piece % 64);
  }
  PieceSet result(words[0]);
  for (size_t word = 1; word * 64 < pieces_.size(); ++word) result |= PieceSet(words[word]) << (64 * word);
  return result;
}

PieceSet Layout::carry(const PieceSet& pieces, const Effect& effect) const {
  PieceSet result;
  for (size_t piece = 0; piece < pieces_.size(); ++piece) {
    if (pieces[piece]) result.set(piece_of(effect[pieces_[piece].first_sticker]));
  }
  return result;
}

}  // namespace twistbook
