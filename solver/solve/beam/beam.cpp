// How the beam chooses its next nodes.
#include "solver/solve/beam/beam.h"

#include <algorithm>
#include <map>

#include "base/parallel.h"

namespace twistbook {
namespace {

/// Where each node takes more lookups than this, the beam narrows to match, so that no level takes
/// most of the time.
constexpr double kLookupsForNode = 24;
/// About a millisecond, against which starting a task costs nothing.
constexpr double kLookupsInTask = 2000;
constexpr size_t kNodesGrownInTask = 128;
/// Bounds tighten between blocks, so the first are small. The largest keeps 16 threads busy.
constexpr size_t kTasksInFirstBlock = 2;
constexpr size_t kTasksInBlock = 64;
/// Making do can take seconds, so only so many nodes try: one for each hold of a cube.
constexpr size_t kNodesMakingDo = 24;
/// A search that has a fallback gives up after this many lookups with nothing found: a few seconds.
constexpr double kMostFruitlessWork = 2e8;
/// Searches go by length, so the easiest offers are picked from this many times as many.
constexpr size_t kOffersForEasyOne = 4;

}  // namespace

Beam::Beam(const Course& course, std::span<const Start> starts, const Rules& rules)
    : course_(course),
      puzzle_(course.method().puzzle()),
      rules_(rules),
      best_{.cost = rules.bound},
      traces_(1) {
  for (const Start& start : starts) {
    const Cost& cost = course.cost_in(*start.hold);
    if (start.point == Plan::kEnd) {
      best_ = {.start = &start, .cost = cost.of(skeleton_of(puzzle_, start.given))};
      nodes_.clear();
      return;
    }
    const auto& [normal, inverse] = start.given;
    const Symmetry* grip = start.grip != nullptr ? start.grip : &puzzle_.symmetries().front();
    if (!course.method().is_human()) grip = nullptr;
    arrive(nodes_.emplace_back(
        Node{start.state,
             {tail_after(puzzle_, {}, normal), tail_after(puzzle_, {}, inverse)},
             cost.of(normal) + cost.of(inverse),
             0,
             start.point,
             &start,
             grip}));
  }
  std::ranges::stable_sort(nodes_, {}, &Node::cost);
}

size_t Beam::bytes_for_width(const Course& course) {
  const Plan& plan = course.plan();
  size_t steps = 0;
  for (size_t at = plan.start(); at != Plan::kEnd; at = plan.points()[at].choices.front().to)
    ++steps;
  const Puzzle& puzzle = course.method().puzzle();
  const size_t node = sizeof(Node) + (puzzle.width() > kWidestInBytes ? puzzle.width() : 0);
  // This level's nodes, the next one's, and those that wait ahead, with room to sort them. A step's
  // offers are twice as many, and its traces stay; a list that grows is held twice for a moment.
  const size_t offers = course.cost().is_ease() ? kOffersForEasyOne : 1;
  return (3 + offers) * node + (4 + 2 * steps * offers) * sizeof(Child);
}

const Exit* Beam::advance() {
  if (rules_.visits != nullptr) {
    for (const Node& node : nodes_) ++(*rules_.visits)[node.point][node.cost];
  }
  jump();
  run_sweeps({0, nodes_.size(), nullptr});
  const Exit* leading = next_.empty() ? nullptr : traces_[next_.front().trace].taken.exit;
  const std::vector<Rank>& ranks = course_.ranks_at(nodes_.front().point);
  const auto is_stuck = [&] { return next_.empty() && best_.cost == kNoLimit; };
  for (size_t rank = 1; rank < ranks.size() && is_stuck(); ++rank)
    run_sweeps({rank, std::min(nodes_.size(), kNodesMakingDo), nullptr});
  if (is_stuck()) lack_ = ranks.front().front().source->lack(nodes_.front().state);
  move_on();
  return leading;
}

void Beam::advance_without(const Exit& barred) {
  run_sweeps({0, nodes_.size(), &barred});
  move_on();
}

void Beam::move_on() {
  take_in_waiting();
  std::swap(nodes_, next_);
  next_.clear();
  seen_.clear();
  if (course_.method().is_human() && !nodes_.empty()) commit_as_a_person();
}

/// A person weighs a step by the next one, and no further. So the step before the last is settled
/// now. Nor can they foresee the case that they will have to solve from memory.
void Beam::commit_as_a_person() {
  const uint32_t settled = traces_[nodes_.front().trace].parent;
  std::erase_if(nodes_, [&](const Node& node) { return traces_[node.trace].parent != settled; });
  if (leading_point().stage->supply != Supply::eye) nodes_.resize(1);
}

void Beam::run_sweeps(Sweep sweep) {
  room_ = rules_.width;
  // The nodes of a level have taken as many steps, so they are in one stage, or nearly all of them
  // are.
  const std::span<const Exit> exits = exits_at(nodes_.front().point, sweep.rank);
  const auto deepening =
      std::ranges::count_if(exits, [](const Exit& exit) { return exit.source->deepens(); });
  if (deepening < std::ssize(exits)) list_offers(sweep);
  if (deepening > 0) deepen(sweep);
}

double Beam::work_at(size_t node, const Sweep& sweep) const {
  const int length = (sweep.most - nodes_[node].cost) / course_.cost().unit();
  double work = 0;
  for (const Exit& exit : exits_at(nodes_[node].point, sweep.rank)) {
    if (exit.source->deepens() == sweep.deepens) work += exit.work(length);
  }
  return work;
}

/// Whether even the dearest node has been asked for its longest steps.
bool Beam::is_exhausted(const Sweep& sweep) const {
  const int length = (sweep.most - nodes_.back().cost) / course_.cost().unit();
  return length > 0 &&
         std::ranges::none_of(exits_at(nodes_.back().point, sweep.rank), [&](const Exit& exit) {
           const auto longest_move = static_cast<size_t>(exit.choice->step.moves->longest_move());
           return exit.source->deepens() && exit.source->work(length) > 0 &&
                  static_cast<size_t>(length) <= most_moves_by(exit) * longest_move;
         });
}

/// Expands the nodes in order. `gather(harvests)` sees each block's, may tighten the sweep, and
/// returns whether to go on.
void Beam::ask_in_blocks(const Sweep& sweep,
                         const std::function<bool(std::span<Harvest>)>& gather) {
  // Cheapest-first takes microseconds, and is what is left when time has run out.
  const auto is_stopped = [&] { return !rules_.is_greedy && rules_.stop.requested(); };
  for (size_t first = 0, most_tasks = kTasksInFirstBlock; first < sweep.nodes && !is_stopped();
       most_tasks = std::min(2 * most_tasks, kTasksInBlock)) {
    const size_t left = sweep.nodes - first;
    const size_t in_task = left == 1 || (sweep.rank > 0 && sweep.rank != kSpans)
                               ? 1
                               : static_cast<size_t>(std::max(
                                     1.0, kLookupsInTask / std::max(1.0, work_at(first, sweep))));
    const size_t tasks = std::min(most_tasks, (left + in_task - 1) / in_task);
    harvests_.resize(std::max(harvests_.size(), tasks));
    const auto run_task = [&](size_t task, size_t) {
      Harvest& harvest = harvests_[task];
      harvest.children.clear();
      harvest.best.cost = best_.cost;
      harvest.best.ends_with_span = best_.ends_with_span;
      for (size_t at = task * in_task; at < std::min(left, (task + 1) * in_task); ++at) {
        const auto node = static_cast<uint32_t>(first + at);
        if (!sweep.deepens) {
          expand(node, sweep, harvest);
        } else if (not_before_[node] <= sweep.most) {
          not_before_[node] = expand(node, sweep, harvest);
        }
      }
    };
    for_each_in_parallel(tasks, std::ref(run_task));
    for (Harvest& harvest : std::span(harvests_).first(tasks)) {
      if (harvest.best.beats(best_)) std::swap(best_, harvest.best);
    }
    if (!gather(std::span(harvests_).first(tasks))) return;
    first += tasks * in_task;
  }
}

/// Asks every node once, and keeps twice as many children as fit, since some are repeats.
void Beam::list_offers(Sweep sweep) {
  std::map<int, std::vector<Child>> by_cost;
  ask_in_blocks(sweep, [&](std::span<Harvest> harvests) {
    for (Harvest& harvest : harvests) {
      for (Child& child : harvest.children) by_cost[child.cost].push_back(std::move(child));
    }
    size_t count = 0;
    const auto full = std::ranges::find_if(by_cost, [&](const auto& entry) {
      return (count += entry.second.size()) >= 2 * rules_.width;
    });
    if (full == by_cost.end()) return true;
    was_full_ = true;
    sweep.most = full->first - 1;
    by_cost.erase(std::next(full), by_cost.end());
    return true;
  });
  if (by_cost.empty()) return;

  double lookups = 0;
  const size_t point = by_cost.begin()->second.front().taken.exit->choice->to;
  for (const Exit& exit : rules_.width > 1 ? exits_at(point, 0) : std::span<const Exit>()) {
    if (!exit.source->deepens()) lookups += exit.work(kNoLimit);
  }
  const double affordable =
      static_cast<double>(rules_.width) * kLookupsForNode / std::max(kLookupsForNode, lookups);
  room_ = static_cast<size_t>(std::max(1.0, affordable));
  for (const auto& entry : by_cost) admit(entry.second, room_);
  was_full_ = was_full_ || next_.size() == room_;
}

/// Asks for the children of one cost after another, until the beam is full or none could beat the
/// best path.
void Beam::deepen(Sweep sweep) {
  const bool can_make_do = course_.ranks_at(nodes_.front().point).size() > sweep.rank + 1;
  const std::span<const Node> asked = std::span(nodes_).first(sweep.nodes);
  room_ = rules_.width * (course_.cost().is_ease() ? kOffersForEasyOne : 1);
  not_before_.assign(sweep.nodes, INT32_MIN);
  const auto wants_more = [&] {
    return next_.size() < room_ && sweep.most <= best_.most_to_beat() && !rules_.stop.requested();
  };
  sweep.deepens = true;
  for (sweep.most = nodes_.front().cost; wants_more() && !is_exhausted(sweep);
       sweep.most += course_.cost().unit()) {
    if (can_make_do && next_.empty() && work_at(0, sweep) > kMostFruitlessWork) break;
    sweep.nodes = static_cast<size_t>(std::ranges::upper_bound(asked, sweep.most, {}, &Node::cost) -
                                      asked.begin());
    const size_t before = next_.size();
    size_t offered = 0;
    ask_in_blocks(sweep, [&](std::span<Harvest> harvests) {
      std::vector<Child> children;
      for (Harvest& harvest : harvests)
        std::ranges::move(harvest.children, std::back_inserter(children));
      offered += children.size();
      admit(children, SIZE_MAX);
      return wants_more();
    });
    // Many offers and nothing new: the step can end in fewer states than the beam is wide.
    if (next_.size() == before && offered > before) break;
  }
  was_full_ = was_full_ || next_.size() >= rules_.width;
  // A child may cost less than was asked, if it cancels.
  if (!std::ranges::is_sorted(next_, {}, &Node::cost))
    std::ranges::stable_sort(next_, {}, &Node::cost);
  room_ = rules_.width;
  if (next_.size() > room_) next_.resize(room_);
}

/// Adds the children that differ in their states to the next nodes, until there are `room` of
/// those.
void Beam::admit(std::span<const Child> children, size_t room) {
  std::vector<uint64_t> hashes;
  while (!children.empty() && next_.size() < room) {
    const size_t first = next_.size();
    const size_t count =
        std::min({children.size(), room - first, kNodesGrownInTask * kTasksInBlock});
    next_.resize(first + count);
    hashes.resize(count);
    const auto grow = [&](size_t task, size_t) {
      for (size_t i = task * kNodesGrownInTask; i < std::min(count, (task + 1) * kNodesGrownInTask);
           ++i) {
        next_[first + i] = grown(children[i]);
        hashes[i] = hash_of(next_[first + i]);
      }
    };
    for_each_in_parallel((count + kNodesGrownInTask - 1) / kNodesGrownInTask, std::ref(grow));
    size_t end = first;
    for (size_t i = 0; i < count; ++i) {
      if (!seen_.insert(hashes[i]).second) continue;
      const Child& child = children[i];
      if (end != first + i) next_[end] = next_[first + i];
      next_[end++].trace = static_cast<uint32_t>(traces_.size());
      traces_.push_back({child.taken, nodes_[child.parent].trace, child.cost});
    }
    next_.resize(end);
    children = children.subspan(count);
    if (!rules_.is_greedy && rules_.stop.requested()) return;
  }
}

}  // namespace twistbook
