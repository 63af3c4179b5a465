// The way into this folder: chooses the engine that lists the strings of a length.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "search/guide/guide_store.h"
#include "search/join/shared_joins.h"

namespace twistbook {

/// For the strings that pass a filter: the join, or with no filter a breadth-first search.
std::unique_ptr<Enumerator> make_enumerator(const Request& request);

/// For the strings that take some states to a goal: joins, or a guided search of each state,
/// whichever should be quicker at the length in hand.
class StateSearch {
 public:
  /// Sees a string, from many threads.
  using Visit = std::function<void(const Word&)>;

  /// Lets a long guided search end at its first string, and go on from where an earlier one
  /// stopped.
  struct Shortcuts {
    std::function<bool(const Effect& state)> is_answered;
    /// How many of the first units have no string, under a name of two keys. The search raises it.
    std::function<int&(Key, Key)> units_done = nullptr;
  };

  /// `memory` is for the joins. Several states need a `family`, and must then stay where they are
  /// for as long as this lives.
  StateSearch(const MoveSet& moves, const Goal& goal, size_t memory, const Guidance& guidance,
              std::optional<CaseFamily> family = {});

  /// Decides how to do a length, and returns the work in probes. The moves must be able to solve
  /// each state. No guide is chosen that is slower than the caller's `rival` way.
  double plan(int length, States states, Progress& progress, const Stop& stop,
              double rival = HUGE_VAL);
  bool is_guided() const { return guided_.has_value(); }
  /// Does what was last planned, and returns whether it finished. With no `shortcuts` every string
  /// is listed.
  bool run(const Visit& visit, Progress& progress, const Stop& stop,
           const Shortcuts* shortcuts = nullptr);

  /// Both of those for one state, each of whose strings is visited once.
  bool list(const Effect& state, int length, const Visit& visit, Progress& progress,
            const Stop& stop, const Shortcuts* shortcuts = nullptr);
  /// Nothing if no string is within `most`, or it is stopped.
  std::optional<Word> shortest(const Effect& state, int most, Progress& progress, const Stop& stop);

 private:
  class ImageSink;
  class TurningSink;

  /// Where the cases of a family are single effects, a string for any image of one will do.
  bool shares_images() const { return family_ && is_exact_; }
  void keep_one_of_each_class(States& states);
  bool is_solution(const Effect& effect) const;
  const MoveSet& guided_moves() const { return held_ != nullptr ? held_->moves() : moves_; }
  const Goal& guided_goal() const { return held_ != nullptr ? held_->goal() : goal_; }
  States held_states();
  bool run_guided(const GuideStore::Choice& choice, const Visit& visit, Progress& progress,
                  const Stop& stop, const Shortcuts* shortcuts);

  const MoveSet& moves_;
  const Goal& goal_;
  Guidance guidance_;
  std::optional<CaseFamily> family_;
  bool is_exact_;
  SharedJoins joins_;
  std::unordered_map<const Effect*, EffectClass> class_of_;
  std::unordered_set<Key> wanted_;  ///< the classes of the states, at the length in hand
  size_t most_changed_ = 0;         ///< stickers, by any of them

  int length_ = 0;
  States states_;
  /// If set, a guide searches by these moves, and serves states that differ by a rotation at once.
  const HeldMoves* held_;
  std::map<Effect, std::vector<const Effect*>> by_held_state_;
  std::optional<GuideStore::Choice> guided_;  ///< in place of the joins
};

}  // namespace twistbook
