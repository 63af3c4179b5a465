#include "solver/solve/tables/method_check.h"

#include <algorithm>
#include <set>

#include "base/embedded.h"
#include "base/error.h"
#include "search/listing/filter.h"
#include "solver/solve/tables/case_counter.h"
#include "solver/solve/tables/step_classes.h"

namespace twistbook {
namespace {

/// A table holds every case of a step in memory.
constexpr double kMostCases = 5e6;
constexpr double kMostUnindexedCases = 1e8;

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
    const double limit =
        stage.at_a_time == 0 && is_unindexed(method.moves, step.before, step.after, cases)
            ? kMostUnindexedCases
            : kMostCases;
    require_within(cases, limit);
    if (const double reached = has_own_moves ? solvable.cases(step.before, step.after) : cases;
        reached < cases) {
      reject("it cannot be reached: the moves {} solve only {:.0f} of its {:.0f} cases",
             stage.moves().text(), reached, cases);
    }
  }
  // A fallback has no more cases than its stage, but disturbing pieces adds theirs.
  if (stage.wider)
    require_within(arriving.cases(stage.wider->before, stage.wider->after), kMostCases);
}

bool is_built_in(const Method& method) {
  const std::string folder = fmt::format("methods/{}/", method.puzzle().name());
  // A foreign definition may bear a built-in puzzle's name.
  return !method.puzzle().spec().default_method.empty() &&
         std::ranges::any_of(embedded_files(), [&](const EmbeddedFile& file) {
           return file.path.starts_with(folder) && file.text == method.definition;
         });
}

}  // namespace

void check_method(const Method& method) {
  // The tests check these, which on a large puzzle takes longer than most jobs.
  if (is_built_in(method)) return;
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
