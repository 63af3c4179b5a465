// What follows from one node of the beam: its children, and the paths that they finish.
#include <algorithm>

#include "base/error.h"
#include "notation/cycles.h"
#include "solver/method/holding.h"
#include "solver/solve/beam.h"

namespace twistbook {
namespace {

/// Nearly every insertion adds at least this much, after cancellation.
constexpr int kCheapestInsertion = 3;
/// Where the two sides of a solve meet, a move of each may cancel.
constexpr int kCancelledBetweenSides = 2;

}  // namespace

std::span<const Exit> Beam::exits_at(size_t point, size_t rank) const {
  if (rank == kSpans) return course_.spans_at(point);
  const std::vector<Rank>& ranks = course_.ranks_at(point);
  return rank < ranks.size() ? ranks[rank] : std::span<const Exit>();
}

void Beam::expand(uint32_t parent, const Sweep& sweep, Harvest& harvest) const {
  const Node& node = nodes_[parent];
  const Effect undone = node.state.inverse();
  // A source starts no tasks, so nothing else runs on this thread meanwhile.
  thread_local std::vector<Offer> offers;
  std::optional<Child> cheapest;
  for (const Exit& exit : exits_at(node.point, sweep.rank)) {
    if (&exit == sweep.barred || exit.source->deepens() != sweep.deepens) continue;
    const int to_win = harvest.best.most_to_beat() + (exit.ends_skeleton() ? -kCheapestInsertion
                                                      : exit.ends_solve()  ? kCancelledBetweenSides
                                                                           : 0);
    if (sweep.deepens && to_win < sweep.most) continue;
    const int most =
        (exit.ends_solve() && !sweep.deepens ? to_win : std::min(to_win, sweep.most)) - node.cost;
    const size_t wanted =
        exit.ends_solve() && !exit.ends_skeleton() ? 1 : rules_.width - next_.size();
    for (size_t side = 0; side < exit.sides; ++side) {
      offers.clear();
      exit.source->offer({course_.cost(), side == 0 ? undone : node.state, node.tails.at(side),
                          most, wanted, rules_.stop},
                         offers);
      const auto child_by = [&](Offer& offer) {
        const int cost = node.cost + offer.cost;
        return Child{{std::move(offer), &exit, side == 1}, parent, cost};
      };
      if (!rules_.is_greedy || exit.ends_skeleton() || exit.span != nullptr) {
        for (Offer& offer : offers) {
          if (offer.cost <= most) take(child_by(offer), harvest);
        }
      } else if (std::ranges::any_of(offers, [&](const Offer& offer) {
                   return !cheapest || offer.cost <= cheapest->taken.offer.cost;
                 })) {
        Offer& offer = cheapest_of(puzzle_, offers);
        if (!cheapest || std::tie(offer.cost, offer.word) <
                             std::tie(cheapest->taken.offer.cost, cheapest->taken.offer.word))
          cheapest = child_by(offer);
      }
    }
  }
  if (cheapest) take(std::move(*cheapest), harvest);
}

void Beam::take(Child child, Harvest& harvest) const {
  const Exit& exit = *child.taken.exit;
  if (exit.ends_skeleton()) return try_skeleton(child, harvest.best);
  if (exit.ends_solve()) return try_ending(child, harvest.best);
  harvest.children.push_back(std::move(child));
}

void Beam::try_ending(const Child& child, Path& best) const {
  const bool has_two_sides = !nodes_[child.parent].tails[1].empty();
  if (child.cost - (has_two_sides ? kCancelledBetweenSides : 0) > best.most_to_beat()) return;
  Path path = path_to(child);
  path.cost = course_.cost().of(path.skeleton(puzzle_)) + path.surcharge();
  const Exit& exit = *child.taken.exit;
  path.ends_with_span = exit.span != nullptr;
  if (!path.beats(best)) return;
  if (!exit.link->step.after.met_by(state_after(child))) exit.source->report_wrong_offer();
  best = std::move(path);
}

void Beam::try_skeleton(const Child& child, Path& best) const {
  if (child.cost + kCheapestInsertion >= best.cost) return;
  const InsertionTable& table = *course_.insertions();
  const Effect left = state_after(child);
  if (!table.is_small(left)) return;
  Path path = path_to(child);
  // Worked back from what is left, since a stage may have renamed the colours.
  const Effect scramble = puzzle_.effect_of(path.side(puzzle_, true))
                              .then(left)
                              .then(puzzle_.effect_of(path.side(puzzle_, false)).inverse());
  std::optional<Insertion> insertion = table.best_insertion(
      scramble, path.skeleton(puzzle_), course_.cost().metric(), best.cost - path.surcharge());
  if (!insertion) return;
  insertion->left =
      describe_cycles(puzzle_.layout(), scramble.then(puzzle_.effect_of(insertion->skeleton)));
  path.cost = course_.cost().of(insertion->result) + path.surcharge();
  path.insertion = std::move(insertion);
  best = std::move(path);
}

Path Beam::path_to(const Child& last) const {
  const Node& node = nodes_[last.parent];
  size_t count = 1;
  for (size_t at = node.trace; at != 0; at = traces_[at].parent) ++count;
  Path path{node.hold, std::vector<Taken>(count, last.taken)};
  for (size_t at = node.trace; at != 0; at = traces_[at].parent)
    path.steps[--count - 1] = traces_[at].taken;
  return path;
}

Effect Beam::state_after(const Child& child) const {
  const Effect& state = nodes_[child.parent].state;
  const Effect effect = puzzle_.effect_of(child.taken.offer.moves());
  return child.taken.on_inverse ? effect.inverse().then(state) : state.then(effect);
}

Beam::Node Beam::grown(const Child& child) const {
  const Node& parent = nodes_[child.parent];
  const Exit& exit = *child.taken.exit;
  Node node{state_after(child), parent.tails, child.cost, 0, exit.link->to, parent.hold};
  if (!exit.link->step.after.met_by(node.state)) exit.source->report_wrong_offer();
  Word& tail = node.tails.at(child.taken.on_inverse ? 1 : 0);
  tail = tail_after(puzzle_, tail, child.taken.offer.moves());
  arrive(node);
  return node;
}

/// Renames the colours, if the node starts a stage that does so.
void Beam::arrive(Node& node) const {
  const Plan::Point& point = course_.plan().points()[node.point];
  const Stage& stage = *point.stage;
  if (!point.starts_stage || !stage.any_hold) return;
  node.state = as_held(puzzle_, node.state);
  if (!stage.whole.before.met_by(node.state))
    reject("stage '{}' cannot take 'any_hold': that undoes the stages before it", stage.name());
}

}  // namespace twistbook
