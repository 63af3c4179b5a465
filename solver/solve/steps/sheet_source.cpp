#include "solver/solve/steps/sheet_source.h"

#include "base/breadth_first.h"
#include "base/error.h"
#include "notation/cycles.h"
#include "search/listing/pattern_classes.h"
#include "solver/solve/method/holding.h"

namespace twistbook {
namespace {

/// More than a last layer has (62,208).
constexpr size_t kMostCasesVisited = 100000;

}  // namespace

SheetSource::SheetSource(const Repertoire& repertoire, const Stage& stage, const Step& step,
                         size_t most_algorithms)
    : puzzle_(step.moves->puzzle()),
      stage_(stage),
      step_(step),
      most_algorithms_(most_algorithms),
      uses_(repertoire.uses_for(stage, step)),
      turns_(1) {
  for (const MoveId move : stage.habits.align.value_or(moves_keeping(*step.moves, step.before)))
    turns_.push_back({move});
}

Effect SheetSource::state_after(Effect state, const std::vector<size_t>& edges) const {
  for (const size_t edge : edges)
    state = state.then(puzzle_.effect_of(turn_of(edge))).then(use_of(edge).effect);
  return state;
}

Route SheetSource::route_of(const std::vector<size_t>& edges, const Moves& last_turn) const {
  Route route;
  for (const size_t edge : edges) {
    const Repertoire::Use& use = use_of(edge);
    const Algorithm& algorithm = *use.algorithm;
    route.parts.push_back({kAlignment, turn_of(edge), {}});
    route.parts.push_back({algorithm.name.empty() ? algorithm.sheet : algorithm.name,
                           use.moves,
                           {},
                           algorithm.spelling});
    route.surcharge += use.surcharge;
  }
  route.parts.push_back({kAlignment, last_turn, {}});
  return route;
}

Moves SheetSource::alignment(const Symmetry& from, const Symmetry& to, const Moves& turn) const {
  Moves moves = rotation_between(puzzle_, from, to);
  std::ranges::copy(image_of(to, turn), std::back_inserter(moves));
  return moves;
}

/// Nobody rotates the puzzle for a standard algorithm, unless the method says so.
bool SheetSource::keeps_grip(const Symmetry* grip) const {
  return stage_.habits.is_from_memory() && stage_.habits.grips.empty() &&
         std::ranges::count(uses_, grip, &Repertoire::Use::grip) > 0;
}

Offer SheetSource::as_made(const Question& question, const std::vector<size_t>& edges,
                           const Moves& last_turn) const {
  Route route{.parts = {}, .grip = question.grip};
  for (const size_t& edge : edges) {
    const Repertoire::Use& use = use_of(edge);
    const Algorithm& algorithm = *use.algorithm;
    // Only the last solves the case that it is named for.
    const bool is_usual = &edge == &edges.back() && !use.usual_name.empty();
    const std::string& own_name = algorithm.name.empty() ? algorithm.sheet : algorithm.name;
    route.parts.push_back({.name = kAlignment,
                           .moves = alignment(*route.grip, *use.grip, turn_of(edge)),
                           .process = {},
                           .grip = use.grip});
    route.parts.push_back(
        {is_usual ? use.usual_name : own_name,
         use.made,
         {},
         algorithm.spelling,
         is_usual && use.usual_name.starts_with(stage_.name()) ? use.usual_name : "",
         algorithm.moves,
         use.grip,
         use.times});
    append_cancelling(puzzle_, route.moves, turn_of(edge));
    append_cancelling(puzzle_, route.moves, use.moves);
    route.grip = use.last_grip;
  }
  route.parts.push_back({.name = kAlignment,
                         .moves = image_of(*route.grip, last_turn),
                         .process = {},
                         .grip = route.grip});
  append_cancelling(puzzle_, route.moves, last_turn);
  int cost = 0;
  for (const SolvedStep& part : route.parts) cost += question.cost.of(part.moves);
  return offer_of(cost, std::move(route));
}

void SheetSource::offer(const Question& question, std::vector<Offer>& offers) const {
  const Effect start = question.undone.inverse();
  BreadthFirst<Key> walk(step_.after.case_of(start));
  const int unit = question.cost.unit();
  const auto expand = [&](size_t node) {
    if (walk.size() >= kMostCasesVisited || question.stop.requested()) return;
    const Effect state = state_after(start, walk.edges_to(node));
    const Symmetry* grip = node == 0 ? question.grip : use_of(walk[node].edge).last_grip;
    const bool stays = grip != nullptr && keeps_grip(grip);
    for (size_t edge = 0; edge < turns_.size() * uses_.size(); ++edge) {
      const Repertoire::Use& use = use_of(edge);
      if (stays && use.grip != grip) continue;
      const Moves& turn = turn_of(edge);
      const int cost =
          grip != nullptr
              ? question.cost.of(alignment(*grip, *use.grip, turn)) + question.cost.of(use.made)
              : question.cost.of(turn) + question.cost.of(use.moves) + use.surcharge * unit;
      walk.reach(step_.after.case_of(state.then(puzzle_.effect_of(turn)).then(use.effect)), node,
                 edge, cost);
    }
  };
  const size_t first_offer = offers.size();
  for (size_t used = 0;; ++used) {
    for (size_t node = walk.frontier(); node < walk.size(); ++node) {
      const std::vector<size_t> edges = walk.edges_to(node);
      const Effect state = state_after(start, edges);
      const auto last_turn = std::ranges::find_if(turns_, [&](const Moves& turn) {
        return step_.after.met_by(state.then(puzzle_.effect_of(turn)));
      });
      if (last_turn == turns_.end()) continue;
      if (question.grip != nullptr) {
        offers.push_back(as_made(question, edges, *last_turn));
        continue;
      }
      Route route = route_of(edges, *last_turn);
      route.surcharge *= unit;
      offers.push_back(question.price(std::move(route)));
    }
    if (offers.size() > first_offer || used == most_algorithms_ || !walk.advance(expand)) return;
  }
}

std::string SheetSource::lack(const Effect& state) const {
  return fmt::format(
      "your algorithms lack this case of stage '{}', and no {} of them in a row solve it: {}",
      stage_.name(), kMostAlgorithmsInRow, format_cycles(puzzle_.layout(), state));
}

}  // namespace twistbook
