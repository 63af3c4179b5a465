// The sealed list of all that a library holds for a puzzle. A proof says that no shorter string is
// stored, so a lost block must not pass for an absent one: this says which blocks there must be.
#pragma once

#include <numeric>

#include "macrodb/blocks/block.h"

namespace twistbook {

/// The unfinished length of a search that some strings are candidates of. Processes have none.
struct Owner {
  int64_t search = 0;
  int length = 0;  ///< in the search's metric

  Image image() const { return search == 0 ? Image::least : Image::as_found; }
  auto operator<=>(const Owner&) const = default;
};

/// A row of blocks of one shelf, in order. A shelf has a few piles, and no process is in two.
struct Pile {
  /// Some tens of thousands of rows.
  static constexpr uint32_t kMostBlocksOfSmallPile = 40;

  int64_t id = 0;
  Owner owner = {};
  Shelf shelf = {};
  int64_t addition = 0;  ///< the latest that it has rows of
  /// What comes before this row of this block has been merged into another pile.
  uint32_t first_block = 0;
  uint32_t first_row = 0;
  uint32_t end_block = 0;
  std::vector<uint64_t> by_pieces = {};  ///< rows, by how many pieces they change

  /// Once so, it stays so.
  bool is_large() const { return end_block > kMostBlocksOfSmallPile; }
  bool is_on(const Owner& whose, const Shelf& which) const {
    return owner == whose && shelf == which;
  }
  bool shares_shelf_with(const Pile& other) const { return is_on(other.owner, other.shelf); }
  bool has_processes() const { return owner.search == 0; }
  uint64_t rows() const { return std::reduce(by_pieces.begin(), by_pieces.end()); }
  uint64_t rows_with(size_t pieces) const {
    return pieces < by_pieces.size() ? by_pieces[pieces] : 0;
  }
  BlockLabel label_of(uint32_t block) const { return {id, block, shelf, owner.image()}; }
};

/// By owner, then by shelf, and then oldest first.
using Catalogue = std::vector<Pile>;

std::string write_catalogue(const Catalogue& piles, Key puzzle);
/// Nothing unless it is sound.
std::optional<Catalogue> read_catalogue(std::string_view bytes, Key puzzle);

}  // namespace twistbook
