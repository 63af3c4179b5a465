#include "search/guide/view.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "puzzle/subgroup.h"

namespace twistbook {
namespace {

/// Stickers in groups, which can be merged.
class Partition {
 public:
  explicit Partition(const Layout& layout) : leaders_(StickerMap::counting(layout.stickers())) {}

  const StickerMap& leaders() const { return leaders_; }
  size_t leader_of(size_t sticker) const { return leaders_[sticker]; }
  void merge(size_t one, size_t other) {
    const auto [kept, lost] = std::minmax({leaders_[one], leaders_[other]});
    if (kept != lost) leaders_.replace(lost, kept);
  }
  void merge_along(const Puzzle& puzzle, const Moves& moves) {
    for (const MoveId move : moves) {
      const Effect& effect = puzzle.moves()[move].effect;
      for (size_t sticker = 0; sticker < effect.size(); ++sticker) merge(sticker, effect[sticker]);
    }
  }
  void merge_stickers_of(const Piece& piece) {
    for (size_t twist = 1; twist < piece.size; ++twist)
      merge(piece.first_sticker, piece.first_sticker + twist);
  }
  bool operator<(const Partition& other) const { return leaders_ < other.leaders_; }

 private:
  StickerMap leaders_;
};

/// The stickers that the goal does not tell apart, even by the colours beside them.
Partition partition_by(const Goal& goal) {
  const Layout& layout = goal.layout();
  Partition partition(layout);
  std::map<std::vector<size_t>, size_t> first_with;
  for (size_t sticker = 0; sticker < layout.stickers(); ++sticker) {
    const Piece& piece = layout.pieces()[layout.piece_of(sticker)];
    std::vector<size_t> colours = {piece.orbit};
    for (size_t steps = 0; steps < piece.size; ++steps)
      colours.push_back(goal.colours()[layout.beside(sticker, steps)]);
    if (piece.kind == PieceKind::paired) std::sort(colours.begin() + 1, colours.end());
    partition.merge(sticker, first_with.try_emplace(colours, sticker).first->second);
  }
  return partition;
}

double count_patterns(const Layout& layout, const Kin& kin, const StickerMap& colours) {
  std::map<size_t, size_t> so_far;  // by a piece's least colour
  double patterns = 1;
  size_t placed = 0;
  bool shows_every_twist = true;
  for (const size_t number : kin.pieces) {
    const Piece& piece = layout.pieces()[number];
    std::set<size_t> own;
    for (size_t twist = 0; twist < piece.size; ++twist)
      own.insert(colours[piece.first_sticker + twist]);
    const size_t twists = std::min(own.size(), kin.twists);
    patterns *= static_cast<double>(++placed * twists);
    patterns /= static_cast<double>(++so_far[*own.begin()]);
    shows_every_twist = shows_every_twist && own.size() == piece.size;
  }
  const bool lacks_a_twist = shows_every_twist && kin.keeps_twist_sum;
  return std::round(lacks_a_twist ? patterns / static_cast<double>(kin.twists) : patterns);
}

/// Whether a symmetry does no more than rename the colours.
bool renames(const Symmetry& symmetry, const View& view, const std::vector<size_t>& stickers) {
  std::vector<size_t> renamed(view.colours.size(), SIZE_MAX);
  return std::ranges::all_of(stickers, [&](size_t sticker) {
    const size_t image = symmetry.forward[sticker];
    size_t& name = renamed[view.colours[sticker]];
    if (name == SIZE_MAX) name = view.colours[image];
    return name == view.colours[image] && std::ranges::binary_search(stickers, image);
  });
}

/// Stickers with equal labels get one colour.
View coloured_by(const Layout& layout, const std::vector<size_t>& pieces,
                 const StickerMap& labels) {
  View view{pieces, StickerMap(layout.stickers())};
  std::map<size_t, size_t> colour_of;
  for (const size_t sticker : view.stickers(layout)) {
    const size_t next = colour_of.size();
    view.colours.set(sticker, colour_of.try_emplace(labels[sticker], next).first->second);
  }
  return view;
}

/// As few as will do, so that more patterns have codes.
StickerMap digits_for(const Layout& layout, std::span<const Kin> kins, const StickerMap& colours) {
  StickerMap digits(layout.stickers());
  std::set<size_t> done;
  for (const Kin& kin : kins) {
    std::set<size_t> own;
    for (const size_t number : kin.pieces) {
      const Piece& piece = layout.pieces()[number];
      for (size_t twist = 0; twist < (kin.can_twist ? piece.size : 1); ++twist)
        own.insert(colours[piece.first_sticker + twist]);
    }
    size_t digit = 0;
    for (const size_t colour : own) {
      if (!done.insert(colour).second && digits[colour] != digit) {
        for (size_t each = 0; each <= colours.largest(); ++each) digits.set(each, each);
        return digits;
      }
      digits.set(colour, digit++);
    }
  }
  return digits;
}

/// Gathers the views of one kin, each once.
class ViewList {
 public:
  ViewList(const Puzzle& puzzle, const Kin& kin, double most_patterns, std::vector<View>& views)
      : puzzle_(puzzle),
        layout_(puzzle.layout()),
        kin_(kin),
        most_patterns_(most_patterns),
        views_(views) {}

