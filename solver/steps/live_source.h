// Steps that are searched for as each puzzle is solved, for stages with too many cases to store.
#pragma once

#include <map>

#include "search/ball.h"
#include "search/strings.h"
#include "solver/method/method.h"
#include "solver/steps/step_source.h"
#include "solver/tables/case_counter.h"

namespace twistbook {

/// The cases near one goal, by the moves that a step may use.
struct DistanceTable {
  DistanceTable(const MoveSet& allowed, const Goal& goal);

  /// Nothing unless the table has every case.
  std::optional<int> greatest_distance() const;

  MoveSet moves;
  StringCounts counts;
  Ball ball;
};

/// The distance tables of a method's live steps. Steps with the same goal and moves share one.
class DistanceTables {
 public:
  DistanceTables(const Method& method, const Cost& cost)
      : method_(method), cost_(cost), counter_(method.moves) {}

  /// By the moves that keep the step's first goal if those can solve all its cases, and else by all
  /// of the step's. It is empty until `grow`.
  const DistanceTable& table_for(const Step& step);
  void grow(size_t memory, const Stop& stop);

 private:
  const Method& method_;
  Cost cost_;
  CaseCounter counter_;
  std::map<std::pair<Goal, Moves>, DistanceTable> tables_;
};

/// Tries every head of a string, and takes the tail from a distance table.
class LiveSource : public StepSource {
 public:
  LiveSource(const Stage& stage, const DistanceTable& table) : stage_(stage), table_(table) {}

  void offer(const Question& question, std::vector<Offer>& offers) const override;
  bool deepens() const override { return true; }
  double work(int most) const override;
  std::string lack(const Effect& state) const override;

 private:
  const Stage& stage_;
  const DistanceTable& table_;
};

}  // namespace twistbook
