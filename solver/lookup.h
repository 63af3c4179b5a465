#pragma once

#include <memory>

#include "macrodb/proof.h"
#include "puzzle/legality.h"
#include "solver/set_search.h"

namespace twistbook {

struct LookupSettings {
  SetSettings search = {};
  double seconds = 10;
  /// Whether the moves may be any rotation of the given ones: on the 2x2x2, whichever corner is to be held.
  bool any_grip = false;
  PieceSet ignored = {};   ///< these places may end up holding anything
  PieceSet oriented = {};  ///< and these any of their pieces, so long as it is oriented as the effect has it
  FreeTurns free = {};
};

/// Says which strings perform an effect: from the library, else by searching, else by composing.
class Lookup {
 public:
  Lookup(ProcessTable& processes, const MoveSet& moves, const LookupSettings& settings,
         SearchObserver& observer, const Stop& stop);
  ~Lookup();

  /// At least one answer. Throws `impossible` or `not_found`.
  CaseAnswers find(const Effect& effect);
  /// The same where that takes no more than reading a few rows, and so writes nothing.
  std::optional<CaseAnswers> find_quickly(const Effect& effect);
  /// What an answer must bring the effect's inverse to.
  const Goal& goal() const { return goal_; }

 private:
  /// The effect as the moves can make it: seen through `grip`, and short of a closing `rotation`.
  struct Target {
    Effect effect;
    const Symmetry* grip;
    const Symmetry* rotation;
  };
  struct Composer;

  bool is_plain() const {
    return settings_.ignored.none() && settings_.oriented.none() && settings_.free.moves().empty();
  }
  Target reachable_form(const Effect& effect) const;
  Target loose_form(const Effect& effect) const;
  [[noreturn]] void explain_impossible(const Effect& effect) const;
  Answer compose(const CaseSet& set, int lower_bound);
  void present(const Effect& effect, const Target& target, CaseAnswers& result) const;

  ProcessTable& processes_;
  MoveSet moves_;
  LookupSettings settings_;
  SearchObserver& observer_;
  const Stop& stop_;
  Legality legality_;
  Goal goal_;
  StoredAnswers stored_;
  std::unique_ptr<Composer> composer_;
};

}  // namespace twistbook
