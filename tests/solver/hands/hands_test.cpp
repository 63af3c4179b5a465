#include <set>

#include "notation/move_list.h"
#include "notation/move_text.h"
#include "solver/hands/fitting.h"
#include "solver/hands/weights_file.h"
#include "solver/lookup/easy_cases.h"
#include "tests/support/catch.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

Hands hands_from(const std::string& text) { return {cube(), parse_weights(cube(), {"own", text})}; }

int cost_in(const Hands& hands, const std::string& moves) {
  return hands.cost_of(parse_moves(cube(), moves));
}

/// Calls `visit` with each string of up to `size` moves that has no layer twice in a row.
void for_each_typed(const Moves& alphabet, size_t size, Moves& string,
                    const std::function<void(const Moves&)>& visit) {
  visit(string);
  if (string.size() == size) return;
  for (const MoveId move : alphabet) {
    if (!string.empty() && cube().layer_of(string.back()) == cube().layer_of(move)) continue;
    string.push_back(move);
    for_each_typed(alphabet, size, string, visit);
    string.pop_back();
  }
}

}  // namespace

TEST_CASE("A string costs the sum of its features' weights") {
  const Hands plain(cube(), load_weights(cube(), kPlainHands));
  CHECK(cost_in(plain, "R U R' U'") == 40);
  CHECK(cost_in(plain, "U D") == 20);
  CHECK(cost_in(plain, "R U R U R U R") == 70 + 25 + 12);
  CHECK(plain.regrips_in(parse_moves(cube(), "R U R' U R U2 R'")).empty());
  CHECK(plain.regrips_in(parse_moves(cube(), "R U R U R")) == std::vector<size_t>{2});
  CHECK(plain.regrips_in(parse_moves(cube(), "R2 U R'")) == std::vector<size_t>{0});

  const auto weight_of = [](const std::string& entry, const std::string& moves) {
    return hands_from("base = 'none'\nother = 0\n" + entry).weight_of(parse_moves(cube(), moves));
  };
  CHECK(weight_of("[runs]\n'R* _ R' = 7", "R2 U R F R D R'") == 14);
  CHECK(weight_of("[runs]\n'^ R' = 3\n'U $' = 5\n'^ _ U' = 100", "R U R U") == 108);
  CHECK(weight_of("[first_use]\nF = 9", "F R F2") == 9);
  CHECK(weight_of("balanced = -4\nundone = -1", "R U R' D R U' R' D'") == -4 - 3);
  CHECK(weight_of("[[wrist]]\nmoves = 'R'\n[wrist.down]\nU = 6", "U R' U R U R' U") == 12);
  CHECK(cost_in(hands_from("base = 'none'\nother = 0"), "R U F") == 3);
}

TEST_CASE("A model's mistakes are refused with their line") {
  for (const auto& [text, message] : std::map<std::string, std::string>{
           {"base = 'fast'", "own, line 1: the 3x3x3 has no model 'fast'"},
           {"[runs]\n'R U R U' = 1", "line 2: a run has one to three places"},
           {"[runs]\n'R ^' = 1", "line 2: ^ may only begin"},
           {"[runs]\n'$ R' = 1", "line 2: ^ may only begin"},
           {"[runs]\nRU = 1", "line 2: 'RU' is not one move"},
           {"[moves]\nQ = 1", "line 2: unknown move 'Q'"}}) {
    check_error(ErrorKind::bad_input, message, [&, &own = text] { hands_from(own); });
  }
}

TEST_CASE("Each built-in model is written as it is read, and respells without changing an effect") {
  std::mt19937_64 random(15);
  for (const Puzzle* puzzle : {&cube(), &builtin("2x2x2"), &builtin("pyraminx")}) {
    for (const std::string& name : builtin_hands(*puzzle)) {
      INFO(puzzle->name() << " " << name);
      const Hands hands(*puzzle, load_weights(*puzzle, name));
      const Hands again(
          *puzzle, parse_weights(*puzzle, {"again", format_weights(*puzzle, hands.weights())}));
      CHECK(again.hash() == hands.hash());
      const Speller speller(hands);
      for (int trial = 0; trial < 30; ++trial) {
        const Word word = random_word(MoveSet::usual(*puzzle, Metric::stm), 12, random);
        const Moves spelt = speller.respelt(word);
        CHECK(puzzle->effect_of(spelt) == puzzle->effect_of(word));
        CHECK(hands.cost_of(spelt) <= hands.cost_of(word));
        if (!hands.weights().rotates) CHECK(turns_of(*puzzle, spelt) == spelt);
      }
    }
  }
  const Hands plain(cube(), load_weights(cube(), kPlainHands));
  CHECK(format_moves(cube(), Speller(plain).respelt(parse_moves(cube(), "R' L F2 R L' U2"))) ==
        "M' U2 M U2");
}

