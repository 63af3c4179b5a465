#include "solver/lookup/composition.h"

#include "base/budget.h"
#include "search/compose/commutators.h"
#include "solver/grow/method_growth.h"
#include "solver/lookup/stored_answers.h"
#include "solver/solve/method/proposal.h"

namespace twistbook {
namespace {

/// The least at which the cube's strings can solve every last layer.
constexpr int kRoughDepth = 7;

/// The puzzle's default method, with its own moves if they are allowed and otherwise with those
/// that are.
Method method_within(const MoveSet& moves, const Stop& stop) {
  const Puzzle& puzzle = moves.puzzle();
  const std::string& name = puzzle.spec().default_method;
  const DataFile file = name.empty() ? DataFile{"the proposed method", propose_method(puzzle, stop)}
                                     : find_method(puzzle, name);
  Method method = parse_method(puzzle, file);
  if (moves.contains_all(method.moves.moves())) return method;
  return parse_method(puzzle, file, moves.text());
}

}  // namespace

void Composition::prepare(const Stop& stop) {
  if (!in_haste_)
    processes_.library().notify("the search found no string in its time, so one is being composed");
  const Method& method = method_.emplace(method_within(moves_, stop));
  ProcessTable* source = &processes_;
  if (in_haste_ && !has_starter(processes_.library(), method)) {
    source = &rough_processes_.emplace(rough_library_.emplace(""), moves_.puzzle());
    SearchJob limits{{Filter::none(method.moves), std::min(method.starter_depth, kRoughDepth)}};
    limits.request.memory = memory_;
    limits.in_haste = true;
    Progress quiet;
    if (!grow_method(*source, method, limits, quiet, stop).complete) return;
  } else {
    grow_starter(processes_, method, memory_, progress_, stop);
  }
  solver_ = std::make_unique<Solver>(method, source, Solver::Settings{memory_}, stop);
}

std::optional<Moves> Composition::perform(const Effect& effect, const Group& group,
                                          const Stop& stop) {
  try {
    // The search has stored any commutator that is short enough to store.
    if (group.order() >= Commutators::kEffectsOfLargePuzzle) {
      if (auto moves = Commutators(moves_, stored_seeds(processes_, stop), stop).perform(effect))
        return moves;
    }
    if (!solver_ && !stop.requested()) prepare(stop);
    if (solver_) return solver_->compose(effect, stop);
  } catch (const OverBudget& over) {
    if (over.is_of_memory()) throw;
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::storage) throw;
  }
  return std::nullopt;
}

}  // namespace twistbook
