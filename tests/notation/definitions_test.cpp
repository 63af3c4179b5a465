#include "notation/cycles.h"
#include "notation/definition.h"
#include "notation/move_text.h"
#include "solver/solve/method/holding.h"
#include "tests/support/catch.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

// One toy in four spellings. A's twists differ from place to place, so their two ways of indexing
// differ.
const std::string kOldTws = R"(# A toy
Name toy
Set C 4 3
Set E 3 1

Solved
C
1 2 3 4
E
1 1 2
End

Move A
C
2 3 1 4
1 2 0 0
End

Move B
C
1 2 4 3
E
3 1 2
End
)";

const std::string kNewTws = R"(Set C 4 3
Set E 3 1
StartState
E
0 0 1
End
MoveTransformation A
C
1 2 0 3
2 0 1 0
End
MoveTransformation B
C
0 1 3 2
E
2 0 1
End
)";

const std::string kKpuzzle = R"({"name": "toy",
"orbits": [{"orbitName": "C", "numPieces": 4, "numOrientations": 3},
           {"orbitName": "E", "numPieces": 3, "numOrientations": 2}],
"defaultPattern": {"C": {"pieces": [0, 1, 2, 3], "orientation": [0, 0, 0, 0]},
                   "E": {"pieces": [0, 0, 1], "orientation": [0, 0, 0], "orientationMod": [1, 1,
                     1]}},
"moves": {"A": {"C": {"permutation": [1, 2, 0, 3], "orientationDelta": [2, 0, 1, 0]}},
          "B": {"C": {"permutation": [0, 1, 3, 2], "orientationDelta": [0, 0, 0, 0]},
                "E": {"permutation": [2, 0, 1], "orientationDelta": [1, 0, 0]}}},
"derivedMoves": {"T": "S2", "S": "[A, B]"}})";

const std::string kOwnFormat = R"toml(name = "toy"
alike = ["E1 E2"]
[orbits]
C = { pieces = "C1 C2 C3 C4", twists = 3 }
E = { pieces = "E1 E2 E3" }
[[move]]
name = "A"
cycles = "(C1 C3.1 C2.1)"
[[move]]
name = "B"
cycles = "(C3 C4) (E1 E2 E3)"
)toml";

std::shared_ptr<const Puzzle> toy(const std::string& text) {
  return parse_definition({"toy", text});
}

std::string edited(std::string text, const std::string& from, const std::string& to) {
  const size_t at = text.find(from);
  REQUIRE(at != std::string::npos);
  return text.replace(at, from.size(), to);
}

void check_refused(const std::string& text, const std::string& message) {
  check_error(ErrorKind::bad_input, message, [&] { toy(text); });
}

}  // namespace

TEST_CASE("Four spellings of one puzzle are one puzzle") {
  const auto own = toy(kOwnFormat);
  for (const std::string& text : {kOldTws, kNewTws, edited(kKpuzzle, "[A, B]", "A'")})
    CHECK(toy(text)->fingerprint() == own->fingerprint());
  CHECK(format_cycles(own->layout(), effect_of(*own, "A")) == "(C1 C3.1 C2.1)");
  CHECK(effect_of(*toy(kKpuzzle), "T'") == effect_of(*own, "[B, A]2"));
}

TEST_CASE("An edit that changes the puzzle changes its fingerprint, and no other does") {
  const Key original = toy(kOldTws)->fingerprint();
  CHECK(toy(edited(kOldTws, "Name toy", "# no name"))->fingerprint() == original);
  CHECK(toy(edited(kOldTws, "1 2 0 0", "2 1 0 0"))->fingerprint() != original);
  CHECK(toy(edited(kOldTws, "1 1 2", "1 2 2"))->fingerprint() != original);
  CHECK(toy(edited(kOldTws, "1 2 3 4", "1 2 3 4\n? 0 0 0"))->fingerprint() != original);
}

TEST_CASE("Like pieces may trade places, and an ignored orientation is ignored") {
  const auto solves = [](const std::string& text, const std::string& cycles) {
    const auto puzzle = toy(text);
    return looks_solved(*puzzle, parse_cycles(puzzle->layout(), cycles));
  };
  CHECK(solves(kOldTws, "(E1 E2)"));
  CHECK_FALSE(solves(kOldTws, "(E1 E3)"));
  CHECK_FALSE(solves(kOldTws, "(C1)+"));
  for (const std::string& loose :
       {edited(kOldTws, "1 2 3 4", "1 2 3 4\n? 0 0 0"), "unoriented = 'C1'\n" + kOwnFormat}) {
    CHECK(solves(loose, "(C1)+"));
    CHECK_FALSE(solves(loose, "(C2)+"));
  }
  const std::string askew = edited(kOldTws, "1 2 3 4", "1 1 2 3\n0 1 0 0");
  CHECK(solves(askew, "(C1 C2.1)"));
  CHECK_FALSE(solves(askew, "(C1 C2)"));
}

