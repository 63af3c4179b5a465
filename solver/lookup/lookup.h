// The way into this folder: strings for one effect.
#pragma once

#include "solver/lookup/composition.h"
#include "solver/lookup/effect_search.h"
#include "solver/lookup/stored_answers.h"

namespace twistbook {

struct LookupSettings {
  SetSettings search = {};
  double seconds = 10;
  /// Whether the moves may be any rotation of the given ones: on the 2x2x2, whichever corner is to
  /// be held.
  bool any_grip = false;
  PieceSet ignored = {};  ///< these places may end up holding anything
  /// These may end up holding any of their pieces, so long as it is oriented as the effect has it.
  PieceSet oriented = {};
  FreeTurns free = {};
  /// Whether `seconds` is a limit on everything, and not only on searching.
  bool keeps_time = false;
  /// Gives the hands that rank an effect's strings. Without it they go by length.
  std::function<const Speller*(const Effect&)> speller_for = nullptr;
  /// Whether an answer that is not proven is bettered for all of `seconds`, with word of each gain.
  bool goes_on = false;
  bool alike = false;  ///< whether pieces that look alike may trade places
};

/// Says which strings perform an effect, with any rotation of the whole puzzle after them.
class Lookup {
 public:
  struct Asked {
    Effect effect;
    bool is_state = false;  ///< whether stickers that look alike in it are alike
  };

  Lookup(ProcessTable& processes, const MoveSet& moves, const LookupSettings& settings,
         Progress& progress, const Stop& stop);

  /// At least one answer. Throws `impossible` or `not_found`.
  CaseAnswers find(const Asked& asked);
  /// The same where the library has it proven, or no search is allowed. That writes nothing.
  std::optional<CaseAnswers> find_stored(const Asked& asked);

  /// What an answer must bring the effect's inverse to.
  Goal goal_for(const Asked& asked) const;
  /// Those that rank its strings, if any.
  const Hands* hands_for(const Effect& effect) const;
  /// Whether the bound for an effect also holds for its mirror image, or with null for its inverse.
  bool bounds_image(const Asked& asked, const Symmetry* mirror) const;

 private:
  /// Whether each piece has one place to go to.
  bool is_exact(const Asked& asked) const;
  bool is_plain(const Asked& asked) const {
    return is_exact(asked) && settings_.free.moves().empty();
  }
  const Symmetry& grip_for(const Asked& asked) const;
  Deadlines start_clock();
  CaseAnswers search(const Asked& asked, const Goal& goal, const Symmetry& grip,
                     const Deadlines& time);
  Answer compose(const CaseAnswers& found, const Stop& stop);
  /// Turns it back to how the user holds the puzzle, and replays it.
  Answer checked(Answer answer, const Effect& effect, const Goal& goal, const Symmetry& grip) const;
  [[noreturn]] void explain_impossible(const Asked& asked) const;

  Clock::time_point began_ = Clock::now();
  ProcessTable& processes_;
  const MoveSet moves_;
  const LookupSettings settings_;
  Progress& progress_;
  const Stop& stop_;
  const Grips grips_;
  const Goal usual_goal_;
  StoredAnswers stored_;
  std::optional<Phases> phases_;
  Composition composition_;
  double seconds_setting_up_;  ///< which count against the first search
};

}  // namespace twistbook
