#include <set>

#include "solver/grow/method_growth.h"
#include "solver/solve/beam/solver.h"
#include "tests/support/catch.h"
#include "tests/support/child.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

class Workshop {
 public:
  Workshop(const Puzzle& puzzle, const std::string& method)
      : processes_(library_, puzzle), method_(load_method(puzzle, method)) {}

  Library& library() { return library_; }
  const Method& method() const { return method_; }
  MethodIndex index() { return {processes_, method_, Stop()}; }

  Solver solver() { return {method_, &processes_, {}, Stop()}; }

  void grow(int depth) {
    Progress quiet;
    REQUIRE(grow_method(processes_, method_, {{Filter::none(method_.moves), depth}}, quiet, Stop())
                .complete);
  }

  /// Solves random states, checks every stage and process, and returns the mean length.
  double solve_random(int count) {
    const Puzzle& puzzle = method_.puzzle();
    const Solver solver = this->solver();
    const Group group(puzzle.layout().stickers(), method_.moves.effects());
    std::set<std::string> ids;
    for (Query row(library_.database(), "SELECT id FROM readable_process"); row.next();)
      ids.emplace(row.text(0));
    std::mt19937_64 random(8);
    double total = 0;
    for (int i = 0; i < count; ++i) {
      Effect state = group.random_element(random);
      const Solution solution = solver.solve(state);
      REQUIRE(state.then(puzzle.effect_of(solution.line)).is_identity());
      for (size_t stage = 0; stage < method_.stages.size(); ++stage) {
        for (const SolvedStep& step : solution.stages[stage].steps) {
          state = state.then(puzzle.effect_of(step.moves));
          REQUIRE(ids.contains(step.process.value_or("")));
          step_names.insert(step.name);
        }
        REQUIRE(method_.stages[stage].whole.after.met_by(state));
      }
      total += static_cast<double>(solution.line.size());
    }
    return total / count;
  }

  std::set<std::string> step_names;

 private:
  Library library_{""};
  ProcessTable processes_;
  Method method_;
};

std::string method_file(const Scratch& scratch, const std::string& stages) {
  write_file(scratch / "method.toml", "name = 'mine'\n" + stages);
  return scratch / "method.toml";
}

/// How many cases of a method's stage have each shortest length.
std::map<size_t, int> case_lengths(Workshop& workshop, size_t stage) {
  const Step& step = workshop.method().stages[stage].whole;
  MethodIndex index = workshop.index();
  const Group group =
      Group(cube().layout().stickers(), workshop.method().moves.effects()).stabiliser(step.before);
  std::mt19937_64 random(9);
  std::set<Key> seen;
  std::map<size_t, int> lengths;
  for (const double cases = index.coverage()[stage].cases;
       static_cast<double>(seen.size()) < cases;) {
    const Effect state = group.random_element(random);
    if (seen.insert(step.after.case_of(state)).second)
      ++lengths[index.strings_for(step, state).at(0).size()];
  }
  return lengths;
}

}  // namespace

TEST_CASE("Fast solves from a shallow library by falling back, and gets shorter as it grows",
          "[long]") {
  Workshop workshop(cube(), "fast");
  workshop.grow(10);
  CHECK(workshop.index().coverage().back().missing == 62208 - 1804);
  const double shallow = workshop.solve_random(300);
  for (const char* name : {"corners and edge flips", "edges", "last layer, 2 of 2"})
    CHECK(workshop.step_names.contains(name));

  workshop.grow(kMaxDepth);
  for (const StageCoverage& stage : workshop.index().coverage()) CHECK(stage.missing == 0);
  CHECK(workshop.index().coverage().back().cases == 62208);
  const double deep = workshop.solve_random(300);
  CHECK(deep < 48.5);
  CHECK(deep + 2 < shallow);
  // Built in two goes or in one, the index gives the same answers.
  workshop.library().database().run_script("DELETE FROM step; DELETE FROM step_case");
  CHECK(workshop.solve_random(300) == deep);
}

TEST_CASE("Beginner has seven stages, and solves even before its flips have strings") {
  Workshop workshop(cube(), "beginner");
  REQUIRE(workshop.method().stages.size() == 7);
  workshop.grow(10);
  CHECK(workshop.index().coverage().back().missing == 7);
  CHECK(workshop.solve_random(30) < 110);
}

TEST_CASE("The solver owns no algorithms") {
  Workshop workshop(cube(), "fast");
  CHECK(workshop.solver().solve(effect_of(cube(), "F2 D D' F2 x")).line.empty());
  check_error(ErrorKind::not_found, "first layer",
              [&] { workshop.solver().solve(effect_of(cube(), "R")); });
}

TEST_CASE("The same solver does the other puzzles, however they are held") {
  Workshop tetraminx(builtin("tetraminx"), "");
  tetraminx.grow(kMaxDepth);
  CHECK(tetraminx.solve_random(50) < 16);
  Workshop pocket(builtin("2x2x2"), "");
  pocket.grow(kMaxDepth);
  CHECK(pocket.solve_random(50) < 18);

  CHECK(pocket.solver().solve(effect_of(builtin("2x2x2"), "U D'")).line.empty());
  CHECK(pocket.solver().solve(effect_of(builtin("2x2x2"), "L")).line.size() == 1);
}

TEST_CASE("The cross has its known shortest lengths", "[long]") {
  const Scratch scratch;
  const std::string rest =
      "[[stage]]\nname = 'rest'\nsolve = 'corners edges'\nat_a_time = 1\norder = 'fixed'\n";
  Workshop workshop(cube(),
                    method_file(scratch, "[[stage]]\nname = 'cross'\nsolve = 'cross'\n" + rest));
  workshop.grow(8);
  CHECK(case_lengths(workshop, 0) == std::map<size_t, int>{{0, 1},
                                                           {1, 15},
                                                           {2, 158},
                                                           {3, 1394},
                                                           {4, 9809},
                                                           {5, 46381},
                                                           {6, 97254},
                                                           {7, 34966},
                                                           {8, 102}});
}

TEST_CASE("A stage may ask for a twist sum") {
  const Scratch scratch;
  Workshop workshop(builtin("2x2x2"),
                    method_file(scratch,
                                "[[stage]]\nname = 'sum'\ntwist_sum = 'last-layer'\n"
                                "[[stage]]\nname = 'orient'\norient = 'corners'\n"
                                "[[stage]]\nname = 'rest'\nsolve = 'corners'\n"));
  workshop.grow(kMaxDepth);
  CHECK(workshop.index().coverage()[0].cases == 35 * 3);
  CHECK(workshop.solve_random(30) < 25);
}

TEST_CASE("A mistake in a method is named with its line") {
  const Scratch scratch;
  const auto check = [&](const std::string& stages, const std::string& message) {
    check_error(ErrorKind::bad_input, message,
                [&] { load_method(cube(), method_file(scratch, stages)); });
  };
  check("[[stage]]\nname = 'a'\nsolve = 'UX'\n", "line 4: unknown piece or set 'UX'");
  check("[[stage]]\nname = 'a'\nsolve = 'f2l'\n", "the stages leave last-layer unsolved");
  check("[[stage]]\nname = 'a'\n", "a stage needs");
  check(
      "[[stage]]\nname = 'a'\nsolve = 'f2l'\n[[stage.fallback]]\nsteps = [{name = 'b', solve = "
      "'cross'}]",
      "line 6: a fallback must end");
  check_error(ErrorKind::bad_input, "beginner, best24", [] { load_method(cube(), "quick"); });
}

}  // namespace twistbook::testing
