// Reads the write-up of a solve in human style.
#pragma once

#include "base/text.h"
#include "notation/move_text.h"
#include "puzzle/respelling.h"
#include "solver/solve/method/holding.h"
#include "tests/support/program.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {

struct WrittenLine {
  std::string moves;
  std::string label;
};

inline std::vector<WrittenLine> lines_of_write_up(const Json& solve) {
  std::vector<WrittenLine> lines;
  for (const std::string& line : split(solve.at("write_up").get<std::string>(), "\n")) {
    const size_t mark = line.find("// ");
    REQUIRE(mark != std::string::npos);
    lines.push_back({std::string(trim(line.substr(0, mark))), line.substr(mark + 3)});
  }
  return lines;
}

/// The quarter turns that a smart cube reports, each with its time as `form` writes the two. A turn
/// takes a tenth of a second, and each later line is thought about for a second.
inline std::string as_smart_cube(const Words& lines, std::string_view form) {
  const Respeller respeller(cube());
  const Symmetry* hold = cube().symmetries().data();
  Moves so_far;
  std::string text;
  int time = 0;
  for (const std::string& line : lines) {
    time += time > 0 ? 1000 : 0;
    for (const MoveId move : parse_moves(cube(), line)) {
      const Moves turns =
          move < cube().turn_count() ? respeller.turn_after(*hold, move).turns : Moves();
      for (const std::string& name : split(format_moves(cube(), turns), " ")) {
        for (int quarter = 0; quarter < (name.ends_with('2') ? 2 : 1); ++quarter, time += 100)
          text += fmt::format(fmt::runtime(form), replaced(name, "2", ""), time) + " ";
      }
      so_far.push_back(move);
      hold = respeller.in_default_moves(so_far).value_or(Respeller::Spelling{}).rotation;
    }
  }
  return text;
}

/// So do the solution, and the hold with the stages.
inline void check_write_up_solves(const Puzzle& puzzle, const std::string& scramble,
                                  const Json& solve) {
  std::string written;
  for (const WrittenLine& line : lines_of_write_up(solve)) written += " " + line.moves;
  std::string staged = solve["hold"];
  for (const Json& stage : solve["stages"]) staged += " " + stage["moves"].get<std::string>();
  for (const std::string& moves : {written, staged, solve["solution"].get<std::string>()}) {
    INFO(scramble << " and then " << moves);
    CHECK(
        looks_solved(puzzle, puzzle.effect_of(parse_moves(puzzle, join({scramble, moves}, " ")))));
  }
  CHECK(solve["solution"].get<std::string>().find_first_of("xyz") == std::string::npos);
}

inline Words random_scrambles_of(const Puzzle& puzzle, size_t count, uint64_t seed) {
  constexpr int kMoves = 30;
  std::mt19937_64 random(seed);
  Words scrambles;
  while (scrambles.size() < count)
    scrambles.push_back(format_moves(puzzle, random_word(MoveSet::usual(puzzle), kMoves, random)));
  return scrambles;
}

/// Each is checked.
inline std::vector<Json> write_ups_of(const Program& program, const Puzzle& puzzle,
                                      const Words& scrambles, const Words& options) {
  write_file(program.scratch() / "scrambles.txt", join(scrambles, "\n"));
  const Outcome outcome = program.run(Words{"solve", "--json", "--puzzle", puzzle.name(), "--input",
                                            program.scratch() / "scrambles.txt"} +
                                      options);
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  std::vector<Json> solves;
  for (const std::string& line : split(outcome.out, "\n")) {
    solves.push_back(Json::parse(line));
    check_write_up_solves(puzzle, scrambles.at(solves.size() - 1), solves.back());
  }
  REQUIRE(solves.size() == scrambles.size());
  return solves;
}

}  // namespace twistbook::testing
