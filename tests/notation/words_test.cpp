// Which words are moves, in each of a puzzle's notations. The meanings are those of cubing.js where
// it has the move.

#include "base/text.h"
#include "notation/cycles.h"
#include "notation/definition.h"
#include "notation/input_line.h"
#include "notation/move_list.h"
#include "notation/move_text.h"
#include "puzzle/respelling.h"
#include "tests/support/catch.h"
#include "tests/support/child.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

using Readings = std::vector<std::pair<std::string, std::string>>;

/// Each text, and how it is printed in the usual notation.
void check_readings(const Puzzle& puzzle, const Readings& readings) {
  for (const auto& [typed, plain] : readings) {
    INFO(puzzle.name() << ": " << typed);
    CHECK(format_moves(puzzle.usual(), parse_moves(puzzle, typed)) == plain);
  }
}

/// Each text, and part of the reason.
void check_unread(const Puzzle& puzzle, const Readings& refusals) {
  for (const auto& row : refusals) {
    INFO(puzzle.name() << ": " << row.first);
    check_error(ErrorKind::bad_input, row.second, [&] { parse_moves(puzzle, row.first); });
  }
}

const Puzzle& solvers_megaminx() { return builtin("megaminx").in_notation("solvers"); }

}  // namespace

TEST_CASE("A word is cut into moves only where its letters cannot make a longer name") {
  check_unread(builtin("megaminx"), {{"U DBR", "'DBR' (if it is several, put spaces"},
                                     {"U DBR", "at character 3"},
                                     {"DFR", "'DFR'"},
                                     {"FRUR'U'F'", "put spaces"},
                                     {"FR'F'R", "put spaces"}});
  check_unread(builtin("fto"), {{"Br", "'Br'"}, {"U Bl'", "'Bl''"}});
  check_unread(builtin("skewb"), {{"RUR'U'", "put spaces"}});
  check_unread(builtin("4x4x4"), {{"Red", "'Red'"}, {"mess", "'mess'"}});
  check_readings(builtin("megaminx"), {{"RUR'U'", "R U R' U'"}, {"R2F", "R2 F"}, {"BR2'", "BR2'"}});
  check_readings(builtin("fto"), {{"RUR'U'", "R U R' U'"}, {"br", "BRw"}, {"(B)(r)", "B Rw"}});
  check_readings(builtin("4x4x4"), {{"RwUR'F", "Rw U R' F"}, {"M2U", "2L2 2R2 U"}});
}

TEST_CASE("Signs and braces that mean something else are not read as turns") {
  check_unread(builtin("megaminx"), {{"R+ D-", "half of R++"}, {"U D-", "(write D')"}});
  check_readings(builtin("megaminx"), {{"R++D-- U-", "L2 Lv2' y2 U2' U'"}});
  check_unread(builtin("fto"), {{"{R,U} R", "hold the puzzle"}, {"U {BR, F}", "at character 6"}});
  check_readings(builtin("fto"), {{"{[R,U]}", "R U R' U'"}});
}

TEST_CASE("A stored spelling keeps its meaning, though it would now be refused") {
  const Puzzle& megaminx = builtin("megaminx");
  for (const auto& [stored, plain] : Readings{
           {"DBR", "D BR"}, {"R+ D-", "R D'"}, {"{R,U}", "R U R' U'"}, {"(R U) x2", "R U R U"}})
    CHECK(format_moves(megaminx, parse_stored_moves(solvers_megaminx(), stored)) == plain);
  const Moves rotated = parse_moves(megaminx, "(R U) x2");
  CHECK(parse_stored_moves(megaminx, spelling_to_store(megaminx, "(R U) x2", rotated)) == rotated);
  CHECK(rotated == parse_moves(megaminx, "R U x2"));
}

