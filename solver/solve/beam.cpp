#include "solver/solve/beam.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/parallel.h"
#include "notation/move_text.h"
#include "search/pattern_classes.h"
#include "search/strings.h"
#include "solver/method/holding.h"
#include "solver/solve/beam_path.h"

namespace twistbook {
namespace {

/// Where each path has more cases to look up than this, the beam narrows to match.
constexpr size_t kLookupsForPath = 24;
constexpr size_t kMostSetups = 5000;
constexpr size_t kLookupsInTask = 2000;
constexpr size_t kTasksInBlock = 64;
/// Only so many of a line's last moves are kept, to see what the next step cancels.
constexpr size_t kTailMoves = 6;
/// Nearly every insertion adds at least this much, after cancellation.
constexpr int kCheapestInsertion = 3;

}  // namespace

class BeamSolver::Search {
 public:
  Search(const BeamSolver& solver, size_t width, int bound, const Stop& stop)
      : solver_(solver),
        plan_(solver.layered_.plan()),
        puzzle_(plan_.method().puzzle()),
        width_(width),
        stop_(stop),
        best_{bound, {}} {}

  std::optional<Solution> run(const Effect& state) {
    starts_ = solver_.layered_.starts(state, solver_.holds_);
    for (size_t i = 0; i < starts_.size() && plan_.start() != Plan::kEnd; ++i)
      beam_.push_back({starts_[i].second, {}, 0, plan_.start(), i});
    while (!beam_.empty() && !stop_.requested()) advance(expand_all());
    if (best_.path.hold == nullptr) return std::nullopt;
    const auto start =
        std::ranges::find(starts_, best_.path.hold, [](const auto& entry) { return entry.first; });
    return best_.path.present(plan_.method(), solver_.index_.codec(), start->second);
  }

 private:
  struct Node {
    /// The steps on the inverse, undone; then the scramble; then the other steps.
    Effect state;
    std::array<Word, 2> tails;  ///< on the scramble, and on its inverse
    int length;
    size_t point;
    size_t start;
  };
  struct Child {
    BeamStep step;
    uint32_t parent;
    int length;
  };
  struct Best {
    int length;
    BeamPath path;
  };
  /// What one task finds. It shares nothing, so that threads cannot change the result.
  struct Harvest {
    std::vector<Child> children;
    Best best;
  };

  size_t sides_at(const Plan::Link& link) const {
    return plan_.method().uses_inverse && (link.to != Plan::kEnd || link.pieces.none()) ? 2 : 1;
  }

  size_t lookups_at(size_t point) const {
    const Plan::Point& here = plan_.points()[point];
    return solver_.setups_[point].size() * (here.links.size() + (here.shortcut ? 1 : 0)) *
           sides_at(here.links.front());
  }

  BeamPath path_to(const Child& last) const {
    BeamPath path{starts_[beam_[last.parent].start].first, std::vector<BeamStep>(history_.size() + 1), {}};
    path.steps.back() = last.step;
    for (size_t level = history_.size(), node = last.parent; level-- > 0; node = history_[level][node].parent)
      path.steps[level] = history_[level][node].step;
    return path;
  }

  Effect state_after(const Node& node, const Word& moves, bool on_inverse) const {
    const Effect effect = puzzle_.effect_of(moves);
    return on_inverse ? effect.inverse().then(node.state) : node.state.then(effect);
  }

  void try_ending(const Child& child, Best& best) const {
    const Node& node = beam_[child.parent];
    // The two sides may cancel where they meet.
    if (child.length - (node.tails[1].empty() ? 0 : 2) >= best.length) return;
    BeamPath path = path_to(child);
    const int length = puzzle_.length_of(path.skeleton(puzzle_), Metric::htm);
    if (length < best.length) best = {length, std::move(path)};
  }

  void try_skeleton(const Child& child, const InsertionTable& table, Best& best) const {
    if (child.length + kCheapestInsertion >= best.length) return;
    const Node& node = beam_[child.parent];
    const Effect left = state_after(node, child.step.moves(), child.step.on_inverse);
    if (!table.is_small(left)) return;
    BeamPath path = path_to(child);
    path.insertion = table.best_insertion(starts_[node.start].second, path.skeleton(puzzle_), best.length);
    if (path.insertion) best = {puzzle_.length_of(path.insertion->result, Metric::htm), std::move(path)};
  }

