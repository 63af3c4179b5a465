#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "puzzle/data_file.h"
#include "puzzle/goal.h"
#include "puzzle/move_set.h"

namespace twistbook {

/// What one process is to do: reach `after` from a state that meets `before`.
struct Step {
  std::string name;
  Goal before;
  Goal after;
};

class Borrowing;

/// What a stage asks of some pieces.
struct Demand {
  PieceSet solve;
  PieceSet place;
  PieceSet orient;
  PieceSet twist_sum;
  PieceSet gather;
  PieceSet coloured;                 ///< the pieces that `colours` speaks of
  std::vector<std::string> colours;  ///< each a group of faces whose stickers must lie on those faces

  PieceSet pieces() const { return solve | place | orient | twist_sum | gather | coloured; }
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
  std::vector<std::vector<Step>> fallbacks = {};  ///< routes to try, in order, when the whole has no string
  std::optional<Step> wider = {};  ///< the last resort: chain processes that may undo earlier work
  bool any_hold = false;           ///< whether the colours are first renamed, so that the held piece is home
  std::shared_ptr<const Borrowing> borrowing = {};  ///< another puzzle's table, in place of steps of its own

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
  std::vector<Stage> stages = {};
  std::optional<unsigned> per_effect = {};
  bool composes = false;  ///< whether cases out of a search's reach get commutators, conjugates and products
  bool live = false;      ///< whether it searches for each puzzle anew, and uses no library
  double seconds = 0;     ///< for each puzzle, if it is live

  const Puzzle& puzzle() const { return moves.puzzle(); }
};

/// Whether a step has so many cases, each a single effect, that they are looked up as effects and not
/// indexed.
bool is_unindexed(const MoveSet& moves, const Goal& before, const Goal& after, double cases);

/// The name of the method that is worked out from a puzzle's definition.
constexpr std::string_view kProposedMethod = "proposed";

/// A built-in method of this puzzle by name, or else a file. No name means the puzzle's default, and if it
/// has none a proposed one. Unless empty, `moves` replaces the method's own.
Method load_method(const Puzzle& puzzle, const std::string& name_or_file, const std::string& moves = "");
Method parse_method(const Puzzle& puzzle, const DataFile& file, const std::string& moves = "");

}  // namespace twistbook
