// Solves 3x3x3s through the program, and replays each answer.
#pragma once

#include "base/text.h"
#include "notation/move_text.h"
#include "search/listing/strings.h"
#include "solver/solve/method/holding.h"
#include "tests/support/program.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {

inline bool cube_is_solved(const Words& parts) {
  return looks_solved(cube(), effect_of(cube(), join(parts, " ")));
}

inline Words cube_scrambles(size_t count) {
  const MoveSet moves = MoveSet::usual(cube());
  std::mt19937_64 random(7);
  Words scrambles(count);
  for (std::string& text : scrambles) text = format_moves(cube(), random_moves(moves, 40, random));
  return scrambles;
}

/// Replays the stages as their marks say: on the scramble, on its inverse, or as an insertion.
inline void check_stages(const std::string& scramble, const Json& answer) {
  Words normal = {answer["hold"]};
  Words inverse;
  for (const Json& stage : answer["stages"]) {
    if (!stage.contains("insertion")) {
      (stage.contains("inverse") ? inverse : normal).push_back(stage["moves"]);
      continue;
    }
    Words skeleton = split(stage["insertion"]["skeleton"].get<std::string>(), " ");
    REQUIRE(effect_of(cube(), join(skeleton, " ")) ==
            effect_of(cube(), join(normal, " ") + " (" + join(inverse, " ") + ")'"));
    skeleton.insert(skeleton.begin() + stage["insertion"]["position"].get<int>(),
                    stage["moves"].get<std::string>());
    normal = skeleton;
    inverse.clear();
  }
  REQUIRE(cube_is_solved(Words{scramble} + normal + Words{"(" + join(inverse, " ") + ")'"}));
}

inline std::vector<Json> solve_cubes(const Program& program, const Words& scrambles,
                                     const Words& options) {
  const Outcome outcome = program.run(Words{"solve", "--json", "--input", "-"} + options,
                                      {.input = join(scrambles, "\n")});
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  std::vector<Json> answers;
  for (const std::string& line : split(outcome.out, "\n")) {
    const std::string& scramble = scrambles.at(answers.size());
    const Json& answer = answers.emplace_back(Json::parse(line));
    REQUIRE(cube_is_solved({scramble, answer["solution"]}));
    check_stages(scramble, answer);
  }
  REQUIRE(answers.size() == scrambles.size());
  return answers;
}

}  // namespace twistbook::testing
