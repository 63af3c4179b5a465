// What people paste from other programs, and from their own notes.

#include "base/text.h"
#include "notation/definition.h"
#include "notation/mc4d_log.h"
#include "notation/states.h"
#include "notation/write_up.h"
#include "tests/support/catch.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

const std::string kAttemptScramble = "F D U' L D L' U L D' L' U2 R'";

std::string skeleton_in(const std::string& text) {
  return format_moves(cube(), read_write_up(cube(), text, parse_moves(cube(), kAttemptScramble),
                                            Brackets::inverse_side)
                                  .skeleton);
}

std::string pattern_with(const std::string& edges, const std::string& corners,
                         const std::string& centres) {
  return fmt::format(R"({{"EDGES":{{{}}},"CORNERS":{{{}}},"CENTERS":{{"pieces":[{}],)"
                     R"("orientation":[0,1,0,3,0,0],"orientationMod":[1,1,1,1,1,1]}}}})",
                     edges, corners, centres);
}

/// A ring of four pieces with one move, which two rotations carry round it.
std::string ring_kpuzzle(const std::string& derived, const std::string& twist = "1") {
  return fmt::format(R"({{"orbits": [{{"orbitName": "A", "numPieces": 4, "numOrientations": 3}}],
"defaultPattern": {{"A": {{"pieces": [0, 1, 2, 3]}}}},
"moves": {{"U": {{"A": {{"permutation": [1, 0, 2, 3], "orientationDelta": [{}, 0, 0, 0]}},
  "B": {{}}}},
          "y": {{"A": {{"permutation": [1, 2, 3, 0], "orientationDelta": [0, 0, 0, 0]}}}}}},
"derivedMoves": {{{}}}}})",
                     twist, derived);
}

}  // namespace

TEST_CASE("In a skeleton, brackets are the inverse side, and marks and counts are no moves") {
  for (const char* text :
       {"R U2 (F D)", "R *2 U2 (F D)", "R U2 * (F D) (4)", "R @ U2 (F [@1] D) (4/4)",
        "(F) R (D) U2", "R U2 D' F' (4-1)", "R // pair (1/1)\n(F D) // EO (2/3)\nU2 /* ab3c */\n",
        "EO: R\nDR: (F D)\n2x2x2: U2\nSkeleton: R U2 # D' F' (4)"}) {
    INFO(text);
    CHECK(skeleton_in(text) == "R U2 D' F'");
  }
  CHECK(skeleton_in("(R U)2 (F D)' [R, U]") == "R U R U D' F' R U R' U'");
  CHECK(skeleton_in("R @1 U2 (F D)\n@1 = L B") == "R L B U2 D' F'");
  check_error(ErrorKind::bad_input, "line 2: unknown move 'Q' at character 7",
              [] { skeleton_in("R\nU2 (F Q D)"); });
  check_error(ErrorKind::bad_input, "the mark $ stands nowhere",
              [] { skeleton_in("R U2\n$ = F"); });
  Warnings warnings;
  CHECK(parse_moves(cube(), "R *2 U2", &warnings).size() == 3);
  CHECK(mentions(warnings.at(0), "not as a mark"));
}

TEST_CASE("A whole write-up pastes, with its scramble, prose and insertions") {
  const std::string text = "# First attempt\n## Scramble: " + kAttemptScramble + R"(
I gave up on this start.
L B // square (2/2)

R // pair (1/1)
(F D) // EO (2/3)
U2 // ab3c (1/4)
Szkielet: R @ U2 D' F' (4)
@ B' D2 B U' B' D2 B U (8-1)
Solution: R B' D2 B U' B' D2 B U' D' F' (11)
See https://alg.cubing.net/?alg=R_U2
)";
  const WriteUp attempt = read_write_up(cube(), text, {}, Brackets::inverse_side);
  CHECK(format_moves(cube(), attempt.scramble) == kAttemptScramble);
  CHECK(format_moves(cube(), attempt.skeleton) == "R U2 D' F'");
  CHECK(mentions(join(attempt.remarks, "\n"), "line 6 starts again"));
  CHECK(mentions(join(attempt.remarks, "\n"),
                 "3 lines passed over, as no step of the attempt: 1, 3, 12"));
  check_error(ErrorKind::bad_input, "line 2: this scramble differs", [&] {
    read_write_up(cube(), text, parse_moves(cube(), "R"), Brackets::inverse_side);
  });
}

