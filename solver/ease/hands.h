// Says what a string costs the fingers.
#pragma once

#include "puzzle/move_set.h"
#include "solver/ease/weights.h"

namespace twistbook {

/// A model's weights, laid out for speed. Safe to share among threads.
class Hands {
 public:
  /// A move, `edge()` or `unknown()`.
  using Place = size_t;
  /// Sees a feature, and how often the string has it.
  using TraitVisit = std::function<void(const Feature&, double)>;

  Hands(const Puzzle& puzzle, Weights weights);

  /// Less is easier. Nothing for no moves, and at least 1 for each move.
  int cost_of(std::span<const MoveId> moves) const;
  /// The plain sum of the string's weights.
  int weight_of(std::span<const MoveId> moves) const;
  /// The places, counted from 0, of the moves before which a wrist must regrip.
  std::vector<size_t> regrips_in(std::span<const MoveId> moves) const;
  /// The string's features, but for its runs.
  void for_each_trait(std::span<const MoveId> moves, const TraitVisit& visit) const;

  /// Stands before the first move and after the last.
  Place edge() const { return places_ - 2; }
  /// Stands before a part of a string, where nothing is known of what came earlier.
  Place unknown() const { return places_ - 1; }
  /// The weight of all the runs that end with `next`.
  int step(Place before_last, Place last, Place next) const {
    return steps_[context(before_last, last) * places_ + next];
  }
  /// Numbers the pairs of places after which steps may differ, from 0 to below `contexts()`.
  size_t context(Place before_last, Place last) const {
    return (has_runs_of_three_ ? before_last * places_ : 0) + last;
  }
  size_t contexts() const { return steps_.size() / places_; }

  const Puzzle& puzzle() const { return puzzle_; }
  const Weights& weights() const { return weights_; }
  uint64_t hash() const { return hash_; }

 private:
  template <class Visit>
  void visit_traits(std::span<const MoveId> moves, const Visit& visit) const;
  template <class Visit>
  int follow_wrist(const Wrist& wrist, std::span<const MoveId> moves, bool starts_home,
                   Visit visit) const;
  size_t slot_of(const Feature& trait) const;
  std::vector<Place> places_matching(Token token) const;
  void add_run(const Feature& run, int weight);

  const Puzzle& puzzle_;
  Weights weights_;
  size_t places_;
  bool has_runs_of_three_;
  std::vector<int> steps_;
  std::vector<int> traits_;    ///< by `slot_of`
  std::vector<int> quarters_;  ///< by move: how far it turns a wrist clockwise
  uint64_t hash_ = 0;
};

}  // namespace twistbook
