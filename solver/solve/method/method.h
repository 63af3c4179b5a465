// A method, its stages and their steps, as a method file gives them.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/data_file.h"
#include "puzzle/move_set.h"
#include "puzzle/subgroup.h"
#include "solver/solve/method/habits.h"

namespace twistbook {

/// What one process is to do: reach `after` from a state that meets `before`.
struct Step {
  std::string name;
  Goal before;
  Goal after;
  std::shared_ptr<const MoveSet> moves;
};

class Borrowing;

/// What a stage asks of some pieces.
struct Demand {
  PieceSet solve;
  PieceSet place;
  PieceSet orient;
  PieceSet twist_sum;
  PieceSet gather;
  PieceSet coloured;  ///< the pieces that `colours` speaks of
  std::vector<std::string>
      colours;  ///< each a group of faces whose stickers must lie on those faces
  std::shared_ptr<const Subgroup> subgroup = {};
  Moves within = {};  ///< the moves that make that

  PieceSet pieces() const {
    return solve | place | orient | twist_sum | gather | coloured |
           (subgroup ? subgroup->pieces() : PieceSet());
  }
  /// `goal`, and the part of this demand that concerns `pieces`.
  Goal added_to(const Goal& goal, const PieceSet& pieces) const;
};

/// Where the steps of a stage come from.
enum class Supply {
  stored,    ///< the library's tables
  borrowed,  ///< the table of another puzzle
  live,      ///< a search for each puzzle
  shortest,  ///< a search for each puzzle that goes on until it has a shortest string
  sheet,     ///< the algorithms of a repertoire
  eye,       ///< the strings that are easiest in the hands
  memo,      ///< letters that were traced before the first move
};

struct Stage {
  /// A step, and the pieces that are done once it is.
  struct Choice {
    Step step;
    PieceSet done;
  };
  /// How far a stage has got, and the steps that may come next.
  struct Fork {
    PieceSet done;
    size_t steps_taken;
    std::vector<Choice> choices;
    std::optional<Step> shortcut;
  };

  Step whole;
  Demand demand;
  Supply supply = Supply::stored;
  size_t at_a_time = 0;  ///< pieces in each step; 0 for all at once
  bool fixed_order = false;
  std::vector<std::vector<Step>> fallbacks =
      {};                          ///< routes to try, in order, when the whole has no string
  std::optional<Step> wider = {};  ///< the last resort: chain processes that may undo earlier work
  bool any_hold = false;  ///< whether the colours are first renamed, so that the held piece is home
  std::shared_ptr<const Borrowing> borrowing = {};  ///< if it is borrowed

  std::vector<PieceSet> units =
      {};                  ///< what `at_a_time` counts; single pieces unless the file lists others
  bool connected = false;  ///< whether each unit must share a piece with those before it
  std::vector<std::string> step_names = {};  ///< for the first step, the second and so on
  std::optional<Demand> shortcut = {};       ///< in place of the last step, to end a skeleton
  std::string shortcut_name = {};
  bool shortcut_is_stage = false;  ///< whether it is shown as one, under its own name
  bool starts_afresh = false;      ///< whether it keeps only what the stage before it asked for
  int deeper = 0;                  ///< how many moves further than the other stages it is searched
  int longest = 0;                 ///< how many moves each step should have at most; 0 for any
  int switch_after = 0;  ///< how many of a step's first moves may be made on the other side
  Habits habits = {};    ///< none, unless the style is human

  const std::string& name() const { return whole.name; }
  const MoveSet& moves() const { return *whole.moves; }
  bool uses_library() const { return supply == Supply::stored || supply == Supply::borrowed; }
  /// Every fork that some order of choices leads to, the start first. None if the stage asks for
  /// nothing.
  std::vector<Fork> forks(const Layout& layout) const;
  /// One of those that may come first, which have the most cases.
  Step first_step(const Layout& layout) const;
  /// The steps that need a table in the library: all that some order of choices leads to, and those
  /// to fall back on.
  std::vector<Step> main_steps(const Layout& layout) const;
  std::vector<Step> fallback_steps() const;
};

/// A beam this wide takes about half a gigabyte.
constexpr int kWidestBeam = 500000;

/// Which stored processes may be inserted into a skeleton.
struct InsertionLimits {
  size_t pieces = 0;  ///< that each may change
  int depth = 0;
};

struct Method {
  std::string name;
  MoveSet moves;
  int starter_depth = 0;
  std::vector<Stage> stages = {};
  std::optional<unsigned> per_effect = {};
  bool composes =
      false;  ///< whether cases out of a search's reach get commutators, conjugates and products
  std::optional<double> seconds = {};  ///< for each puzzle, in which the beam widens