  /// Calls `visit(child)` for each way along a link that is no longer than `longest`.
  template <class Visit>
  void follow(uint32_t parent, const Plan::Link& link, int longest, Visit visit) const {
    const Node& node = beam_[parent];
    const MethodIndex::View& view = solver_.layered_.view_of(link);
    for (size_t side = 0; side < sides_at(link); ++side) {
      const Effect undone = side == 0 ? node.state.inverse() : node.state;
      for (const Setup& setup : solver_.setups_[node.point]) {
        if (node.length + static_cast<int>(setup.word.size()) - 1 > longest) break;
        for (const Word& stored : solver_.index_.stored_for(view, setup.undone.then(undone))) {
          if (node.length + static_cast<int>(setup.word.size() + stored.size()) - 3 > longest) break;
          if (setup.word.size() + stored.size() > Word::kCapacity) continue;
          // One that merges with its setup is also another setup's.
          if (!setup.word.empty() && !stored.empty() &&
              puzzle_.layer_of(setup.word.back()) == puzzle_.layer_of(view.back->turn_image[stored[0]]))
            continue;
          const BeamStep step{&plan_.points()[node.point], &link, side == 1, &setup.word, &stored, view.back};
          const int length = node.length + added_length(puzzle_, node.tails.at(side), step.moves());
          if (length <= longest) visit(Child{step, parent, length});
        }
        // The last step's strings are shortest with any setup included.
        if (link.to == Plan::kEnd && link.pieces.any()) break;
      }
    }
  }

  void look_for_skeletons(uint32_t parent, const InsertionTable& table, Best& best) const {
    const Node& node = beam_[parent];
    const Plan::Point& point = plan_.points()[node.point];
    if (point.shortcut)
      follow(parent, *point.shortcut, best.length - kCheapestInsertion - 1,
             [&](const Child& child) { try_skeleton(child, table, best); });
    if (point.links.front().to != Plan::kEnd) return;
    for (const Setup& setup : solver_.setups_[node.point]) {
      try_skeleton({{&point, nullptr, false, &setup.word},
                    parent,
                    node.length + added_length(puzzle_, node.tails[0], setup.word)},
                   table, best);
    }
  }

  void expand(uint32_t parent, int longest, Harvest& harvest) const {
    for (const Plan::Link& link : plan_.points()[beam_[parent].point].links) {
      if (link.to == Plan::kEnd) {
        follow(parent, link, harvest.best.length + 1,
               [&](const Child& child) { try_ending(child, harvest.best); });
      } else {
        follow(parent, link, std::min(longest, harvest.best.length - 1),
               [&](const Child& child) { harvest.children.push_back(child); });
      }
    }
    if (solver_.insertions_) look_for_skeletons(parent, *solver_.insertions_, harvest.best);
  }

  /// The shortest children of the beam, shortest first: twice as many as fit, since some are repeats.
  std::vector<Child> expand_all() {
    std::map<int, std::vector<Child>> by_length;
    int longest = INT32_MAX / 2;
    const size_t in_task = std::max<size_t>(1, kLookupsInTask / lookups_at(beam_.front().point));
    for (size_t first = 0, tasks = 2; first < beam_.size() && !stop_.requested();
         first += tasks * in_task, tasks = std::min(2 * tasks, kTasksInBlock)) {
      std::vector<Harvest> harvests(tasks, {{}, {best_.length, {}}});
      for_each_in_parallel(tasks, [&](size_t task, size_t) {
        for (size_t at = first + task * in_task; at < std::min(beam_.size(), first + (task + 1) * in_task);
             ++at)
          expand(static_cast<uint32_t>(at), longest, harvests[task]);
      });
      for (Harvest& harvest : harvests) {
        if (harvest.best.length < best_.length) best_ = std::move(harvest.best);
        for (const Child& child : harvest.children) by_length[child.length].push_back(child);
      }
      size_t count = 0;
      const auto full = std::ranges::find_if(
          by_length, [&](const auto& entry) { return (count += entry.second.size()) >= 2 * width_; });
      if (full == by_length.end()) continue;
      longest = full->first - 1;
      by_length.erase(std::next(full), by_length.end());
    }
    std::vector<Child> children;
    for (const auto& entry : by_length)
      children.insert(children.end(), entry.second.begin(), entry.second.end());
    return children;
  }

