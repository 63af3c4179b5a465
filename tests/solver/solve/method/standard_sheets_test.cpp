#include <set>

#include "puzzle/respelling.h"
#include "solver/cases/named_sets.h"
#include "solver/solve/method/habits.h"
#include "tests/support/catch.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {

TEST_CASE("Each standard sheet has every case of its set once, under its usual name") {
  for (const auto& [name, sheet] : {std::pair<std::string, std::string>{"3x3x3", "oll"},
                                    {"3x3x3", "pll"},
                                    {"3x3x3", "cmll"},
                                    {"2x2x2", "cll"}}) {
    const Puzzle& puzzle = builtin(name);
    const CaseSet set = load_set(puzzle, sheet);
    const CaseIndex index(puzzle, set);
    const auto case_of = [&](const Algorithm& algorithm) {
      INFO(algorithm.name);
      const auto* solved =
          index.solved_by(without_net_rotation(puzzle, puzzle.effect_of(algorithm.moves)));
      REQUIRE(solved != nullptr);
      return set.cases[solved->which].name;
    };
    const StandardSheet standard = load_standard_sheet(puzzle, sheet);
    std::set<std::string> cases;
    for (const Algorithm& algorithm : standard.usual)
      CHECK(cases.insert(case_of(algorithm)).second);
    CHECK(cases.size() == set.cases.size());
    for (const auto* list : {&standard.usual, &standard.one_handed}) {
      for (const Algorithm& algorithm : *list) {
        // Where a sheet has words for a case, its set only has a number.
        if (sheet == "cmll" || (sheet == "cll" && case_of(algorithm).starts_with("O "))) continue;
        CHECK(algorithm.name == (sheet == "oll" ? "" : set.name + " ") + case_of(algorithm));
      }
    }
  }
}

}  // namespace twistbook::testing
