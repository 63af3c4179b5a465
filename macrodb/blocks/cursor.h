// Goes through stored processes in order, by steps or by leaps.
#pragma once

#include "macrodb/blocks/block_reader.h"

namespace twistbook {

/// It only moves forward, and reads nothing before the first `seek`.
class PileCursor {
 public:
  PileCursor(BlockReader& reader, const Pile& pile) : reader_(&reader), pile_(&pile) {}

  const Pile& pile() const { return *pile_; }
  bool is_done() const { return process_.place == Place::past_all(); }
  const Process& process() const { return process_; }
  uint32_t block_number() const { return block_->label().number; }
  /// This one, and the others of its block that follow.
  std::span<const Place> places_ahead() const {
    return std::span(block_->places()).subspan(place_);
  }
  uint32_t row_number() const { return static_cast<uint32_t>(row_); }

  /// To the first row that is not before this one.
  void seek(const Place& place, const BigNumber& string = {}) {
    if (!block_ || std::tie(process_.place, process_.string) < std::tie(place, string))
      leap(place, string);
  }
  void next();

 private:
  void leap(const Place& place, const BigNumber& string);
  void enter(BlockReader::Held block);
  /// Returns false if there is none.
  bool enter_next_block();

  BlockReader* reader_;
  const Pile* pile_;
  BlockReader::Held block_;
  size_t place_ = 0;
  size_t row_ = 0;
  Process process_;
  Process last_;  ///< of the block
};

/// Several piles as one. At each place, the shortest strings come first.
class Cursor {
 public:
  /// Over those of the catalogue that `is_wanted` accepts.
  Cursor(BlockReader& reader, const std::function<bool(const Pile&)>& is_wanted);

  const std::vector<PileCursor>& piles() const { return piles_; }
  bool is_done() const { return piles_.empty() || piles_[least_].is_done(); }
  const Process& process() const { return piles_[least_].process(); }
  const Pile& pile() const { return piles_[least_].pile(); }
  Word word() const { return reader_->word_of(process(), pile().owner.image()); }

  /// Returns whether there is a row at that very place.
  bool seek(const Place& place);
  /// For the piles of one shelf. Returns whether one has this process; only then is it there.
  bool seek(const Process& process);
  void next();

 private:
  void find_least();

  BlockReader* reader_;
  std::vector<PileCursor> piles_;
  size_t least_ = 0;
};

}  // namespace twistbook
