// A stage of a method as a set of cases: what someone would have to learn for it.
#pragma once

#include "solver/cases/case_set.h"
#include "solver/solve/method/method.h"

namespace twistbook {

/// Of a stage of several steps, the last is the one whose cases count. Nothing if it has none.
std::optional<Step> last_step(const Stage& stage);

struct StageCases {
  CaseSet set;
  bool has_names = false;  ///< that people know, and not just numbers
};

/// Up to the turns that are free before and after, and without the solved one. Throws if there are
/// too many to list.
StageCases cases_of_stage(const Stage& stage);

struct StageCount {
  double cases;
  std::optional<double> algorithms;  ///< unless there are too many to sort by their free turns
};

/// Nothing if the stage is too large to count.
std::optional<StageCount> count_stage(const Stage& stage);

}  // namespace twistbook