  /// The partition as it is, its twists alone and its places alone.
  void add_with_variants(Partition partition) {
    if (kin_.turns_in_a_circle) {
      add(partition);
      Partition twists = partition;
      for (const size_t piece : kin_.pieces) line_up(twists, kin_.pieces.front(), piece);
      add(twists);
    }
    for (const size_t piece : kin_.pieces) partition.merge_stickers_of(layout_.pieces()[piece]);
    add(partition);
  }

  /// Follows only the first few pieces, or only the last few.
  void add_parts_of(const Partition& whole) {
    for (const bool from_last : {false, true}) {
      std::vector<size_t> pieces = kin_.pieces;
      if (from_last) std::ranges::reverse(pieces);
      Partition partition = whole;
      for (const size_t piece : pieces) {
        partition.merge_stickers_of(layout_.pieces()[piece]);
        line_up(partition, pieces.front(), piece);
        add_with_variants(partition);
      }
    }
  }

  /// Cuts some pieces of one colour into halves, in each way that costs the view no symmetry.
  void add_halvings_of(const View& view) {
    for (const size_t piece : kin_.pieces) {
      const std::vector<size_t> alike = like(view, piece);
      if (alike.front() != piece) continue;
      for (const size_t other : alike) {
        const std::vector<size_t> block = block_with(view, piece, other);
        if (2 * block.size() == alike.size()) add_split(view, block);
      }
    }
  }

  /// A view of two colours, as many of each, that does not see which is which.
  void add_twinned(View view) {
    if (view.colours.largest() != 1 ||
        2 * like(view, kin_.pieces.front()).size() != kin_.pieces.size())
      return;
    view.twin = StickerMap(layout_.stickers());
    view.twin->set(0, 1);
    add(view);
  }

 private:
  /// Makes two pieces alike, first sticker for first sticker, unless they are alike already.
  void line_up(Partition& partition, size_t one, size_t other) const {
    const Piece& piece = layout_.pieces()[one];
    const size_t start = layout_.pieces()[other].first_sticker;
    for (size_t twist = 0; twist < piece.size; ++twist) {
      if (partition.leader_of(piece.first_sticker) == partition.leader_of(start + twist)) return;
    }
    for (size_t twist = 0; twist < piece.size; ++twist)
      partition.merge(piece.first_sticker + twist, start + twist);
  }

  /// The pieces that a view colours like this one.
  std::vector<size_t> like(const View& view, size_t piece) const {
    const auto least_colour = [&](size_t number) {
      const Piece& one = layout_.pieces()[number];
      size_t least = SIZE_MAX;
      for (size_t twist = 0; twist < one.size; ++twist)
        least = std::min(least, view.colours[one.first_sticker + twist]);
      return least;
    };
    std::vector<size_t> pieces = kin_.pieces;
    std::erase_if(pieces, [&](size_t other) { return least_colour(other) != least_colour(piece); });
    return pieces;
  }

