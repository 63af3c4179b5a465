// The holds that a solver tries, and where the user's own moves leave each.
#include <algorithm>

#include "base/error.h"
#include "solver/solve/beam/solver.h"
#include "solver/solve/method/holding.h"

namespace twistbook {

/// Holds that the method's moves cannot solve from are left out.
std::vector<Start> Solver::starts_in(std::span<const Symmetry* const> holds, const Effect& state,
                                     const Faces& faces) const {
  const Effect given = starting_state(method(), legality_, state);
  std::vector<Start> result;
  for (const Symmetry* hold : holds) {
    if (!plan().starts_on(faces, *hold, state)) continue;
    const Effect start = hold->number == 0 ? given : as_held(method().puzzle(), hold->image(given));
    if (legality_.can_make(start) && method().stages.front().whole.before.met_by(start))
      result.push_back({hold, start, plan().start()});
  }
  if (result.empty())
    fail(ErrorKind::impossible, "impossible: the moves of {} cannot solve it from that side",
         method().name);
  return result;
}

std::vector<Start> Solver::starts_after(const Effect& state, const Effort& effort,
                                        bool with_own_hold) const {
  const Respeller respeller(method().puzzle());
  const Faces faces = faces_named(method().puzzle(), effort.faces, state);
  std::vector<const Symmetry*> holds = plan().distinct_holds(faces, true);
  const auto own = respeller.without_rotations(effort.given[0]);
  if (with_own_hold && own && method().shows_hold() && effort.faces.empty() &&
      (!method().keeps_moves || method().moves.preserved_by(*own->rotation))) {
    std::erase(holds, own->rotation);
    holds.insert(holds.begin(), own->rotation);
  }
  std::vector<Start> result;
  for (const Start& start : starts_in(holds, state, faces)) {
    if (auto next = start_after(plan(), legality_, respeller, start, effort.given))
      result.push_back(std::move(*next));
  }
  return result;
}

std::vector<Start> Solver::starts(const Effect& state, const Effort& effort,
                                  bool are_distinct) const {
  if (!effort.given[0].empty() || !effort.given[1].empty()) {
    std::vector<Start> all = starts_after(state, effort, true);
    if (all.empty())
      fail(ErrorKind::impossible, "impossible: the moves of {} cannot go on from there",
           method().name);
    const size_t most = std::ranges::max(all, {}, &Start::steps_done).steps_done;
    const bool keeps_own_hold = method().shows_hold() && most > 0 && all.front().steps_done == most;
    if (keeps_own_hold) return {all.front()};
    std::erase_if(all, [&](const Start& start) { return start.steps_done < most; });
    if (!method().all_holds) all.resize(1, all.front());
    return all;
  }
  // Letters belong to colours, so a blindfold solver first puts the centres back where they were.
  if (const Symmetry* rotation =
          method().is_blindfold() ? method().puzzle().net_rotation(state) : nullptr)
    return starts_in({{&method().puzzle().symmetries()[rotation->inverse]}}, state, {});
  if (are_distinct && cost().is_ease() && method().shows_hold() && !method().is_human()) {
    // Ease depends on the hold, so none is like another. With no faces named the puzzle stays as it
    // is held, and the solution is then as easy as its stages.
    if (effort.faces.empty())
      return starts_in({{&method().puzzle().symmetries().front()}}, state, {});
    are_distinct = false;
  }
  std::vector<const Symmetry*> holds = are_distinct ? distinct_holds_ : holds_;
  const Faces faces = faces_named(method().puzzle(), effort.faces, state);
  if (!faces.empty() || holds.empty())
    holds = are_distinct ? plan().distinct_holds(faces) : plan().holds(faces);
  return starts_in(holds, state, faces);
}

}  // namespace twistbook
