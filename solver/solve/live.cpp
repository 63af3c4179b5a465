#include "solver/solve/live.h"

#include <algorithm>
#include <stdexcept>
#include <unordered_set>

#include "base/error.h"
#include "base/parallel.h"
#include "notation/move_text.h"
#include "solver/method/holding.h"

namespace twistbook {
namespace {

constexpr size_t kMostLiveNodes = 3000000;
constexpr size_t kBytesForLiveNode = 80;
constexpr size_t kNarrowest = 16;
constexpr size_t kWidest = 1 << 19;
constexpr double kProbesInBatch = 2e5;
/// The narrowest beam gives up after this long, since a stage may be out of its moves' reach.
constexpr double kPatienceSeconds = 120;

}  // namespace

/// One pass through the stages, with a beam of one width.
class LiveSolver::Round {
 public:
  /// Only solutions shorter than `bound` are wanted.
  Round(const LiveSolver& solver, const Effect& state, size_t width, int bound, const Stop& stop)
      : solver_(solver),
        puzzle_(solver.method_.puzzle()),
        state_(state),
        width_(width),
        bound_(bound),
        stop_(stop) {}

  std::optional<Path> run() {
    std::vector<Path> beam;
    for (const Symmetry& hold : puzzle_.symmetries()) {
      if (hold.notation && solver_.method_.moves.preserved_by(hold)) beam.push_back({&hold, {}, {}, 0, 0});
    }
    for (const Phase& phase : solver_.phases_) beam = advance(phase, beam, &phase == &solver_.phases_.back());
    return beam.empty() ? std::nullopt : std::optional(beam.front());
  }

  /// Whether a wider beam could hold anything more.
  bool was_narrow() const { return was_narrow_; }

 private:
  /// The search from one path.
  struct Descent {
    const Phase& phase;
    const Path& from;
    int distance;  ///< that must be left when the ball is consulted
    size_t wanted;
    std::vector<Path>& found;
    Word head = {};
  };

  /// The shortest paths through one more stage, shortest first.
  std::vector<Path> advance(const Phase& phase, const std::vector<Path>& beam, bool is_last) {
    const StringCounts counts(phase.moves);
    const size_t wanted = is_last ? 1 : width_;
    std::vector<Path> next;
    std::unordered_set<uint64_t> seen;
    for (int total = beam.empty() ? bound_ : beam.front().length; total < bound_; ++total) {
      if (total - beam.front().length >= static_cast<int>(Word::kCapacity)) break;
      for (size_t first = 0, end = 0; first < beam.size() && beam[first].length <= total; first = end) {
        for (double probes = 0; end < beam.size() && beam[end].length <= total &&
                                (probes < kProbesInBatch || end - first < kNarrowest);
             ++end) {
          probes += 8 * counts.about(std::max(0, total - beam[end].length - phase.ball.radius()));
        }
        std::vector<std::vector<Path>> found(end - first);
        for_each_in_parallel(found.size(), [&](size_t i, size_t) {
          extend(phase, beam[first + i], total, wanted - next.size(), found[i]);
        });
        for (std::vector<Path>& some : found) {
          for (Path& path : some) {
            if (seen.insert(path.reached).second) next.push_back(std::move(path));
          }
        }
        if (next.size() < wanted && !stop_.requested()) continue;
        was_narrow_ = was_narrow_ || !is_last;
        return best_of(std::move(next), wanted);
      }
    }
    return best_of(std::move(next), wanted);
  }

  static std::vector<Path> best_of(std::vector<Path> paths, size_t wanted) {
    std::ranges::stable_sort(paths, {}, &Path::length);
    paths.resize(std::min(paths.size(), wanted));
    return paths;
  }

  /// Finds the ways through a stage that bring a path's length to `total`.
  void extend(const Phase& phase, const Path& from, int total, size_t wanted,
              std::vector<Path>& found) const {
    const int missing = total - from.length;
    const int distance = std::min(missing, phase.ball.radius());
    Descent descent{phase, from, distance, wanted, found};
    const Effect undone = from.hold->image(state_).then(puzzle_.effect_of(from.line)).inverse();
    const LayerSet last = from.line.empty() ? 0 : puzzle_.layer_of(from.line.back());
    descend(descent, undone, last, missing - distance);
    // A first move that merges with the path's last is free.
    for (const MoveId move : phase.moves.moves()) {
      if (puzzle_.layer_of(move) != last || puzzle_.inverse(move) == from.line.back()) continue;
      descent.head = Word::of({&move, 1});
      descend(descent, after(undone, move), last, missing - distance);
    }
  }

  Effect after(const Effect& undone, MoveId move) const {
    return puzzle_.moves()[puzzle_.inverse(move)].effect.then(undone);
  }

