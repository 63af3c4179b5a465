#include "solver/grow/composed_cases.h"

#include "search/compose/composer.h"
#include "solver/solve/method/case_counter.h"
#include "solver/solve/tables/index_update.h"

namespace twistbook {
namespace {

std::deque<CaseTable> load_chain(ProcessTable& processes, const Method& method, const Stop& stop) {
  const Puzzle& puzzle = method.puzzle();
  CaseCounter counter(method.moves);
  std::deque<CaseTable> chain;
  std::vector<CaseTable*> tables;
  for (const Stage& stage : method.stages) {
    // A stage that cannot use composed strings stands in the chain as one step with no cases.
    const bool is_composed =
        stage.supply == Supply::stored && stage.moves().moves() == method.moves.moves();
    for (const Stage::Fork& fork : stage.forks(puzzle.layout())) {
      if (!is_composed && fork.steps_taken > 0) break;
      const Step& step = is_composed ? fork.choices.front().step : stage.whole;
      tables.push_back(&chain.emplace_back(
          StepClass{step.before, step.after, &puzzle.symmetries().front(), 0},
          StepSummary{is_composed ? counter.cases(step.before, step.after) : 0}));
      tables.back()->offer(step.after.case_of(puzzle.identity()), Word(), 0);
    }
  }
  for (const Piles piles : {Piles::small, Piles::large}) {
    IndexUpdate update(processes, method.moves, tables, piles, {}, [](CaseTable&) {});
    while (!update.is_done() && !stop.requested()) update.advance();
    update.mark();
  }
  std::ranges::for_each(chain, &CaseTable::forget_changes);
  return chain;
}

}  // namespace

bool compose_missing(ProcessTable& processes, const Method& method, bool briefly,
                     Progress& progress, const Stop& stop) {
  std::deque<CaseTable> chain = load_chain(processes, method, stop);
  if (stop.requested()) return false;
  compose_chain(method.moves, chain, briefly, stop);
  if (stop.requested()) return false;
  std::vector<Word> words;
  for (const CaseTable& table : chain) {
    for (const auto& entry : table.entries()) {
      if (entry.second.changed) words.push_back(entry.second.strings.front());
    }
  }
  processes.add_words(words);
  progress.end_level("commutators, conjugates and products", fmt::format("{} cases", words.size()));
  return std::ranges::all_of(chain, &CaseTable::has_every_case);
}

}  // namespace twistbook
