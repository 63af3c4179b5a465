#include <set>

#include "notation/cycles.h"
#include "notation/definition.h"
#include "notation/move_list.h"
#include "puzzle/canonical.h"
#include "puzzle/legality.h"
#include "puzzle/subgroup.h"
#include "tests/support/catch.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

Group group_of(const MoveSet& moves) {
  return {moves.puzzle().layout().stickers(), moves.effects()};
}
PieceSet pieces(const std::string& list) { return cube().layout().parse_pieces(list); }

}  // namespace

TEST_CASE("The built-in puzzles have their known sizes and symmetries") {
  CHECK(group_of(MoveSet::usual(cube())).order() == 43252003274489856000.0);
  CHECK(group_of(parse_move_set(cube(), "R,U")).order() == 73483200);
  CHECK(group_of(parse_move_set(cube(), "F2,R2,U2")).order() == 2592);
  CHECK(group_of(MoveSet::usual(builtin("2x2x2"))).order() == 3674160);
  CHECK(group_of(MoveSet::usual(builtin("tetraminx"))).order() == 933120);
  CHECK(cube().symmetries().size() == 48);
  CHECK(builtin("tetraminx").symmetries().size() == 24);
}

TEST_CASE("A move set holds the powers of what is listed") {
  CHECK(parse_move_set(cube(), "R,U,F2").moves().size() == 7);
  CHECK(parse_move_set(cube(), "<F2, R', U>").text() == "U,R,F2");
  CHECK(parse_move_set(cube(), "R2,r,R").text() == "R,Rw");
  check_error(ErrorKind::bad_input, "rotates the whole puzzle",
              [] { parse_move_set(cube(), "R,x"); });
}

TEST_CASE("Goals are met, and counted, as their colourings say") {
  const Group group = group_of(MoveSet::usual(cube()));
  const Goal f2l = Goal(cube().layout()).with_home(pieces("f2l"));
  const auto cases = [&](const Goal& goal) {
    return group.stabiliser(f2l).order() / group.stabiliser(goal).order();
  };
  CHECK(cases(f2l.with_home(pieces("last-layer"))) == 62208);
  CHECK(cases(f2l.with_oriented(pieces("last-layer"))) == 216);
  CHECK(cases(f2l.with_placed(pieces("last-layer"))) == 288);
  CHECK(cases(f2l.with_twist_sum(pieces("URF UBR"))) == 6 * 3);
  CHECK(f2l.with_placed(pieces("URF")).with_oriented(pieces("URF")) ==
        f2l.with_home(pieces("URF")));

  const Effect twists = parse_cycles(cube().layout(), "(URF)+ (UBR)-");
  CHECK(f2l.with_placed(pieces("last-corners")).met_by(twists));
  CHECK_FALSE(f2l.with_oriented(pieces("last-corners")).met_by(twists));
  CHECK(f2l.with_twist_sum(pieces("URF UBR")).met_by(twists));
  CHECK_FALSE(f2l.with_twist_sum(pieces("URF UFL")).met_by(twists));
  CHECK(f2l.case_of(twists) == f2l.case_of(cube().identity()));
  CHECK(f2l.case_of(effect_of(cube(), "R")) == f2l.case_solved_by(effect_of(cube(), "R' U")));
}

TEST_CASE("Random elements are uniform") {
  const Group group = group_of(parse_move_set(cube(), "F2,R2"));
  std::mt19937_64 random(3);
  std::map<Effect, double> seen;
  for (int i = 0; i < 12000; ++i) ++seen[group.random_element(random)];
  REQUIRE(seen.size() == 12);
  double chi_square = 0;
  for (const auto& entry : seen) chi_square += (entry.second - 1000) * (entry.second - 1000) / 1000;
  CHECK(chi_square < 31.3);  // the 99.9th percentile for 11 degrees of freedom
}

TEST_CASE("An impossible effect gets its cause") {
  const auto check = [](const std::string& moves, const std::string& cycles,
                        const std::string& cause) {
    check_error(ErrorKind::impossible, cause, [&] {
      Legality(parse_move_set(cube(), moves)).require(parse_cycles(cube().layout(), cycles));
    });
  };
  check("", "(URF)+", "(twist)");
  check("", "(UF)+", "(flip)");
  check("", "(UF UR)", "(parity)");
  check("R,U", "(UF UR DL)", "DL would have to move");
  check("R,U", "(UF)+ (UR)+", "cannot carry UF to FU");
  check("R,U", "(URF UBR ULB)", "no string of the moves U,R");
  CHECK_NOTHROW(
      Legality(MoveSet::usual(cube())).require(parse_cycles(cube().layout(), "(UF UR) (URF UBR)")));
}

