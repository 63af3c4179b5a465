// Finds strings for one effect.
#pragma once

#include <memory>

#include "macrodb/proof.h"
#include "puzzle/legality.h"
#include "search/guide/two_phase.h"
#include "solver/sets/set_search.h"

namespace twistbook {

struct LookupSettings {
  SetSettings search = {};
  double seconds = 10;
  /// Whether the moves may be any rotation of the given ones: on the 2x2x2, whichever corner is to
  /// be held.
  bool any_grip = false;
  PieceSet ignored = {};  ///< these places may end up holding anything
  PieceSet oriented =
      {};  ///< and these any of their pieces, so long as it is oriented as the effect has it
  FreeTurns free = {};
  /// Whether `seconds` is a limit on everything, and not only on searching.
  bool keeps_time = false;
  /// Gives the hands that rank an effect's strings. Without it they go by length.
  std::function<const Speller*(const Effect&)> speller_for = nullptr;
  /// Whether an answer that is not proven is bettered for all of `seconds`, with word of each gain.
  bool goes_on = false;
  bool alike = false;  ///< whether pieces that look alike may trade places
};

/// Says which strings perform an effect, with any rotation of the whole puzzle after them: from the
/// library, else by searching, else in two phases or by composing.
class Lookup {
 public:
  Lookup(ProcessTable& processes, const MoveSet& moves, const LookupSettings& settings,
         Progress& progress, const Stop& stop);
  ~Lookup();

  /// Says whether the effects to come are this state, or with null are as the settings say. In a
  /// state, stickers that look alike are alike.
  void expect_state(const Effect* state);
  /// At least one answer. Throws `impossible` or `not_found`.
  CaseAnswers find(const Effect& effect);
  /// The same where the library has it proven, or no search is allowed. That writes nothing.
  std::optional<CaseAnswers> find_quickly(const Effect& effect);
  /// Those that ranked the last effect's strings, if any.
  const Hands* hands() const { return settings_.search.ranking.hands(); }
  /// What an answer must bring the effect's inverse to.
  const Goal& goal() const { return goal_; }
  /// Whether the bound for an effect also holds for its mirror image, or with null for its inverse.
  bool bounds_image(const Effect& effect, const Symmetry* mirror) const;

 private:
  struct Composer;
  /// The moves that leave the centres alone, and how they split.
  struct Phases {
    MoveSet moves;
    Group group;
    std::optional<TwoPhase::Split> split;
    std::optional<TwoPhase> search = std::nullopt;
  };

  bool is_plain() const {
    return settings_.ignored.none() && settings_.oriented.none() && !has_like_pieces_ &&
           settings_.free.moves().empty();
  }
  /// The rotations after which the moves can perform exactly `effect`.
  std::vector<const Symmetry*> closings_of(const Effect& effect) const;
  /// How to hold the puzzle, so that if possible no rotation need follow.
  const Symmetry& grip_for(const Effect& effect) const;
  [[noreturn]] void explain_impossible(const Effect& given) const;
  CaseAnswers search(const Effect& effect, const Stop& stop);
  CaseAnswers search_with(const MoveSet& moves, const Effect& effect, bool may_end_rotated,
                          const Stop& stop);
  CaseAnswers search_within(const Effect& effect, double most_work, int depth, const Stop& stop);
  CaseAnswers search_again(const Effect& effect, const CaseAnswers& earlier, int depth,
                           const Stop& stop);
  bool may_use_two_phases(const CaseAnswers& found);
  CaseAnswers search_beside_two_phases(const Effect& effect, const Symmetry& grip,
                                       CaseAnswers found, const Stop& deadline,
                                       const Stop& last_moment);
  Answer answer_by(const Completion& completion, const Moves& moves, int lower_bound,
                   Answer::Source source) const;
  void prepare_composer(const Stop& stop);
  Answer compose(const CaseAnswers& found, const Stop& stop);
  void present(const Effect& effect, const Symmetry& grip, CaseAnswers& result) const;

  Clock::time_point began_ = Clock::now();
  double seconds_setting_up_ = 0;  ///< which count against the first search
  ProcessTable& processes_;
  MoveSet moves_;
  LookupSettings settings_;
  Progress& progress_;
  const Stop& stop_;
  Legality legality_;
  bool can_rotate_;  ///< whether the moves can make a rotation, so that a string may end in several
                     ///< ways
  bool has_one_grip_;  ///< whether every way of holding the puzzle gives the same lengths
  bool has_like_pieces_ = false;  ///< that may trade places
  Goal goal_;
  StoredAnswers stored_;
  std::unique_ptr<Composer> composer_;
  std::optional<Phases> phases_;
};

}  // namespace twistbook
