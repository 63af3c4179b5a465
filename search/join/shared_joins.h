// Lets one join serve many states.
#pragma once

#include "puzzle/group.h"
#include "search/listing/enumerator.h"
#include "search/listing/strings.h"

namespace twistbook {

using States = std::vector<const Effect*>;

/// What is known of states that are cases of one set.
struct CaseFamily {
  const Group& group;  ///< of the moves
  const Goal& kept;    ///< which they all meet
  /// Whether an effect solves any case of the set. Every string for one is passed on.
  std::function<bool(const Effect&)> is_solution;
};

/// The cheapest mix of two kinds of join that lists one length for some states: a join for a single
/// state, and a round trip, which lists all the strings that keep what many states keep.
class SharedJoins {
 public:
  /// `patterns` is how many cases the goal has. With no `family` there are no round trips.
  SharedJoins(const MoveSet& moves, const Goal& goal, double patterns, size_t memory,
              std::optional<CaseFamily> family);

  const SymmetryGroup& symmetries() const { return symmetries_; }
  void plan(int length, States states, const Stop& stop);
  /// Of what was last planned, in probes.
  double work() const;
  /// Hands each of those joins to `run` with its work, for as long as that returns true.
  bool for_each(const std::function<bool(Enumerator&, double)>& run);

 private:
  struct RoundTrip {
    Goal kept;
    double symmetries;
    double patterns = 0;  ///< until it is needed
  };
  /// One or the other.
  struct Job {
    const RoundTrip* trip;
    const Effect* state;
    double work;
  };

  void list_round_trips(const Goal& before);
  double own_symmetries(const Effect& state) const;
  bool covers(const Goal& kept, const Effect& state) const;
  std::unique_ptr<Enumerator> make_join(const Job& job) const;

  const MoveSet& moves_;
  const Goal& goal_;
  double goal_patterns_;
  size_t memory_;
  std::optional<CaseFamily> family_;
  bool is_exact_;
  SymmetryGroup symmetries_;
  StringCounts counts_;
  std::vector<RoundTrip> round_trips_;
  std::vector<Job> jobs_;
  /// Small joins are kept from one length to the next, by their round trip or their state.
  std::map<std::pair<const RoundTrip*, Effect>, std::unique_ptr<Enumerator>> kept_joins_;
};

}  // namespace twistbook
