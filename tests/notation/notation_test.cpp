#include "notation/cycles.h"
#include "notation/facelets.h"
#include "notation/move_list.h"
#include "notation/move_text.h"
#include "tests/support/catch.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {

using Pairs = std::vector<std::pair<std::string, std::string>>;

TEST_CASE("Groups, commutators and conjugates expand") {
  for (const auto& [typed, plain] : Pairs{{"RUR'U'", "R U R' U'"},
                                          {"R2' U3 F4 D'2", "R2 U' D2"},
                                          {"R U’ R′", "R U' R'"},
                                          {"r Uw2 M' x", "Rw Uw2 M' x"},
                                          {"(R U)2 F", "R U R U F"},
                                          {"(R (U F)' D)'", "D' U F R'"},
                                          {"[R, U]'", "U R U' R'"},
                                          {"[F: [R, U]]", "F R U R' U' F'"},
                                          {"D: U, R", "D U R U' R' D'"},
                                          {"R // pair (3/3)\nU", "R U"},
                                          {"", ""}}) {
    CHECK(format_moves(cube(), parse_moves(cube(), typed)) == plain);
  }
}

TEST_CASE("Wide turns, slices and rotations are what they stand for") {
  for (const auto& [moves, same] : Pairs{{"Rw", "L x"},
                                         {"Uw", "D y"},
                                         {"Fw", "B z"},
                                         {"Lw", "R x'"},
                                         {"Dw", "U y'"},
                                         {"Bw", "F z'"},
                                         {"M", "R L' x'"},
                                         {"E", "U D' y'"},
                                         {"S", "F' B z"}}) {
    CHECK(effect_of(cube(), moves) == effect_of(cube(), same));
  }
  CHECK(effect_of(builtin("2x2x2"), "U D'") == effect_of(builtin("2x2x2"), "y"));
  const Moves moves = parse_moves(cube(), "R2 M2 Rw x");
  CHECK(cube().length_of(moves, Metric::htm) == 4);
  CHECK(cube().length_of(moves, Metric::qtm) == 7);
  CHECK(cube().length_of(moves, Metric::stm) == 3);
}

TEST_CASE("A mistake in moves is named with its place") {
  for (const auto& row : Pairs{{"(R U R' U'", "unclosed ( at character 1"},
                               {"R U R')", "unmatched ) at character 7"},
                               {"[R, U)", "[ closed by ) at character 6"},
                               {"[R, U, F]", "second comma in one commutator at character 6"},
                               {"R’ U Q", "unknown move 'Q' at character 6"},
                               {"R U 2'", "amount with no move at character 5"},
                               {"R'' U", "doubled prime at character 3"},
                               {"R В R'", "U+0412) at character 3"},
                               {"R \xff", "byte 0xff"},
                               {"(R U)99999999999999999999", "too large"},
                               {"(((R U)9999)9999)9999", "expansion longer"},
                               {std::string(100000, '('), "nesting deeper"}}) {
    check_error(ErrorKind::bad_input, row.second, [&] { parse_moves(cube(), row.first); });
  }
}

TEST_CASE("Moves cancel across layers that commute, by the order of the turn") {
  const auto cancelled = [](const Puzzle& puzzle, const std::string& moves) {
    Moves line;
    append_cancelling(puzzle, line, parse_moves(puzzle, moves));
    return format_moves(puzzle, line);
  };
  CHECK(cancelled(cube(), "R U D U' F") == "R D F");
  CHECK(cancelled(cube(), "F D2 D F") == "F D' F");
  CHECK(cancelled(cube(), "F2 D U D' U' F2").empty());
  CHECK(cancelled(builtin("tetraminx"), "U U") == "U'");
}

TEST_CASE("A cycle carries what is at its first place to its second") {
  for (const auto& [cycles, moves] : Pairs{{"(UF UR UB)", "R2 U' F B' R2 F' B U' R2"},
                                           {"(URF)+ (UBR)-", "[R' D R D' R' D R, U]"},
                                           {"(ufr+)(URB-)", "[R' D R D' R' D R, U]"},
                                           {"(UF)+ (UB)+", "M' U M' U M' U2 M U M U M U2"},
                                           {"(UFR, RDF, FDL)", "[R U R', D]"},
                                           {"(UR UB FR) (URF RDF)+ (ULB RUB)-", "R U R' U'"}}) {
    CHECK(parse_cycles(cube().layout(), cycles) == effect_of(cube(), moves));
  }
  for (const auto& row : Pairs{{"(UF UX)", "unknown piece 'UX' at character 5"},
                               {"(UF FU)", "named again"},
                               {"(UF URF)", "mixes edges and corners"},
                               {"(UF UR", "unclosed"},
                               {"R U", "use ‹like›"},
                               {"UB", "‹letters›"},
                               {"UF-UB-BU", "named again at character 7"},
                               {"(U)+", "nothing can twist"},
                               {"", "end of text"}}) {
    check_error(ErrorKind::bad_input, row.second,
                [&] { parse_cycles(cube().layout(), row.first); });
  }
}

TEST_CASE("Printed cycles and facelets read back") {
  std::mt19937_64 random(2);
  for (const MoveSet& moves :
       {parse_move_set(cube(), "R,U,F,M,Dw"), parse_move_set(builtin("2x2x2"), "R,L,U,B"),
        MoveSet::usual(builtin("tetraminx"))}) {
    const Puzzle& puzzle = moves.puzzle();
    for (size_t count = 0; count < 60; ++count) {
      const Effect effect = puzzle.effect_of(random_moves(moves, count, random));
      CHECK(parse_cycles(puzzle.layout(), format_cycles(puzzle.layout(), effect)) == effect);
      if (!puzzle.spec().facelets.empty())
        CHECK(parse_facelets(puzzle, format_facelets(puzzle, effect)) == effect);
    }
  }
}

TEST_CASE("Facelets are in Kociemba's order, moved centres included") {
  CHECK(format_facelets(cube(), effect_of(cube(), "R U R' U'")) ==
        "UULUUFUUFRRUBRRURRFFDFFUFFFDDRDDDDDDBLLLLLLLLBRRBBBBBB");
  CHECK(format_facelets(cube(), effect_of(cube(), "M2")) ==
        "UDUUDUUDURRRRRRRRRFBFFBFFBFDUDDUDDUDLLLLLLLLLBFBBFBBFB");
  CHECK(effect_of(cube(), "R U").order() == 105);
  check_error(ErrorKind::bad_input, "54 letters, not 3", [] { parse_facelets(cube(), "UUU"); });
  check_error(ErrorKind::bad_input, "no piece shows",
              [] { parse_facelets(cube(), std::string(54, 'U')); });
}

}  // namespace twistbook::testing