  Node grown(const Child& child) const {
    const Word moves = child.step.moves();
    Node node = beam_[child.parent];
    node.state = state_after(node, moves, child.step.on_inverse);
    if (!child.step.link->step.after.met_by(node.state)) solver_.index_.report_wrong_string();
    Word& tail = node.tails.at(child.step.on_inverse ? 1 : 0);
    thread_local Moves line;
    line.assign(tail.begin(), tail.end());
    append_cancelling(puzzle_, line, moves);
    tail = Word::of(std::span(line).last(std::min(line.size(), kTailMoves)));
    node.length = child.length;
    node.point = child.step.link->to;
    return node;
  }

  /// Makes the next beam from the first children that differ in their states.
  void advance(const std::vector<Child>& children) {
    constexpr size_t kInTask = 128;
    const size_t lookups = children.empty() ? 1 : lookups_at(children.front().step.link->to);
    const size_t width = std::clamp<size_t>(width_ * kLookupsForPath / lookups, 1, width_);
    std::vector<Node> next;
    next.reserve(std::min(width, children.size()));
    std::vector<Child> kept;
    std::vector<uint64_t> seen(std::bit_ceil(2 * width));
    std::vector<std::pair<Node, uint64_t>> block(
        std::min({children.size(), 2 * width, kInTask * kTasksInBlock}));
    for (size_t first = 0; first < children.size() && next.size() < width && !stop_.requested();
         first += block.size()) {
      const size_t count = std::min(block.size(), children.size() - first);
      for_each_in_parallel((count + kInTask - 1) / kInTask, [&](size_t task, size_t) {
        for (size_t i = task * kInTask; i < std::min(count, (task + 1) * kInTask); ++i) {
          const Node& node = block[i].first = grown(children[first + i]);
          block[i].second = node.state.hash(node.point * starts_.size() + node.start) | 1;
        }
      });
      for (size_t i = 0; i < count && next.size() < width; ++i) {
        size_t slot = (block[i].second >> 1) & (seen.size() - 1);
        while (seen[slot] != 0 && seen[slot] != block[i].second) slot = (slot + 1) & (seen.size() - 1);
        if (std::exchange(seen[slot], block[i].second) != 0) continue;
        next.push_back(block[i].first);
        kept.push_back(children[first + i]);
      }
    }
    history_.push_back(std::move(kept));
    beam_ = std::move(next);
  }

  const BeamSolver& solver_;
  const Plan& plan_;
  const Puzzle& puzzle_;
  size_t width_;
  const Stop& stop_;
  Best best_;
  std::vector<std::pair<const Symmetry*, Effect>> starts_;
  std::vector<Node> beam_;
  std::vector<std::vector<Child>> history_;  ///< for each level, how its nodes were reached
};

BeamSolver::BeamSolver(MethodIndex& index, const LayeredSolver& layered, const std::string& faces)
    : index_(index), layered_(layered), holds_(layered.plan().distinct_holds(faces)) {
  const Method& method = index.method();
  const Puzzle& puzzle = method.puzzle();
  for (const Plan::Point& point : layered.plan().points()) {
    const Step& step = point.links.front().step;
    std::vector<Setup>& setups = setups_.emplace_back();
    const MoveSet moves(puzzle, moves_keeping(*step.moves, step.before), Metric::htm);
    const StringCounts counts(moves);
    int longest = method.setup;
    while (counts.about(longest) > kMostSetups) --longest;
    walk_canonical_strings(moves, longest, [&](const Word& word, int) {
      setups.push_back({word, puzzle.effect_of(word).inverse()});
      return true;
    });
    std::ranges::sort(setups, std::less<>(), &Setup::word);
  }
  if (method.insertions) insertions_.emplace(index.processes(), method.moves, *method.insertions);
}

std::optional<Solution> BeamSolver::solve(const Effect& state, size_t width, int bound,
                                          const Stop& stop) const {
  std::optional<Solution> solution = Search(*this, width, bound, stop).run(state);
  const Puzzle& puzzle = index_.method().puzzle();
  if (solution && !looks_solved(puzzle, state.then(puzzle.effect_of(solution->line))))
    index_.report_wrong_string();
  return solution;
}

}  // namespace twistbook