  /// The fewest pieces that the view's symmetries move as a block, if these two are to be in one.
  std::vector<size_t> block_with(const View& view, size_t one, size_t other) const {
    Partition blocks(layout_);
    for (const Piece& piece : layout_.pieces()) blocks.merge_stickers_of(piece);
    const auto first_of = [&](size_t piece) { return layout_.pieces()[piece].first_sticker; };
    for (const Symmetry& symmetry : puzzle_.symmetries()) {
      if (view.kept_by[symmetry.number])
        blocks.merge(symmetry.forward[first_of(one)], symmetry.forward[first_of(other)]);
    }
    std::vector<size_t> block = like(view, one);
    std::erase_if(block, [&](size_t piece) {
      return blocks.leader_of(first_of(piece)) != blocks.leader_of(first_of(one));
    });
    return block;
  }

  /// Tells a block of pieces from the others of their colours.
  void add_split(const View& coarse, const std::vector<size_t>& block) {
    StickerMap labels = coarse.colours;
    const size_t colours = coarse.colours.largest() + 1;
    const std::vector<size_t> stickers = View{block, labels}.stickers(layout_);
    for (const size_t sticker : stickers) labels.set(sticker, labels[sticker] + colours);
    View view = coloured_by(layout_, kin_.pieces, labels);
    add(view);
    view.twin = StickerMap::counting(layout_.stickers());
    for (const size_t sticker : stickers) {
      for (const size_t other : view.stickers(layout_)) {
        if (labels[other] != coarse.colours[sticker]) continue;
        view.twin->set(view.colours[sticker], view.colours[other]);
        view.twin->set(view.colours[other], view.colours[sticker]);
      }
    }
    add(view, coarse.kept_by);
  }

  void add(const Partition& partition) {
    add(coloured_by(layout_, kin_.pieces, partition.leaders()));
  }

  void add(View view, const SymmetrySet& allowed = ~SymmetrySet()) {
    if (!seen_.emplace(view.colours, view.twin.has_value()).second) return;
    view.patterns = count_patterns(layout_, kin_, view.colours);
    if (view.patterns < 2 || view.patterns > most_patterns_) return;
    if (view.twin) view.patterns /= 2;
    view.digits = digits_for(layout_, {&kin_, 1}, view.colours);
    if (!view.has_codes()) return;
    const std::vector<size_t> stickers = view.stickers(layout_);
    for (const Symmetry& symmetry : puzzle_.symmetries())
      view.kept_by[symmetry.number] = allowed[symmetry.number] && renames(symmetry, view, stickers);
    views_.push_back(std::move(view));
  }

