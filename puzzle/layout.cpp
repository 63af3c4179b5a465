#include "puzzle/layout.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace twistbook {
namespace {

std::string sorted(std::string_view faces) {
  std::string result(faces);
  std::ranges::sort(result);
  return result;
}

void check_name(const std::string& piece, PieceKind kind, const std::string& first) {
  if (kind == PieceKind::numbered) {
    if (is_letter(piece.front()) && std::ranges::all_of(piece, is_name_character)) return;
    reject("piece '{}' must be named by a letter, and then letters, digits or _", piece);
  }
  constexpr std::string_view kHint = R"(for free names write { pieces = "...", twists = N })";
  const std::string faces = sorted(piece);
  if (!std::ranges::all_of(piece, is_letter) || std::ranges::adjacent_find(faces) != faces.end()) {
    reject("piece '{}' is not named by face letters; {}", piece, kHint);
  }
  if (piece.size() != first.size()) reject("{} and {} differ in size; {}", piece, first, kHint);
  if (kind == PieceKind::paired && piece.size() != 4)
    reject("a paired piece has four faces, unlike {}", piece);
}

/// A name such as U_FR_r or FR-edges. The layers under a face have its name in small letters.
std::string with_faces_renamed(const std::string& name, const Renaming& faces) {
  const size_t end = std::min(name.find('-'), name.size());
  std::vector<std::string> words = split(name.substr(0, end), "_");
  for (std::string& word : words) {
    const auto face = faces.find(in_capitals(word));
    if (face == faces.end()) continue;
    const bool is_layer = word != face->first;
    word = face->second;
    for (char& letter : word) letter = is_layer ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return join(words, "_") + name.substr(end);
}

}  // namespace

bool is_name_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

size_t Piece::twist_under(const Layout& layout, const Effect& effect) const {
  const size_t first = layout.twist_of(effect[first_sticker]);
  // Four stickers split into pairs in three ways, and an even reordering steps through those in a
  // circle.
  return kind == PieceKind::paired ? (first ^ layout.twist_of(effect[first_sticker + 1])) - 1
                                   : first;
}

void Layout::add_piece(const std::string& name, size_t size, PieceKind kind) {
  const size_t first = stickers();
  if (first + size > kMaxStickers) reject("a puzzle has at most {} stickers", kMaxStickers);
  if (find_sticker(name)) reject("piece {} is listed twice", name);
  if (sets_.contains(name)) reject("{} names both a piece and a set", name);
  pieces_.push_back({name, orbits_.size(), first, size, kind});
  for (size_t sticker = first; sticker < first + size; ++sticker) {
    piece_of_.push_back(pieces_.size() - 1);
    looks_.push_back(sticker);
    if (sticker == first || kind == PieceKind::paired)
      witnesses_.at(piece_of_.back() / 64).emplace_back(sticker, piece_of_.back() % 64);
  }
}

void Layout::end_orbit(const std::string& name) {
  PieceSet set;
  for (size_t piece = 0; piece < pieces_.size(); ++piece)
    set[piece] = pieces_[piece].orbit == orbits_.size();
  if (set.none()) reject("orbit '{}' has no pieces", name);
  orbits_.push_back(name);
  add_set(name, set);
}

void Layout::add_orbit(const std::string& name, const std::vector<std::string>& pieces,
                       PieceKind kind, size_t twists) {
  const bool is_numbered = kind == PieceKind::numbered;
  for (const std::string& piece : pieces) {
    check_name(piece, kind, pieces.front());
    add_piece(piece, is_numbered ? twists : piece.size(), kind);
    if (!is_numbered) piece_by_sorted_faces_.emplace(sorted(piece), pieces_.size() - 1);
    for (size_t twist = 0; twist < pieces_.back().size; ++twist) {
      faces_ += is_numbered ? ' ' : piece[twist];
      sticker_names_.push_back(!is_numbered ? piece.substr(twist) + piece.substr(0, twist)
                               : twist > 0  ? fmt::format("{}.{}", piece, twist)
                                            : piece);
      if (is_numbered) stickers_by_name_.emplace(sticker_names_.back(), faces_.size() - 1);
    }
  }
  end_orbit(name);
}

void Layout::add_orbit(const std::string& name,
                       const std::vector<std::vector<SpeltSticker>>& pieces) {
  for (const std::vector<SpeltSticker>& piece : pieces) {
    add_piece(piece.front().names.front(), piece.size(), PieceKind::spelt);
    for (const SpeltSticker& sticker : piece) {
      for (const std::string& spelling : sticker.names)
        stickers_by_name_.emplace(spelling, faces_.size());
      faces_ += sticker.face;
      sticker_names_.push_back(sticker.names.front());
    }
  }
  end_orbit(name);
}

PieceSet Layout::like_pieces() const {
  PieceSet like;
  for (size_t sticker = 0; sticker < stickers(); ++sticker) {
    if (piece_of(look_of(sticker)) != piece_of(sticker))
      like.set(piece_of(sticker)).set(piece_of(look_of(sticker)));
  }
  return like;
}

void Layout::make_alike(size_t sticker, size_t other) {
  const size_t kept = std::min(looks_[sticker], looks_[other]);
  const size_t dropped = std::max(looks_[sticker], looks_[other]);
  std::ranges::replace(looks_, dropped, kept);
}

void Layout::add_set(const std::string& name, const PieceSet& pieces) {
  for (size_t piece = 0; piece < pieces_.size(); ++piece) {
    if (pieces_[piece].name == name && pieces != PieceSet().set(piece))
      reject("{} names both a piece and a set", name);
  }
  if (!sets_.emplace(name, pieces).second) reject("set '{}' is defined twice", name);
}

void Layout::rename_faces(const Renaming& faces) {
  if (std::ranges::any_of(pieces_, [&](const Piece& piece) {
        return piece.kind != PieceKind::spelt || face_of(piece.first_sticker) != ' ';
      }))
    reject("faces can be renamed only on a solid whose pieces have _ between their faces");
  std::map<std::string, size_t, std::less<>> stickers;
  std::multimap<std::string, size_t> run_together;
  for (const auto& [old, sticker] : stickers_by_name_) {
    if (old.find('_') == std::string::npos && old != sticker_names_[sticker]) continue;
    const std::string name = with_faces_renamed(old, faces);
    if (!stickers.emplace(name, sticker).second) reject("two stickers are called {}", name);
    run_together.emplace(replaced(name, "_", ""), sticker);
  }
  for (const auto& [name, sticker] : run_together) {
    if (run_together.count(name) == 1) stickers.emplace(name, sticker);
  }
  stickers_by_name_ = std::move(stickers);
  for (std::string& name : sticker_names_) name = with_faces_renamed(name, faces);
  for (Piece& piece : pieces_) piece.name = sticker_names_[piece.first_sticker];
  for (const auto& [name, set] : std::exchange(sets_, {}))
    sets_.emplace(with_faces_renamed(name, faces), set);
}

size_t Layout::beside(size_t sticker, size_t steps) const {
  const Piece& piece = pieces_[piece_of(sticker)];
  return piece.first_sticker + (twist_of(sticker) + steps) % piece.stickers();
}

std::optional<size_t> Layout::find_sticker(std::string_view name) const {
  if (const auto named = stickers_by_name_.find(name); named != stickers_by_name_.end())
    return named->second;
  const auto found = piece_by_sorted_faces_.find(sorted(name));
  if (found == piece_by_sorted_faces_.end()) return std::nullopt;
  const Piece& piece = pieces_[found->second];
  return piece.first_sticker + piece.name.find(name.front());
}

std::string Layout::sticker_name(size_t sticker) const { return sticker_names_[sticker]; }

std::vector<size_t> Layout::find_stickers(std::string_view name) const {
  std::vector<size_t> result;
  const std::optional<size_t> first = find_sticker(name);
  if (!first) return result;
  const Piece& piece = pieces_[piece_of(*first)];
  for (size_t step = 0; step < piece.size; ++step) {
    result.push_back(piece.kind == PieceKind::paired
                         ? piece.first_sticker + piece.name.find(name[step])
                         : beside(*first, step));
  }
  return result;
}

std::string Layout::stickers_name(const std::vector<size_t>& stickers) const {
  if (pieces_[piece_of(stickers.front())].kind != PieceKind::paired)
    return sticker_name(stickers.front());
  std::string name;
  for (const size_t sticker : stickers) name += face_of(sticker);
  return name;
}

PieceSet Layout::parse_pieces(std::string_view list) const {
  PieceSet result;
  for (const std::string& name : split(list, ", \t\n")) {
    if (const auto set = sets_.find(name); set != sets_.end()) {
      result |= set->second;
    } else if (const auto sticker =
                   find_sticker(name) ? find_sticker(name) : find_sticker(in_capitals(name))) {
      result.set(piece_of(*sticker));
    } else if (const auto like = std::ranges::find_if(sets_,
                                                      [&](const auto& entry) {
                                                        return in_capitals(entry.first) ==
                                                               in_capitals(name);
                                                      });
               like != sets_.end()) {
      result |= like->second;
    } else {
      std::vector<std::string> known;
      known.reserve(sets_.size());
      for (const auto& entry : sets_) known.push_back(entry.first);
      reject("unknown piece or set '{}': name a piece, as in {}, or use one of {}", name,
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
  const auto word_from = [&](size_t first_piece) {
    return effect.with_entries([&](auto to) {
      uint64_t word = 0;
      for (const auto& [sticker, bit] : witnesses_[first_piece / 64])
        word |= static_cast<uint64_t>(to[sticker] != sticker) << bit;
      return PieceSet(word);
    });
  };
  PieceSet result = word_from(0);
  for (size_t first = 64; first < pieces_.size(); first += 64) result |= word_from(first) << first;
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
