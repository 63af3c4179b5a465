#include "search/guide/table_plan.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "search/listing/pattern_classes.h"

namespace twistbook {
namespace {

/// A smaller table's first view stays in the last cache.
constexpr double kMostLeadPatternsInCache = 1.1e6;
/// From here each step in size is worth the time that planning it takes.
constexpr double kLeastBytesInFineSteps = 1e9;
/// Listing a pattern takes as long as filling so many bytes of a table.
constexpr double kBytesForPattern = 40;
/// A pattern that is its own image makes a row all the same.
constexpr double kRowsForClass = 1.03;
/// Exact distances are worth twice the room while a table is this small.
constexpr double kMostBytesExact = 1 << 23;
constexpr double kBytesForLesserTable = 1 << 21;
/// What moves and symmetries do to the patterns counts only where it takes more than this.
constexpr double kFreeBytesOfLinks = 1 << 23;
/// Measured on the cube, where three sides leave no move.
constexpr double kGainFromBarring = 3;

double most_lead_patterns(double bytes) {
  return std::min(bytes / kBytesForPattern, bytes >= kLeastBytesInFineSteps
                                                ? TablePlan::kMostLeadPatterns
                                                : kMostLeadPatternsInCache);
}

double bytes_of_table(double lead, double row, double symmetries, unsigned bits, size_t moves) {
  const double rows = std::min(lead, kRowsForClass * lead / symmetries + std::sqrt(lead));
  const double links = sizeof(uint32_t) * (lead + rows * static_cast<double>(moves));
  return rows * std::ceil(row / TablePlan::kBlock) * (double{TablePlan::kBlock} * bits / 8 + 1) +
         std::max(0.0, links - kFreeBytesOfLinks);
}

/// Which pairs of stickers some views tell apart.
using Distinctions = std::vector<std::bitset<kMaxStickers>>;

class Planner {
 public:
  Planner(const MoveSet& moves, const Goal& goal, double bytes, bool is_two_ended)
      : puzzle_(moves.puzzle()),
        views_(views_of(moves, goal, most_lead_patterns(bytes), bytes >= kLeastBytesInFineSteps)),
        group_(symmetries_keeping(moves, {&goal}).members()),
        is_two_ended_(is_two_ended),
        has_long_moves_(indivisible_moves(moves).back().length > 1),
        seen_(puzzle_.layout().stickers()) {
    for (const Symmetry* symmetry : group_) allowed_.set(symmetry->number);
    for (const MoveId move : moves.moves()) {
      std::bitset<256>& images = images_of_move_.emplace_back();
      for (const Symmetry* symmetry : group_) images.set(symmetry->turn_image[move]);
    }
    std::ranges::stable_sort(views_, std::greater(), &View::patterns);
    for (const View& view : views_) {
      const std::vector<size_t> stickers = view.stickers(puzzle_.layout());
      const Piece& first = puzzle_.layout().pieces()[view.pieces.front()];
      const size_t colours = view.colours.largest() + 1;
      const bool shows_twists = std::ranges::any_of(stickers, [&](size_t sticker) {
        return view.colours[sticker] != view.colours[puzzle_.layout().beside(sticker, 1)];
      });
      sights_.push_back({shows_twists, !shows_twists || colours > first.size, {}});
      for (const Effect& effect : moves.effects()) {
        const StickerMap pattern = view.colours.scattered(effect);
        sights_.back().after_move.push_back(pattern == view.colours ? 0 : pattern.hash());
      }
    }
  }

  /// The strongest that tells apart something that no earlier one did.
  std::optional<TablePlan> next_table(double bytes) {
    is_new_.clear();
    for (const View& view : views_) is_new_.push_back(sees_more(view));
    best_.reset();
    best_merit_ = 0;
    std::vector<size_t> chosen;
    extend(chosen, allowed_, bytes);
    if (!best_) return std::nullopt;
    TablePlan table = std::move(*best_);
    find_sides(table);
    for (const View& view : table.views) {
      for (const Symmetry* side : table.sides) note_seen(view, *side);
    }
    return table;
  }

