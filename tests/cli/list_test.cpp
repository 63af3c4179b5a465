#include <set>

#include "base/text.h"
#include "macrodb/library.h"
#include "notation/cycles.h"
#include "notation/move_list.h"
#include "notation/move_text.h"
#include "notation/shape.h"
#include "tests/support/program.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

Json listed(const Program& program, const Words& options) {
  return program.ask(Words{"list", "--limit", "100000"} + options)["processes"];
}

std::set<std::string> ids_of(const Json& processes) {
  std::set<std::string> ids;
  for (const Json& process : processes) ids.insert(process["id"].get<std::string>());
  REQUIRE(ids.size() == processes.size());
  return ids;
}

}  // namespace

TEST_CASE("Each filter of list gives just the processes that a scan of them all does") {
  const Program program;
  program.ask({"search", "--keep", "f2l", "--depth", "9"});
  program.ask({"search", "--max-pieces", "4", "--depth", "8"});
  const Layout& layout = cube().layout();
  std::map<std::string, Moves> all;
  {
    Library library(program.db());
    for (Query row(library.database(), "SELECT id, moves FROM readable_process WHERE length > 0");
         row.next();)
      all[std::string(row.text(0))] = parse_moves(cube(), row.text(1));
  }
  const auto check = [&](const Words& options, const std::function<bool(const Moves&)>& passes) {
    INFO(join(options, " "));
    std::set<std::string> expected;
    for (const auto& [id, moves] : all) {
      for (const Symmetry& symmetry : cube().symmetries()) {
        if (passes(image_of(cube(), symmetry, moves))) expected.insert(id);
      }
    }
    const Json processes = listed(program, options);
    CHECK_FALSE(expected.empty());
    CHECK(ids_of(processes) == expected);
    int length = 0;
    for (const Json& process : processes) {
      const Moves moves = parse_moves(cube(), process["moves"].get<std::string>());
      REQUIRE(passes(moves));
      REQUIRE(parse_cycles(layout, process["cycles"].get<std::string>()) ==
              cube().effect_of(moves));
      REQUIRE(std::exchange(length, process["length"].get<int>()) <= std::ssize(moves));
    }
  };
  const auto moved = [&](const Moves& moves) { return layout.moved_by(cube().effect_of(moves)); };
  const PieceSet edges = layout.parse_pieces("edges");
  const MoveSet two_faces = parse_move_set(cube(), "R,U");
  check({}, [](const Moves&) { return true; });
  check({"--pieces", "4"}, [&](const Moves& moves) { return moved(moves).count() == 4; });
  check({"--max-length", "7"}, [](const Moves& moves) { return moves.size() <= 7; });
  check({"--keep", "f2l", "--moves", "R,U"}, [&](const Moves& moves) {
    return (moved(moves) & layout.parse_pieces("f2l")).none() && two_faces.contains_all(moves);
  });
  const MoveSet domino = parse_move_set(cube(), "U,D,R2,L2,F2,B2");
  check({"--moves", domino.text()}, [&](const Moves& moves) { return domino.contains_all(moves); });
  check({"--keep", "UF,UB,DF,DB,URF,DBL", "--pieces", "7"}, [&](const Moves& moves) {
    return moved(moves).count() == 7 &&
           (moved(moves) & layout.parse_pieces("UF,UB,DF,DB,URF,DBL")).none();
  });
  check({"--kinds", "4 corners, 3 edges"}, [&](const Moves& moves) {
    return moved(moves).count() == 7 && (moved(moves) & edges).count() == 3;
  });
  check({"--shape", "3 corner"}, [&](const Moves& moves) {
    return describe_cycles(layout, cube().effect_of(moves)) == "3 corners";
  });

  const Json runs = program.ask({"stats"})["runs"];
  REQUIRE(runs.size() == 2);
  CHECK(listed(program, {"--since", runs[0]["id"].dump()}).size() == runs[1]["added"]);
  CHECK(listed(program, {"--since", runs[1]["id"].dump()}).empty());
  Library library(program.db());
  CHECK(library.database().integer(
            "SELECT count(*) FROM readable_process WHERE pieces_changed = 4") ==
        std::ssize(listed(program, {"--pieces", "4"})));
}

