// Strings for effects on few pieces, made at once where a search would take hours.
#pragma once

#include <map>
#include <unordered_map>

#include "base/stop.h"
#include "puzzle/symmetry_group.h"
#include "search/compose/seeds.h"

namespace twistbook {

/// It gathers strings that change few pieces: stored ones, commutators and their powers. An effect
/// is then one of those between setup moves, or else a row of 3-cycles that are.
class Commutators {
 public:
  /// An effect on more is better left to a method.
  static constexpr size_t kMostPieces = 12;
  /// On a puzzle no larger than the cube, searches reach the effects on few pieces in a moment.
  static constexpr double kEffectsOfLargePuzzle = 1e21;

  /// `known` are strings that the caller has already.
  Commutators(const MoveSet& moves, std::span<const Word> known, const Stop& stop);

  std::optional<Moves> perform(const Effect& effect);

 private:
  using Kind = Seeds::Kind;
  /// By the hash of their effect.
  using Images = std::unordered_map<uint64_t, std::vector<Word>>;

  void try_short_commutators(size_t most);
  /// Returns false once it is no use.
  bool deepen();
  const Images& images_of(const Kind& kind);
  std::optional<Moves> by_setups(const Effect& effect);
  std::optional<Moves> by_three_cycles(const Effect& effect, size_t buffer);
  std::optional<Moves> three_cycle(size_t buffer, size_t first, size_t second);

  const MoveSet& moves_;
  const Puzzle& puzzle_;
  Stop stop_;
  Seeds seeds_;
  std::map<Kind, Images> images_;
  std::map<Effect, std::optional<Moves>> known_;
  int rounds_ = 0;
  size_t atoms_tried_ = 0;
};

}  // namespace twistbook
