#include "notation/cycles.h"
#include "notation/mc4d_log.h"
#include "notation/move_list.h"
#include "notation/move_text.h"
#include "puzzle/legality.h"
#include "solver/solve/method/holding.h"
#include "tests/support/catch.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

const Puzzle& hypercube() { return builtin("2x2x2x2"); }
Effect twists(const std::string& moves) { return effect_of(hypercube(), moves); }

/// The faces that a sticker passes through as a twist is repeated.
std::string faces_visited(const std::string& twist, const std::string& sticker) {
  const Layout& layout = hypercube().layout();
  std::string faces;
  for (size_t place = layout.find_sticker(sticker).value_or(0);
       !mentions(faces, {layout.face_of(place)}); place = twists(twist)[place]) {
    faces += layout.face_of(place);
  }
  return faces;
}

const std::string kLogStart =
    "MagicCube4D 3 2 0 {4,3,3} 2\n1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1\n*\n";

}  // namespace

TEST_CASE("The 2x2x2x2 has its published twists, symmetries and order") {
  const MoveSet moves = MoveSet::usual(hypercube());
  CHECK(moves.moves().size() == 184);
  CHECK(moves.text() == "R,L,U,D,F,B,O,I");
  CHECK(hypercube().symmetries().size() == 384);
  const double order = Group(64, moves.effects()).order();
  CHECK(std::abs(order / 644715750409906996346093568000.0 - 1) < 1e-12);
  const MoveSet some = parse_move_set(hypercube(), "I, RO, UO, UF2");
  CHECK(some.moves().size() == 23 + 3 + 7);
  CHECK(parse_move_set(hypercube(), some.text()).moves() == some.moves());
}

TEST_CASE("Twists turn in the community's sense, in every spelling") {
  CHECK(faces_visited("RO", "FURO") == "FUBD");
  CHECK(faces_visited("IR", "FURI") == "FUBD");
  CHECK(faces_visited("UO", "FURO") == "FLBR");
  CHECK(faces_visited("FO", "UFRO") == "URDL");
  CHECK(faces_visited("OR", "UFRO") == "UFDB");
  CHECK(faces_visited("RU", "FURO") == "FIBO");
  CHECK(faces_visited("RF", "UFRO") == "UODI");
  CHECK(faces_visited("IUFR", "FURI") == "FUR");
  CHECK(faces_visited("yw", "UFRO") == "UODI");
  for (const auto& pair : {std::pair{"IUFR", "IR IU"},
                           {"IRFU", "IUFR"},
                           {"RI", "RO'"},
                           {"{2}IR", "OL"},
                           {"IUF", "IDB"},
                           {"IU2", "ID2"},
                           {"{1-2}IR", "IR OL"},
                           {"{1,2}RO", "zy"},
                           {"Ix", "IR"},
                           {"Rx", "RO"},
                           {"Lx", "LI"},
                           {"Ox", "OL"},
                           {"Iy2x'", "IU2 IR'"}}) {
    INFO(pair.first);
    CHECK(twists(pair.first) == twists(pair.second));
  }
  for (const Move& move : hypercube().moves()) CHECK(twists(move.name) == move.effect);
  CHECK(format_moves(hypercube(), parse_moves(hypercube(), "xz' {2}IR IRFU")) == "zx OR' IUFR");
  CHECK(hypercube().length_of(parse_moves(hypercube(), "{1-2}IUFR RO2 yw IUF"), Metric::qtm) == 2);
  check_error(ErrorKind::bad_input,
              "repeated axis in a twist (twists need spaces between them) at character 6",
              [] { twists("RO RUD"); });
  check_error(ErrorKind::bad_input, "needs a grip", [] { twists("R U"); });
  check_error(ErrorKind::bad_input, "layers must be", [] { twists("{3}RO"); });
}

TEST_CASE("Cycles tell a 2x2x2x2 piece's twelve orientations apart") {
  const Layout& layout = hypercube().layout();
  const MoveSet moves = MoveSet::usual(hypercube());
  const Legality legality(moves);
  std::mt19937_64 random(5);
  for (int i = 0; i < 100; ++i) {
    const Effect effect = legality.group().random_element(random);
    REQUIRE(parse_cycles(layout, format_cycles(layout, effect)) == effect);
  }
  const auto require = [&](const std::string& cycles) {
    legality.require(parse_cycles(layout, cycles));
  };
  CHECK_NOTHROW(require("(OUFR OURB OUBL)"));
  CHECK_NOTHROW(require("(OUFR UORF)"));
  check_error(ErrorKind::impossible, "twist", [&] { require("(OUFR OFRU ORUF)"); });
  check_error(ErrorKind::impossible, "parity", [&] { require("(OUFR OURB)"); });
  check_error(ErrorKind::impossible, "mirror image", [&] { require("(OUFR OUBR OUBL)"); });
  check_error(ErrorKind::bad_input, "sent two ways", [&] { require("(OUFR OFRU)"); });
}

TEST_CASE("An MC4D log reads back as it was written") {
  TwistLog log;
  for (size_t move = 0; move < hypercube().moves().size(); ++move)
    log.scramble.push_back(static_cast<MoveId>(move));
  log.solving = invert(hypercube(), log.scramble);
  const TwistLog read = parse_log(hypercube(), {"log", format_log(hypercube(), log)});
  CHECK(read.scramble == log.scramble);
  CHECK(read.solving == log.solving);
  CHECK(looks_solved(hypercube(), hypercube().effect_of(read.all())));
}

TEST_CASE("An MC4D log's grips are numbered as in the simulator, and its mistakes have lines") {
  const auto read = [](const std::string& text) {
    return hypercube().effect_of(parse_log(hypercube(), {"log", text}).all());
  };
  CHECK(read(kLogStart + "0,1,1 m| m[ 133,-1,2 m]\n8,1,1.") == twists("IBDL' {2}RO IBD"));
  check_error(ErrorKind::bad_input, "log, line 8: '26,1,1' is not a twist",
              [&] { read(kLogStart + "0,1,1\n26,1,1."); });
  check_error(ErrorKind::bad_input, "cut short", [&] { read(kLogStart + "0,1,1"); });
  check_error(ErrorKind::bad_input, "is of {4,3,3} 3",
              [&] { read("MagicCube4D 3 0 0 {4,3,3} 3\n*\n."); });
}

}  // namespace twistbook::testing