TEST_CASE("Aliases, sequences, powers and rotations are told apart") {
  const auto puzzle = toy(
      kOldTws +
      "MoveAlias P A'\nMoveSequence 2Q B P B'\nMove B3\nC\n1 2 4 3\nEnd\nMove x\nE\n2 1 3\nEnd\n");
  CHECK(MoveSet::usual(*puzzle).text() == "A,B,2Q");
  CHECK(format_moves(*puzzle, parse_moves(*puzzle, "P2 2Q2 B3 x")) == "A 2Q' B3 x");
  CHECK(effect_of(*puzzle, "2Q") == effect_of(*puzzle, "[B: A']"));
  CHECK(puzzle->length_of(parse_moves(*puzzle, "x A"), Metric::htm) == 1);
}

TEST_CASE("A mistake in any format of definition gets its line and cause") {
  check_refused(edited(kOldTws, "2 3 1 4", "2 3 3 4"), "toy, line 15: 3 appears twice");
  check_refused(edited(kOldTws, "2 3 1 4", "2 3 1"),
                "line 15: C has 4 pieces, and this line has 3");
  check_refused(edited(kOldTws, "1 2 0 0", "1 3 0 0"), "line 16: expected a number from 0 to 2");
  check_refused(edited(kOldTws, "E\n3 1 2\nEnd", "E\n3 1 2"), "line 19: this block has no End");
  check_refused(edited(kOldTws, "E\n3", "F\n3"), "line 22: expected a set's name or End");
  check_refused(edited(kOldTws, "Move B", "Move A"), "line 19: move A is defined twice");
  check_refused(edited(kOldTws, "Set E 3 1", "Set E 1100 1"),
                "line 4: a puzzle has at most 1024 stickers");
  check_refused(edited(kOldTws, "1 2 3 4", "1 1 3 4\n? 0 0 0"),
                "the orientation of only one is ignored");
  check_refused(kOldTws + "Illegal C 1 2\n",
                "line 25: Illegal is not supported: twistbook has no bandaging");
  check_refused(kOldTws + "MoveAlias P Q\nMoveAlias Q P\n",
                "line 25: move P is defined in a circle");
  check_refused(edited(kKpuzzle, "[2, 0, 1],", "[2, 0, 3],"),
                "line 9: moves.B.E.permutation must be a list of 3");
  check_refused(edited(kKpuzzle, "\"numPieces\": 3, ", ""), "line 3: orbits[1] has no 'numPieces'");
  check_refused(edited(kKpuzzle, "[0, 0, 1],", "[0, 0, 1]"), "line 5: syntax error");
  check_refused("{\"a\": " + std::string(100000, '['), "nests deeper");
  check_refused(edited(kOwnFormat, "C3.1", "C3.3"), "line 8: unknown piece 'C3.3'");
  check_refused(edited(kOwnFormat, "E1 E2\"]", "E1 C2\"]"),
                "line 2: C2 and E1 are in different orbits");
  check_refused(edited(kOwnFormat, "twists = 3", "twists = 257"),
                "line 4: a puzzle has at most 1024 stickers");
}

TEST_CASE("A damaged definition is read or refused, and nothing worse") {
  std::mt19937_64 random(4);
  int refused = 0;
  for (const std::string& sound : {kOldTws, kNewTws, kKpuzzle, kOwnFormat}) {
    for (int trial = 0; trial < 300; ++trial) {
      std::string text = sound;
      const std::string stray = sound.substr(random() % sound.size(), 2);
      const size_t at = random() % text.size();
      try {
        toy(text.replace(at, random() % 4, stray));
      } catch (const Error& error) {
        INFO(error.what());
        REQUIRE(error.kind() == ErrorKind::bad_input);
        REQUIRE(mentions(error.what(), "toy, line "));
        ++refused;
      }
    }
  }
  CHECK(refused > 600);
}

}  // namespace twistbook::testing
