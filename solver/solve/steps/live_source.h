// Steps that are searched for as each puzzle is solved, for stages with too many cases to store.
#pragma once

#include <map>

#include "search/listing/strings.h"
#include "search/near/distance_map.h"
#include "solver/solve/method/case_counter.h"
#include "solver/solve/method/method.h"
#include "solver/solve/steps/search_means.h"
#include "solver/solve/steps/step_source.h"

namespace twistbook {

/// How far cases are from one goal, by the moves that a step may use.
struct DistanceTable {
  MoveSet moves;
  Goal goal;
  double cases;
  StringCounts counts;
  /// A guide where its views can see all of the goal, and otherwise a map.
  std::shared_ptr<const Guide> guide = nullptr;
  std::unique_ptr<const DistanceMap> map = nullptr;
};

/// The distance tables of a method's live steps. Steps with the same goal and moves share one.
class DistanceTables {
 public:
  explicit DistanceTables(const Method& method) : method_(method), counter_(method.moves) {}

  /// By the moves that keep the step's first goal if those can solve all its cases, and else by all
  /// of the step's. It is empty until `grow`.
  const DistanceTable& table_for(const Step& step);
  void grow(size_t memory, const SearchMeans& means, const Stop& stop);

 private:
  const Method& method_;
  CaseCounter counter_;
  std::map<std::pair<Goal, Moves>, DistanceTable> tables_;
};

/// Lists every string of a length that takes the step, but for those that reach its goal early.
/// A distance table rules out the others.
class LiveSource : public StepSource {
 public:
  LiveSource(const Stage& stage, const DistanceTable& table) : stage_(stage), table_(table) {}

  void offer(const Question& question, std::vector<Offer>& offers) const override;
  bool deepens() const override { return true; }
  int least_length(const Question& question) const override;
  double work(int most) const override;
  std::string lack(const Effect& state) const override;

 private:
  const Stage& stage_;
  const DistanceTable& table_;
};

}  // namespace twistbook
