#include "search/two_phase/two_phase.h"

#include <deque>
#include <set>

#include "base/parallel.h"
#include "puzzle/group.h"
#include "puzzle/moves.h"
#include "search/listing/pattern_classes.h"

namespace twistbook {
namespace {

/// With the quick guides, a phase of so many cases takes milliseconds.
constexpr double kMostCasesInPhase = 3e10;
/// A task is the last moves of a first phase: so many more than the usual length.
constexpr int kMovesOverUsualInTask = 2;
constexpr int kLongestTaskHead = 4;

}  // namespace

/// Does tasks, on one thread.
class TwoPhase::Worker {
 public:
  explicit Worker(const TwoPhase& owner)
      : owner_(owner),
        moves_(owner.first_->moves()),
        puzzle_(moves_.puzzle()),
        first_(*owner.first_),
        second_(*owner.second_) {}

  uint64_t work() const { return first_.work() + second_.work(); }

  /// The shortest string under `to_beat` that the task gives.
  std::optional<Word> run(const Task& task, const Effect& effect, int to_beat, const Stop& stop) {
    const Effect seen = task.side->image(effect);
    const Effect state = task.is_inverse ? seen : seen.inverse();
    std::optional<Word> best;
    const GuidedWalk::Visit go_on = [&](const Word& opening) {
      if (const auto whole = finish(opening, state, to_beat - 1 - task.length, stop)) {
        best = whole;
        to_beat = moves_.length_of(*whole);
      }
    };
    first_.start(state.then(puzzle_.effect_of(task.head)), task.head,
                 barred_after(puzzle_, task.head), task.length - moves_.length_of(task.head));
    first_.run(go_on, stop);
    if (!best) return std::nullopt;
    return canonical_image(puzzle_, *best, puzzle_.symmetries()[task.side->inverse],
                           task.is_inverse);
  }

 private:
  std::optional<Word> finish(const Word& opening, const Effect& state, int most, const Stop& stop) {
    LayerSet last_layers = 0;
    bool is_needless = false;
    for_each_free_move(puzzle_, opening, true, 0, [&](size_t, MoveId move) {
      last_layers |= puzzle_.layer_of(move);
      is_needless = is_needless || owner_.second_->moves().contains(move);
    });
    if (is_needless) return std::nullopt;
    most = std::min(most, owner_.longest_second_);
    const Effect rest = state.then(puzzle_.effect_of(opening));
    std::optional<Word> ending;
    for (int length = owner_.second_->lower_bound(rest, most); length <= most && !ending;
         ++length) {
      second_.start(rest, {}, last_layers, length);
      second_.run([&](const Word& word) { ending = std::min(word, ending.value_or(word)); }, stop);
    }
    if (!ending) return std::nullopt;
    Moves whole = opening.moves();
    append_cancelling(puzzle_, whole, *ending);
    return Word::of(whole);
  }

  const TwoPhase& owner_;
  const MoveSet& moves_;
  const Puzzle& puzzle_;
  GuidedWalk first_;
  GuidedWalk second_;
};

std::optional<TwoPhase::Split> TwoPhase::split_of(const MoveSet& moves) {
  const Puzzle& puzzle = moves.puzzle();
  const size_t stickers = puzzle.layout().stickers();
  const double effects = Group(stickers, moves.effects()).order();
  if (effects > kMostCasesInPhase * kMostCasesInPhase) return std::nullopt;
  std::optional<Split> best;
  double least_cases = kMostCasesInPhase;
  for (const Moves& family : move_families(moves)) {
    const MoveSet within(puzzle, family, moves.metric());
    const double order = Group(stickers, within.effects()).order();
    const double cases = std::max(order, effects / order);
    // If the colours allowed more than the family can make, most first phases would lead nowhere.
    if (cases >= least_cases ||
        2 * most_cases_of(moves, goal_within(puzzle, family)) < effects / order)
      continue;
    best = {within, effects / order, order};
    least_cases = cases;
  }
  return best;
}

TwoPhase::TwoPhase(const MoveSet& moves, const Split& split, GuideStore& guides)
    : first_(guides.quick_guide(moves, goal_within(moves.puzzle(), split.within.moves()))),
      second_(guides.quick_guide(
          split.within,
          Goal(moves.puzzle().layout()).with_home(moves.puzzle().layout().all_pieces()))),
      counts_(moves),
      usual_first_(counts_.longest_within(split.first_cases, Word::kCapacity)),
      longest_second_(
          StringCounts(split.within).longest_within(split.second_cases, Word::kCapacity) + 1) {
  std::set<Goal> goals;
  const SymmetryGroup group = symmetries_keeping(first_->moves(), {});
  for (const Symmetry* side : group.members()) {
    if (goals.insert(first_->goal().carried_by(side->backward)).second) sides_.push_back(side);
  }
}

std::vector<TwoPhase::Task> TwoPhase::tasks_for(int length) const {
  const int least = std::clamp(length - usual_first_ - kMovesOverUsualInTask, 0, kLongestTaskHead);
  std::vector<Task> tasks;
  walk_canonical_strings(first_->moves(), length, [&](const Word& head, int reached) {
    if (reached < least) return true;
    for (const Symmetry* side : sides_) {
      for (const bool is_inverse : {false, true}) tasks.push_back({side, is_inverse, length, head});
    }
    return false;
  });
  return tasks;
}

void TwoPhase::improve(const Effect& effect, Attempt& attempt, const Limits& limits,
                       const Stop& stop, const std::function<void(const Word&)>& on_better) const {
  std::deque<Worker> workers(std::min(worker_count(), limits.tasks_at_once), Worker(*this));
  const auto has_done_enough = [&] {
    uint64_t work = 0;
    for (const Worker& worker : workers) work += worker.work();
    return attempt.to_beat <= limits.short_enough || stop.requested() ||
           (attempt.to_beat < kMaxLength && static_cast<double>(work) >= limits.work);
  };
  auto next = static_cast<size_t>(attempt.tasks_done);
  for (int length = 0; length < attempt.to_beat; ++length) {
    const std::vector<Task> tasks = tasks_for(length);
    while (next < tasks.size()) {
      if (has_done_enough()) return;
      // Tasks that run side by side do not hear of each other's finds, so that timing cannot
      // matter.
      std::vector<std::optional<Word>> finds(std::min(limits.tasks_at_once, tasks.size() - next));
      for_each_in_parallel(finds.size(), [&](size_t task, size_t worker) {
        finds[task] = workers[worker].run(tasks[next + task], effect, attempt.to_beat, stop);
      });
      const Word* better = nullptr;
      for (const std::optional<Word>& word : finds) {
        if (!word || first_->moves().length_of(*word) >= attempt.to_beat) continue;
        better = &attempt.best.emplace(*word);
        attempt.to_beat = first_->moves().length_of(*word);
      }
      if (better != nullptr && on_better) on_better(*better);
      if (stop.requested()) return;
      next += finds.size();
      attempt.tasks_done += static_cast<int>(finds.size());
    }
    next -= tasks.size();
  }
}

}  // namespace twistbook