  const Puzzle& puzzle_;
  const Layout& layout_;
  const Kin& kin_;
  double most_patterns_;
  std::vector<View>& views_;
  std::set<std::pair<StickerMap, bool>> seen_;
};

}  // namespace

std::vector<Kin> kin_of(const MoveSet& moves) {
  const Puzzle& puzzle = moves.puzzle();
  const Layout& layout = puzzle.layout();
  Partition reach(layout);
  reach.merge_along(puzzle, moves.moves());
  Partition by_piece = reach;
  for (const Piece& piece : layout.pieces()) by_piece.merge_stickers_of(piece);
  std::map<size_t, Kin> by_leader;
  for (const size_t piece : layout.members(moves.touched()))
    by_leader[by_piece.leader_of(layout.pieces()[piece].first_sticker)].pieces.push_back(piece);

  std::vector<Kin> all;
  for (auto& [leader, kin] : by_leader) {
    const Piece& first = layout.pieces()[kin.pieces.front()];
    for (size_t twist = 0; twist < first.size; ++twist)
      kin.twists += reach.leader_of(first.first_sticker + twist) == leader ? 1 : 0;
    for (const Effect& effect : moves.effects()) {
      size_t sum = 0;
      for (const size_t piece : kin.pieces) {
        const size_t sticker = layout.pieces()[piece].first_sticker;
        sum += layout.twist_of(effect[sticker]);
        kin.can_twist |= layout.twist_of(effect[sticker]) != 0;
        for (size_t twist = 1; twist < first.size; ++twist)
          kin.turns_in_a_circle &= effect[sticker + twist] == layout.beside(effect[sticker], twist);
      }
      kin.keeps_twist_sum &= sum % first.size == 0;
    }
    all.push_back(std::move(kin));
  }
  return all;
}

View whole_view(const Goal& goal, std::span<const Kin> kins) {
  std::vector<size_t> pieces;
  for (const Kin& kin : kins) pieces.insert(pieces.end(), kin.pieces.begin(), kin.pieces.end());
  std::ranges::sort(pieces);
  View view = coloured_by(goal.layout(), pieces, partition_by(goal).leaders());
  view.digits = digits_for(goal.layout(), kins, view.colours);
  for (const Kin& kin : kins) view.patterns *= count_patterns(goal.layout(), kin, view.colours);
  return view;
}

std::vector<size_t> View::stickers(const Layout& layout) const {
  std::vector<size_t> all;
  for (const size_t piece : pieces) {
    for (size_t twist = 0; twist < layout.pieces()[piece].size; ++twist)
      all.push_back(layout.pieces()[piece].first_sticker + twist);
  }
  return all;
}

bool View::is_kept_by(const Layout& layout, const Effect& effect) const {
  return std::ranges::all_of(stickers(layout), [&](size_t sticker) {
    return colours[effect[sticker]] == colours[sticker];
  });
}

uint64_t View::key_of(const Layout& layout, const Effect& state) const {
  uint64_t key = subgroup ? subgroup->case_of(state) : 0;
  for (const size_t number : pieces) {
    const Piece& piece = layout.pieces()[number];
    for (size_t sticker = piece.first_sticker; sticker < piece.first_sticker + piece.size;
         ++sticker)
      key += mix((colours[sticker] + kMaxStickers) * kMaxStickers + state[sticker]);
  }
  return key;
}

bool View::has_codes() const {
  // One random base in a few hundred then gives no two patterns one code.
  constexpr double kMostPatternsHashed = 2.2e5;
  return patterns * (twin ? 2 : 1) <= kMostPatternsHashed ||
         (!subgroup && std::pow(digits.largest() + 1, pieces.size()) <= 0x1p32);
}

bool View::is_met_by(const Layout& layout, const Effect& state) const {
  return is_kept_by(layout, state) && (!subgroup || subgroup->contains(state));
}

std::vector<Moves> move_families(const MoveSet& moves) {
  const Puzzle& puzzle = moves.puzzle();
  std::vector<Moves> families;
  const auto add = [&](LayerSet layers, bool with_half_turns) {
    Moves family = moves.moves();
    std::erase_if(family, [&](MoveId move) {
      return (layers & puzzle.layer_of(move)) == 0 &&
             (!with_half_turns || puzzle.inverse(move) != move);
    });
    if (!family.empty() && family != moves.moves() && std::ranges::count(families, family) == 0)
      families.push_back(std::move(family));
  };
  add(0, true);
  for (const MoveId move : moves.moves()) {
    const LayerSet axis = puzzle.layer_of(move) | puzzle.commuting_with(move);
    add(axis, false);
    add(axis, true);
    add(~axis, true);
  }
  return families;
}

Goal goal_within(const Puzzle& puzzle, const Moves& family) {
  Partition partition(puzzle.layout());
  partition.merge_along(puzzle, family);
  return Goal(puzzle.layout()).with_labels(partition.leaders());
}

double most_cases_of(const MoveSet& moves, const Goal& goal) {
  const StickerMap colours = partition_by(goal).leaders();
  double cases = 1;
  for (const Kin& kin : kin_of(moves)) cases *= count_patterns(goal.layout(), kin, colours);
  return cases;
}

std::vector<View> views_of(const MoveSet& moves, const Goal& goal, double most_patterns,
                           bool in_fine_steps) {
  const Partition whole = partition_by(goal);
  std::set<Partition> partitions = {whole};
  for (const Moves& family : move_families(moves)) {
    Partition partition = whole;
    partition.merge_along(moves.puzzle(), family);
    partitions.insert(partition);
  }
  std::vector<View> views;
  for (const Kin& kin : kin_of(moves)) {
    ViewList list(moves.puzzle(), kin, most_patterns, views);
    const size_t first = views.size();
    for (const Partition& partition : partitions) list.add_with_variants(partition);
    const bool are_all_distinct = std::ranges::all_of(
        kin.pieces, [home = goal.home_pieces()](size_t piece) { return home[piece]; });
    for (size_t at = first, end = views.size(); in_fine_steps && are_all_distinct && at < end;
         ++at) {
      list.add_halvings_of(View(views[at]));
      list.add_twinned(views[at]);
    }
    list.add_parts_of(whole);
  }
  return views;
}

}  // namespace twistbook
