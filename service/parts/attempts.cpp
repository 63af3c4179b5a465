#include "service/parts/attempts.h"

namespace twistbook::service {

void declare_after(Form& form, Text& after) {
  form.add("after", &after, "MOVES",
           "Go on from these moves of yours, those on the inverse in brackets; or from a write-up");
}

WriteUp read_attempt_by(Call& call, const std::string& text, const Method& method,
                        const std::optional<Moves>& scramble) {
  WriteUp attempt =
      read_write_up(call.puzzle(), text, scramble,
                    method.uses_inverse ? Brackets::inverse_side : Brackets::grouping);
  for (const std::string& remark : attempt.remarks) call.note(remark);
  return attempt;
}

Sides read_after(Call& call, const Text& after, const Method& method,
                 const std::optional<Moves>& scramble) {
  if (!after) return {};
  const Puzzle& puzzle = call.puzzle();
  if (method.is_human() && scramble) {
    const SpeedSolve solve = read_speed_solve(puzzle, *after, scramble);
    for (const std::string& remark : solve.remarks) call.note(remark);
    return {solve.moves, {}};
  }
  const WriteUp attempt = read_attempt_by(call, *after, method, scramble);
  if (!scramble && !attempt.scramble.empty())
    reject("‹after› has a scramble, so it cannot go with a state");
  const Sides sides = sides_of(attempt.steps);
  // Insertions are only in the skeleton.
  const bool is_whole =
      puzzle.effect_of(skeleton_of(puzzle, sides)) == puzzle.effect_of(attempt.skeleton);
  return is_whole ? sides : Sides{attempt.skeleton, {}};
}

}  // namespace twistbook::service
