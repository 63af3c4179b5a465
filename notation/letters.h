// Blindfold letters for cycles, in and out.
#pragma once

#include <map>

#include "puzzle/puzzle.h"

namespace twistbook {

/// Reads a sticker's name in either case, or throws and calls it `what`.
size_t parse_sticker(const Layout& layout, std::string_view name, std::string_view what);

/// Swaps the piece in the buffer with each target in turn, so two targets make the cycle
/// buffer-X-Y.
Effect shoot_to(const Layout& layout, size_t buffer, std::span<const size_t> targets);

/// The places that the puzzle's turns can take a sticker to. A big cube's wing has only one of its
/// two among them.
std::bitset<kMaxStickers> places_of(const Puzzle& puzzle, size_t sticker);

/// A blindfold solver's letters for the stickers of one buffer's orbit.
class LetterScheme {
 public:
  /// `scheme` is empty or "speffz"; or a letter for each sticker, in Speffz's order; or pairs, as
  /// in "UB=A UR=B". Its letters may be any characters.
  LetterScheme(const Puzzle& puzzle, size_t buffer, std::string_view scheme);

  size_t buffer() const { return buffer_; }
  bool has_letters() const { return !letters_.empty(); }
  /// Empty if the sticker has none.
  std::string letter_of(size_t sticker) const {
    const auto found = letters_.find(sticker);
    return found != letters_.end() ? found->second : "";
  }
  std::optional<size_t> find(std::string_view letter) const;
  /// The effect of a letter pair, or of a whole memo.
  Effect parse(std::string_view letters) const;
  /// The stickers to shoot to, for what `effect` does in this orbit. New cycles start at the
  /// earliest letter.
  std::vector<size_t> targets(const Effect& effect) const;
  /// The same as letter pairs.
  std::string format(const Effect& effect) const;

 private:
  void assign(size_t sticker, std::string_view letter);
  bool is_in_orbit(size_t sticker) const { return places_[sticker]; }

  const Layout& layout_;
  size_t buffer_;
  std::bitset<kMaxStickers> places_;
  std::vector<size_t> order_;
  std::map<size_t, std::string> letters_;
};

}  // namespace twistbook
