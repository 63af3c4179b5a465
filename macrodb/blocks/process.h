// A process as it is stored: where it is filed, and its string as a number.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "macrodb/blocks/packing.h"
#include "notation/shape.h"
#include "puzzle/symmetry_group.h"

namespace twistbook {

/// Where the strings for an effect and all its images are filed. Effects that change fewer pieces
/// come first. A few unlike effects share a place, so what is found there must be replayed.
struct Place {
  static constexpr int kPiecesShift = 52;
  static constexpr int kShapeShift = 32;
  static constexpr int kSpotBits = 48;

  uint64_t family = 0;  ///< how many pieces change, and then a hash of which, up to symmetry
  uint64_t spot = 0;    ///< a hash of the shape, and then one of the effect

  static Place first_with(size_t pieces) { return {uint64_t{pieces} << kPiecesShift, 0}; }
  static constexpr Place past_all() { return {INT64_MAX, 0}; }
  /// The bits of a spot that stand for a shape.
  static uint64_t spot_of(uint64_t shape_hash) {
    return shape_hash >> (64 - kSpotBits + kShapeShift) << kShapeShift;
  }

  size_t pieces() const { return family >> kPiecesShift; }
  uint64_t first_spot_of_shape() const { return spot >> kShapeShift << kShapeShift; }
  Place next() const { return {family, spot + 1}; }
  Place next_family() const { return {family + 1, 0}; }

  auto operator<=>(const Place&) const = default;
};

/// What the strings that are stored together have in common.
struct Shelf {
  uint8_t length = 0;   ///< in htm
  uint8_t layers = 0;   ///< they and their images turn none but so many of the puzzle's first
  uint8_t breadth = 0;  ///< 0 for two layers; 1 for three, or two besides half turns; 2 for more

  /// Whether some moves, whose shelf this is, could make an image of a string of the other.
  bool may_make(const Shelf& other) const {
    return other.layers <= layers && other.breadth <= breadth;
  }
  auto operator<=>(const Shelf&) const = default;
};

/// A string that stands for all its rotated, mirrored and inverse images.
struct Process {
  Place place;
  BigNumber string = {};
  Shelf shelf = {};
  uint32_t era = 0;  ///< in which it was added; 0 for one that is not stored yet

  bool operator==(const Process& other) const {
    return place == other.place && string == other.string && shelf == other.shelf;
  }
  bool operator<(const Process& other) const {
    return std::tie(shelf, place, string) < std::tie(other.shelf, other.place, other.string);
  }
};

/// Which of its images is written for a string.
enum class Image : uint8_t {
  least,     ///< as for every process
  as_found,  ///< as for a search's candidates
};

/// Turns strings into processes and back. Safe to share among threads.
class ProcessCodec {
 public:
  explicit ProcessCodec(const Puzzle& puzzle);

  const Puzzle& puzzle() const { return group_.puzzle(); }
  const SymmetryGroup& group() const { return group_; }

  Place place_of(const Effect& effect) const;
  /// The same, given the top bits of the key of its class.
  Place place_of(const Effect& effect, uint32_t class_hash) const;
  /// For a string, or for a set of moves, whose length then means nothing.
  Shelf shelf_of(std::span<const MoveId> moves) const;
  /// Replays `word`, which may be any member of its class.
  Process process_of(const Word& word) const;
  /// For a canonical string that is that image already, and has been replayed.
  Process pack(const Word& word, const Place& place, Image image) const;
  /// Nothing if it holds no string.
  std::optional<Word> unpack(const Process& process, Image image) const;

  /// The same for every member of a class, in every library, and for no other class.
  std::string id_of(const Word& word) const;
  /// The least member, if that is an id of this puzzle.
  std::optional<Word> word_with_id(std::string_view id) const;
  /// What libraries up to format 5 had for the id of a least member. It vouches for their rows.
  int64_t old_id_of(const Word& word) const;

  /// Reads a string that is stored as text: nothing unless it is canonical, and spelt with single
  /// spaces.
  std::optional<Word> read(std::string_view moves) const;

 private:
  /// A random number for where each of a few symmetries takes a piece. They fit in registers.
  using Weights = std::array<uint64_t, 12>;

  uint64_t family_of(const PieceSet& moved) const;

  SymmetryGroup group_;
  std::vector<uint8_t> layers_by_move_;  ///< as a shelf counts them
  /// By `Image`, and by that count of layers.
  std::array<std::map<size_t, Packing>, 2> packings_;
  std::vector<Weights> piece_weights_;  ///< by those symmetries, and then by piece
};

}  // namespace twistbook
