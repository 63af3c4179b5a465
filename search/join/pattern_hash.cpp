#include "search/join/pattern_hash.h"

#include <algorithm>

namespace twistbook {
namespace {

/// A key has 48 bits, which fewer than four 16-bit words, taken in any order, cannot fill.
constexpr size_t kFewestWords = 4;

}  // namespace

PatternHash::PatternHash(const Meeting& meeting, const StickerMap& origin)
    : images_(meeting.group().members().size()),
      words_((kFewestWords + images_ - 1) / images_ * images_),
      turns_(meeting.puzzle().turn_count()),
      taken_by_orbit_(meeting.puzzle().layout().orbits().size()) {
  const Layout& layout = meeting.puzzle().layout();
  for (const size_t member : layout.members(meeting.moves().touched())) {
    const Piece& piece = layout.pieces()[member];
    bool is_coloured = false;
    for (size_t twist = 0; twist < piece.size; ++twist)
      is_coloured = is_coloured || origin[piece.first_sticker + twist] != 0;
    if (is_coloured) add_piece(meeting, origin, piece);
  }
}

void PatternHash::add_piece(const Meeting& meeting, const StickerMap& origin, const Piece& piece) {
  std::vector<Placement> placements(1);
  for (size_t i = 0; i < piece.stickers(); ++i) placements[0].push_back(piece.first_sticker + i);
  // Where its first sticker is tells how a piece lies. One in four dimensions needs two.
  const size_t stickers = meeting.puzzle().layout().stickers();
  const size_t second = piece.kind == PieceKind::paired ? 1 : 0;
  std::vector<uint32_t> known(second == 0 ? stickers : stickers * stickers, UINT32_MAX);
  const auto slot_of = [&](size_t first_place, size_t second_place) -> uint32_t& {
    return known[first_place + second * stickers * second_place];
  };
  slot_of(placements[0][0], placements[0][second]) = 0;
  for (size_t done = 0; done < placements.size(); ++done) {
    next_row_.resize(next_row_.size() + turns_);
    for (const MoveId move : meeting.moves().moves()) {
      const Effect& effect = meeting.puzzle().moves()[move].effect;
      uint32_t& number = slot_of(effect[placements[done][0]], effect[placements[done][second]]);
      if (number == UINT32_MAX) {
        number = static_cast<uint32_t>(placements.size());
        Placement next = placements[done];
        for (size_t& place : next) place = effect[place];
        placements.push_back(std::move(next));
      }
      next_row_[(rows_ + done) * turns_ + move] = static_cast<uint32_t>(rows_ + number);
    }
  }
  const int bits = stickers <= kWidestInBytes ? 8 : 16;
  for (const Placement& placement : placements) {
    for (size_t word = 0; word < words_; ++word) {
      const size_t member = word % images_;
      uint64_t share = 0;
      for (size_t i = 0; i < placement.size(); ++i) {
        const uint64_t colour = meeting.renamed_colour(member, origin[piece.first_sticker + i]);
        const uint64_t place = meeting.group().members()[member]->forward[placement[i]];
        if (colour != 0) share ^= mix(((word / images_) << bits | colour) << bits | place);
      }
      shares_.push_back(static_cast<uint16_t>(share));
    }
  }
  size_t& taken = taken_by_orbit_[piece.orbit];
  pattern_bound_ *= static_cast<double>(placements.size() - std::min(taken, placements.size() - 1));
  taken += piece.stickers();
  home_rows_.push_back(static_cast<uint32_t>(rows_));
  rows_ += placements.size();
}

uint32_t PatternHash::follow(uint32_t row, const Word& word) const {
  for (const MoveId move : word) row = next_row_[row * turns_ + move];
  return row;
}

void PatternHash::append_rows(const Word& word, std::vector<uint32_t>& rows) const {
  for (const uint32_t home : home_rows_) rows.push_back(follow(home, word));
}

void PatternHash::fill_lane(const Word& suffix, size_t lane, uint16_t* table) const {
  for (uint32_t row = 0; row < rows_; ++row) {
    const uint16_t* shares = &shares_[follow(row, suffix) * words_];
    for (size_t word = 0; word < words_; ++word)
      table[(row * words_ + word) * kLanes + lane] = shares[word];
  }
}

}  // namespace twistbook
