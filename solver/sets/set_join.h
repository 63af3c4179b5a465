// Searches for many cases at once.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "macrodb/ledger.h"
#include "macrodb/stored_search.h"
#include "puzzle/group.h"
#include "search/guide/guide_store.h"
#include "search/strings.h"
#include "solver/sets/case_set.h"

namespace twistbook {

/// Lists the strings of one length that solve some states, by the cheapest mix of two kinds of
/// join: one for a single state, and a round trip for all the strings that keep what many states
/// keep. Where a guided search of each state is cheaper still, it does that.
class SetJoin {
 public:
  using States = std::vector<const Effect*>;
  /// Sees each string that may solve one of the states, from many threads.
  using Visit = std::function<void(const Word&)>;

  /// Lets a long guided search end at its first string, and go on from where an earlier one
  /// stopped.
  struct Shortcuts {
    std::function<bool(size_t which)> is_answered;
    /// How many of the first units have no string. The search raises it.
    std::function<int&(const BoundKey&)> units_done;
  };

  /// `group` is that of the moves. With no `shortcuts` every string is listed.
  SetJoin(const MoveSet& moves, const Group& group, const CaseSet& set, const CaseIndex& index,
          size_t memory, const Guidance& guidance, std::optional<Shortcuts> shortcuts);

  /// Decides how to do a length, and returns the work in probes.
  double plan(int length, States states, Progress& progress, const Stop& stop);
  /// Does what was last planned, and returns whether it finished.
  bool run(const Visit& visit, Progress& progress, const Stop& stop);

 private:
  struct RoundTrip {
    Filter filter;
    double symmetries;
    double patterns = 0;  ///< until it is needed
    std::unique_ptr<Enumerator> enumerator =
        nullptr;  ///< kept from one length to the next, while it is small
  };
  /// One or the other.
  struct Job {
    RoundTrip* trip;
    const Effect* state;
    double work;
  };
  class ImageSink;

  double patterns_of(const Goal& goal) const { return group_.cases_of(goal); }
  void list_round_trips();
  double own_symmetries(const Effect& state) const;
  bool covers(const Goal& kept, const Effect& state) const;
  double work() const;
  void plan_joins(States states, const Stop& stop);
  bool run_guided(const GuideStore::Choice& choice, const Visit& visit, Progress& progress,
                  const Stop& stop);

  const MoveSet& moves_;
  const Group& group_;
  const CaseSet& set_;
  const CaseIndex& index_;
  size_t memory_;
  Guidance guidance_;
  std::optional<Shortcuts> shortcuts_;
  /// Where the cases are single effects, a string for any image of one will do.
  bool is_exact_;
  SymmetryGroup symmetries_;
  std::unordered_map<const Effect*, EffectClass> class_of_;
  std::unordered_set<Key> wanted_;  ///< the classes of such cases, at the length in hand
  size_t most_changed_ = 0;         ///< stickers, by any of them
  StringCounts counts_;
  double goal_patterns_;
  std::vector<RoundTrip> round_trips_;
  int length_ = 0;
  States states_;  ///< one of each class
  std::vector<Job> jobs_;
  std::optional<GuideStore::Choice> guided_;  ///< in place of the jobs
};

}  // namespace twistbook
