// The expected figures are published ones, or come from other programs.
#include "notation/move_list.h"
#include "tests/support/catch.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

SearchReport count(const Filter& filter, int depth) { return search({filter, depth, 1, true}); }
Counts from(const Counts& counts, size_t first) {
  return {counts.begin() + static_cast<ptrdiff_t>(first), counts.end()};
}

const Counts kF2lStrings = {1,    3,     0,     0,      0,       0,       16,       140,      622,
                            2992, 15432, 68280, 293986, 1313204, 6076076, 28310200, 134262014};
const Counts kF2lEffects = {1,   3,    0,    0,    0,     0,     16,   88, 200,
                            394, 1102, 3470, 9807, 20505, 20768, 5630, 224};

void check_f2l(int depth) {
  const SearchReport report = search({keep(MoveSet::usual(cube()), "f2l"), depth});
  CHECK(strings_of(report) == Counts(kF2lStrings.begin(), kF2lStrings.begin() + depth + 1));
  CHECK(effects_of(report) == Counts(kF2lEffects.begin(), kF2lEffects.begin() + depth + 1));
}

}  // namespace

TEST_CASE("The first two layers count as known to length 12") { check_f2l(12); }
TEST_CASE("The first two layers count as known to length 16", "[long]") { check_f2l(16); }

TEST_CASE("With no filter the cube counts as known to length 7", "[long]") {
  const SearchReport report = count(Filter::none(MoveSet::usual(cube())), 7);
  CHECK(strings_of(report) == Counts{1, 18, 243, 3240, 43254, 577368, 7706988, 102876480});
  CHECK(effects_of(report) == Counts{1, 18, 243, 3240, 43239, 574908, 7618438, 100803036});
}

TEST_CASE("Quarter turns and half turns alone count as known") {
  CHECK(effects_of(count(Filter::none(MoveSet::usual(cube(), Metric::qtm)), 7)) ==
        Counts{1, 12, 114, 1068, 10011, 93840, 878880, 8221632});
  CHECK(effects_of(search({Filter::none(parse_move_set(cube(), "F2,R2,U2")), 15})) ==
        Counts{1, 3, 6, 12, 24, 48, 93, 180, 315, 489, 604, 522, 250, 42, 3, 0});
}

TEST_CASE("The whole 2x2x2 and the whole Tetraminx count as known", "[long]") {
  CHECK(effects_of(count(Filter::none(MoveSet::usual(builtin("2x2x2"))), 12)) ==
        Counts{1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644, 0});
  CHECK(effects_of(search({Filter::none(MoveSet::usual(builtin("tetraminx"))), 12})) ==
        Counts{1, 8, 48, 288, 1728, 9896, 51808, 220111, 480467, 166276, 2457, 32, 0});
}

TEST_CASE("Other kept sets and move sets count as known") {
  const SearchReport edges = search({keep(MoveSet::usual(cube()), "edges"), 11});
  CHECK(from(strings_of(edges), 8) == Counts{882, 1824, 22956, 59688});
  CHECK(from(effects_of(edges), 8) == Counts{528, 360, 2521, 5220});
  const SearchReport two_faces = search({keep(parse_move_set(cube(), "R,U"), "f2l"), 15});
  CHECK(from(strings_of(two_faces), 7) == Counts{4, 24, 38, 12, 43, 150, 337, 672, 1840});
  CHECK(from(effects_of(two_faces), 7) == Counts{4, 24, 38, 12, 39, 93, 122, 190, 339});
}

TEST_CASE("Effects on at most three pieces count as known", "[long]") {
  CHECK(from(effects_of(search({Filter::max_pieces(MoveSet::usual(cube()), 3), 11})), 5) ==
        Counts{0, 24, 48, 624, 768, 944, 312});
}

}  // namespace twistbook::testing