TEST_CASE("A class of strings has one least member, and its images do what they should") {
  std::mt19937_64 random(4);
  const SymmetryGroup group = SymmetryGroup::whole(cube());
  const MoveSet moves = parse_move_set(cube(), "U,D,E,R,L,Rw,F");
  for (size_t trial = 0; trial < 200; ++trial) {
    const Word word = random_word(moves, trial % 8, random);
    const Effect effect = cube().effect_of(word);
    std::set<Word> words;
    std::set<Effect> effects;
    group.for_each([&](const Symmetry& symmetry, bool inverted) {
      const Word image = canonical_image(cube(), word, symmetry, inverted);
      REQUIRE(cube().effect_of(image) == symmetry.image(inverted ? effect.inverse() : effect));
      words.insert(image);
      effects.insert(cube().effect_of(image));
    });
    CHECK(group.least(word) == *words.begin());
    for (const Word& image : words)
      REQUIRE(group.class_size_if_least(image) == (image == *words.begin() ? words.size() : 0));
    CHECK(group.classify(effect).least == *effects.begin());
    CHECK(group.class_size(group.classify(effect)) == effects.size());
  }
}

TEST_CASE("A broken definition gets its line and cause") {
  const std::string sound =
      "name = 'p'\n[orbits]\ne = 'AB CD EF'\n[[move]]\nname = 'T'\ncycles = '(AB CD EF)'\n";
  const auto check = [&](const std::string& from, const std::string& to,
                         const std::string& message) {
    std::string text = sound;
    text.replace(text.find(from), from.size(), to);
    check_error(ErrorKind::bad_input, message, [&] { parse_definition({"p.toml", text}); });
  };
  check("(AB CD", "(AB CX", "p.toml, line 6: unknown piece 'CX'");
  check("AB CD", "AB BA", "line 3: piece BA is listed twice");
  check("cycles", "cycle", "line 6: unknown key 'cycle'");
  check("[orbits]", "[orbits", "line 2");
  check("(AB CD EF)", "()", "changes nothing");
  check_error(ErrorKind::bad_input, "at most 1024 stickers", [] {
    parse_definition({"", rings_definition(513)});
  });
  const Key fingerprint = parse_definition({"", sound})->fingerprint();
  CHECK(parse_definition({"", "# a remark\n" + sound})->fingerprint() == fingerprint);
  CHECK(parse_definition({"", sound + "[[move]]\nname = 'V'\ncycles = '(AB)+'"})->fingerprint() !=
        fingerprint);
}

TEST_CASE("A group of more elements than a double can count is whole", "[long]") {
  // Every order of 180 stickers, which is about 10^329.
  constexpr size_t kStickers = 180;
  Effect swap(kStickers);
  Effect shift(kStickers);
  Effect last_swap(kStickers);
  for (size_t place = 0; place < kStickers; ++place) shift.send(place, (place + 1) % kStickers);
  for (size_t place = 0; place < 2; ++place) {
    swap.send(place, 1 - place);
    last_swap.send(kStickers - 1 - place, kStickers - 2 + place);
  }
  const Group group(kStickers, {shift, swap});
  CHECK(group.contains(last_swap));
  CHECK(group.base().size() == kStickers - 1);
  CHECK(std::abs(std::log(group.vast_order()) - std::lgamma(kStickers + 1.0)) < 1e-6);
}

TEST_CASE("A subgroup that mixes like pieces holds only the patterns that it can make") {
  const Puzzle& puzzle = builtin("4x4x4");
  const Layout& layout = puzzle.layout();
  const MoveSet all = MoveSet::usual(puzzle);
  const Goal goal = Goal(layout).with_subgroup(std::make_shared<const Subgroup>(
      layout, all.touched(), parse_move_set(puzzle, "U,D,F,B,R2,L2,Uw2,Fw2,Rw2").effects(),
      all.effects()));
  CHECK(goal.met_by(effect_of(puzzle, "Uw2 F Rw2 U Fw2 R2")));
  CHECK(goal.met_by(parse_cycles(layout, "(Ruf Rub)").then(effect_of(puzzle, "Uw2"))));
  // Half turns trade these centres two at a time, and never one.
  const Effect one_traded = parse_cycles(layout, "(Ruf Lub)");
  CHECK(goal.colours().gathered(one_traded) == goal.colours());
  CHECK_FALSE(goal.met_by(one_traded));
}

}  // namespace twistbook::testing
