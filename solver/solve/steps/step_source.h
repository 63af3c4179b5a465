// What the beam asks of whatever supplies its steps.
#pragma once

#include <memory>

#include "base/stop.h"
#include "solver/solve/steps/cost.h"
#include "solver/solve/steps/solution.h"

namespace twistbook {

/// More than any solve costs, with room to add to it.
constexpr int kNoLimit = INT32_MAX / 2;

/// A step that is made of several strings, or of one that is no stored string of this puzzle.
struct Route {
  std::vector<SolvedStep> parts;  ///< one with no name goes by the step's
  Moves moves = {};               ///< all of them, after cancellation
  int surcharge = 0;              ///< what it costs besides its moves
  /// If set, the parts are as a person makes them, rotations and all, and end in this grip.
  const Symmetry* grip = nullptr;
  std::vector<Memo> memo = {};
};

/// One way to take a step.
struct Offer {
  int cost;   ///< what it adds to the line
  Word word;  ///< unless it is a route
  const Word* stored =
      nullptr;  ///< the string in it that came from the library, as its table has it
  std::shared_ptr<const Route> route = nullptr;

  std::span<const MoveId> moves() const {
    return route ? std::span<const MoveId>(route->moves) : word;
  }
};

inline Offer offer_of(int cost, Route route) {
  return {cost, {}, nullptr, std::make_shared<const Route>(std::move(route))};
}

struct Question {
  const Cost& cost;
  const Effect& undone;  ///< the inverse of the state that the step starts from
  const Word& tail;      ///< the line's last moves, which the step may cancel
  int most;              ///< that an offer may cost; for a source that deepens, its length
  size_t wanted;         ///< how many offers are enough, where there are many
  const Stop& stop;
  /// False if the step before was offered with each last move that would do.
  bool is_worth_merging = true;
  size_t longest_setup = SIZE_MAX;
  std::span<const Word> listed = {};  ///< shortest strings that have been found already
  /// In human style: the rotation from the hold that names the steps to how the puzzle is held.
  const Symmetry* grip = nullptr;
  bool is_inspection = false;  ///< whether rotating is free, since the solve has not begun

  /// An offer of these strings in a row.
  Offer price(Route route) const;
};

/// Supplies the ways to take one step of a method. It is asked from many threads.
class StepSource {
 public:
  virtual ~StepSource() = default;

  virtual void offer(const Question& question, std::vector<Offer>& offers) const = 0;
  /// Whether it searches, so that a longer offer takes far longer to find. It then gives only those
  /// of length `most`, and is asked again for the next length. Other sources give all they have at
  /// once.
  virtual bool deepens() const { return false; }
  /// A source that deepens has no offer that is shorter.
  virtual int least_length(const Question& /*question*/) const { return 0; }
  /// About how many table lookups a question takes.
  virtual double work(int /*most*/) const { return 1; }

  /// The library's row for an offer that is no route.
  virtual std::optional<std::string> process_of(const Offer& /*offer*/) const {
    return std::nullopt;
  }
  /// Tells the user why it has no offer for a state.
  virtual std::string lack(const Effect& state) const = 0;
  /// An offer has missed its goal.
  [[noreturn]] virtual void report_wrong_offer() const;
};

/// Spells the cheapest of some offers canonically, and returns it. Of equals it is the first in the
/// order of words, so that the choice does not depend on how a table is turned.
Offer& cheapest_of(const Puzzle& puzzle, std::span<Offer> offers);

/// The last moves of a line, once `more` has been added.
Word tail_after(const Puzzle& puzzle, const Word& tail, std::span<const MoveId> more);

}  // namespace twistbook
