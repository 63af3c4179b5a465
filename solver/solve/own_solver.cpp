#include "solver/solve/own_solver.h"

#include <algorithm>

#include "notation/cycles.h"
#include "notation/move_text.h"
#include "search/pattern_classes.h"
#include "solver/method/holding.h"
#include "solver/sets/named_sets.h"
#include "solver/tables/case_counter.h"

namespace twistbook {
namespace {

/// In moves: a solver would rather turn the free layer than the whole puzzle.
constexpr int kCostOfRotating = 3;
constexpr const char* kUnnamed = "case";
constexpr size_t kMostAlgorithmsInRow = 4;
constexpr size_t kMostCasesVisited = 100000;

/// The cases of a step, under their usual names if a built-in set is the same.
CaseSet cases_of_step(const Puzzle& puzzle, const Step& step) {
  const Layout& layout = puzzle.layout();
  const PieceSet still = layout.all_pieces() & ~step.moves->touched();
  CaseSet set{kUnnamed, step.before.with_home(still), step.after.with_home(still)};
  for (const std::string& builtin : builtin_sets(puzzle)) {
    CaseSet named = load_set(puzzle, builtin);
    if (named.before == set.before && named.after == set.after) return named;
  }
  for (const MoveId move : moves_keeping(*step.moves, step.before)) {
    const FreeTurns free(puzzle, puzzle.moves()[move].name);
    if (free.moves().size() > set.free.moves().size() && free.suit(puzzle, set.after)) set.free = free;
  }
  list_cases(puzzle, set);
  return set;
}

}  // namespace

OwnSolver::OwnSolver(ProcessTable& processes, const Method& method, std::vector<Algorithm> algorithms,
                     const Stop& stop)
    : processes_(processes),
      method_(method),
      puzzle_(method.puzzle()),
      algorithms_(std::move(algorithms)),
      stop_(stop),
      plan_(method),
      legality_(method.moves),
      respeller_(puzzle_),
      borrowed_(method) {
  if (method.live || std::ranges::any_of(
                         method.stages, [](const Stage& stage) { return stage.any_hold || stage.borrowing; }))
    reject("method {} cannot take --only", method.name);
  std::map<const Stage*, size_t> counts;
  for (const Algorithm& algorithm : algorithms_) {
    const Symmetry* rotation = puzzle_.net_rotation(puzzle_.effect_of(algorithm.moves));
    if (rotation == nullptr) continue;
    Moves upright = algorithm.moves;
    append_cancelling(puzzle_, upright, invert(puzzle_, rotation->notation.value_or(Moves{})));
    const Effect effect = puzzle_.effect_of(upright);
    const auto stage = std::find_if(method.stages.rbegin(), method.stages.rend(),
                                    [&](const Stage& one) { return one.whole.before.met_by(effect); });
    if (stage == method.stages.rend() || stage->whole.after.met_by(effect)) continue;
    ++counts[&*stage];
    for (const Symmetry& side : puzzle_.symmetries()) {
      if (!side.notation || stage->whole.after.image(side) != stage->whole.after ||
          stage->whole.before.image(side) != stage->whole.before)
        continue;
      Moves moves = *side.notation;
      moves.insert(moves.end(), upright.begin(), upright.end());
      append_cancelling(puzzle_, moves, invert(puzzle_, *side.notation));
      const int cost = puzzle_.length_of(moves, Metric::htm) + (side.number == 0 ? 0 : kCostOfRotating);
      uses_[&*stage].push_back({&algorithm, moves, puzzle_.effect_of(moves), cost});
    }
  }
  // Whatever fits no later stage lands in the first, so a few strays do not make that the user's.
  if (2 * counts[&method.stages.front()] <= algorithms_.size()) uses_.erase(&method.stages.front());
  unused_ = algorithms_.size();
  for (const auto& entry : uses_) unused_ -= counts[entry.first];
  if (uses_.empty())
    fail(ErrorKind::not_found, "none of these algorithms does a step of method {}", method.name);
  borrowed_.stages.clear();
  borrowed_.insertions.reset();
  for (const Stage& stage : method.stages) {
    if (!uses_.contains(&stage)) borrowed_.stages.push_back(stage);
  }
}

std::vector<const OwnSolver::Use*> OwnSolver::uses_for(const Stage& stage, const Goal& before) const {
  std::vector<const Use*> uses;
  for (const Use& use : uses_.at(&stage)) {
    if (before.met_by(use.effect)) uses.push_back(&use);
  }
  return uses;
}

std::vector<Lack> OwnSolver::lacks() const {
  std::vector<Lack> result;
  for (const Stage& stage : method_.stages) {
    const std::vector<Step> steps = stage.main_steps(puzzle_.layout());
    if (!uses_.contains(&stage) || steps.empty()) continue;
    const Step& step = steps.back();
    if (CaseCounter(*step.moves).cases(step.before, step.after) > kMostCasesInSet) continue;
    const CaseSet set = cases_of_step(puzzle_, step);
    const CaseIndex index(puzzle_, set);
    std::vector<bool> known(set.cases.size());
    for (const Use* use : uses_for(stage, step.before)) {
      if (const CaseIndex::Alignment* solved = index.solved_by(use->effect)) known[solved->which] = true;
    }
    Lack& lack = result.emplace_back(Lack{stage.name(), set.cases.size(), {}, set.name != kUnnamed});
    for (size_t which = 0; which < known.size(); ++which) {
      if (!known[which]) lack.missing.push_back(set.cases[which]);
    }
  }
  return result;
}

struct OwnSolver::Node {
  Effect state;
  size_t parent;
  const Moves* turn;
  const Use* use;
  int cost;
};

std::vector<SolvedStep> OwnSolver::steps_to(const std::vector<Node>& nodes, size_t last,
                                            const Moves& last_turn) {
  std::vector<SolvedStep> steps;
  if (!last_turn.empty()) steps.push_back({"align", last_turn, {}});
  for (size_t at = last; at != 0; at = nodes[at].parent) {
    const Use& use = *nodes[at].use;
    const std::string& name = use.algorithm->name;
    steps.push_back({name.empty() ? use.algorithm->sheet : name, use.moves, {}, use.algorithm->spelling});
    if (!nodes[at].turn->empty()) steps.push_back({"align", *nodes[at].turn, {}});
  }
  std::ranges::reverse(steps);
  return steps;
}

/// Breadth first over the step's cases. One turn that keeps the step's start may come before each algorithm,
/// and one after the last.
std::optional<OwnSolver::Route> OwnSolver::own_route(const Stage& stage, const Step& step,
                                                     const Effect& state, size_t most_algorithms) const {
  const std::vector<const Use*> uses = uses_for(stage, step.before);
  std::vector<Moves> turns(1);
  for (const MoveId move : moves_keeping(*step.moves, step.before)) turns.push_back({move});
  std::vector<Node> nodes = {{state, 0, nullptr, nullptr, 0}};
  std::unordered_map<Key, size_t> node_of = {{step.after.case_of(state), 0}};
  for (size_t first = 0, used = 0; first < nodes.size() && !stop_.requested(); ++used) {
    const size_t end = nodes.size();
    // Cost, node and last turn.
    std::vector<std::tuple<int, size_t, const Moves*>> endings;
    for (size_t at = first; at < end; ++at) {
      for (const Moves& turn : turns) {
        if (step.after.met_by(nodes[at].state.then(puzzle_.effect_of(turn))))
          endings.emplace_back(nodes[at].cost + static_cast<int>(turn.size()), at, &turn);
      }
    }
    if (!endings.empty()) {
      const auto [cost, last, turn] = std::ranges::min(endings);
      return Route{steps_to(nodes, last, *turn), cost};
    }
    if (used == most_algorithms) break;
    for (size_t at = std::exchange(first, end);
         at < end && nodes.size() < kMostCasesVisited && !stop_.requested(); ++at) {
      for (const Moves& turn : turns) {
        const Effect turned = nodes[at].state.then(puzzle_.effect_of(turn));
        for (const Use* use : uses) {
          const Node next{turned.then(use->effect), at, &turn, use,
                          nodes[at].cost + static_cast<int>(turn.size()) + use->cost};
          const auto [known, is_new] = node_of.emplace(step.after.case_of(next.state), nodes.size());
          if (is_new) nodes.push_back(next);
          if (known->second >= end && next.cost < nodes[known->second].cost) nodes[known->second] = next;
        }
      }
    }
  }
  return std::nullopt;
}

std::optional<OwnSolver::Route> OwnSolver::library_route(const Step& step, const Effect& state,
                                                         bool may_chain) const {
  if (!index_) throw std::logic_error("the library has not been read");
  std::vector<Word> words = index_->strings_for(step, state);
  words.resize(std::min<size_t>(words.size(), 1));
  if (words.empty() && may_chain) words = index_->chain_for(step, state).value_or(words);
  if (words.empty()) return std::nullopt;
  Route route;
  for (const Word& word : words) {
    if (!word.empty()) route.steps.push_back({step.name, word.moves(), index_->codec().id_of(word)});
    route.cost += puzzle_.length_of(word, Metric::htm);
  }
  return route;
}

std::pair<const Plan::Link*, OwnSolver::Route> OwnSolver::next_route(const Plan::Point& point,
                                                                     const Effect& state) const {
  const Stage& stage = *point.stage;
  const bool is_own = uses_.contains(&stage);
  for (size_t most = 1; most <= kMostAlgorithmsInRow; ++most) {
    std::pair<const Plan::Link*, Route> best = {nullptr, {}};
    for (const Plan::Link& link : point.links) {
      const std::optional<Route> route =
          is_own ? own_route(stage, link.step, state, most) : library_route(link.step, state, most > 1);
      if (route && (best.first == nullptr || route->cost < best.second.cost)) best = {&link, *route};
    }
    if (best.first != nullptr) return best;
  }
  if (!is_own)
    fail(ErrorKind::not_found,
         "the library has no strings for this case of stage '{}': run `twistbook search --method {}`",
         stage.name(), method_.name);
  fail(ErrorKind::not_found,
       "your algorithms lack this case of stage '{}', and no {} of them in a row solve it: {}", stage.name(),
       kMostAlgorithmsInRow, format_cycles(puzzle_.layout(), state));
}

Solution OwnSolver::solve(const Effect& given) const {
  Effect state = starting_state(method_, legality_, given);
  Solution solution;
  Moves played;
  for (size_t at = plan_.start(); at != Plan::kEnd;) {
    const Plan::Point& point = plan_.points()[at];
    const auto [link, route] = next_route(point, state);
    if (solution.stages.empty() || solution.stages.back().name != point.name)
      solution.stages.push_back({point.name, {}});
    for (const SolvedStep& step : route.steps) {
      solution.stages.back().steps.push_back(step);
      state = state.then(puzzle_.effect_of(step.moves));
      played.insert(played.end(), step.moves.begin(), step.moves.end());
    }
    at = link->to;
  }
  const std::optional<Respeller::Form> turns = respeller_.without_rotations(played);
  solution.line = turns ? turns->turns : played;
  if (!looks_solved(puzzle_, given.then(puzzle_.effect_of(solution.line))))
    throw std::logic_error("a solution does not replay");
  return solution;
}

}  // namespace twistbook