TEST_CASE("Big cubes take numbered layers, inner slices and rotations named for a face") {
  check_readings(builtin("4x4x4"), {{"2Rw 2r' 3r 4Rw", "Rw Rw' 3Rw x"},
                                    {"2-3Rw", "2R 2L'"},
                                    {"U 2-3r2 1-2Fw'", "U 2R2 2L2 Fw'"},
                                    {"M m'", "2L 2R' 2R 2L'"},
                                    {"e s", "2D 2U' 2F 2B'"},
                                    {"Rv Dv2 Bv'", "x y2 z"}});
  check_readings(builtin("5x5x5"), {{"2Rw2 2-3Rw", "Rw2 2R M'"},
                                    {"2-4Lw", "2L M 2R'"},
                                    {"M m", "M 2L M 2R'"},
                                    {"e s", "2D E 2U' 2F S 2B'"},
                                    {"4r Lv", "4Rw x'"}});
  check_readings(cube(), {{"Rv Uv'", "x y'"}});
  check_unread(builtin("4x4x4"), {{"2-5Rw", "layer 2-5 does not"}, {"3-2Rw", "layer 3-2"}});
}

TEST_CASE("The megaminx and the pyraminx rotate as their solvers write it") {
  const auto check_same = [](const Puzzle& puzzle, const Readings& pairs) {
    for (const auto& [one, other] : pairs)
      CHECK(effect_of(puzzle, one) == effect_of(puzzle, other));
  };
  check_same(builtin("megaminx"),
             {{"x2 U F R x2", "D B DR"}, {"bR bL'", "BR BL'"}, {"Dv FRv", "y' BLv'"}});
  check_same(builtin("fto"), {{"Dv BRv", "Uv' Lv'"}});
  for (const char* name : {"pyraminx", "tetraminx"}) {
    const Puzzle& puzzle = builtin(name);
    check_same(
        puzzle,
        {{"y' L y", "B"}, {"Uv", "y"}, {"Lv' U Lv", "R"}, {"Rv' U Rv", "B"}, {"Bv' U Bv", "L"}});
    CHECK(without_net_rotation(puzzle, effect_of(puzzle, "y B U Lv")) == effect_of(puzzle, "L U"));
  }
  check_readings(builtin("pyraminx"), {{"[u]", "u"}});
}

TEST_CASE("The built-in puzzles have the fingerprints that libraries know them by") {
  for (const auto& [name, fingerprint] :
       std::map<std::string, Key>{{"2x2x2", 2258881261285441623},
                                  {"2x2x2-rkt", 4150459662928983923},
                                  {"2x2x2x2", 3031421530329097128},
                                  {"3x3x3", 803676860511081195},
                                  {"4x4x4", 7303211926329936174},
                                  {"5x5x5", 7245284628686032664},
                                  {"fto", 9163363204555808965},
                                  {"megaminx", 3712597092735411512},
                                  {"pyraminx", 6515668379844351204},
                                  {"skewb", 6287662477161058473},
                                  {"tetraminx", 2646773230338064328}}) {
    CHECK(builtin(name).fingerprint() == fingerprint);
    for (const Puzzle* other : builtin(name).other_notations())
      CHECK(other->fingerprint() == fingerprint);
  }
}

TEST_CASE("Another notation renames moves and pieces, for reading and for printing") {
  const Puzzle& usual = builtin("megaminx");
  const Puzzle& solvers = solvers_megaminx();
  check_readings(solvers, {{"DR DL2 DBR' DBL dR DRv", "FR FL2 DR' DL FR BLv'"}});
  CHECK(format_moves(solvers, parse_moves(usual, "FR2' DR U")) == "DR2' DBR U");
  const Effect cycle = parse_cycles(usual.layout(), "(R_FR R_DR D_B)");
  CHECK(parse_cycles(solvers.layout(), "(R_DR R_DBR D_B)") == cycle);
  CHECK(mentions(format_cycles(solvers.layout(), cycle), "R_DBR"));
  CHECK(solvers.layout().parse_pieces("DR-edges") == usual.layout().parse_pieces("FR-edges"));
  for (const char* name : {"4x4x4", "5x5x5"}) {
    const Puzzle& slices = builtin(name).in_notation("slices");
    check_readings(slices, {{"r d' Rw 2F", "2R 2D' Rw 2F"}});
    CHECK(format_moves(slices, parse_moves(slices, "2R2 Uw")) == "r2 Uw");
    check_unread(slices, {{"3r", "takes no number"}});
  }
}

