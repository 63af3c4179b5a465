#include "solver/cases/blindfold_sets.h"

#include "base/budget.h"
#include "base/error.h"
#include "base/text.h"

namespace twistbook {
namespace {

/// Makes the cases of one orbit.
class OrbitCases {
 public:
  OrbitCases(const Puzzle& puzzle, size_t orbit, const LetterScheme* letters)
      : layout_(puzzle.layout()),
        letters_(letters),
        moving_(layout_.parse_pieces(layout_.orbits()[orbit])) {
    for (size_t sticker = 0; sticker < layout_.stickers(); ++sticker) {
      if (moving_[layout_.piece_of(sticker)]) stickers_.push_back(sticker);
      if (moving_[layout_.piece_of(sticker)]) places_[sticker] = places_of(puzzle, sticker);
    }
  }

  /// Each is named for the cycle that solves it.
  CaseSet three_cycles() const {
    CaseSet set = empty_set("3-cycles", moving_);
    for_each_pair([&](size_t buffer, size_t first) {
      for (const size_t second : stickers_) {
        if (!is_target(buffer, second) || layout_.piece_of(first) == layout_.piece_of(second))
          continue;
        if (set.cases.size() == kMostCasesInSet)
          reject("there are more than {} such cycles: give ‹buffer›", kMostCasesInSet);
        const Effect cycle = shoot_to(layout_, buffer, std::array{first, second});
        const std::string name =
            fmt::format("{}-{}-{}", layout_.sticker_name(buffer), layout_.sticker_name(first),
                        layout_.sticker_name(second));
        set.cases.push_back({name + letters_of(cycle), cycle.inverse()});
      }
    });
    return set;
  }

  /// The buffer and one other piece, each turned where it stands. The name says what the string
  /// does to the other.
  CaseSet turned_in_place(std::string_view name) const {
    CaseSet set = empty_set(name, moving_);
    for_each_pair([&](size_t buffer, size_t other) {
      const size_t steps = layout_.twist_of(other);
      if (steps == 0) return;
      const size_t home = other - steps;
      const Effect effect = shoot_to(layout_, buffer, std::array{home, other});
      const bool is_flip = layout_.pieces()[layout_.piece_of(other)].twists() == 2;
      const bool is_clockwise = effect[home] == layout_.beside(home, 1);
      set.cases.push_back({fmt::format("{} {} with {}", layout_.sticker_name(home),
                                       is_flip        ? "flipped"
                                       : is_clockwise ? "clockwise"
                                                      : "anticlockwise",
                                       layout_.sticker_name(buffer)),
                           effect.inverse()});
    });
    return set;
  }

  /// The buffer swaps with one target, while `also` is done.
  CaseSet parity(const Effect& also) const {
    CaseSet set = empty_set("parity", moving_ | layout_.moved_by(also));
    for_each_pair([&](size_t buffer, size_t target) {
      if (letters_ == nullptr && buffer != stickers_.front()) return;
      const Effect swap = shoot_to(layout_, buffer, std::array{target});
      set.cases.push_back(
          {layout_.sticker_name(target) + letters_of(swap), swap.then(also).inverse()});
    });
    return set;
  }

 private:
  CaseSet empty_set(std::string_view name, const PieceSet& moving) const {
    return {std::string(name), Goal(layout_).with_home(layout_.all_pieces() & ~moving),
            Goal(layout_).with_home(layout_.all_pieces())};
  }

  /// With no buffer given, each case starts at its first piece.
  bool is_target(size_t buffer, size_t sticker) const {
    if (!places_.at(buffer)[sticker]) return false;
    return letters_ != nullptr ? layout_.piece_of(sticker) != layout_.piece_of(buffer)
                               : layout_.piece_of(sticker) > layout_.piece_of(buffer);
  }

  void for_each_pair(const std::function<void(size_t, size_t)>& visit) const {
    for (const size_t buffer : stickers_) {
      if (letters_ != nullptr ? buffer != letters_->buffer() : layout_.twist_of(buffer) != 0)
        continue;
      for (const size_t target : stickers_) {
        heed_budget("listing the cases");
        if (is_target(buffer, target)) visit(buffer, target);
      }
    }
  }

  std::string letters_of(const Effect& effect) const {
    return letters_ != nullptr && letters_->has_letters()
               ? fmt::format(" ({})", letters_->format(effect))
               : "";
  }

