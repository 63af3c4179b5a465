#include "solver/solve/tables/insertion_table.h"

#include <algorithm>

#include "base/budget.h"
#include "notation/move_text.h"
#include "puzzle/canonical.h"

namespace twistbook {
namespace {

/// Those of a 3-cycle or a double swap.
constexpr size_t kSmallestPieces = 4;
/// A string much longer than its effect's shortest seldom cancels enough to win.
constexpr size_t kMostExtraMoves = 2;

}  // namespace

Insertion Gap::filled_with(const Puzzle& puzzle, const Word& word) const {
  Insertion insertion{skeleton, position, word, {}, {}};
  append_cancelling(puzzle, insertion.result, std::span(skeleton).first(position));
  append_cancelling(puzzle, insertion.result, word);
  append_cancelling(puzzle, insertion.result, std::span(skeleton).subspan(position));
  return insertion;
}

void for_each_gap(const Puzzle& puzzle, const Effect& state, Moves skeleton,
                  const std::function<void(const Gap&)>& visit) {
  const auto past = [&](const Effect& left, MoveId move) {
    return puzzle.moves()[puzzle.inverse(move)].effect.then(left).then(puzzle.moves()[move].effect);
  };
  Effect left = puzzle.effect_of(skeleton).then(state);
  for (size_t at = 0; at < skeleton.size(); left = past(left, skeleton[at++])) {
    visit({skeleton, at, left});
    if (at + 1 == skeleton.size() ||
        (puzzle.commuting_with(skeleton[at]) & puzzle.layer_of(skeleton[at + 1])) == 0)
      continue;
    std::swap(skeleton[at], skeleton[at + 1]);
    visit({skeleton, at + 1, past(left, skeleton[at])});
    std::swap(skeleton[at], skeleton[at + 1]);
  }
  visit({skeleton, skeleton.size(), left});
}

InsertionTable::InsertionTable(ProcessTable& processes, const MoveSet& moves,
                               const InsertionLimits& limits)
    : puzzle_(moves.puzzle()), codec_(processes.codec()), most_pieces_(limits.pieces) {
  const Layout& layout = puzzle_.layout();
  for (const Piece& piece : layout.pieces())
    most_stickers_ = std::max(most_stickers_, most_pieces_ * piece.size);
  std::map<Effect, uint64_t> smallest;
  const auto add_images = [&](const Word& word) {
    const Effect effect = puzzle_.effect_of(word);
    const bool is_smallest = layout.moved_by(effect).count() <= kSmallestPieces;
    if (effect.is_identity()) return false;
    heed_budget("reading the insertions");
    processes.codec().group().for_each([&](const Symmetry& symmetry, bool inverted) {
      const Effect undone = symmetry.image(inverted ? effect : effect.inverse());
      const Word image = canonical_image(puzzle_, word, symmetry, inverted);
      if (!moves.contains_all(image)) return;
      std::vector<Word>& strings = by_undone_effect_[undone.hash()];
      if (strings.empty() && is_smallest) smallest.emplace(undone.inverse(), undone.hash());
      if (strings.empty() || (image.size() <= strings[0].size() + kMostExtraMoves &&
                              std::ranges::count(strings, image) == 0))
        strings.push_back(image);
    });
    return true;
  };
  for (int length = 1; length <= limits.depth; ++length) {
    Selection small{.length = length, .moves = codec_.shelf_of(moves.moves())};
    small.change_between(0, most_pieces_);
    processes.scan(small, add_images);
  }
  for (auto& entry : by_undone_effect_) std::sort(entry.second.begin(), entry.second.end());
  for (const auto& [effect, key] : smallest)
    smallest_.push_back({effect, layout.moved_by(effect), by_undone_effect_.at(key)});
}

bool InsertionTable::is_small(const Effect& effect) const {
  return effect.stickers_changed() <= most_stickers_ &&
         puzzle_.layout().moved_by(effect).count() <= most_pieces_;
}

std::span<const Word> InsertionTable::strings_undoing(const Effect& left) const {
  const auto found = by_undone_effect_.find(left.hash());
  return found != by_undone_effect_.end() ? found->second : std::span<const Word>();
}

std::optional<Insertion> InsertionTable::best_insertion(
    const Effect& state, const Moves& skeleton, const std::function<int(const Moves&)>& cost_of,
    int bound) const {
  std::optional<Insertion> best;
  Moves line;
  for_each_gap(puzzle_, state, skeleton, [&](const Gap& gap) {
    const std::span<const MoveId> moves = gap.skeleton;
    for (const Word& word : strings_undoing(gap.left)) {
      line.assign(moves.begin(), moves.begin() + static_cast<ptrdiff_t>(gap.position));
      append_cancelling(puzzle_, line, word);
      append_cancelling(puzzle_, line, moves.subspan(gap.position));
      const int cost = cost_of(line);
      if (cost >= bound) continue;
      bound = cost;
      best = gap.filled_with(puzzle_, word);
    }
  });
  return best;
}

}  // namespace twistbook
