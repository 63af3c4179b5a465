#include "solver/lookup/lookup.h"
#include "notation/cycles.h"
#include "notation/move_list.h"
#include "notation/move_text.h"
#include "tests/support/catch.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

/// Checks that every answer performs the effect.
CaseAnswers look_up(Library& library, const MoveSet& moves, const Effect& effect,
                    const LookupSettings& settings = {}) {
  ProcessTable processes(library, moves.puzzle());
  Progress quiet;
  const Stop stop;
  CaseAnswers result = Lookup(processes, moves, settings, quiet, stop).find({effect});
  for (const Answer& answer : result.answers)
    REQUIRE(moves.puzzle().effect_of(answer.moves) == effect);
  return result;
}

Answer best(Library& library, const MoveSet& moves, const std::string& cycles,
            const LookupSettings& settings = {}) {
  return look_up(library, moves, parse_cycles(moves.puzzle().layout(), cycles), settings)
      .answers.front();
}

const LookupSettings kStoredOnly{.search = {.sources = SetSettings::Sources::stored}};

}  // namespace

TEST_CASE("A miss is searched for and stored, then answered in any position and direction") {
  Library library("");
  const MoveSet moves = MoveSet::usual(cube());
  check_error(ErrorKind::not_found, "it is possible",
              [&] { best(library, moves, "(UF UR UB)", kStoredOnly); });
  CHECK(best(library, moves, "(UF UR UB)").source == Answer::Source::search);
  for (const char* cycles : {"(UF UR UB)", "(UB UR UF)", "(RF RD RB)", "(BL BU BR)"}) {
    const Answer answer = best(library, moves, cycles, kStoredOnly);
    CHECK(answer.length == 9);
    CHECK(answer.proven_shortest);
  }
}

TEST_CASE("Lookups keep to their moves and metric") {
  Library library("");
  CHECK(best(library, parse_move_set(cube(), "R,U"), "(UF UR UB)").length == 11);
  CHECK(best(library, parse_move_set(cube(), "F2,R2"), "(UF DF) (UR DR)").length == 6);
  CHECK(best(library, parse_move_set(cube(), "M,U", Metric::stm), "(UF DF UB)").length == 4);
  CHECK(best(library, MoveSet::usual(cube(), Metric::qtm), "(URF RDF FDL)").length == 8);
  // The string in R and U is an answer, but nothing has shown that all six faces cannot do better.
  const Answer stored = best(library, MoveSet::usual(cube()), "(UF UR UB)", kStoredOnly);
  CHECK(stored.length == 11);
  CHECK_FALSE(stored.proven_shortest);
  const Answer bettered = best(library, MoveSet::usual(cube()), "(UF UR UB)");
  CHECK(bettered.length == 9);
  CHECK(bettered.proven_shortest);
  check_error(ErrorKind::impossible, "never touch",
              [&] { look_up(library, parse_move_set(cube(), "R,U"), effect_of(cube(), "R U D")); });
}

TEST_CASE("Reordered turns of one axis are one answer") {
  Library library("");
  CHECK(look_up(library, MoveSet::usual(cube()), effect_of(cube(), "L' R' U'")).answers.size() ==
        1);
  CHECK(best(library, MoveSet::usual(cube()), "()").length == 0);
}

TEST_CASE(
    "An effect that the moves make only with the puzzle held otherwise is still performed "
    "exactly") {
  Library library("");
  CHECK(format_moves(
            cube(),
            look_up(library, MoveSet::usual(cube()), effect_of(cube(), "M2")).answers[0].moves) ==
        "R2 L2 x2");
  const MoveSet pocket = MoveSet::usual(builtin("2x2x2"));
  CHECK(best(library, pocket, "(DBL DFR DLF)", {.any_grip = true}).proven_shortest);
  CHECK(look_up(library, pocket, effect_of(builtin("2x2x2"), "U D'"), {.any_grip = true})
            .answers[0]
            .length == 0);
}

TEST_CASE("A search for an effect is as short as the whole puzzle's table says") {
  const MoveSet moves = MoveSet::usual(builtin("tetraminx"));
  Library table("");
  search(table, {{Filter::none(moves), 11, 1}});
  std::mt19937_64 random(6);
  for (int trial = 0; trial < 40; ++trial) {
    const Effect effect = moves.puzzle().effect_of(random_moves(moves, 30, random));
    Library empty("");
    CHECK(look_up(empty, moves, effect).answers[0].length ==
          look_up(table, moves, effect, kStoredOnly).answers[0].length);
  }
}

TEST_CASE("Out of time, an answer is composed and is not called shortest", "[long]") {
  Library library("");
  std::mt19937_64 random(7);
  const MoveSet moves = MoveSet::usual(cube());
  const CaseAnswers result =
      look_up(library, moves, cube().effect_of(random_moves(moves, 60, random)), {.seconds = 0.05});
  CHECK(result.answers[0].source == Answer::Source::composed);
  CHECK_FALSE(result.answers[0].proven_shortest);
  CHECK(result.answers[0].length < 55);
}

TEST_CASE("All 3-cycles have their known shortest lengths", "[long]") {
  Library library("");
  const MoveSet moves = MoveSet::usual(cube());
  search(library, {{Filter::max_pieces(moves, 3), 12, 1}});
  const Layout& layout = cube().layout();
  const auto lengths = [&](const std::string& orbit) {
    std::map<int, int> histogram;
    const std::vector<size_t> pieces = layout.members(layout.parse_pieces(orbit));
    const size_t first = layout.pieces()[pieces.front()].first_sticker;
    const size_t size = layout.pieces()[pieces.front()].stickers();
    const size_t end = first + size * pieces.size();
    for (size_t a = first; a < end; a += size) {
      for (size_t b = a + size; b < end; ++b) {
        for (size_t c = a + size; c < end; ++c) {
          if (layout.piece_of(b) == layout.piece_of(c)) continue;
          const std::string cycle = fmt::format("({} {} {})", layout.sticker_name(a),
                                                layout.sticker_name(b), layout.sticker_name(c));
          const Answer answer = best(library, moves, cycle, kStoredOnly);
          ++histogram[answer.proven_shortest ? answer.length : -1];
        }
      }
    }
    return histogram;
  };
  CHECK(lengths("corners") == std::map<int, int>{{8, 528}, {9, 336}, {10, 80}, {11, 48}, {12, 16}});
  CHECK(lengths("edges") ==
        std::map<int, int>{{6, 24}, {7, 48}, {8, 96}, {9, 432}, {10, 864}, {11, 264}, {12, 32}});
}

}  // namespace twistbook::testing
