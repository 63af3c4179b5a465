// The join's keys.
#pragma once

#include <span>
#include <vector>

#include "search/join/meeting.h"

namespace twistbook {

/// Hashes the patterns that strings reach from one side of a meeting.
/// A hash word is the XOR of one share for each coloured piece, chosen by where that piece lies.
/// There is a word for each symmetric image of the pattern. A *row* is one piece lying in one way.
class PatternHash {
 public:
  PatternHash(const Meeting& meeting, const StickerMap& origin);

  size_t pieces() const { return home_rows_.size(); }
  size_t words() const { return words_; }
  size_t images() const { return images_; }
  size_t table_size() const { return rows_ * words_ * kLanes; }
  /// About the most classes of patterns that can be reached.
  double key_bound() const { return std::max(1.0, pattern_bound_ / static_cast<double>(images_)); }

  /// Appends the row of each piece after `word`.
  void append_rows(const Word& word, std::vector<uint32_t>& rows) const;
  /// Sets one lane of a `LaneJob` table to the shares that each row has after `suffix`.
  void fill_lane(const Word& suffix, size_t lane, uint16_t* table) const;

 private:
  using Placement = std::vector<size_t>;  ///< where each of a piece's stickers is

  void add_piece(const Meeting& meeting, const StickerMap& origin, const Piece& piece);
  uint32_t follow(uint32_t row, const Word& word) const;

  size_t images_;
  size_t words_;
  size_t turns_;
  size_t rows_ = 0;
  double pattern_bound_ = 1;
  std::vector<uint32_t> home_rows_;
  std::vector<uint32_t> next_row_;  ///< [row][turn]
  std::vector<uint16_t> shares_;    ///< [row][word]
  std::vector<size_t> taken_by_orbit_;
};

}  // namespace twistbook