 private:
  /// What a view shows of its pieces.
  struct Sight {
    bool twists;
    bool places;
    std::vector<uint64_t> after_move;  ///< a hash of each pattern, or 0 if it is unchanged
  };

  double weight_of(const std::vector<size_t>& chosen) const {
    std::vector<uint64_t> cases(sights_.front().after_move.size());
    for (const size_t view : chosen) {
      for (size_t move = 0; move < cases.size(); ++move)
        cases[move] += sights_[view].after_move[move] * (2 * view + 1);
    }
    const auto moves = static_cast<double>(cases.size());
    std::bitset<256> idle_somewhere;
    for (size_t move = 0; move < cases.size(); ++move) {
      if (cases[move] == 0) idle_somewhere |= images_of_move_[move];
    }
    std::erase(cases, 0);
    std::ranges::sort(cases);
    // Where several moves lead to one case, all the cases lie further out.
    const double spread =
        moves / static_cast<double>(std::ranges::unique(cases).begin() - cases.begin());
    // A tight probe bars its idle moves at the other end, and a few probes may bar them all.
    const double barred = is_two_ended_ ? static_cast<double>(idle_somewhere.count()) / moves : 0;
    return spread * (1 + kGainFromBarring * barred * barred);
  }

  bool overlap(size_t one, size_t other) const {
    return views_[one].pieces == views_[other].pieces &&
           ((sights_[one].twists && sights_[other].twists) ||
            (sights_[one].places && sights_[other].places));
  }

  void extend(std::vector<size_t>& chosen, const SymmetrySet& symmetries, double bytes) {
    if (!chosen.empty() && !consider(chosen, symmetries, bytes)) return;
    if (chosen.size() == TablePlan::kMostViews) return;
    for (size_t next = chosen.empty() ? 0 : chosen.back() + 1; next < views_.size(); ++next) {
      if ((!chosen.empty() && views_[next].patterns > TablePlan::kMostOtherPatterns) ||
          std::ranges::any_of(chosen, [&](size_t earlier) { return overlap(earlier, next); }))
        continue;
      chosen.push_back(next);
      extend(chosen, symmetries & views_[next].kept_by, bytes);
      chosen.pop_back();
    }
  }

  /// Returns whether it fits.
  bool consider(const std::vector<size_t>& chosen, const SymmetrySet& symmetries, double bytes) {
    const auto order = static_cast<double>(symmetries.count());
    const double lead = views_[chosen.front()].patterns;
    double row = 1;
    for (const size_t view : std::span(chosen).subspan(1)) row *= views_[view].patterns;
    const unsigned bits = bytes <= kMostBytesExact || has_long_moves_ ? 4 : 2;
    const double size = bytes_of_table(lead, row, order, bits, images_of_move_.size());
    if (row > TablePlan::kLongestRow || size > bytes) return false;
    const double sides = static_cast<double>(group_.size()) / order;
    const double strength = lead * row * weight_of(chosen);
    const double merit = strength * std::min(sides, kMostUsefulSides);
    if (merit <= best_merit_ ||
        std::ranges::none_of(chosen, [&](size_t view) { return is_new_[view]; }))
      return true;
    best_merit_ = merit;
    constexpr double kMostBytesFilledWhole = 1e5;  // which takes a hundredth of a second
    best_ = {{},         {},       {},   bits,
             lead * row, strength, size, bits == 4 && size <= kMostBytesFilledWhole};
    for (const size_t view : chosen) best_->views.push_back(views_[view]);
    for (const Symmetry* symmetry : group_) {
      if (symmetries[symmetry->number]) best_->symmetries.push_back(symmetry);
    }
    return true;
  }

