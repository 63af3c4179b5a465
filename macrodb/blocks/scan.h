// Finds stored processes by what they are like, leaping over those that cannot be so.
#pragma once

#include "macrodb/blocks/cursor.h"
#include "puzzle/move_set.h"

namespace twistbook {

/// Some processes of one length. A scan gives all that have an image as described, and may give a
/// few others.
struct Selection {
  int length = 0;
  Place from = {};
  Place to = Place::past_all();  ///< the first that is left out
  std::optional<Shelf> moves = {};
  int64_t first_era = 0;
  std::function<bool(const Pile&)> reads = nullptr;  ///< if only some piles are to be read
  std::vector<PieceSet> unmoved = {};                ///< if any, one of these sets does not change
  std::optional<size_t> stickers = {};               ///< of the pieces that change
  std::optional<uint64_t> shape = {};                ///< as in a place
  std::optional<std::vector<Place>> places = {};     ///< only these, which are sorted

  void change_between(size_t fewest_pieces, size_t most_pieces);
  /// Leave alone any one of these sets.
  void keep_one_of(const Puzzle& puzzle, const std::vector<PieceSet>& sets);
  /// As many of each kind of piece.
  void have_kinds(const Shape& kinds);
  void have_cycles(const Shape& cycles);

  /// How many rows of this pile a scan may have to read.
  uint64_t rows_in(const Pile& pile) const;
};

/// Those that change fewest pieces come first. The selection must outlive it.
class Scan {
 public:
  Scan(BlockReader& reader, const Selection& selection);

  /// Moves to the first or the next. Returns false if there is none.
  bool next();
  /// Leaves out the rest of this place.
  void skip_place() { skips_place_ = true; }

  const Process& process() const { return cursor_.process(); }
  Word word() const { return cursor_.word(); }

 private:
  bool has_wanted_family();
  Place first_wanted_from(const Place& place) const;

  const Puzzle* puzzle_;
  const Selection* selection_;
  Cursor cursor_;
  bool has_begun_ = false;
  bool skips_place_ = false;
  std::optional<uint64_t> wanted_family_;
};

}  // namespace twistbook
