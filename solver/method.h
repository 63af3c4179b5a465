#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzle/goal.h"
#include "puzzle/move_set.h"

namespace twistbook {

/// What one process is to do: reach `after` from a state that meets `before`.
struct Step {
  std::string name;
  Goal before;
  Goal after;
};

/// What a stage asks of some pieces.
struct Demand {
  PieceSet solve;
  PieceSet place;
  PieceSet orient;
  PieceSet twist_sum;

  PieceSet pieces() const { return solve | place | orient | twist_sum; }
  /// `goal`, and the part of this demand that concerns `pieces`.
  Goal added_to(const Goal& goal, const PieceSet& pieces) const;
};

struct Stage {
  /// A step, and the pieces that are done once it is.
  struct Choice {
    Step step;
    PieceSet done;
  };

  Step whole;
  Demand demand;
  size_t at_a_time = 0;  ///< pieces in each step; 0 for all at once
  bool fixed_order = false;
  std::vector<std::vector<Step>> fallbacks;  ///< routes to try, in order, when the whole has no string
  std::optional<Step> wider;                 ///< the last resort: chain processes that may undo earlier work

  const std::string& name() const { return whole.name; }
  /// The steps that may come next; none when the stage is over.
  std::vector<Choice> choices(const Layout& layout, const PieceSet& done) const;
  /// Every step that some order of choices leads to.
  std::vector<Step> main_steps(const Layout& layout) const;
  std::vector<Step> fallback_steps() const;
};

struct Method {
  std::string name;
  MoveSet moves;
  int starter_depth = 0;
  std::vector<Stage> stages;

  const Puzzle& puzzle() const { return moves.puzzle(); }
};

/// A built-in method of this puzzle by name, or else a file. No name means the puzzle's default.
/// Unless empty, `moves` replaces the method's own.
Method load_method(const Puzzle& puzzle, const std::string& name_or_file, const std::string& moves = "");

}  // namespace twistbook
