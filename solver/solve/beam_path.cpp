#include "solver/solve/beam_path.h"

#include "notation/cycles.h"
#include "notation/move_text.h"

namespace twistbook {

Word BeamStep::moves() const {
  Word word = *setup;
  if (stored == nullptr) return word;
  for (const MoveId move : *stored) word.push_back(back->turn_image[move]);
  return word;
}

Moves BeamPath::skeleton(const Puzzle& puzzle) const {
  Moves normal;
  Moves inverse;
  for (const BeamStep& step : steps)
    append_cancelling(puzzle, step.on_inverse ? inverse : normal, step.moves());
  append_cancelling(puzzle, normal, invert(puzzle, inverse));
  return normal;
}

Solution BeamPath::present(const Method& method, const ProcessCodec& codec, const Effect& start) const {
  const Puzzle& puzzle = method.puzzle();
  const Symmetry& back = puzzle.symmetries()[hold->inverse];
  // Those who work on the inverse write no rotations, since a scramble cannot be undone across one.
  const Symmetry& shown = method.uses_inverse || method.insertions ? back : puzzle.symmetries().front();
  Solution solution{image_of(back, insertion ? insertion->result : skeleton(puzzle)),
                    &shown == &back ? Moves{} : hold->notation.value_or(Moves{}),
                    {}};
  for (const BeamStep& step : steps) {
    const bool is_shortcut = step.link != nullptr && step.link->pieces.none();
    const std::string name = step.link == nullptr ? "line up"
                             : is_shortcut        ? step.link->step.name
                                                  : step.point->name;
    Moves moves;
    append_cancelling(puzzle, moves, image_of(shown, step.moves()));
    if (moves.empty() && step.link == nullptr) continue;
    if (solution.stages.empty() || solution.stages.back().name != name ||
        solution.stages.back().on_inverse != step.on_inverse) {
      solution.stages.push_back({name, {}, step.on_inverse});
    }
    if (moves.empty()) continue;
    const bool names_pieces = step.link != nullptr && !is_shortcut && step.point->stage->at_a_time > 0;
    solution.stages.back().steps.push_back(
        {names_pieces ? puzzle.layout().format_pieces(puzzle.layout().carry(step.link->pieces, shown.forward))
                      : name,
         moves,
         step.stored != nullptr && !step.stored->empty() ? std::optional(codec.id_of(*step.stored))
                                                         : std::nullopt});
  }
  if (!insertion) return solution;
  const Insertion seen{image_of(back, insertion->skeleton), insertion->position,
                       Word::of(image_of(back, insertion->word)), solution.line,
                       describe_cycles(puzzle.layout(), start.then(puzzle.effect_of(insertion->skeleton)))};
  solution.stages.push_back(
      {"insertion", {{"insertion", seen.word.moves(), codec.id_of(insertion->word)}}, false, seen});
  return solution;
}

}  // namespace twistbook
