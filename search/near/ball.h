// The cases near a goal, each with a string.
#pragma once

#include <optional>

#include "base/stop.h"
#include "search/listing/pattern_classes.h"

namespace twistbook {

/// Every case within some distance of a goal, one for each symmetry class, with a shortest string
/// to solve it. It is the same on any number of threads.
class Ball {
 public:
  using Node = uint32_t;
  /// A table of so many is built in seconds, and its numbers fit a slot.
  static constexpr size_t kMostNodes = 6000000;
  static constexpr int kMostRadius = 15;

  /// Starts with the goal alone. Every member of `group` must preserve the moves and the goal.
  Ball(const MoveSet& moves, const Goal& goal, const SymmetryGroup& group);

  const PatternClasses& classes() const { return classes_; }
  int radius() const { return static_cast<int>(level_ends_.size()) - 1; }
  /// Nodes are numbered by distance.
  Node begin_of(int distance) const { return distance <= 0 ? 0 : end_of(distance - 1); }
  Node end_of(int distance) const { return level_ends_[static_cast<size_t>(distance)]; }
  int distance_of(Node node) const;
  Word word_of(Node node) const;

  /// About how many nodes there would be after growing once more.
  double next_size() const;
  /// How many strings that would try.
  double growth_cost() const;
  bool can_grow(size_t most_nodes, int most_radius = kMostRadius) const {
    return !stuck_ && radius() < most_radius && next_size() <= static_cast<double>(most_nodes);
  }
  /// Adds the next distance, unless it is stopped or that would pass kMostNodes.
  void grow(const Stop& stop);

  uint64_t key_of(Node node) const { return keys_[node]; }
  /// The nodes from this one on lead to the next distance.
  Node first_growing() const { return begin_of(radius() + 1 - moves_.longest_move()); }
  /// For each of some nodes and each move, the key of the case that they reach at the next
  /// distance, or else the goal's own.
  std::vector<uint64_t> keys_beyond(Node first, Node last) const;

  void prefetch(uint64_t key) const { __builtin_prefetch(&slots_[key & (slots_.size() - 1)]); }
  /// `key` is from `classes()`. About one in 2^40 of other keys is found too.
  std::optional<Node> find(uint64_t key) const;
  /// The image of a node's string that solves the same case as `process`, if there is one.
  std::optional<Word> image_solving(Node node, const Effect& process) const;

 private:
  /// A node's string is `move`, and then its parent's.
  struct Origin {
    Node parent;
    MoveId move;
  };

  void reserve(size_t nodes);
  void place(uint64_t key, Node node);
  void expand(Node first, Node last);

  MoveSet moves_;
  Goal goal_;
  SymmetryGroup group_;
  PatternClasses classes_;
  std::vector<Origin> origins_;
  std::vector<uint64_t> keys_;
  std::vector<Node> level_ends_;
  std::vector<uint64_t> slots_;  ///< the top 40 bits of a key, and its node plus one; 0 if empty
  bool stuck_ = false;
};

}  // namespace twistbook