TEST_CASE("The search by cost finds what a brute force finds cheapest") {
  const Hands hands = hands_from("base = 'none'\n[moves]\n'F F2' = 18\n[runs]\n'R U R*' = -3");
  const Speller speller(hands);
  const MoveSet moves = parse_move_set(cube(), "R,U,F");
  const Layout& layout = cube().layout();
  const Goal goal = Goal(layout).with_oriented(layout.parse_pieces("corners"));
  EasyStrings halves(hands, moves.moves());
  halves.list(3000);
  CHECK(std::ranges::is_sorted(halves.up_to(INT32_MAX), {}, &EasyString::cost));
  CHECK(halves.up_to(INT32_MAX).size() <= 3000);

  std::map<Key, int> cheapest;
  Moves string;
  for_each_typed(moves.moves(), 5, string, [&](const Moves& typed) {
    const int cost = hands.cost_of(typed);
    int& least =
        cheapest.try_emplace(goal.case_solved_by(cube().effect_of(typed)), cost).first->second;
    least = std::min(least, cost);
  });
  std::mt19937_64 random(15);
  for (int trial = 0; trial < 20; ++trial) {
    const Effect effect = cube().effect_of(random_word(moves, 5, random));
    if (goal.met_by(effect)) continue;
    const CaseSet set = single_case(cube(), effect, goal, {});
    const CaseIndex index(cube(), set);
    const Ranking ranking{&speller, false, 1};
    EasyCases join(moves, set, index, ranking, halves);
    REQUIRE(join.run({&set.cases[0].state}, HUGE_VAL, {}));
    int least = INT32_MAX;
    for (const Word& word : join.finds()) {
      CHECK(goal.met_by(effect.inverse().then(cube().effect_of(word))));
      least = std::min(least, hands.cost_of(word));
    }
    CHECK(least <= cheapest.at(goal.case_solved_by(effect)));
  }
}

TEST_CASE("Strings that differ only in idle turns or in their side have one essence") {
  const auto essence = [](const Likeness& likeness, const std::string& moves) {
    return likeness.essence_of(Word::of(parse_moves(cube(), moves)), Respeller(cube()));
  };
  const Likeness exact(cube(), {});
  CHECK(essence(exact, "M U2 R' D' R U2 R' D Rw") == essence(exact, "U2 R' D' R U2 R' D R"));
  for (const char* free : {"", "U"}) {
    const Likeness likeness(cube(), FreeTurns(cube(), free));
    const Word sune = essence(likeness, "R U R' U R U2 R'");
    for (const char* same :
         {"D R U R' U R U2 R' D'", "U F U F' U F U2 F' U'", "U D2 F U F' U F U2 F' U' D2"})
      CHECK(essence(likeness, same) == sune);
    CHECK_FALSE(essence(likeness, "R U2 R' U' R U' R'") == sune);
  }
}

TEST_CASE("Fitting learns a taste from some choices, and shows it in others") {
  const Hands base = hands_from("base = 'none'");
  const Symmetry& mirror = *std::ranges::find_if(cube().symmetries(), [](const Symmetry& one) {
    return image_of(one, parse_moves(cube(), "R U")) == parse_moves(cube(), "L' U'");
  });
  std::mt19937_64 random(15);
  const auto left_handed = [&] {
    return random_word(parse_move_set(cube(), "L,U"), 7, random).moves();
  };
  std::vector<Choice> choices;
  for (int count = 0; count < 30; ++count) {
    const Moves chosen = left_handed();
    choices.push_back({{chosen, 1}, {image_of(mirror, chosen), 0}});
  }
  const Hands fitted(cube(), fit_weights(base, choices, {}));
  for (int count = 0; count < 10; ++count) {
    const Moves unseen = left_handed();
    CHECK(base.cost_of(unseen) == base.cost_of(image_of(mirror, unseen)));
    CHECK(fitted.cost_of(unseen) < fitted.cost_of(image_of(mirror, unseen)));
  }
}

}  // namespace twistbook::testing
