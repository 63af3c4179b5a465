#include "solver/solve/tables/method_check.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "search/listing/filter.h"
#include "solver/solve/method/case_counter.h"
#include "solver/solve/tables/step_classes.h"

namespace twistbook {
namespace {

void require_within(double cases, double limit) {
  if (cases > limit)
    reject("it has {:.0f} cases, over the limit of {:.0f}: split it", cases, limit);
}

void check_stage(const Method& method, const Stage& stage, CaseCounter& arriving) {
  const bool has_own_moves = stage.moves().moves() != method.moves.moves();
  StepClassifier classifier(method.moves);
  CaseCounter solvable(stage.moves());
  std::set<Key> seen;
  for (const Step& step : stage.main_steps(method.puzzle().layout())) {
    if (!has_own_moves && !seen.insert(classifier.classify(step).key).second) continue;
    const double cases = arriving.cases(step.before, step.after);
    require_within(cases, most_cases_in_table(method.moves, stage, step, cases));
    if (const double reached = has_own_moves ? solvable.cases(step.before, step.after) : cases;
        reached < cases) {
      reject("it cannot be reached: the moves {} solve only {:.0f} of its {:.0f} cases",
             stage.moves().text(), reached, cases);
    }
  }
  // A fallback has no more cases than its stage, but disturbing pieces adds theirs.
  if (stage.wider)
    require_within(arriving.cases(stage.wider->before, stage.wider->after), kMostCasesInTable);
}

}  // namespace

void check_method(const Method& method) {
  // The tests check these, which on a large puzzle takes longer than most jobs.
  if (is_built_in(method.puzzle(), method.definition)) return;
  CaseCounter arriving(method.moves);
  for (const Stage& stage : method.stages) {
    try {
      check_stage(method, stage, arriving);
    } catch (const Error& error) {
      reject("method {}, stage '{}': {}", method.name, stage.name(), error.what());
    }
  }
}

}  // namespace twistbook
