// Every pattern of one view, numbered. It is needed only to build a table.
#pragma once

#include "search/guide/perfect_hash.h"
#include "search/guide/view.h"

namespace twistbook {

/// What each piece's colour is multiplied by in a pattern's code.
std::vector<uint32_t> code_weights(const View& view, uint32_t base);
/// For a view of a subgroup, whose code is no such sum.
uint32_t code_of_case(const Layout& layout, const View& view, const Effect& state, uint32_t base);

class PatternList {
 public:
  /// The view's own colours are number 0. Twins have one number, and a code each.
  PatternList(const MoveSet& moves, const View& view);

  size_t size() const { return listed_.size(); }
  size_t codes() const { return codes_.size(); }
  /// The base at which all the codes differ.
  uint32_t base() const { return base_; }
  const std::vector<uint16_t>& pilots() const { return pilots_; }
  const std::vector<uint32_t>& numbers_by_slot() const { return number_in_slot_; }
  /// The numbers of those that meet the view.
  std::vector<uint32_t> goals() const;

  /// How a move or a symmetry acts on patterns.
  struct Action {
    std::vector<size_t> sources;    ///< of each piece's first sticker
    std::vector<uint32_t> renamed;  ///< by colour: the digit of the one that it becomes
    Effect first;                   ///< a state comes between these two
    Effect last;
  };
  Action action_of(MoveId move) const;
  /// It must keep the view.
  Action action_of(const Symmetry& symmetry) const;
  uint32_t after(uint32_t number, const Action& action) const {
    return number_in_slot_[slot_of(code_after(listed_[number], action))];
  }

 private:
  Action action_between(const Effect& first, const Effect& last) const;
  void list_patterns(const MoveSet& moves);
  void list_cases(const MoveSet& moves);
  void choose_codes();
  void number_patterns();
  size_t slot_of(uint32_t code) const { return PerfectHash(codes(), pilots_.data()).slot_of(code); }
  /// These take a pattern's place in the order of listing.
  uint32_t code_after(size_t at, const Action& action) const;
  const uint8_t* pattern(size_t at) const { return &patterns_[at * pattern_bytes_]; }

  const Puzzle& puzzle_;
  const View& view_;
  std::vector<size_t> places_;  ///< the first sticker of each piece
  /// Of each, only the stickers from the view's first to its last.
  std::vector<uint8_t> patterns_;
  std::vector<Effect> cases_;  ///< in their place, for a subgroup: a state of each
  size_t first_sticker_ = 0;
  size_t pattern_bytes_ = 0;
  uint32_t base_ = 0;
  std::vector<uint32_t> weights_;
  std::vector<uint32_t> codes_;
  std::vector<uint16_t> pilots_;
  std::vector<uint32_t> number_in_slot_;
  std::vector<uint32_t> listed_;  ///< by number: its place in the order of listing
};

}  // namespace twistbook