TEST_CASE("A link is its setup and then its moves") {
  for (const char* link :
       {"https://alg.cubing.net/?setup=R_U-&alg=U_R-",
        "alg.cubing.net/?alg=U_R-_%2F%2F_F2L%26%2345%3B1&setup=R_U-",
        "<https://alpha.twizzle.net/edit/?puzzle=3x3x3&setup-alg=R+U%27&alg=U%20R'>",
        "https://cubedb.net/?puzzle=3x3&scramble=R_U-&alg=U%0AR-"}) {
    INFO(link);
    CHECK(format_moves(cube(), parse_moves(cube(), link)) == "R U' U R'");
  }
  check_error(ErrorKind::bad_input, "for the puzzle '4x4x4'",
              [] { parse_moves(cube(), "https://alg.cubing.net/?puzzle=4x4x4&alg=r"); });
  check_error(ErrorKind::bad_input, "at character 3 of the link's moves",
              [] { parse_moves(cube(), "https://alg.cubing.net/?alg=R_Q"); });
}

TEST_CASE("A pattern of cubing.js has its centres, and nothing in it is passed over") {
  const std::string edges =
      R"("pieces":[6,10,4,0,3,2,8,7,1,9,5,11],"orientation":[0,0,0,0,0,0,0,0,0,0,0,0])";
  const std::string corners = R"("pieces":[1,7,3,4,2,5,6,0],"orientation":[2,1,0,2,0,0,0,1])";
  CHECK(parse_state(cube(), pattern_with(edges, corners, "5,1,4,3,2,0")) ==
        effect_of(cube(), "R U Rw2"));
  CHECK(parse_state(
            cube(),
            pattern_with(
                R"("pieces":[4,5,8,0,6,1,3,7,10,9,2,11],"orientation":[1,0,1,0,1,0,1,0,0,0,0,0])",
                R"("pieces":[7,0,3,4,1,5,6,2],"orientation":[0,2,0,2,0,0,0,2])", "2,1,5,3,0,4")) ==
        effect_of(cube(), "R U Rw"));
  check_error(ErrorKind::bad_input, "hides twists of the corners", [&] {
    parse_state(cube(), pattern_with(edges, corners + R"(,"orientationMod":[1,0,0,0,0,0,0,0])",
                                     "0,1,2,3,4,5"));
  });
  check_error(ErrorKind::bad_input, "which this puzzle lacks",
              [&] { parse_state(builtin("2x2x2"), pattern_with(edges, corners, "0,1,2,3,4,5")); });
}

TEST_CASE("A derived move is a move, unless it rotates the puzzle or is one already") {
  const DataFile file{
      "ring.json", ring_kpuzzle(R"("F": "[y: U]", "Uw": "U", "z": "y2", "flip": "y'", "U": "_", )"
                                R"("R_PLUSPLUS_": "U F", "D_PLUS_": "U'")")};
  const auto puzzle = parse_definition(file);
  CHECK(puzzle->spec().default_moves == "U,F,R_PLUSPLUS_");
  CHECK(effect_of(*puzzle, "F") == effect_of(*puzzle, "y U y'"));
  CHECK(effect_of(*puzzle, "R++ R++ F R-- D2- D1+") == effect_of(*puzzle, "(U F)2 F (U F)' U2 U'"));
  CHECK(mentions(puzzle->spec().remarks.at(0), "B is passed over"));
  CHECK(parse_definition(file, DerivedMoves::names)->spec().default_moves == "U");
  CHECK(parse_definition({"a.json", ring_kpuzzle("", "-1")})->fingerprint() ==
        parse_definition({"b.json", ring_kpuzzle("", "2")})->fingerprint());
  const auto unended = parse_definition({"a.def", "Set A 2 1\nMove R\nA\n2 1"});
  CHECK(mentions(unended->spec().remarks.at(0), "taken to end with the file"));
  CHECK(parse_definition({"a", unended->spec().source})->fingerprint() == unended->fingerprint());
  check_error(ErrorKind::bad_input, "line 6: Block is not supported", [] {
    parse_definition({"a.def", "Set A 2 1\nMove R\nA\n9 9\nEnd\nBlock\nEnd\n"});
  });
}

TEST_CASE("An MC4D log has only what the simulator writes, and is read as it reads one") {
  const Puzzle& puzzle = builtin("2x2x2x2");
  const auto twists_in = [&](const std::string& entries) {
    return puzzle.effect_of(
        parse_log(puzzle, {"log", "MagicCube4D 3 0 0 {4,3,3} 2\n*\n" + entries + "."}).all());
  };
  CHECK(twists_in("20,1,0") == twists_in("20,1,1"));
  CHECK(twists_in("20,1,1 c 48,1,1") == twists_in("20,1,1"));
  CHECK(twists_in("20,1,1m|20,1,1") == twists_in("20,2,1"));
  CHECK(twists_in("20,3,1") == twists_in("20,-1,1"));
  const Moves half_turn = puzzle.spell(twists_in("20,2,1")).value_or(Moves{});
  const std::string written = format_log(puzzle, {{}, half_turn});
  CHECK(written.starts_with("MagicCube4D 3 3 2 "));
  CHECK(written.ends_with("m| m[ 20,1,1 20,1,1 m] .\n"));
}

}  // namespace twistbook::testing
