// Says what a string costs the fingers.
#pragma once

#include "search/easy/sequence_costs.h"
#include "solver/hands/weights.h"

namespace twistbook {

/// A model's weights, laid out for speed. Safe to share among threads.
class Hands : public SequenceCosts {
 public:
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

  Weights weights_;
  std::vector<int> traits_;    ///< by `slot_of`
  std::vector<int> quarters_;  ///< by move: how far it turns a wrist clockwise
  uint64_t hash_ = 0;
};

}  // namespace twistbook