  bool keeps_moves = false;  ///< whether only holds count in which its moves are the same ones
  bool all_holds = false;
  std::optional<size_t> base = {};  ///< the sticker on whose face the method starts
  bool keeps_longest = false;       ///< of the holds' solutions
  std::optional<size_t> runner_up =
      {};                     ///< the stage that also tries its second cheapest first step
  size_t beam = 0;            ///< 0 takes the cheapest step each time
  int setup = 0;              ///< how many moves may come before a stored process
  bool uses_inverse = false;  ///< whether each step may be made on the inverse scramble
  std::optional<InsertionLimits> insertions = {};
  bool spans = false;           ///< unless the user says otherwise
  std::string definition = {};  ///< its file's text, if that alone gives this method
  /// Set if its moves are counted otherwise. That one's strings serve where its own are lacking.
  std::shared_ptr<const Method> in_htm = {};
  std::vector<Stage> practice = {};  ///< other first steps, which people plan in one go

  Style style = Style::shortest;
  // In human style:
  size_t ways_weighed = 1;  ///< of a step by eye, each by the next step too
  std::string cross = {};   ///< the colours that it starts on, unless the user chooses
  bool explains = false;    ///< whether each step is told in plain words

  const Puzzle& puzzle() const { return moves.puzzle(); }
  bool is_human() const { return style == Style::human; }
  bool is_blindfold() const { return stages.front().supply == Supply::memo; }
  bool has_live_stage() const;
  bool has_shortest_stage() const;
  bool uses_library() const;
  const Method& counted_in_htm() const { return in_htm ? *in_htm : *this; }
  /// Those who work on the inverse write no rotations, since a scramble cannot be undone across
  /// one.
  bool shows_hold() const { return !uses_inverse && !insertions; }
  /// Its stages, each by its cheapest step and in one hold.
  Method plain() const;
  /// With one of its steps to practise in place of all its stages.
  Method for_practising(const Stage& stage) const;
};

/// Whether a step has so many cases, each a single effect, that they are looked up as effects and
/// not indexed.
bool is_unindexed(const MoveSet& moves, const Goal& before, const Goal& after, double cases);

/// A table holds every case of a step in memory.
constexpr double kMostCasesInTable = 5e6;
/// The same, or more for a step of so many cases that it is not indexed.
double most_cases_in_table(const MoveSet& moves, const Stage& stage, const Step& step,
                           double cases);

/// The faces that tell a subgroup from its images, as in "F/B"; nothing if none do. `shown` is how
/// the user holds the puzzle.
std::string axis_of(const Stage& stage, const Symmetry& shown);

/// The name of the method that is worked out from a puzzle's definition.
constexpr std::string_view kProposedMethod = "proposed";

/// A built-in method of this puzzle by name, or else a file. No name means the puzzle's default,
/// and if it has none a proposed one.
Method load_method(const Puzzle& puzzle, const std::string& name_or_file);
DataFile find_method(const Puzzle& puzzle, const std::string& name);
/// Unless empty, `moves` replaces the method's own, and a stage keeps only those of its moves that
/// are among them.
Method parse_method(const Puzzle& puzzle, const DataFile& file, const std::string& moves = "",
                    Metric metric = Metric::htm, Style style = Style::shortest);
/// Whether this is the text of one of the puzzle's built-in methods.
bool is_built_in(const Puzzle& puzzle, const std::string& text);
/// Whether its file has a human style of its own.
bool is_for_people(const DataFile& file);
/// The style that its file asks for.
Style usual_style(const DataFile& file);

}  // namespace twistbook
