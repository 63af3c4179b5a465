#include "puzzle/goal.h"

#include <algorithm>

#include "puzzle/subgroup.h"

namespace twistbook {

unsigned Counter::undone_by(const Layout& layout, const Effect& process) const {
  size_t sum = 0;
  size_t modulus = 1;
  for (const Piece& piece : layout.pieces()) {
    if (piece.orbit != orbit || !pieces[layout.piece_of(process[piece.first_sticker])]) continue;
    sum += piece.twist_under(layout, process);
    modulus = piece.twists();
  }
  return static_cast<unsigned>(sum % modulus);
}

template <class Label>
Goal Goal::refined(const PieceSet& pieces, Label label) const {
  Goal result = *this;
  if (pieces.none()) return result;
  std::vector<size_t> seen = {0};
  for (size_t sticker = 0; sticker < layout_->stickers(); ++sticker) {
    const size_t added = pieces[layout_->piece_of(sticker)] ? label(sticker) + 1 : 0;
    const size_t both = added * (kMaxStickers + 1) + colours_[sticker];
    const auto number = std::ranges::find(seen, both) - seen.begin();
    if (number == std::ssize(seen)) seen.push_back(both);
    result.colours_.set(sticker, static_cast<size_t>(number));
  }
  std::erase_if(result.subgroups_, [&](const auto& subgroup) {
    return contains(result.home_pieces(), subgroup->distinct_pieces());
  });
  return result;
}

void Goal::renumber() {
  colours_.with_entries([]<class Colour>(std::span<Colour> colours) {
    std::array<Colour, sizeof(Colour) == 1 ? kWidestInBytes : kMaxStickers + 1> number{};
    Colour used = 0;
    for (Colour& colour : colours) {
      Colour& own = number[colour];
      const bool is_new = (colour != 0) & (own == 0);
      used = static_cast<Colour>(used + (is_new ? 1 : 0));
      colour = own = is_new ? used : own;
    }
  });
}

Goal Goal::with_placed(const PieceSet& pieces) const {
  return refined(pieces,
                 [&](size_t sticker) { return layout_->piece_of(layout_->look_of(sticker)); });
}

Goal Goal::with_oriented(const PieceSet& pieces) const {
  return refined(pieces, [&](size_t sticker) {
    const Piece& piece = layout_->pieces()[layout_->piece_of(sticker)];
    const size_t twist = layout_->twist_of(sticker);
    return piece.orbit * kMaxStickers +
           (piece.kind == PieceKind::paired ? std::min<size_t>(twist, 1) : twist);
  });
}

Goal Goal::with_home(const PieceSet& pieces) const {
  return refined(pieces, [](size_t sticker) { return sticker; });
}

Goal Goal::with_solved(const PieceSet& pieces) const {
  return refined(pieces, [&](size_t sticker) { return layout_->look_of(sticker); });
}

Goal Goal::with_gathered(const PieceSet& pieces) const {
  return refined(
      pieces, [&](size_t sticker) { return layout_->pieces()[layout_->piece_of(sticker)].orbit; });
}

Goal Goal::with_colour(const PieceSet& pieces, std::string_view faces) const {
  // The label before the first stands for a sticker of which nothing is asked.
  return refined(pieces, [&](size_t sticker) {
    return faces.find(layout_->face_of(sticker)) != std::string_view::npos ? 0 : SIZE_MAX;
  });
}

Goal Goal::with_labels(const StickerMap& labels) const {
  return refined(layout_->all_pieces(), [&](size_t sticker) { return labels[sticker]; });
}

Goal Goal::with_subgroup(const std::shared_ptr<const Subgroup>& subgroup) const {
  const StickerMap labels = subgroup->labels();
  Goal result = refined(subgroup->pieces(), [&](size_t sticker) { return labels[sticker]; });
  if (subgroup->is_colouring()) return result;
  std::erase_if(result.subgroups_,
                [&](const auto& earlier) { return earlier->contains(*subgroup); });
  result.subgroups_.push_back(subgroup);
  return result;
}

Goal Goal::among(const std::vector<Effect>& generators) const {
  Goal result = *this;
  std::erase_if(result.subgroups_,
                [&](const auto& subgroup) { return subgroup->contains_group_of(generators); });
  return result;
}

Goal Goal::with_like_pieces_alike() const {
  const PieceSet like = layout_->like_pieces() & home_pieces();
  return ignoring(like).with_solved(like);
}

Goal Goal::with_twist_sum(const PieceSet& pieces) const {
  Goal result = with_gathered(pieces);
  std::map<size_t, PieceSet> by_orbit;
  for (const size_t member : layout_->members(pieces))
    by_orbit[layout_->pieces()[member].orbit].set(member);
  for (const auto& [orbit, members] : by_orbit) result.counters_.push_back({orbit, members});
  return result;
}

Goal Goal::ignoring(const PieceSet& pieces) const {
  Goal result = *this;
  for (size_t sticker = 0; sticker < layout_->stickers(); ++sticker) {
    if (pieces[layout_->piece_of(sticker)]) result.colours_.set(sticker, 0);
  }
  result.renumber();
  std::erase_if(result.counters_,
                [&](const Counter& counter) { return (counter.pieces & pieces).any(); });
  std::erase_if(result.subgroups_,
                [&](const auto& subgroup) { return (subgroup->pieces() & pieces).any(); });
  return result;
}

Goal Goal::image(const Symmetry& symmetry) const {
  Goal result = *this;
  active_kernels(symmetry.backward.width())
      .gather(colours_.data(), symmetry.backward.data(), result.colours_.data());
  result.renumber();
  for (Counter& counter : result.counters_) {
    counter.pieces = layout_->carry(counter.pieces, symmetry.forward);
    counter.orbit = layout_->pieces()[layout_->members(counter.pieces).front()].orbit;
  }
  for (auto& subgroup : result.subgroups_)
    subgroup = std::make_shared<const Subgroup>(subgroup->image(symmetry));
  return result;
}

bool Goal::met_by(const Effect& state) const {
  return colours_.gathered(state) == colours_ &&
         std::ranges::all_of(
             counters_,
             [&](const Counter& counter) { return counter.undone_by(*layout_, state) == 0; }) &&
         std::ranges::all_of(subgroups_,
                             [&](const auto& subgroup) { return subgroup->contains(state); });
}

Key Goal::case_solved_by(const Effect& process) const {
  return to_key(colours_.gathered(process).hash(counts_solved_by(process)));
}

uint64_t Goal::counts_solved_by(const Effect& process) const {
  uint64_t counts = 0;
  for (const Counter& counter : counters_)
    counts = mix(counts + counter.undone_by(*layout_, process));
  for (const auto& subgroup : subgroups_) counts = mix(counts + subgroup->case_solved_by(process));
  return counts;
}

uint64_t Goal::hash_of_subgroups() const {
  uint64_t sum = 0;
  for (const auto& subgroup : subgroups_) sum += subgroup->hash();
  return sum;
}

PieceSet Goal::home_pieces() const {
  std::array<uint16_t, kMaxStickers + 1> uses;
  std::fill_n(uses.begin(), layout_->stickers() + 1, 0);
  for (size_t sticker = 0; sticker < layout_->stickers(); ++sticker) ++uses[colours_[sticker]];
  PieceSet home = layout_->all_pieces();
  for (size_t sticker = 0; sticker < layout_->stickers(); ++sticker) {
    if (colours_[sticker] == 0 || uses[colours_[sticker]] > 1)
      home.reset(layout_->piece_of(sticker));
  }
  return home;
}

PieceSet Goal::solved_pieces() const {
  PieceSet solved = layout_->all_pieces();
  for (size_t sticker = 0; sticker < layout_->stickers(); ++sticker) {
    for (size_t other = 0; other < layout_->stickers(); ++other) {
      if (colours_[other] == colours_[sticker] &&
          layout_->look_of(other) != layout_->look_of(sticker))
        solved.reset(layout_->piece_of(sticker));
    }
  }
  return solved;
}

std::optional<PieceSet> Goal::as_kept_pieces() const {
  const PieceSet home = home_pieces();
  if (Goal(*layout_).with_home(home) == *this) return home;
  return std::nullopt;
}

uint64_t Goal::hash(uint64_t seed) const {
  uint64_t result = colours_.hash(seed);
  for (const Counter& counter : counters_) {
    for (const size_t piece : layout_->members(counter.pieces)) result = mix(result + piece);
    result = mix(result);
  }
  return result + hash_of_subgroups();
}

bool Goal::operator<(const Goal& other) const {
  const int order = colours_.compare(other.colours_);
  if (order != 0) return order < 0;
  return counters_ != other.counters_ ? counters_ < other.counters_
                                      : hash_of_subgroups() < other.hash_of_subgroups();
}

}  // namespace twistbook
