#include "puzzle/group.h"

#include <algorithm>
#include <cmath>
#include <list>
#include <mutex>
#include <numeric>
#include <unordered_map>

#include <unordered_set>
#include <utility>
#include "base/budget.h"
#include "base/error.h"

namespace twistbook {
namespace {

/// Each is held with an effect that reaches it, so this many take a third of a gigabyte.
constexpr size_t kMaxArrangements = 1000000;
/// So many random draws from within that limit repeat some 32 times. Hardly any repeats show that
/// it is passed, long before a walk would.
constexpr size_t kDrawsToTellSize = 8000;
/// Callers go back and forth among very few groups.
constexpr size_t kMostRemembered = 4;
/// A chain that lacks even one place of 1,024 is well under this share of the whole.
constexpr double kWholeButForRounding = 0.9999;
constexpr size_t kRoutesBetweenClocks = 16;
constexpr std::string_view kGroupTask = "working out which states are possible";

std::vector<size_t> natural_base(size_t stickers) {
  std::vector<size_t> base(stickers);
  std::iota(base.begin(), base.end(), 0);
  return base;
}

}  // namespace

Group::Group(size_t stickers, const std::vector<Effect>& generators)
    : Group(remembered(natural_base(stickers), generators, HUGE_VAL)) {}

Group Group::remembered(const std::vector<size_t>& base, const std::vector<Effect>& generators,
                        long double known_order) {
  struct Known {
    std::vector<size_t> base;
    std::vector<Effect> generators;
    Group group;
  };
  static std::mutex mutex;
  static std::list<Known> recent;
  if (generators.empty()) return {base, generators, HUGE_VAL};
  {
    const std::lock_guard lock(mutex);
    const auto known = std::ranges::find_if(
        recent, [&](const Known& one) { return one.base == base && one.generators == generators; });
    if (known != recent.end()) {
      recent.splice(recent.begin(), recent, known);
      return known->group;
    }
  }
  // With no lock, since a job that waited for another's chain could not be stopped.
  Group group(base, generators, known_order);
  const std::lock_guard lock(mutex);
  recent.push_front({base, generators, group});
  if (recent.size() > kMostRemembered) recent.pop_back();
  return group;
}

Group::Group(const std::vector<size_t>& base, const std::vector<Effect>& generators,
             long double known_order)
    : base_(base.begin(), base.end()), known_order_(known_order) {
  const Effect identity(base.size());
  for (const size_t sticker : base) {
    levels_.push_back({sticker, {}, {identity}, {identity}, std::vector<int>(base.size(), -1)});
    levels_.back().route_to[sticker] = 0;
  }
  for (const Effect& generator : generators) add_generator(generator, 0);
}

bool Group::sifts(Effect effect, size_t first_level) const {
  const auto gather = active_kernels(effect.width()).gather;
  for (const Level& level : std::span(levels_).subspan(first_level)) {
    const int route = level.route_to[effect[level.sticker]];
    if (route < 0) return false;
    if (route == 0) continue;
    const Effect& back = level.returns[static_cast<size_t>(route)];
    if (effect.size() <= kWidestInBytes) {
      gather(back.data(), effect.data(), effect.data());
    } else {
      // With no vectors to do it all at once, it pays to skip the stickers that are home by now.
      effect.follow(back, std::span(base_).subspan(static_cast<size_t>(&level - levels_.data())));
    }
  }
  return true;
}

// Knuth's form of the algorithm: the chain is complete again after each call.
void Group::add_generator(const Effect& effect, size_t level) {
  if (is_complete_ || sifts(effect, level)) return;
  levels_[level].generators.push_back(effect);
  const size_t known = levels_[level].routes.size();
  for (size_t route = 0; route < known; ++route) {
    if (route % kRoutesBetweenClocks == 0) heed_budget(kGroupTask);
    add_route(levels_[level].routes[route].then(effect), level);
  }
}

void Group::add_route(const Effect& effect, size_t level) {
  if (is_complete_) return;
  Level& here = levels_[level];
  int& route = here.route_to[effect[here.sticker]];
  if (route >= 0)
    return add_generator(effect.then(here.returns[static_cast<size_t>(route)]), level + 1);
  route = static_cast<int>(here.routes.size());
  if (here.routes.size() % kRoutesBetweenClocks == 0) heed_budget(kGroupTask);
  here.routes.push_back(effect);
  here.returns.push_back(effect.inverse());
  is_complete_ = std::isfinite(known_order_) && vast_order() >= kWholeButForRounding * known_order_;
  for (const Effect& generator : here.generators) add_route(effect.then(generator), level);
}

long double Group::vast_order() const {
  long double result = 1;
  for (const Level& level : levels_) result *= static_cast<double>(level.routes.size());
  return result;
}

std::vector<std::pair<size_t, size_t>> Group::base() const {
  std::vector<std::pair<size_t, size_t>> result;
  for (const Level& level : levels_) {
    if (level.routes.size() > 1) result.emplace_back(level.sticker, level.routes.size());
  }
  return result;
}

Effect Group::random_element(std::mt19937_64& random) const {
  Effect result(levels_.size());
  for (const Level& level : levels_) {
    // The first route is the identity.
    if (const size_t route = random() % level.routes.size(); route > 0)
      result = level.routes[route].then(result);
  }
  return result;
}

Effect Group::least_before(Effect effect) const {
  for (const Level& level : levels_) {
    if (level.routes.size() == 1) continue;
    const auto least = std::ranges::min_element(
        level.routes, {}, [&](const Effect& route) { return effect[route[level.sticker]]; });
    if (least != level.routes.begin()) effect = least->then(effect);
  }
  return effect;
}

/// The elements that `look` cannot tell from the identity, by Schreier's lemma on the orbit of what
/// it sees.
template <class Look>
Group Group::stabiliser_of(Look look, std::span<Effect> states) const {
  const std::vector<Effect>& generators = levels_.front().generators;
  std::vector<Effect> routes = {Effect(levels_.size())};
  std::unordered_map<uint64_t, size_t> route_to = {{look(routes[0]), 0}};
  bool has_drawn = false;
  const auto is_far_too_many = [&] {
    if (routes.size() < 4 * kDrawsToTellSize || std::exchange(has_drawn, true)) return false;
    std::mt19937_64 random(routes.size());
    std::unordered_set<uint64_t> seen;
    for (size_t draw = 0; draw < kDrawsToTellSize; ++draw) {
      if (draw % kRoutesBetweenClocks == 0) heed_budget(kGroupTask);
      seen.insert(look(random_element(random)));
    }
    return seen.size() + 1 >= kDrawsToTellSize;
  };
  for (size_t done = 0; done < routes.size(); ++done) {  // NOLINT(modernize-loop-convert): it grows
    if (done % kRoutesBetweenClocks == 0) heed_budget(kGroupTask);
    if (routes.size() > kMaxArrangements || is_far_too_many()) {
      reject("one colour of a goal can lie in more than {} ways: split the stage",
             kMaxArrangements);
    }
    for (const Effect& generator : generators) {
      const Effect next = routes[done].then(generator);
      if (route_to.emplace(look(next), routes.size()).second) routes.push_back(next);
    }
  }
  for (Effect& state : states) {
    if (const auto route = route_to.find(look(state)); route != route_to.end())
      state = state.then(routes[route->second].inverse());
  }
  if (routes.size() == 1) return *this;
  Group result(natural_base(levels_.size()), {}, vast_order() / static_cast<double>(routes.size()));
  for (size_t done = 0; done < routes.size() && !result.is_complete_; ++done) {
    heed_budget(kGroupTask);
    for (const Effect& generator : generators) {
      const Effect next = routes[done].then(generator);
      result.add_generator(next.then(routes[route_to.at(look(next))].inverse()), 0);
    }
  }
  return result;
}

std::vector<std::optional<Effect>> Group::solutions(const Goal& goal,
                                                    const std::vector<Effect>& states) const {
  std::vector<Effect> reached = states;
  stabiliser(goal, reached);
  std::vector<std::optional<Effect>> result(states.size());
  for (size_t i = 0; i < states.size(); ++i) {
    if (goal.met_by(reached[i])) result[i] = states[i].inverse().then(reached[i]);
  }
  return result;
}

Group Group::stabiliser(const Goal& goal, std::span<Effect> states) const {
  const size_t stickers = levels_.size();
  std::map<size_t, std::vector<size_t>> by_colour;
  for (size_t sticker = 0; sticker < stickers; ++sticker)
    by_colour[goal.colours()[sticker]].push_back(sticker);

  // With the stickers that must stay put at the head of the chain, their stabiliser is one of its
  // levels.
  std::vector<size_t> base = natural_base(stickers);
  const auto others = std::ranges::stable_partition(
      base, [&](size_t s) { return by_colour[goal.colours()[s]].size() == 1; });
  if (others.empty()) {
    for (Effect& state : states) state = contains(state) ? Effect(stickers) : state;
    return {stickers, {}};
  }
  const Group rebased = remembered(base, levels_.front().generators, vast_order());
  for (Effect& state : states) {
    for (const Level& level : std::span(rebased.levels_).first(stickers - others.size())) {
      if (const int route = level.route_to[state[level.sticker]]; route > 0)
        state = state.then(level.returns[static_cast<size_t>(route)]);
    }
  }
  long double kept_order = 1;
  for (const Level& level : std::span(rebased.levels_).last(others.size()))
    kept_order *= static_cast<double>(level.routes.size());
  Group result(natural_base(stickers), rebased.levels_[stickers - others.size()].generators,
               kept_order);

  for (const auto& colour : by_colour) {
    const std::vector<size_t>& alike = colour.second;
    if (colour.first == 0 || alike.size() == 1) continue;
    // Which pieces first, and then which of their stickers, so that neither list is the product of
    // the two.
    for (const bool by_piece : {true, false}) {
      result = result.stabiliser_of(
          [&](const Effect& effect) {
            uint64_t places = 0;
            for (const size_t sticker : alike)
              places += mix(by_piece ? goal.layout().piece_of(effect[sticker]) : effect[sticker]);
            return places;
          },
          states);
    }
  }
  if (goal.is_colouring()) return result;
  return result.stabiliser_of(
      [&](const Effect& effect) { return goal.counts_solved_by(effect.inverse()); }, states);
}

}  // namespace twistbook
