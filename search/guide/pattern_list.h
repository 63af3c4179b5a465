// Every pattern of one view, numbered. It is needed only to build a table.
#pragma once

#include "search/guide/perfect_hash.h"
#include "search/guide/view.h"

namespace twistbook {

/// What each piece's colour is multiplied by in a pattern's code.
std::vector<uint32_t> code_weights(const View& view, uint32_t base);

class PatternList {
 public:
  /// The view's own colours are number 0.
  PatternList(const MoveSet& moves, const View& view);

  size_t size() const { return codes_.size(); }
  /// The base for `code_weights` at which all the codes differ.
  uint32_t base() const { return base_; }
  const std::vector<uint16_t>& pilots() const { return pilots_; }
  size_t slot_of(uint32_t number) const {
    return PerfectHash(size(), pilots_.data()).slot_of(codes_[number]);
  }

  /// How a move or a symmetry acts on patterns.
  struct Action {
    std::vector<size_t> sources;    ///< of each piece's first sticker
    std::vector<uint32_t> renamed;  ///< by colour
  };
  Action action_of(MoveId move) const;
  /// It must keep the view.
  Action action_of(const Symmetry& symmetry) const;
  uint32_t after(uint32_t number, const Action& action) const;

 private:
  Action bringing(const Effect& sources) const;
  void list_patterns(const MoveSet& moves);
  void choose_codes();
  const uint8_t* pattern(size_t number) const { return &patterns_[number * pattern_bytes_]; }
  uint32_t colour_at(size_t number, size_t sticker) const;

  const Puzzle& puzzle_;
  const View& view_;
  std::vector<size_t> places_;  ///< the first sticker of each piece
  /// Of each, only the stickers from the view's first to its last.
  std::vector<uint8_t> patterns_;
  size_t first_sticker_ = 0;
  size_t pattern_bytes_ = 0;
  uint32_t base_ = 0;
  std::vector<uint32_t> weights_;
  std::vector<uint32_t> codes_;
  std::vector<uint16_t> pilots_;
  std::vector<uint32_t> number_in_slot_;
};

}  // namespace twistbook