  void find_sides(TablePlan& table) const {
    const size_t most = is_two_ended_ ? kCodeLanes / 2 : kCodeLanes;
    std::set<Effect> covered;
    for (const Symmetry* side : group_) {
      if (covered.contains(side->forward) || table.sides.size() == most) continue;
      table.sides.push_back(side);
      for (const Symmetry* own : table.symmetries) covered.insert(side->forward.then(own->forward));
    }
  }

  bool sees_more(const View& view) const {
    const std::vector<size_t> stickers = view.stickers(puzzle_.layout());
    return std::ranges::any_of(stickers, [&](size_t one) {
      return std::ranges::any_of(stickers, [&](size_t other) {
        return view.colours[one] != view.colours[other] && !seen_[one][other];
      });
    });
  }

  void note_seen(const View& view, const Symmetry& side) {
    const std::vector<size_t> stickers = view.stickers(puzzle_.layout());
    for (const size_t one : stickers) {
      for (const size_t other : stickers) {
        if (view.colours[one] != view.colours[other])
          seen_[side.backward[one]].set(side.backward[other]);
      }
    }
  }

  const Puzzle& puzzle_;
  std::vector<View> views_;  ///< the largest first
  std::vector<Sight> sights_;
  std::vector<const Symmetry*> group_;
  SymmetrySet allowed_;
  std::vector<std::bitset<256>> images_of_move_;
  bool is_two_ended_;
  bool has_long_moves_;
  Distinctions seen_;
  std::vector<bool> is_new_;
  std::optional<TablePlan> best_;
  double best_merit_ = 0;
};

}  // namespace

std::vector<Stride> indivisible_moves(const MoveSet& moves) {
  const Puzzle& puzzle = moves.puzzle();
  std::set<MoveId> sums;
  for (const MoveId one : moves.moves()) {
    for (const MoveId other : moves.moves()) {
      if (puzzle.layer_of(one) != puzzle.layer_of(other)) continue;
      const std::optional<MoveId> sum = puzzle.merge(one, other);
      if (sum && moves.length_of(*sum) >= moves.length_of(one) + moves.length_of(other))
        sums.insert(*sum);
    }
  }
  std::vector<Stride> strides;
  for (const MoveId move : moves.moves()) {
    if (!sums.contains(move)) strides.push_back({move, moves.length_of(move)});
  }
  std::ranges::stable_sort(strides, {}, &Stride::length);
  return strides;
}

void TablePlan::measure(const MoveSet& moves) {
  cases = 1;
  for (const View& view : views) cases *= view.patterns;
  const double lead = views.front().patterns;
  bytes = bytes_of_table(lead, cases / lead, static_cast<double>(symmetries.size()), bits,
                         moves.moves().size());
}

uint64_t TablePlan::hash(const MoveSet& moves) const {
  uint64_t hash = hash_text(
      moves.text() + metric_name(moves.metric()),
      static_cast<uint64_t>(moves.puzzle().fingerprint()) + bits + (is_filled_whole ? 1 : 0));
  for (const View& view : views) {
    for (const size_t piece : view.pieces) hash = mix(hash + piece);
    if (const std::optional<StickerMap>& twin = view.twin) hash += twin->hash();
    hash = view.colours.hash(hash + (view.subgroup ? view.subgroup->hash() : 0));
  }
  for (const Symmetry* symmetry : symmetries) hash = symmetry->forward.hash(hash);
  return hash;
}

GuidePlan plan_guide(const MoveSet& moves, const Goal& goal, double bytes) {
  GuidePlan plan;
  plan.is_two_ended = contains(goal.home_pieces(), moves.touched());
  if (indivisible_moves(moves).back().length > TablePlan::kLongestStride) return plan;
  Planner planner(moves, goal, bytes, plan.is_two_ended);
  while (plan.tables.size() < GuidePlan::kMostTables) {
    std::optional<TablePlan> table =
        planner.next_table(plan.tables.empty() ? bytes : std::min(bytes, kBytesForLesserTable));
    if (!table) break;
    plan.tables.push_back(std::move(*table));
  }
  return plan;
}

}  // namespace twistbook
