// Finds a string for an effect as a known algorithm between setup moves.
#pragma once

#include <unordered_map>

#include "solver/solve/steps/stored_source.h"

namespace twistbook {

class Conjugates {
 public:
  struct Found {
    Moves moves;
    const Moves* algorithm;
  };

  /// Commutators are also known rotated, mirrored and inverted, and setups cancel into them. Other
  /// algorithms are done just as they were learnt.
  Conjugates(const Puzzle& puzzle, const std::vector<Moves>& algorithms, bool are_commutators);

  /// `setups` are shortest first.
  std::optional<Found> easiest(const Effect& effect, const std::vector<Setup>& setups,
                               const Hands& hands) const;

 private:
  Moves between(const Word& setup, const Moves& algorithm) const;

  const Puzzle& puzzle_;
  bool are_commutators_;
  std::vector<Moves> algorithms_;
  std::unordered_multimap<uint64_t, size_t> by_effect_;
};

}  // namespace twistbook
