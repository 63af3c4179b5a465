#include "search/near/case_count.h"

#include <fmt/format.h>

#include <atomic>
#include <numeric>

#include "base/parallel.h"
#include "puzzle/group.h"
#include "search/listing/enumerator.h"
#include "search/near/ball.h"

namespace twistbook {
namespace {

/// Measured at the peak, while a ball grows.
constexpr size_t kBytesForCountedNode = 80;
constexpr size_t kNodesCountedInTask = 4096;

/// A node stands for all the images of its case.
uint64_t cases_at(const Ball& ball, const SymmetryGroup& group, int distance) {
  const size_t first = ball.begin_of(distance);
  const size_t nodes = ball.end_of(distance) - first;
  std::atomic<uint64_t> total = 0;
  const auto count = [&](size_t task, size_t) {
    uint64_t cases = 0;
    for (size_t at = task * kNodesCountedInTask;
         at < std::min(nodes, (task + 1) * kNodesCountedInTask); ++at) {
      const Word word = ball.word_of(static_cast<Ball::Node>(first + at));
      unsigned keeping = 0;
      ball.classes().for_each_carrier(ball.classes().classify(group.puzzle().effect_of(word)),
                                      [&](const Symmetry&) { ++keeping; });
      cases += group.order() / keeping;
    }
    total += cases;
  };
  for_each_in_parallel((nodes + kNodesCountedInTask - 1) / kNodesCountedInTask, count);
  return total;
}

}  // namespace

CaseCount count_by_distance(const MoveSet& moves, const Goal& goal, int depth, size_t memory,
                            Progress& progress, const Stop& stop) {
  const Puzzle& puzzle = moves.puzzle();
  const double all = Group(puzzle.layout().stickers(), moves.effects()).cases_of(goal);
  const SymmetryGroup group = symmetries_keeping(moves, {&goal});
  const double most_nodes =
      static_cast<double>(std::min(Ball::kMostNodes, memory / kBytesForCountedNode));
  // A little over the least, for the cases that are their own images.
  const bool all_fit = all / group.order() * 1.1 < most_nodes;
  Ball ball(moves, goal, group);
  CaseCount count{{1}, {puzzle.identity()}};
  const auto is_whole = [&] {
    return static_cast<double>(std::reduce(count.by_distance.begin(), count.by_distance.end())) >=
           std::round(all);
  };
  for (int distance = 1; distance <= depth && !is_whole(); ++distance) {
    progress.begin_level(fmt::format("length {}", distance), ball.growth_cost(), 0);
    if (all_fit || ball.next_size() <= most_nodes) ball.grow(stop);
    if (ball.radius() < distance) {
      count.is_full = !stop.requested();
      return count;
    }
    count.by_distance.push_back(cases_at(ball, group, distance));
    if (count.by_distance.back() > 0) count.farthest.clear();
    for (Ball::Node node = ball.begin_of(distance);
         node < ball.end_of(distance) && count.farthest.size() < kFarthestShown; ++node)
      count.farthest.push_back(puzzle.effect_of(ball.word_of(node)).inverse());
  }
  count.is_whole = is_whole();
  return count;
}

}  // namespace twistbook
