#include "puzzle/goal.h"

#include <algorithm>

namespace twistbook {

unsigned Counter::value(const Effect& state) const {
  unsigned sum = 0;
  for (size_t sticker = 0; sticker < marked.size(); ++sticker) {
    if (marked[sticker] != 0) sum += modulus + weights[state[sticker]] - weights[sticker];
  }
  return sum % modulus;
}

template <class Label>
Goal Goal::refined(const PieceSet& pieces, Label label) const {
  Goal result = *this;
  std::vector<size_t> seen = {0};
  for (size_t sticker = 0; sticker < layout_->stickers(); ++sticker) {
    const size_t added = pieces[layout_->piece_of(sticker)] ? label(sticker) + 1 : 0;
    const size_t both = added * kMaxStickers + colours_[sticker];
    const auto number = std::ranges::find(seen, both) - seen.begin();
    if (number == std::ssize(seen)) seen.push_back(both);
    result.colours_[sticker] = static_cast<uint8_t>(number);
  }
  return result;
}

void Goal::renumber() {
  StickerBytes number{};
  uint8_t used = 0;
  for (size_t sticker = 0; sticker < layout_->stickers(); ++sticker) {
    const uint8_t colour = colours_[sticker];
    if (colour != 0 && number[colour] == 0) number[colour] = ++used;
    colours_[sticker] = number[colour];
  }
}

Goal Goal::with_placed(const PieceSet& pieces) const {
  return refined(pieces, [&](size_t sticker) { return layout_->piece_of(sticker); });
}

Goal Goal::with_oriented(const PieceSet& pieces) const {
  return refined(pieces, [&](size_t sticker) {
    return layout_->pieces()[layout_->piece_of(sticker)].orbit * kMaxStickers + layout_->twist_of(sticker);
  });
}

Goal Goal::with_home(const PieceSet& pieces) const {
  return refined(pieces, [](size_t sticker) { return sticker; });
}

Goal Goal::with_twist_sum(const PieceSet& pieces) const {
  Goal result =
      refined(pieces, [&](size_t sticker) { return layout_->pieces()[layout_->piece_of(sticker)].orbit; });
  std::map<size_t, Counter> by_orbit;
  for (const size_t member : layout_->members(pieces)) {
    const Piece& piece = layout_->pieces()[member];
    Counter& counter = by_orbit[piece.orbit];
    counter.modulus = static_cast<unsigned>(piece.stickers());
    counter.marked.resize(layout_->stickers());
    counter.marked[piece.first_sticker] = 1;
  }
  for (auto& [orbit, counter] : by_orbit) {
    for (size_t place = 0; place < layout_->stickers(); ++place) {
      counter.weights.push_back(static_cast<uint8_t>(layout_->twist_of(place)));
    }
    result.counters_.push_back(counter);
  }
  return result;
}

Goal Goal::ignoring(const PieceSet& pieces) const {
  Goal result = *this;
  for (size_t sticker = 0; sticker < layout_->stickers(); ++sticker) {
    if (pieces[layout_->piece_of(sticker)]) result.colours_[sticker] = 0;
  }
  result.renumber();
  std::erase_if(result.counters_, [&](const Counter& counter) {
    return std::ranges::any_of(layout_->members(pieces), [&](size_t member) {
      const Piece& piece = layout_->pieces()[member];
      return std::ranges::count(std::span(counter.marked).subspan(piece.first_sticker, piece.stickers()), 1) >
             0;
    });
  });
  return result;
}

Goal Goal::image(const Symmetry& symmetry) const {
  Goal result = *this;
  active_kernels(symmetry.backward.width())
      .gather(colours_.data(), symmetry.backward.data(), result.colours_.data());
  result.renumber();
  for (size_t i = 0; i < counters_.size(); ++i) {
    for (size_t sticker = 0; sticker < layout_->stickers(); ++sticker) {
      result.counters_[i].marked[symmetry.forward[sticker]] = counters_[i].marked[sticker];
      result.counters_[i].weights[symmetry.forward[sticker]] = counters_[i].weights[sticker];
    }
  }
  return result;
}

StickerBytes Goal::pattern_of(const Effect& state) const {
  StickerBytes pattern{};
  for (size_t sticker = 0; sticker < state.size(); ++sticker) pattern[state[sticker]] = colours_[sticker];
  return pattern;
}

bool Goal::met_by(const Effect& state) const {
  StickerBytes reached;
  active_kernels(state.width()).gather(colours_.data(), state.data(), reached.data());
  return std::memcmp(reached.data(), colours_.data(), state.size()) == 0 &&
         std::ranges::all_of(counters_, [&](const Counter& counter) { return counter.value(state) == 0; });
}

Key Goal::case_solved_by(const Effect& process) const {
  StickerBytes pattern;
  active_kernels(process.width()).gather(colours_.data(), process.data(), pattern.data());
  uint64_t seed = 0;
  for (const Counter& counter : counters_) seed = mix(seed + counter.value(process.inverse()));
  return to_key(hash_bytes({pattern.data(), process.size()}, seed));
}

PieceSet Goal::home_pieces() const {
  std::array<unsigned, kMaxStickers> uses{};
  for (size_t sticker = 0; sticker < layout_->stickers(); ++sticker) ++uses[colours_[sticker]];
  PieceSet home = layout_->all_pieces();
  for (size_t sticker = 0; sticker < layout_->stickers(); ++sticker) {
    if (colours_[sticker] == 0 || uses[colours_[sticker]] > 1) home.reset(layout_->piece_of(sticker));
  }
  return home;
}

std::optional<PieceSet> Goal::as_kept_pieces() const {
  const PieceSet home = home_pieces();
  if (Goal(*layout_).with_home(home) == *this) return home;
  return std::nullopt;
}

uint64_t Goal::hash(uint64_t seed) const {
  uint64_t result = hash_bytes({colours_.data(), layout_->stickers()}, seed);
  for (const Counter& counter : counters_) {
    result = hash_bytes(counter.weights, hash_bytes(counter.marked, result + counter.modulus));
  }
  return result;
}

bool Goal::operator<(const Goal& other) const {
  const int order = std::memcmp(colours_.data(), other.colours_.data(), layout_->stickers());
  return order != 0 ? order < 0 : counters_ < other.counters_;
}

}  // namespace twistbook
