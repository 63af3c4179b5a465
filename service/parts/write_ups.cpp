#include "service/parts/write_ups.h"

#include "base/text.h"
#include "notation/link.h"
#include "solver/solve/method/holding.h"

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

/// `before` is the state at the start of the line.
std::string case_of_pair(const HumanSolve& solve, const ReconstructedLine& line,
                         const Effect& before) {
  // Where the centres are free, the pieces are no pair of the usual kind.
  if (line.pieces.count() != 2 || solve.method.moves.touched_centres().any()) return "";
  const Puzzle& puzzle = solve.method.puzzle();
  const auto rotations = std::span(line.moves).first(opening_rotations(puzzle, line.moves));
  const Effect state = before.then(puzzle.effect_of(rotations));
  const Effect held = as_held(puzzle, state);
  return solve.names.of_pieces(held,
                               puzzle.layout().carry(line.pieces, state.then(held.inverse())));
}

}  // namespace

void add_write_up(const Puzzle& puzzle, const HumanSolve& solve, SolveResult& result) {
  const Solution& solution = solve.solution;
  Texts whole;
  Texts linked;
  Effect state = solve.state;
  for (const ReconstructedLine& line :
       reconstruct(solve.method, solve.state, solution, solve.colours)) {
    result.lines.push_back(
        {format_as_written(puzzle, line.moves), line.label, line.words, line.process, line.stage,
         line.which_case.empty() ? case_of_pair(solve, line, state) : line.which_case});
    state = state.then(puzzle.effect_of(line.moves));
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
