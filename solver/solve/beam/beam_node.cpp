// What follows from one node of the beam: its children, and the paths that they finish.
#include <algorithm>

#include "base/error.h"
#include "notation/cycles.h"
#include "solver/solve/beam/beam.h"
#include "solver/solve/method/holding.h"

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

size_t Beam::most_moves_by(const Exit& exit) const {
  const bool is_several_stages = exit.span != nullptr && exit.span->covers.size() > 1;
  return rules_.longest.empty() || is_several_stages
             ? kAnyLength
             : rules_.longest[static_cast<size_t>(exit.point - course_.plan().points().data())];
}

int Beam::expand(uint32_t parent, const Sweep& sweep, Harvest& harvest) const {
  const Node& node = nodes_[parent];
  const Effect undone = node.state.inverse();
  int next = kNoLimit;
  for (const Exit& exit : exits_at(node.point, sweep.rank)) {
    if (&exit == sweep.barred || exit.source->deepens() != sweep.deepens) continue;
    for (size_t side = 0; side < exit.sides; ++side) {
      const Asking asking{parent,  exit,     side == 1, side == 0 ? undone : node.state,
                          nullptr, node.cost};
      next = std::min(next, ask(asking, sweep, harvest));
    }
    for (const Lead& lead : rules_.is_greedy ? std::span<const Lead>() : exit.leads) {
      for (size_t side = 0; side < exit.sides; ++side) {
        const Word& tail = node.tails.at(1 - side);
        if (!tail.empty() && puzzle_.layer_of(tail.back()) == puzzle_.layer_of(lead.word[0]))
          continue;
        const Asking asking{
            parent,
            exit,
            side == 1,
            side == 0 ? undone : node.state,
            &lead,
            node.cost + course_.cost_in(*node.start->hold, side == 0).added(tail, lead.word)};
        next = std::min(next, ask(asking, sweep, harvest));
      }
    }
  }
  if (std::optional<Child> cheapest = std::exchange(harvest.cheapest, std::nullopt))
    take(std::move(*cheapest), harvest);
  return next;
}

int Beam::ask(const Asking& asking, const Sweep& sweep, Harvest& harvest) const {
  const Node& node = nodes_[asking.parent];
  const Exit& exit = asking.exit;
  const Cost& cost = course_.cost_in(*node.start->hold, asking.on_inverse);
  const int to_win =
      harvest.best.most_to_beat() + cost.unit() * (exit.ends_skeleton() ? -kCheapestInsertion
                                                   : exit.ends_solve()  ? kCancelledBetweenSides
                                                                        : 0);
  if (sweep.deepens && to_win < sweep.most) return kNoLimit;
  if (sweep.deepens && sweep.most < asking.spent) return asking.spent;
  const int most =
      (exit.ends_solve() || sweep.deepens ? to_win : std::min(to_win, sweep.most)) - asking.spent;
  const bool wants_one = exit.ends_solve() && !exit.ends_skeleton() && !cost.is_ease();
  const Exit* last = traces_[node.trace].taken.exit;
  const std::optional<Effect> led = asking.lead != nullptr
                                        ? std::optional(asking.undone.then(asking.lead->effect))
                                        : std::nullopt;
  const size_t lead_size = asking.lead != nullptr ? asking.lead->word.size() : 0;
  const Question question{
      cost, led ? *led : asking.undone, node.tails.at(asking.on_inverse ? 1 : 0),
      sweep.deepens ? (sweep.most - asking.spent) / cost.unit() : most,
      wants_one ? 1 : room_ - next_.size(), rules_.stop,
      !sweep.deepens || last == nullptr || !last->source->deepens(),
      // A lead takes the place of setup moves, or there would be too many pairs.
      lead_size > 0 ? exit.leads.back().word.size() - lead_size : SIZE_MAX, rules_.listed,
      node.grip, node.trace == 0 && node.start->grip == nullptr};
  if (sweep.deepens) {
    const size_t moves_left = most_moves_by(exit) - std::min(most_moves_by(exit), lead_size);
    const int longest = static_cast<int>(moves_left) * exit.choice->step.moves->longest_move();
    if (question.most > longest) return kNoLimit;
    if (const int least = exit.source->least_length(question); least > question.most)
      return asking.spent + least * cost.unit();
  }
  // A source starts no tasks that ask, so nothing else uses this on the thread meanwhile.
  thread_local std::vector<Offer> offers;
  offers.clear();
  exit.source->offer(question, offers);
  take_offers(asking, offers, most, harvest);
  return sweep.most;
}

