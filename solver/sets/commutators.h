// Strings for effects on few pieces, made at once where a search would take hours.
#pragma once

#include <map>
#include <unordered_map>

#include "macrodb/process_table.h"

namespace twistbook {

/// It gathers strings that change few pieces: stored ones, commutators and their powers. An effect
/// is then one of those between setup moves, or else a row of 3-cycles that are.
class Commutators {
 public:
  /// An effect on more is better left to a method.
  static constexpr size_t kMostPieces = 12;
  /// On a puzzle no larger than the cube, searches reach the effects on few pieces in a moment.
  static constexpr double kEffectsOfLargePuzzle = 1e21;

  Commutators(ProcessTable& processes, const MoveSet& moves, const Stop& stop);

  std::optional<Moves> perform(const Effect& effect);

 private:
  struct Element {
    Moves moves;
    Effect effect;
  };
  /// How many pieces change, and then each cycle's orbit, length and twist.
  using Kind = std::vector<size_t>;
  /// By the hash of their effect.
  using Images = std::unordered_map<uint64_t, std::vector<Word>>;

  Kind kind_of(const Effect& effect) const;
  Element product(Element first, const Element& second) const;
  Element inverse(const Element& element) const;
  Element conjugate(const Element& setup, const Element& inner) const;
  void note(const Element& found);
  void try_commutators(const Element& base);
  void note_stored();
  void try_short_commutators(size_t most);
  /// Returns false once it is no use.
  bool deepen();
  const Images& images_of(const Kind& kind);
  std::optional<Moves> by_setups(const Effect& effect);
  std::optional<Moves> by_three_cycles(const Effect& effect, size_t buffer);
  std::optional<Moves> three_cycle(size_t buffer, size_t first, size_t second);

  ProcessTable& processes_;
  const MoveSet& moves_;
  const Puzzle& puzzle_;
  Stop stop_;
  std::vector<Element> atoms_;  ///< the moves, and the slices that two of them make
  std::vector<Effect> undone_atoms_;
  std::map<Kind, std::vector<Word>> seeds_;  ///< fewest pieces first, and each shortest first
  std::map<Kind, Images> images_;
  std::map<Effect, std::optional<Moves>> known_;
  int rounds_ = 0;
  size_t atoms_tried_ = 0;
};

}  // namespace twistbook
