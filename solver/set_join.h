#pragma once

#include "macrodb/stored_search.h"
#include "puzzle/group.h"
#include "search/strings.h"
#include "solver/case_set.h"

namespace twistbook {

/// Lists the strings of one length that solve some states, in whichever way is less work: a join for each
/// state, or one for all the strings that keep what the states keep.
class SetJoin {
 public:
  /// Sees each string that may solve one of the states, from many threads.
  using Visit = std::function<void(const Word&)>;

  /// `group` is that of the moves.
  SetJoin(const MoveSet& moves, const Group& group, const CaseSet& set, const CaseIndex& index, size_t memory);

  /// In probes.
  double work(int length, size_t states) { return choose(length, states).first; }
  /// Returns whether it finished.
  bool run(int length, const std::vector<const Effect*>& states, const Visit& visit, SearchObserver& observer,
           const Stop& stop);

 private:
  struct RoundTrip {
    Filter filter;
    double patterns;
    double symmetries;
  };

  double patterns_of(const Goal& goal) const { return group_.order() / group_.stabiliser(goal).order(); }
  void list_round_trips();
  /// The work, and the round trip that takes it, or null for a join for each state.
  std::pair<double, const RoundTrip*> choose(int length, size_t states);
  bool run_one(Enumerator& enumerator, int length, double work, const Visit& visit, SearchObserver& observer,
               const Stop& stop) const;

  const MoveSet& moves_;
  const Group& group_;
  const CaseSet& set_;
  const CaseIndex& index_;
  size_t memory_;
  StringCounts counts_;
  double goal_patterns_;
  std::optional<std::vector<RoundTrip>> round_trips_;
};

/// Whether a goal asks for one effect alone.
inline bool is_exact(const Goal& goal) { return goal.home_pieces() == goal.layout().all_pieces(); }

}  // namespace twistbook