TEST_CASE("A short list for a set is the start of a long one, whatever else it must pass") {
  const Program program;
  program.ask({"search", "--keep", "f2l", "--depth", "11", "--per-effect", "all"});
  for (const char* set : {"zbll", "oll", "pll/Ua"}) {
    const Json all = listed(program, {"--case", set});
    REQUIRE(all.size() > 5);
    const Json& last = all.back();
    const auto check = [&](const Words& options, const std::function<bool(const Json&)>& passes) {
      INFO(set << " " << join(options, " "));
      Json expected = Json::array();
      for (const Json& one : all) {
        if (passes(one) && expected.size() < 5) expected.push_back(one);
      }
      CHECK_FALSE(expected.empty());
      CHECK(program.ask(Words{"list", "--case", set, "--limit", "5"} + options)["processes"] ==
            expected);
    };
    check({}, [](const Json&) { return true; });
    check({"--shape", last["shape"]},
          [&](const Json& one) { return one["shape"] == last["shape"]; });
    check({"--max-length", all[0]["length"].dump()},
          [&](const Json& one) { return one["length"] == all[0]["length"]; });
  }
}

TEST_CASE("A list in few moves loses no string where effects have many") {
  const Program program;
  program.ask({"search", "--puzzle", "2x2x2", "--keep", "first-layer", "--depth", "11",
               "--per-effect", "all"});
  const Puzzle& puzzle = builtin("2x2x2");
  const MoveSet moves = parse_move_set(puzzle, "R,U2,F2", Metric::htm);
  std::set<std::string> expected;
  Library library(program.db());
  for (Query row(library.database(), "SELECT id, moves FROM readable_process WHERE length > 0");
       row.next();) {
    const Moves stored = parse_moves(puzzle, row.text(1));
    for (const Symmetry& symmetry : puzzle.symmetries()) {
      if (moves.contains_all(image_of(puzzle, symmetry, stored))) expected.emplace(row.text(0));
    }
  }
  CHECK(expected.size() > 1000);
  CHECK((ids_of(listed(program, {"--puzzle", "2x2x2", "--moves", "R,U2,F2"})) == expected));
}

TEST_CASE("list ranks by ease, finds cases, says what is missing, and exports") {
  const Program program;
  program.ask({"search", "--method", "beginner", "--depth", "5"});
  program.ask({"search", "--keep", "f2l", "--depth", "9"});
  const Json easy = listed(program, {"--keep", "f2l", "--rank", "ergonomic"});
  CHECK(std::is_sorted(easy.begin(), easy.end(),
                       [](const Json& a, const Json& b) { return a["cost"] < b["cost"]; }));
  CHECK(listed(program, {"--case", "pll/Ua"}).at(0)["length"] == 9);
  CHECK(program.ask({"list", "--missing", "--case", "pll"})["count"] == 16);
  const Json stage =
      program.ask({"stats", "--method", "beginner", "--sample", "0"})["stages"].back();
  const Json missing =
      program.ask({"list", "--missing", "--method", "beginner", "--stage", stage["name"]});
  CHECK((missing["count"] == stage["missing"] && missing["missing"].size() == 7));

  const std::string file = program.scratch() / "out.csv";
  program.ask({"list", "--limit", "7", "--output", file});
  CHECK(program.ask({"import", file})["imported"] == 7);
  program.check_refusal({"list", "12345"}, 1, "not_found", "no process 12345");
  program.check_refusal({"list", "p12345"}, 2, "bad_input", "is it mistyped");
  const std::string absent =
      ProcessCodec(cube()).id_of(Word::of(parse_moves(cube(), "R U F D L B R U F")));
  program.check_refusal({"list", absent}, 1, "not_found", "no process " + absent);
  program.check_refusal({"list", "--shape", "3 wings"}, 2, "bad_input",
                        "unknown kind of piece 'wings'");
  program.check_refusal({"list", "--since", "9"}, 2, "bad_input", "no run 9");
}

TEST_CASE("A library of any format lists all its processes") {
  for (int format = 1; format <= library_format(); ++format) {
    const Program program;
    std::filesystem::copy_file(
        fmt::format(TWISTBOOK_SOURCE "/tests/fixtures/format-{}.sqlite", format), program.db());
    const size_t count = listed(program, {}).size();
    Library library(program.db());
    CHECK(std::cmp_equal(
        count, library.database().integer(
                   "SELECT count(*) FROM readable_process WHERE length > 0 AND puzzle = '3x3x3'")));
  }
}

TEST_CASE("A shape reads back as it is written") {
  const MoveSet moves = MoveSet::usual(cube());
  std::mt19937_64 random(4);
  for (int i = 0; i < 200; ++i) {
    const Effect effect = cube().effect_of(random_moves(moves, 12, random));
    const Shape shape(cube().layout(), effect);
    REQUIRE(shape.pieces() == cube().layout().moved_by(effect).count());
    REQUIRE(Shape(cube().layout(), shape.cycles()).cycles() == shape.cycles());
    REQUIRE(Shape(cube().layout(), shape.kinds()).kinds() == shape.kinds());
  }
}

}  // namespace twistbook::testing
