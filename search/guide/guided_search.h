// Lists the strings that solve one state, with a guide in place of the join.
#pragma once

#include <deque>

#include "search/guide/guided_walk.h"
#include "search/listing/enumerator.h"

namespace twistbook {

/// About how long a length takes with a plan's tables, in probes of the join. `bound` is what any
/// guide says of the state.
double work_when_guided(const GuidePlan& plan, const StringCounts& counts, int length, int bound);

/// The same for some states together, from a trial of a shorter length. Infinite if it is over
/// `most`.
double work_by_trial(const Guide& guide, std::span<const Effect* const> states, int length,
                     double most);

/// A unit is the strings that begin with one head. Units are handed to the sink in order.
class GuidedSearch : public Enumerator {
 public:
  /// Any `has_enough` is asked after each unit. If it says so the length ends there, unfinished.
  /// The likeliest heads then go first, so that a unit's number depends on the guide.
  GuidedSearch(std::shared_ptr<const Guide> guide, const Effect& state,
               std::function<bool()> has_enough = nullptr);

  const SymmetryGroup& group() const override { return group_; }
  bool selects_best() const override { return false; }
  int deepest() const override { return kMaxDepth; }
  uint64_t units(int length) const override { return heads_for(length).size(); }
  double probes(int length) const override { return counts_.about(length); }
  double appetite(int /*length*/) const override { return 0; }
  void run(int length, std::span<const uint64_t> units, Sink& sink, const Stop& stop) override;

 private:
  std::vector<Word> heads_for(int length) const;
  void put_likeliest_first(std::vector<Word>& heads, int length, std::deque<GuidedWalk>& walks,
                           const Stop& stop) const;
  std::optional<std::vector<Find>> search(GuidedWalk& walk, const Word& head, int length,
                                          const Stop& stop) const;

  std::shared_ptr<const Guide> guide_;
  Effect state_;
  std::function<bool()> has_enough_;
  StringCounts counts_;
  SymmetryGroup group_;
};

}  // namespace twistbook
