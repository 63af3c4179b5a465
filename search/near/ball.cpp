#include "search/near/ball.h"

#include <algorithm>
#include <bit>

#include "base/parallel.h"
#include "puzzle/canonical.h"

namespace twistbook {
namespace {

/// A slot has a node's number in these bits, and in the rest part of its key.
constexpr uint64_t kNodeMask = (1 << 24) - 1;
/// The keys of a round take 2 MB, and so stay in cache until they are filed.
constexpr size_t kTrialsAtOnce = 1 << 18;
constexpr size_t kNodesInTask = 32;
/// About as many misses as a core can have in flight.
constexpr size_t kKeysAhead = 16;

}  // namespace

Ball::Ball(const MoveSet& moves, const Goal& goal, const SymmetryGroup& group)
    : moves_(moves),
      goal_(goal),
      group_(group),
      classes_(goal, group),
      origins_(1),
      keys_{classes_.key_of(moves.puzzle().identity())},
      level_ends_{1} {
  reserve(1);
}

int Ball::distance_of(Node node) const {
  return static_cast<int>(std::ranges::upper_bound(level_ends_, node) - level_ends_.begin());
}

Word Ball::word_of(Node node) const {
  Word word;
  for (; node != 0; node = origins_[node].parent) word.push_back(origins_[node].move);
  return word;
}

double Ball::growth_cost() const {
  return static_cast<double>(end_of(radius()) - first_growing()) *
         static_cast<double>(moves_.moves().size());
}

double Ball::next_size() const {
  const auto size_of = [&](int distance) {
    return static_cast<double>(end_of(distance) - begin_of(distance));
  };
  const double added =
      radius() < 3 ? growth_cost()
                   : size_of(radius()) * size_of(radius()) / std::max(1.0, size_of(radius() - 1));
  return static_cast<double>(origins_.size()) + std::min(added, growth_cost());
}

void Ball::reserve(size_t nodes) {
  if (3 * nodes <= 2 * slots_.size()) return;
  slots_.assign(std::bit_ceil(2 * nodes), 0);
  for (Node node = 0; node < keys_.size(); ++node) place(keys_[node], node);
}

void Ball::place(uint64_t key, Node node) {
  size_t slot = key & (slots_.size() - 1);
  while (slots_[slot] != 0) slot = (slot + 1) & (slots_.size() - 1);
  slots_[slot] = (key & ~kNodeMask) | (node + 1);
}

std::optional<Ball::Node> Ball::find(uint64_t key) const {
  for (size_t slot = key & (slots_.size() - 1); slots_[slot] != 0;
       slot = (slot + 1) & (slots_.size() - 1)) {
    if (((slots_[slot] ^ key) & ~kNodeMask) == 0)
      return static_cast<Node>((slots_[slot] & kNodeMask) - 1);
  }
  return std::nullopt;
}

std::vector<uint64_t> Ball::keys_beyond(Node first, Node last) const {
  const int distance = radius() + 1;
  const Puzzle& puzzle = moves_.puzzle();
  const std::vector<MoveId>& moves = moves_.moves();
  std::vector<uint64_t> keys((last - first) * moves.size(), keys_[0]);
  for_each_in_parallel((last - first + kNodesInTask - 1) / kNodesInTask, [&](size_t task, size_t) {
    for (size_t at = task * kNodesInTask;
         at < std::min<size_t>((task + 1) * kNodesInTask, last - first); ++at) {
      const Word word = word_of(static_cast<Node>(first + at));
      const Effect effect = puzzle.effect_of(word);
      const int missing = distance - moves_.length_of(word);
      const LayerSet barred = word.empty() ? 0 : puzzle.layer_of(word[0]);
      for (size_t i = 0; i < moves.size(); ++i) {
        if ((barred & puzzle.layer_of(moves[i])) != 0 || moves_.length_of(moves[i]) != missing)
          continue;
        keys[at * moves.size() + i] = classes_.key_of(puzzle.moves()[moves[i]].effect.then(effect));
      }
    }
  });
  return keys;
}

/// Keys are made in parallel and entered in order, so that the same string always stands for a
/// class.
void Ball::expand(Node first, Node last) {
  const std::vector<MoveId>& moves = moves_.moves();
  const std::vector<uint64_t> keys = keys_beyond(first, last);
  reserve(keys_.size() + keys.size());
  for (size_t i = 0; i < keys.size(); ++i) {
    prefetch(keys[std::min(i + kKeysAhead, keys.size() - 1)]);
    if (find(keys[i])) continue;
    place(keys[i], static_cast<Node>(keys_.size()));
    keys_.push_back(keys[i]);
    origins_.push_back({static_cast<Node>(first + i / moves.size()), moves[i % moves.size()]});
  }
}

void Ball::grow(const Stop& stop) {
  const Node end = end_of(radius());
  const auto step = static_cast<Node>(kTrialsAtOnce / moves_.moves().size());
  for (Node first = first_growing(); first < end && !stuck_; first += step) {
    expand(first, std::min(first + step, end));
    stuck_ = stop.requested() || keys_.size() > kMostNodes;
  }
  if (!stuck_) return level_ends_.push_back(static_cast<Node>(keys_.size()));
  keys_.resize(end);
  origins_.resize(end);
  slots_.clear();
  reserve(end);
}

std::optional<Word> Ball::image_solving(Node node, const Effect& process) const {
  const Word word = word_of(node);
  const Effect effect = moves_.puzzle().effect_of(word);
  const Effect state = process.inverse();
  for (const Symmetry* symmetry : group_.members()) {
    if (goal_.met_by(state.then(symmetry->image(effect))))
      return canonical_image(moves_.puzzle(), word, *symmetry, false);
  }
  return std::nullopt;
}

}  // namespace twistbook
