#include "notation/shape.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace twistbook {
namespace {

/// Calls `visit(piece, length)` for each cycle of the pieces that are moved.
template <class Visit>
void for_each_cycle_length(const Layout& layout, const Effect& effect, const PieceSet& moved,
                           Visit visit) {
  const std::vector<Piece>& pieces = layout.pieces();
  std::array<uint16_t, kMaxStickers> next;
  std::array<bool, kMaxStickers> is_left;
  for (size_t at = 0; at < pieces.size(); ++at) {
    next[at] = static_cast<uint16_t>(layout.piece_of(effect[pieces[at].first_sticker]));
    is_left[at] = moved[at];
  }
  for (size_t first = 0; first < pieces.size(); ++first) {
    size_t length = 0;
    for (size_t at = first; std::exchange(is_left[at], false); at = next[at]) ++length;
    if (length > 0) visit(pieces[first], length);
  }
}

/// Of the piece's size and not its orbit, which a symmetry may change.
uint64_t hash_of_cycle(size_t stickers, size_t length) { return mix(stickers << 16 | length); }

size_t orbit_called(const Layout& layout, const std::string& name) {
  const std::vector<std::string>& orbits = layout.orbits();
  const auto found = std::ranges::find_if(orbits, [&](const std::string& orbit) {
    return in_capitals(orbit) == in_capitals(name) || in_capitals(orbit) == in_capitals(name) + "S";
  });
  if (found == orbits.end()) reject("unknown kind of piece '{}': use {}", name, join(orbits, ", "));
  return static_cast<size_t>(found - orbits.begin());
}

}  // namespace

Shape::Shape(const Layout& layout, const Effect& effect)
    : layout_(&layout), lengths_(layout.orbits().size()) {
  for_each_cycle_length(
      layout, effect, layout.moved_by(effect),
      [&](const Piece& piece, size_t length) { lengths_[piece.orbit].push_back(length); });
  for (std::vector<size_t>& lengths : lengths_) std::ranges::sort(lengths, std::greater());
}

Shape::Shape(const Layout& layout, std::string_view text)
    : layout_(&layout), lengths_(layout.orbits().size()) {
  for (const std::string& part : split(text, ",+")) {
    const std::vector<std::string> words = split(replaced(part, " of the ", " "), " ");
    const size_t count = words.empty() ? 0 : parse_number<size_t>(words[0]).value_or(0);
    const bool is_in_place = words.size() == 3 && (words[2] == "twisted" || words[2] == "flipped");
    if (count == 0 || count > kMaxStickers || (words.size() != 2 && !is_in_place))
      reject("'{0}' is no shape: write as in \"3 {1}\" or \"2 {1}, 2 {1} twisted\"", trim(part),
             layout.orbits().front());
    std::vector<size_t>& lengths = lengths_[orbit_called(layout, words[1])];
    lengths.insert(lengths.end(), is_in_place ? count : 1, is_in_place ? 1 : count);
  }
  for (std::vector<size_t>& lengths : lengths_) std::ranges::sort(lengths, std::greater());
}

uint64_t Shape::hash_of(const Layout& layout, const Effect& effect, const PieceSet& moved) {
  uint64_t sum = 0;
  for_each_cycle_length(layout, effect, moved, [&](const Piece& piece, size_t length) {
    sum += hash_of_cycle(piece.size, length);
  });
  return sum;
}

uint64_t Shape::hash() const {
  uint64_t sum = 0;
  for (size_t orbit = 0; orbit < lengths_.size(); ++orbit) {
    for (const size_t length : lengths_[orbit])
      sum += hash_of_cycle(stickers_of_piece(orbit), length);
  }
  return sum;
}

size_t Shape::stickers_of_piece(size_t orbit) const {
  return std::ranges::find(layout_->pieces(), orbit, &Piece::orbit)->size;
}

size_t Shape::stickers() const {
  size_t total = 0;
  for (size_t orbit = 0; orbit < lengths_.size(); ++orbit)
    total += pieces_in(orbit) * stickers_of_piece(orbit);
  return total;
}

size_t Shape::pieces_in(size_t orbit) const {
  return std::reduce(lengths_[orbit].begin(), lengths_[orbit].end());
}

size_t Shape::pieces() const {
  size_t total = 0;
  for (size_t orbit = 0; orbit < lengths_.size(); ++orbit) total += pieces_in(orbit);
  return total;
}

std::string Shape::cycles() const {
  std::vector<std::string> parts;
  for (size_t orbit = 0; orbit < lengths_.size(); ++orbit) {
    const std::string& name = layout_->orbits()[orbit];
    for (const size_t length : lengths_[orbit]) {
      if (length > 1) parts.push_back(fmt::format("{} {}", length, name));
    }
    const auto in_place = std::ranges::count(lengths_[orbit], 1);
    if (in_place == 0) continue;
    const bool flips = stickers_of_piece(orbit) == 2;
    parts.push_back(fmt::format("{} {} {}", in_place, name, flips ? "flipped" : "twisted"));
  }
  return join(parts, ", ");
}

std::string Shape::kinds() const {
  std::vector<std::string> parts;
  for (size_t orbit = 0; orbit < lengths_.size(); ++orbit) {
    if (pieces_in(orbit) > 0)
      parts.push_back(fmt::format("{} {}", pieces_in(orbit), layout_->orbits()[orbit]));
  }
  return join(parts, ", ");
}

}  // namespace twistbook