  const Layout& layout_;
  const LetterScheme* letters_;
  PieceSet moving_;
  std::vector<size_t> stickers_;
  std::map<size_t, std::bitset<kMaxStickers>> places_;  ///< that each of those can reach
};

const Piece& first_piece_of(const Layout& layout, size_t orbit) {
  return *std::ranges::find(layout.pieces(), orbit, &Piece::orbit);
}

std::vector<size_t> orbits_named(const Puzzle& puzzle, std::string_view name) {
  const Layout& layout = puzzle.layout();
  std::vector<size_t> orbits;
  for (size_t orbit = 0; orbit < layout.orbits().size(); ++orbit) {
    std::string stem = layout.orbits()[orbit];
    if (puzzle.spec().frame_is_centres && contains(puzzle.spec().frame, layout.parse_pieces(stem)))
      continue;
    if (stem.ends_with('s')) stem.pop_back();
    const Piece& first = first_piece_of(layout, orbit);
    const bool can_turn =
        places_of(puzzle, first.first_sticker)[layout.beside(first.first_sticker, 1)];
    const size_t stickers = can_turn ? first.stickers() : 1;
    if (name == "3-cycles" || name == stem + "-3-cycles" || name == "parity" ||
        (name == "flips" && stickers == 2) || (name == "twists" && stickers == 3))
      orbits.push_back(orbit);
  }
  return orbits;
}

/// Unless they are named, the first two pieces of another orbit, if there is one: UF and UR.
Effect swap_beside(const Puzzle& puzzle, size_t orbit, const std::optional<std::string>& named) {
  const Layout& layout = puzzle.layout();
  std::vector<size_t> stickers;
  if (named) {
    for (const std::string& name : split(*named, " ,-()"))
      stickers.push_back(parse_sticker(layout, name, "‹swap›"));
    const auto orbit_of = [&](size_t at) {
      return layout.pieces()[layout.piece_of(stickers[at])].orbit;
    };
    if (stickers.size() != 2 || layout.piece_of(stickers[0]) == layout.piece_of(stickers[1]) ||
        orbit_of(0) != orbit_of(1) || orbit_of(0) == orbit)
      reject("‹swap› is two pieces of one kind, which is not the buffer's, as in UF,UR");
  }
  for (const size_t other : orbits_named(puzzle, "parity")) {
    const std::vector<size_t> pieces = layout.members(layout.parse_pieces(layout.orbits()[other]));
    if (other != orbit && stickers.empty() && pieces.size() >= 2)
      stickers = {layout.pieces()[pieces[0]].first_sticker,
                  layout.pieces()[pieces[1]].first_sticker};
  }
  return stickers.empty() ? puzzle.identity()
                          : shoot_to(layout, stickers[0], std::array{stickers[1]});
}

}  // namespace

std::vector<std::string> blindfold_set_names(const Puzzle& puzzle) {
  std::vector<std::string> names = {"3-cycles", "flips", "twists", "parity"};
  std::erase_if(names, [&](const std::string& name) { return !is_blindfold_set(puzzle, name); });
  return names;
}

bool is_blindfold_set(const Puzzle& puzzle, std::string_view name) {
  return !orbits_named(puzzle, name).empty();
}

std::vector<CaseSet> blindfold_sets(const Puzzle& puzzle, std::string_view name,
                                    const LetterScheme* letters,
                                    const std::optional<std::string>& swap) {
  const Layout& layout = puzzle.layout();
  std::vector<size_t> orbits = orbits_named(puzzle, name);
  if (letters != nullptr) {
    const size_t own = layout.pieces()[layout.piece_of(letters->buffer())].orbit;
    std::erase_if(orbits, [&](size_t orbit) { return orbit != own; });
  } else if (name == "parity" && !orbits.empty()) {
    // The corners, on the cubes.
    orbits = {orbits.back()};
  }
  if (orbits.empty()) reject("the buffer is not among the pieces of {}", name);
  std::vector<CaseSet> sets;
  for (const size_t orbit : orbits) {
    const OrbitCases cases(puzzle, orbit, letters);
    sets.push_back(name == "parity"             ? cases.parity(swap_beside(puzzle, orbit, swap))
                   : name.ends_with("3-cycles") ? cases.three_cycles()
                                                : cases.turned_in_place(name));
  }
  return sets;
}

}  // namespace twistbook
