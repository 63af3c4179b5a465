// The puzzles that are cut from a solid. The figures are those of cubing.js and of twsearch.

#include "notation/definition.h"
#include "puzzle/piece_cycles.h"
#include "tests/support/catch.h"
#include "tests/support/child.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

/// The lengths of the cycles of pieces, whatever they do to their stickers.
Counts cycle_lengths(const std::string& name, const std::string& moves) {
  const Puzzle& puzzle = builtin(name);
  Counts lengths;
  for (const PieceCycle& cycle : piece_cycles(puzzle.layout(), effect_of(puzzle, moves))) {
    if (cycle.length > 1) lengths.push_back(cycle.length);
  }
  std::ranges::sort(lengths);
  return lengths;
}

}  // namespace

TEST_CASE("The larger puzzles' moves cycle as many pieces as they do elsewhere") {
  CHECK(cycle_lengths("4x4x4", "F 3R 3Fw' 2U' y' 2U' Lw R") ==
        Counts{2, 3, 3, 3, 3, 4, 6, 8, 9, 11});
  CHECK(cycle_lengths("5x5x5", "U Fw L2 B") == Counts{2, 4, 4, 4, 4, 5, 6, 6, 6, 8, 12, 17});
  CHECK(cycle_lengths("megaminx", "D R++ F' BL FR2 y' FRv' U") ==
        Counts{2, 2, 2, 2, 2, 2, 2, 2, 8, 12, 25});
  CHECK(cycle_lengths("skewb", "U x D R") == Counts{2, 3, 4, 4});
  CHECK(cycle_lengths("fto", "D T BL2 B' B2 U") == Counts{2, 3, 6, 8, 22});
}

TEST_CASE("A solid's definition is refused with the cause and the line") {
  const std::string skewb = read_file(TWISTBOOK_SOURCE "/db/puzzles/skewb.toml");
  const auto check_change = [&](const std::string& from, const std::string& to,
                                const std::string& part) {
    std::string text = skewb;
    text.replace(text.find(from), from.size(), to);
    for (const std::string& expected : {part, std::string("line ")})
      check_error(ErrorKind::bad_input, expected, [&] { parse_definition({"own.toml", text}); });
  };
  check_change("cuts = \"0\"", "cuts = \"half\"", "'half' is not a number");
  check_change("U = \"0 1 0\"", "U = \"0 0 0\"", "three numbers, not all 0");
  check_change("#fff #fd0", "#fff", "a colour for each face");
  check_change("axis = \"*\"", "axis = \"*\"\nlayers = \"1-2-3\"", "'layers' is a number");
}

}  // namespace twistbook::testing