  void descend(Descent& descent, const Effect& undone, LayerSet barred, int missing) const {
    const Ball& ball = descent.phase.ball;
    if (missing == 0) return consult(descent, undone, ball.classes().key_of(undone));
    if (descent.found.size() >= descent.wanted || (missing > 1 && stop_.requested())) return;
    std::array<std::pair<MoveId, uint64_t>, kMaxMoves> leaves;
    size_t count = 0;
    for (const MoveId move : descent.phase.moves.moves()) {
      const int left = missing - descent.phase.moves.length_of(move);
      if ((barred & puzzle_.layer_of(move)) != 0 || left < 0) continue;
      if (left == 0) {
        leaves[count] = {move, ball.classes().key_of(after(undone, move))};
        ball.prefetch(leaves[count++].second);
        continue;
      }
      descent.head.push_back(move);
      descend(descent, after(undone, move), barred_after(puzzle_, barred, move), left);
      descent.head.pop_back();
    }
    for (const auto& [move, key] : std::span(leaves).first(count)) {
      if (!ball.find(key)) continue;
      descent.head.push_back(move);
      consult(descent, after(undone, move), key);
      descent.head.pop_back();
    }
  }

  void consult(const Descent& descent, const Effect& undone, uint64_t key) const {
    const Ball& ball = descent.phase.ball;
    const std::optional<Ball::Node> node = ball.find(key);
    if (!node || ball.distance_of(*node) != descent.distance) return;
    const std::optional<Word> tail = ball.image_solving(*node, undone);
    if (!tail) return;
    Path path = descent.from;
    Moves moves = descent.head.moves();
    append_cancelling(puzzle_, moves, *tail);
    path.words.push_back(Word::of(moves));
    append_cancelling(puzzle_, path.line, moves);
    path.length = puzzle_.length_of(path.line, Metric::htm);
    path.reached = undone.inverse().then(puzzle_.effect_of(*tail)).hash();
    descent.found.push_back(std::move(path));
  }

  const LiveSolver& solver_;
  const Puzzle& puzzle_;
  const Effect& state_;
  size_t width_;
  int bound_;
  Stop stop_;
  bool was_narrow_ = false;
};

LiveSolver::LiveSolver(const Method& method, size_t memory, const Stop& stop)
    : method_(method), stop_(stop), legality_(method.moves) {
  const Puzzle& puzzle = method.puzzle();
  const size_t most_nodes = std::min(kMostLiveNodes, memory / 2 / kBytesForLiveNode / method.stages.size());
  for (const Stage& stage : method.stages) {
    const Moves keeping = moves_keeping(method.moves, stage.whole.before);
    if (keeping.empty())
      reject("no move keeps what comes before stage '{}', so it cannot be searched live", stage.name());
    const MoveSet moves(puzzle, keeping, Metric::htm);
    phases_.push_back(
        {moves, Ball(moves, stage.whole.after, symmetries_keeping(moves, {&stage.whole.after}))});
  }
  for_each_in_parallel(phases_.size(), [&](size_t phase, size_t) {
    for (Ball& ball = phases_[phase].ball; ball.can_grow(most_nodes);) ball.grow(stop);
  });
}

Solution LiveSolver::present(const Path& path) const {
  const Puzzle& puzzle = method_.puzzle();
  Solution solution{image_of(puzzle.symmetries()[path.hold->inverse], path.line),
                    path.hold->notation.value_or(Moves{}),
                    {}};
  for (size_t i = 0; i < path.words.size(); ++i) {
    SolvedStage& stage = solution.stages.emplace_back(SolvedStage{method_.stages[i].name(), {}});
    if (!path.words[i].empty()) stage.steps.push_back({stage.name, path.words[i].moves(), std::nullopt});
  }
  return solution;
}

Solution LiveSolver::solve(const Effect& state, double seconds, size_t widest) const {
  const Stop deadline = stop_.within(seconds);
  const Effect start = starting_state(method_, legality_, state);
  std::optional<Path> best;
  for (size_t width = kNarrowest; width <= std::clamp(widest, kNarrowest, kWidest); width *= 3) {
    Round round(*this, start, width, best ? best->length : INT32_MAX,
                best ? deadline : stop_.within(kPatienceSeconds));
    if (std::optional<Path> path = round.run()) best = std::move(path);
    if (!best || !round.was_narrow() || deadline.requested()) break;
  }
  if (!best)
    fail(ErrorKind::not_found, "method {} found no solution: a stage is too long, or out of its moves' reach",
         method_.name);
  Solution solution = present(*best);
  if (!looks_solved(method_.puzzle(), state.then(method_.puzzle().effect_of(solution.line))))
    throw std::logic_error("a solution does not replay");
  return solution;
}

}  // namespace twistbook