void Beam::take_offers(const Asking& asking, std::span<Offer> offers, int most,
                       Harvest& harvest) const {
  const Exit& exit = asking.exit;
  const size_t led = asking.lead != nullptr ? asking.lead->word.size() : 0;
  const auto unfit = std::ranges::remove_if(offers, [&](const Offer& offer) {
    return led + offer.moves().size() > most_moves_by(exit) || (led > 0 && offer.moves().empty());
  });
  offers = offers.first(offers.size() - unfit.size());
  const auto child_by = [&](Offer& offer) {
    const int cost = asking.spent + offer.cost;
    return Child{{std::move(offer), &exit, asking.on_inverse, asking.lead}, asking.parent, cost};
  };
  if (!rules_.is_greedy || exit.ends_skeleton() || exit.span != nullptr) {
    for (Offer& offer : offers) {
      if (offer.cost <= most) take(child_by(offer), harvest);
    }
    return;
  }
  std::optional<Child>& cheapest = harvest.cheapest;
  if (std::ranges::none_of(offers, [&](const Offer& offer) {
        return !cheapest || offer.cost <= cheapest->taken.offer.cost;
      }))
    return;
  Offer& offer = cheapest_of(puzzle_, offers);
  if (!cheapest || std::tie(offer.cost, offer.word) <
                       std::tie(cheapest->taken.offer.cost, cheapest->taken.offer.word))
    cheapest = child_by(offer);
}

void Beam::take(Child child, Harvest& harvest) const {
  const Exit& exit = *child.taken.exit;
  if (exit.ends_skeleton()) return try_skeleton(child, harvest.best);
  if (exit.ends_solve()) return try_ending(child, harvest.best);
  harvest.children.push_back(std::move(child));
}

void Beam::try_ending(const Child& child, Path& best) const {
  const Node& node = nodes_[child.parent];
  const Cost& cost = course_.cost_in(*node.start->hold);
  const int may_cancel = node.tails[1].empty() ? 0 : kCancelledBetweenSides * cost.unit();
  if (child.cost - may_cancel > best.most_to_beat()) return;
  Path path = path_to(child);
  path.cost = node.grip != nullptr
                  ? child.cost
                  : cost.of(skeleton_of(puzzle_, path.sides(puzzle_))) + path.surcharge();
  const Exit& exit = *child.taken.exit;
  path.ends_with_span = exit.span != nullptr;
  if (!path.beats(best)) return;
  if (!exit.choice->step.after.met_by(state_after(child))) exit.source->report_wrong_offer();
  best = std::move(path);
}

void Beam::try_skeleton(const Child& child, Path& best) const {
  const Cost& cost = course_.cost_in(*nodes_[child.parent].start->hold);
  if (child.cost + kCheapestInsertion * cost.unit() >= best.cost) return;
  const InsertionTable& table = *course_.insertions();
  const Effect left = state_after(child);
  if (!table.is_small(left)) return;
  Path path = path_to(child);
  // Worked back from what is left, since a stage may have renamed the colours.
  const Sides sides = path.sides(puzzle_);
  const Effect scramble =
      puzzle_.effect_of(sides[1]).then(left).then(puzzle_.effect_of(sides[0]).inverse());
  std::optional<Insertion> insertion = table.best_insertion(
      scramble, skeleton_of(puzzle_, sides), [&](const Moves& line) { return cost.of(line); },
      best.cost - path.surcharge());
  if (!insertion) return;
  insertion->left =
      describe_cycles(puzzle_.layout(), scramble.then(puzzle_.effect_of(insertion->skeleton)));
  path.cost = cost.of(insertion->result) + path.surcharge();
  path.insertion = std::move(insertion);
  best = std::move(path);
}

Path Beam::path_to(const Child& last) const {
  const Node& node = nodes_[last.parent];
  size_t count = 1;
  for (size_t at = node.trace; at != 0; at = traces_[at].parent) ++count;
  Path path{node.start, std::vector<Taken>(count, last.taken)};
  for (size_t at = node.trace; at != 0; at = traces_[at].parent)
    path.steps[--count - 1] = traces_[at].taken;
  return path;
}

Effect Beam::state_after(const Child& child) const {
  const Taken& taken = child.taken;
  const auto after = [](const Effect& state, const Effect& effect, bool on_inverse) {
    return on_inverse ? effect.inverse().then(state) : state.then(effect);
  };
  const Effect state =
      after(nodes_[child.parent].state, puzzle_.effect_of(taken.offer.moves()), taken.on_inverse);
  return taken.lead != nullptr ? after(state, taken.lead->effect, !taken.on_inverse) : state;
}

Beam::Node Beam::grown(const Child& child) const {
  const Node& parent = nodes_[child.parent];
  const Exit& exit = *child.taken.exit;
  Node node{state_after(child), parent.tails, child.cost, 0,
            exit.choice->to,    parent.start, parent.grip};
  if (!exit.choice->step.after.met_by(node.state)) exit.source->report_wrong_offer();
  Word& tail = node.tails.at(child.taken.on_inverse ? 1 : 0);
  // A person's steps do not cancel.
  tail = node.grip != nullptr ? Word() : tail_after(puzzle_, tail, child.taken.offer.moves());
  if (const Route* route = child.taken.offer.route.get();
      route != nullptr && route->grip != nullptr)
    node.grip = route->grip;
  if (const Lead* lead = child.taken.lead) {
    Word& other = node.tails.at(child.taken.on_inverse ? 0 : 1);
    other = tail_after(puzzle_, other, lead->word);
  }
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
