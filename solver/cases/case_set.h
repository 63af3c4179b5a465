// A set of cases, and the turns and rotations that may go round their strings.
#pragma once

#include <unordered_map>

#include "puzzle/goal.h"
#include "puzzle/move_set.h"

namespace twistbook {

/// Room for all 62,208 last layers, in well under a gigabyte.
constexpr size_t kMostCasesInSet = 200000;

/// A state that an algorithm is to solve.
struct Case {
  std::string name;
  Effect state;
};

/// The turns of one layer that cost nothing before and after an algorithm, as U does in the last
/// layer.
class FreeTurns {
 public:
  FreeTurns() = default;
  /// `list` names one layer, or is empty.
  FreeTurns(const Puzzle& puzzle, std::string_view list);
  explicit FreeTurns(const MoveSet& of_one_layer) : moves_(of_one_layer.moves()) {}

  const Moves& moves() const { return moves_; }
  /// No turn, and then each of them.
  std::vector<Moves> choices() const;
  /// Whether turning only moves the goal's colours about among themselves.
  bool suit(const Puzzle& puzzle, const Goal& goal) const;
  /// The string without such turns at its ends.
  Word stripped(const Puzzle& puzzle, Word word) const;

 private:
  Moves moves_;
};

/// Cases that meet `before`, and are solved when they meet `after`. No two differ only by free
/// turns.
struct CaseSet {
  std::string name;
  Goal before;
  Goal after;
  FreeTurns free = {};
  std::vector<Case> cases = {};
  bool may_end_rotated = false;  ///< whether any rotation of the whole puzzle may follow a string
  std::string moves = {};  ///< that its cases are made and solved with, if not the default ones
  std::map<std::string, std::string> other_names = {};  ///< each with the name that it stands for

  // What `after` was made of, in a set from a file:
  PieceSet ignored = {};
  PieceSet oriented = {};
  bool is_alike = false;  ///< whether pieces that look alike may trade places
};

/// A set as a string must meet it if one of `endings` is to follow: with its goal carried back
/// through them.
struct SetVariant {
  CaseSet set;
  std::vector<Moves> endings;  ///< a free turn, a rotation, or both; the plainest first
};

/// One variant for each goal that the set's endings give. Endings that `moves` plainly cannot use
/// are left out.
std::vector<SetVariant> variants_of(const MoveSet& moves, const CaseSet& set);

/// Tells which case of a set a string solves, and with which free turns.
class CaseIndex {
 public:
  struct Alignment {
    size_t which;
    Moves first;
    Moves last;
    Effect state;  ///< what the string must solve by itself
  };

  CaseIndex(const Puzzle& puzzle, const CaseSet& set)
      : CaseIndex(puzzle, set, set.free.choices()) {}
  CaseIndex(const Puzzle& puzzle, const CaseSet& set, const std::vector<Moves>& endings);

  /// Those of one case are together.
  const std::vector<Alignment>& alignments() const { return alignments_; }
  const Alignment* solved_by(const Effect& process) const;

 private:
  const Goal& after_;
  std::vector<Alignment> alignments_;
  std::unordered_multimap<Key, size_t> by_case_;
};

/// Fills a set with every case but the solved one that its moves can make,
/// numbered. Throws if there are more than kMostCasesInSet before free turns merge them. A `start`
/// is done after each state that meets `before`, which then keeps only what that leaves alone.
void list_cases(const Puzzle& puzzle, CaseSet& set, const std::optional<Effect>& start = {});

/// Lets like pieces trade places. Cases that then look solved, or like an earlier one, are dropped.
void take_like_pieces_alike(CaseSet& set);

/// The set of the one case that `effect` solves.
CaseSet single_case(const Puzzle& puzzle, const Effect& effect, const Goal& after,
                    const FreeTurns& free);

/// Everything home, but for pieces that may change and pieces that need only be oriented.
Goal goal_with_exceptions(const Layout& layout, const PieceSet& ignored, const PieceSet& oriented);

}  // namespace twistbook
