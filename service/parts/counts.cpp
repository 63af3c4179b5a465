#include "service/parts/counts.h"

#include "notation/move_text.h"
#include "search/chooser.h"
#include "search/near/case_count.h"
#include "solver/cases/case_set.h"

namespace twistbook::service {

void sum_up_count(Call& call, const MoveSet& moves, const Goal& goal,
                  const std::vector<Effect>& farthest, const Stop& stop, SearchResult& result) {
  const Puzzle& puzzle = call.puzzle();
  SearchResult::Whole whole;
  for (const SearchResult::Level& level : result.levels) {
    const uint64_t effects = level.effects.value_or(0);
    if (effects == 0) continue;
    whole.total += effects;
    whole.mean += static_cast<double>(effects) * level.length;
    whole.longest = level.length;
    whole.at_longest = effects;
  }
  const auto total = static_cast<double>(whole.total);
  if (total != std::round(Group(puzzle.layout().stickers(), moves.effects()).cases_of(goal)))
    return;
  whole.mean /= total;
  Progress quiet;
  for (const Effect& state : farthest) {
    const std::optional<Word> solution =
        StateSearch(moves, goal, call.memory(), {}).shortest(state, whole.longest, quiet, stop);
    if (solution && moves.length_of(*solution) == whole.longest)
      whole.farthest.push_back(format_moves(puzzle, invert(puzzle, *solution)));
  }
  result.whole = std::move(whole);
}

SearchResult count_ignoring(const SearchRequest& request, Call& call, const Stop& stop) {
  const MoveSet moves = call.read_move_set(request.moves);
  const Goal goal =
      goal_with_exceptions(moves.puzzle().layout(), call.read_pieces(request.ignore), {});
  const CaseCount count =
      count_by_distance(moves, goal, request.depth.value_or(kMaxDepth), call.memory(), call, stop);
  SearchResult result;
  for (const uint64_t cases : count.by_distance)
    result.levels.push_back({static_cast<int>(result.levels.size()), {}, cases});
  result.complete = count.is_whole || result.levels.back().length == request.depth;
  result.can_resume = false;
  if (count.is_full) {
    call.note(fmt::format(
        "length {} has too many cases to hold: ‹ignore› more pieces, or turn fewer ‹moves›",
        result.levels.size()));
    result.outcome = Outcome::partial;
  }
  if (count.is_whole) sum_up_count(call, moves, goal, count.farthest, stop, result);
  return result;
}

}  // namespace twistbook::service
