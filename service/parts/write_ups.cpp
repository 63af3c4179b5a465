#include "service/parts/write_ups.h"

#include "base/text.h"
#include "notation/link.h"

namespace twistbook::service {
namespace {

/// Moves that lead to the state, colours and all.
Moves scramble_for(const Puzzle& puzzle, const HumanSolve& solve) {
  if (solve.scramble) return *solve.scramble;
  const Moves& line = solve.solution.as_made;
  Moves scramble = puzzle.spell(solve.state.then(puzzle.effect_of(line))).value_or(Moves{});
  append_cancelling(puzzle, scramble, invert(puzzle, line));
  return scramble;
}

std::string written(const Puzzle& puzzle, const Moves& moves, const std::string& label) {
  return fmt::format("{}{}// {}", format_as_written(puzzle, moves), moves.empty() ? "" : " ",
                     label);
}

}  // namespace

void add_write_up(const Puzzle& puzzle, const HumanSolve& solve, SolveResult& result) {
  const Solution& solution = solve.solution;
  Texts whole;
  Texts linked;
  for (const ReconstructedLine& line :
       reconstruct(solve.method, solve.state, solution, solve.colours)) {
    result.lines.push_back({format_as_written(puzzle, line.moves), line.label, line.words,
                            line.process, line.stage, line.which_case});
    for (const size_t piece : puzzle.layout().members(line.pieces))
      result.lines.back().pieces.push_back(puzzle.layout().pieces()[piece].name);
    whole.push_back(
        written(puzzle, line.moves, line.label + (line.words.empty() ? "" : ": " + line.words)));
    linked.push_back(written(puzzle.usual(), line.moves, line.label));
  }
  result.is_human = true;
  result.write_up = join(whole, "\n");
  result.link = twizzle_link(puzzle, format_moves(puzzle.usual(), scramble_for(puzzle, solve)),
                             join(linked, "\n"));
  result.turns = static_cast<int>(turns_of(puzzle, solution.as_made).size());
  result.rotations =
      static_cast<int>(solution.as_made.size() - solution.hold.size()) - result.turns;
  for (const Memo& memo : solution.memo) {
    result.memo[memo.pieces] = memo.letters;
    result.buffers[memo.pieces] = memo.buffer;
  }
}

}  // namespace twistbook::service
