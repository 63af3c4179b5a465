#include "solver/practice/insertions.h"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "base/budget.h"
#include "base/parallel.h"
#include "notation/cycles.h"
#include "notation/move_text.h"

namespace twistbook {
namespace {

/// Each solves two pieces or more, and a skeleton that needs more is no skeleton.
constexpr size_t kMostInsertions = 8;
/// The width of the search over insertions, whose time is in proportion.
constexpr size_t kSkeletonsKept = 100;
constexpr size_t kLibraryStringsForGap = 16;

/// About how much is left to do: 4 for a 3-cycle, and more for anything that needs two.
int disorder_of(const Layout& layout, const Effect& left) {
  size_t total = 0;
  for (const PieceCycle& cycle : piece_cycles(layout, left))
    total += 2 * (cycle.length - 1) + (cycle.twisted ? 3 : 1 - cycle.length % 2);
  return static_cast<int>(total);
}

struct Draft {
  Finish finish;
  int length = 0;
  int disorder = 0;

  /// A 3-cycle adds about six moves.
  int promise() const { return 2 * length + 3 * disorder; }
};

void keep_first(std::vector<Draft>& candidates, size_t count) {
  std::ranges::stable_sort(candidates, {}, [](const Draft& one) {
    return std::pair(one.promise(), one.finish.insertions.size());
  });
  std::set<Moves> seen;
  std::erase_if(candidates, [&](const Draft& one) {
    return seen.size() >= count || !seen.insert(one.finish.line).second;
  });
}

Draft filled(const Puzzle& puzzle, const Draft& from, const Gap& gap, const Word& word,
             int disorder) {
  Draft next{from.finish, 0, disorder};
  next.finish.line = next.finish.insertions.emplace_back(gap.filled_with(puzzle, word)).result;
  next.length = puzzle.length_of(next.finish.line, Metric::htm);
  return next;
}

/// The insertions that leave less to do, but something.
std::vector<Draft> improve(const Puzzle& puzzle, const InsertionTable& table, const Effect& state,
                           const Draft& from, const Stop& stop) {
  std::vector<Draft> found;
  for_each_gap(puzzle, state, from.finish.line, [&](const Gap& gap) {
    if (stop.requested()) return;
    const PieceSet solved = ~puzzle.layout().moved_by(gap.left);
    for (const InsertionTable::Entry& entry : table.smallest()) {
      if ((entry.changed & solved).count() > (entry.changed.count() <= 3 ? 1U : 0U)) continue;
      const int disorder = disorder_of(puzzle.layout(), gap.left.then(entry.effect));
      if (disorder == 0 || disorder >= from.disorder) continue;
      if (stop.requested()) break;
      for (const Word& word : entry.strings)
        found.push_back(filled(puzzle, from, gap, word, disorder));
      if (found.size() > 20 * kSkeletonsKept) keep_first(found, kSkeletonsKept);
    }
  });
  keep_first(found, kSkeletonsKept);
  return found;
}

}  // namespace

std::vector<Finish> finish_skeleton(ProcessTable& processes, const MoveSet& moves,
                                    const InsertionTable& table, const Effect& state,
                                    const Moves& skeleton, size_t limit, const Stop& stop) {
  const Puzzle& puzzle = moves.puzzle();
  Draft start{{}, 0, disorder_of(puzzle.layout(), state.then(puzzle.effect_of(skeleton)))};
  append_cancelling(puzzle, start.finish.line, skeleton);
  if (start.disorder == 0) return {start.finish};
  std::vector<Draft> solved;
  for_each_gap(puzzle, state, start.finish.line, [&](const Gap& gap) {
    for (const Word& word :
         processes.strings_performing(gap.left.inverse(), moves, kLibraryStringsForGap))
      solved.push_back(filled(puzzle, start, gap, word, 0));
  });
  std::vector<Draft> beam = {start};
  for (size_t made = 0; made < kMostInsertions && !beam.empty(); ++made) {
    std::vector<std::vector<Draft>> found(beam.size());
    finishes_within(stop, [&] {
      for_each_in_parallel(beam.size(), [&](size_t i, size_t) {
        if (beam[i].disorder > 4) found[i] = improve(puzzle, table, state, beam[i], stop);
      });
    });
    std::vector<Draft> next;
    for (size_t i = 0; i < beam.size(); ++i) {
      for_each_gap(puzzle, state, beam[i].finish.line, [&](const Gap& gap) {
        for (const Word& word : table.strings_undoing(gap.left))
          solved.push_back(filled(puzzle, beam[i], gap, word, 0));
      });
      keep_first(solved, limit);
      next.insert(next.end(), std::make_move_iterator(found[i].begin()),
                  std::make_move_iterator(found[i].end()));
    }
    keep_first(next, kSkeletonsKept);
    beam = std::move(next);
  }
  std::vector<Finish> finishes;
  for (Draft& candidate : solved) {
    if (!state.then(puzzle.effect_of(candidate.finish.line)).is_identity())
      throw std::logic_error("an insertion does not replay");
    for (Insertion& insertion : candidate.finish.insertions)
      insertion.left =
          describe_cycles(puzzle.layout(), state.then(puzzle.effect_of(insertion.skeleton)));
    finishes.push_back(std::move(candidate.finish));
  }
  return finishes;
}

}  // namespace twistbook
