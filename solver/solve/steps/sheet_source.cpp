#include "solver/solve/steps/sheet_source.h"

#include "base/breadth_first.h"
#include "base/error.h"
#include "notation/cycles.h"
#include "search/listing/pattern_classes.h"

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
  for (const MoveId move : moves_keeping(*step.moves, step.before)) turns_.push_back({move});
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
    route.parts.push_back({"align", turn_of(edge), {}});
    route.parts.push_back({algorithm.name.empty() ? algorithm.sheet : algorithm.name,
                           use.moves,
                           {},
                           algorithm.spelling});
    route.surcharge += use.surcharge;
  }
  route.parts.push_back({"align", last_turn, {}});
  return route;
}

void SheetSource::offer(const Question& question, std::vector<Offer>& offers) const {
  const Effect start = question.undone.inverse();
  BreadthFirst<Key> walk(step_.after.case_of(start));
  const int unit = question.cost.unit();
  const auto expand = [&](size_t node) {
    if (walk.size() >= kMostCasesVisited || question.stop.requested()) return;
    const Effect state = state_after(start, walk.edges_to(node));
    size_t edge = 0;
    for (const Moves& turn : turns_) {
      const Effect turned = state.then(puzzle_.effect_of(turn));
      for (const Repertoire::Use* use : uses_) {
        const int cost =
            question.cost.of(turn) + question.cost.of(use->moves) + use->surcharge * unit;
        walk.reach(step_.after.case_of(turned.then(use->effect)), node, edge++, cost);
      }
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