TEST_CASE("A text that fits only another notation is told which") {
  check_unread(builtin("megaminx"), {{"R DBL'", "fit ‹notation› solvers"}, {"dR", "solvers"}});
  check_unread(solvers_megaminx(), {{"FR", "fit ‹notation› usual"}});
  check_error(ErrorKind::bad_input, "one of usual, slices",
              [] { builtin("4x4x4").in_notation("solvers"); });
}

TEST_CASE("A spelling keeps its brackets and comments from one notation to another") {
  const Puzzle& slices = builtin("4x4x4").in_notation("slices");
  const std::string typed = "[F d' F', U] // mine";
  const Moves moves = parse_moves(slices, typed);
  CHECK(spelling_to_store(slices, typed, moves) == "[F 2D' F', U] // mine");
  CHECK(spelling_to_store(slices, "Ud", parse_moves(slices, "Ud")) == "U 2D");
  CHECK(spelling_to_show(slices, "[r, U]", parse_moves(slices, "[Rw, U]")) == "[Rw, U]");
}

TEST_CASE("A definition's notation is refused with the cause and the line") {
  const auto check_notation = [](const std::string& puzzle, const std::string& entry,
                                 const std::string& part) {
    const std::string text = builtin(puzzle).spec().source + "[[notation]]\nname = 'own'\n" + entry;
    for (const std::string& expected : {part, std::string("line ")})
      check_error(ErrorKind::bad_input, expected, [&] { parse_definition({"own.toml", text}); });
  };
  check_notation("3x3x3", "moves = { Q = 'q' }", "no move Q");
  check_notation("3x3x3", "moves = { R = 'U' }", "two moves are called U");
  check_notation("3x3x3", "moves = { R = 'a b' }", "made of letters");
  check_notation("4x4x4", "faces = { R = 'Q' }", "_ between their faces");
  check_notation("megaminx", "faces = { Q = 'R' }", "no face Q");
  check_notation("megaminx", "faces = { U = 'T' }", "unknown move");
}

TEST_CASE("A scramble's label and its moves' times are passed over") {
  check_readings(cube(), {{"Scramble: R U2 F'", "R U2 F'"},
                          {"#1 R U", "R U"},
                          {"Extra 1 R U", "R U"},
                          {"extra scramble #2:\nR U", "R U"},
                          {"3: R U", "R U"},
                          {"Scramble 2R U", "M' U"},
                          {"F@0 D'@310", "F D'"},
                          {"L[0] B2[275] R[U, F]", "L B2 R U F U' F'"}});
  check_unread(cube(), {{"Extra 1", "unknown move"}, {"R @ U", "'@'"}, {"R #1 U", "'#'"}});
  Words items;
  for (const InputLine& line : input_lines("#1 R\n# 2 notes\n#3\nExtra 1\nU\n#4 // none\n"))
    items.push_back(line.text);
  CHECK(items == Words{"#1 R", "U"});
}

TEST_CASE("A sequence in a list of moves is refused") {
  for (const char* list : {"R U R' U',F", "R U R' U'", "RU,F", "<R U, F>", "[R: U]"})
    check_error(ErrorKind::bad_input, "is a sequence", [&] { parse_move_set(cube(), list); });
  check_error(ErrorKind::bad_input, "is a sequence", [] { parse_move_set(builtin("4x4x4"), "M"); });
  for (const char* list : {"R,U", "<R, U>", "R U", "RU", "R R' U U'"})
    CHECK(parse_move_set(cube(), list).text() == "U,R");
}

}  // namespace twistbook::testing
