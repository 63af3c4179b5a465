// Guided searches, against the join and against a list of every state.

#include <filesystem>

#include "base/parallel.h"
#include "notation/move_list.h"
#include "puzzle/respelling.h"
#include "puzzle/subgroup.h"
#include "search/chooser.h"
#include "search/guide/guided_search.h"
#include "search/guide/step_plan.h"
#include "search/guide/table_builder.h"
#include "search/near/step_walk.h"
#include "search/two_phase/two_phase.h"
#include "tests/support/catch.h"
#include "tests/support/child.h"
#include "tests/support/puzzles.h"
#include "tests/support/small_puzzles.h"

namespace twistbook::testing {
namespace {

Goal all_home(const Puzzle& puzzle) {
  return Goal(puzzle.layout()).with_home(puzzle.layout().all_pieces());
}

/// With `packed`, in two bits an entry wherever the moves allow, as large tables are.
std::shared_ptr<const Guide> small_guide(const MoveSet& moves, const Goal& goal, double bytes,
                                         bool packed) {
  GuidePlan plan = plan_guide(moves, goal, bytes);
  std::vector<PruningTable> tables;
  Progress quiet;
  for (TablePlan& table : plan.tables) {
    if (packed && indivisible_moves(moves).back().length == 1) table.bits = 2;
    if (auto built = build_table(moves, table, quiet, Stop())) tables.push_back(std::move(*built));
  }
  REQUIRE_FALSE(tables.empty());
  return std::make_shared<Guide>(moves, goal, plan, std::move(tables));
}

class EveryImage : public Sink {
 public:
  explicit EveryImage(const SymmetryGroup& group) : group_(group) {}

  void take(std::span<const Find> finds) override {
    for (const Find& find : finds) {
      counted += find.images;
      group_.for_each([&](const Symmetry& symmetry, bool inverted) {
        words.insert(canonical_image(group_.puzzle(), find.word, symmetry, inverted));
      });
    }
  }

  std::set<Word> words;
  size_t counted = 0;

 private:
  const SymmetryGroup& group_;
};

/// Returns how many strings there were.
size_t check_against_join(const std::shared_ptr<const Guide>& guide, const Effect& state,
                          int longest) {
  StateSearch join(guide->moves(), guide->goal(), size_t{1} << 28, {});
  GuidedSearch guided(guide, state);
  Progress quiet;
  size_t strings = 0;
  for (int length = 0; length <= longest; ++length) {
    INFO("length " << length);
    std::mutex mutex;
    std::set<Word> expected;
    const auto keep_word = [&](const Word& word) {
      const std::lock_guard lock(mutex);
      expected.insert(word);
    };
    REQUIRE(join.list(state, length, keep_word, quiet, Stop()));
    EveryImage found(guided.group());
    REQUIRE(guided.run_whole(length, found, Stop()));
    CHECK(found.counted == expected.size());
    CHECK((found.words == expected));
    strings += expected.size();
  }
  return strings;
}

class Notes : public Progress {
 public:
  void note(const std::string& line) override { text += line + "\n"; }

  std::string text;
};

}  // namespace

TEST_CASE("A guide never overstates a distance, and a whole one is exact") {
  int exact = 0;
  for (uint64_t seed = 0; seed < 30; ++seed) {
    std::mt19937_64 random(seed);
    const auto puzzle = random_puzzle(random);
    INFO("seed " << seed << "\n" << puzzle->spec().source);
    const MoveSet moves = MoveSet::usual(*puzzle, seed % 3 == 0 ? Metric::qtm : Metric::htm);
    const auto distances = all_distances(moves);
    const auto weak = small_guide(moves, all_home(*puzzle), 3000, seed % 2 == 0);
    const auto whole = small_guide(moves, all_home(*puzzle), 1e6, false);
    bool is_sound = true;
    bool is_exact = true;
    for (const auto& [distance, effect] : distances) {
      const int bound = whole->lower_bound(effect, kMaxDepth);
      is_sound = is_sound && std::max(bound, weak->lower_bound(effect, kMaxDepth)) <= distance;
      is_exact = is_exact && bound == distance;
    }
    CHECK(is_sound);
    exact += is_exact ? 1 : 0;
    const auto& [farthest, state] = distances.back();
    CHECK(check_against_join(weak, state, farthest + 1) > 0);
  }
  // A few have more distances than a table has labels, or so many cases that the last are left out.
  CHECK(exact >= 20);
}

TEST_CASE("A guided search lists what the join does, for any puzzle, moves, metric and goal") {
  struct Trial {
    const char* puzzle;
    const char* moves;
    Metric metric;
    const char* kept;
    size_t scramble;
    int longest;
  };
  std::mt19937_64 random(16);
  for (const Trial& trial : {Trial{"3x3x3", "", Metric::htm, "", 6, 8},
                             {"3x3x3", "", Metric::qtm, "", 5, 10},
                             {"3x3x3", "", Metric::stm, "", 5, 6},
                             {"3x3x3", "R,U,M", Metric::htm, "", 5, 10},
                             {"3x3x3", "R2,L2,U,D,F2", Metric::qtm, "", 6, 13},
                             {"3x3x3", "", Metric::htm, "cross", 5, 6},
                             {"3x3x3", "R,U,F", Metric::htm, "f2l", 7, 9},
                             {"2x2x2", "", Metric::htm, "", 9, 10},
                             {"pyraminx", "", Metric::htm, "", 6, 8},
                             {"2x2x2x2", "", Metric::htm, "", 3, 3}}) {
    const Puzzle& puzzle = builtin(trial.puzzle);
    const MoveSet moves = parse_move_set(puzzle, trial.moves, trial.metric);
    INFO(trial.puzzle << " " << moves.text() << " " << metric_name(trial.metric) << " "
                      << trial.kept);
    const Goal goal =
        *trial.kept == 0
            ? all_home(puzzle)
            : Goal(puzzle.layout()).with_home(puzzle.layout().parse_pieces(trial.kept));
    for (const bool packed : {false, true}) {
      const Effect state = puzzle.effect_of(random_moves(moves, trial.scramble, random));
      CHECK(check_against_join(small_guide(moves, goal, 1e5, packed), state, trial.longest) > 0);
    }
  }
}

TEST_CASE("A symmetric state is searched from fewer heads, and loses no string") {
  const auto guide = small_guide(MoveSet::usual(cube()), all_home(cube()), 1e5, false);
  const Effect checkered = effect_of(cube(), "R2 L2 U2 D2 F2 B2");
  CHECK(check_against_join(guide, checkered, 8) > 6);
  CHECK(20 * GuidedSearch(guide, checkered).units(18) <
        GuidedSearch(guide, effect_of(cube(), "R U2 F")).units(18));
}

TEST_CASE("A guide's tables fit the memory, and grow with it") {
  const MoveSet moves = MoveSet::usual(cube());
  double strength = 0;
  double cases = 0;
  for (const double bytes : {1e5, 1e7, 1e8, 1e9, double{kUsualGuideBytes}}) {
    const TablePlan plan = plan_guide(moves, all_home(cube()), bytes).tables.at(0);
    CHECK(plan.bytes <= bytes);
    CHECK(plan.strength > std::exchange(strength, plan.strength));
    cases = plan.cases;
  }
  // Rokicki's choice: flips with one slice's places, twists, and the corners' layers.
  CHECK(cases == 2048.0 * 495 * 2187 * 70);
  // The slice's edges in two pairs, which at first are not told apart.
  const auto times_as_many = [&](double bytes) {
    return plan_guide(moves, all_home(cube()), bytes).tables.at(0).cases / cases;
  };
  CHECK(times_as_many(2e9) == 0.5);
  CHECK(times_as_many(4e9) == 1.5);
  CHECK(times_as_many(8e9) == 3);
  CHECK(times_as_many(16e9) == 6);
}

TEST_CASE("A view that does not tell its twins apart loses no string") {
  const MoveSet moves = MoveSet::usual(cube());
  std::mt19937_64 random(29);
  size_t twinned = 0;
  for (const View& view : views_of(moves, all_home(cube()), 3000, true)) {
    if (!view.twin) continue;
    ++twinned;
    TablePlan table{{view}, {}, {&cube().symmetries().front()}};
    for (const Symmetry& symmetry : cube().symmetries()) {
      if (view.kept_by[symmetry.number]) table.symmetries.push_back(&symmetry);
    }
    table.measure(moves);
    Progress quiet;
    std::vector<PruningTable> tables;
    if (auto built = build_table(moves, table, quiet, Stop())) tables.push_back(std::move(*built));
    const auto guide = std::make_shared<Guide>(moves, all_home(cube()), GuidePlan{{table}, true},
                                               std::move(tables));
    CHECK(check_against_join(guide, cube().effect_of(random_moves(moves, 5, random)), 5) > 0);
  }
  CHECK(twinned >= 2);
}

TEST_CASE("A step's strings are the same by a guide as by the cases near its goal") {
  struct Trial {
    const char* moves;
    const char* within;
    size_t scramble;
  };
  std::mt19937_64 random(29);
  for (const Trial& trial : {Trial{"U,D,R,L,F,B", "U,D,R,L,F2,B2", 4},
                             {"U,D,R,L,F2,B2", "U,D,R2,L2,F2,B2", 5},
                             {"U,D,R2,L2,F2,B2", "U2,D2,R2,L2,F2,B2", 6}}) {
    INFO(trial.within);
    const MoveSet moves = parse_move_set(cube(), trial.moves);
    const Goal goal = Goal(cube().layout())
                          .with_subgroup(std::make_shared<const Subgroup>(
                              cube().layout(), moves.touched(),
                              parse_move_set(cube(), trial.within).effects(), moves.effects()));
    Progress quiet;
    const GuidePlan plan = plan_for_steps(moves, goal, 1e7);
    REQUIRE(plan.tables.size() == 1);
    const auto guide = GuideStore("").guide_by(moves, goal, plan, quiet, Stop());
    const auto map = DistanceMap::make(moves, goal, {2000}, nullptr, quiet, Stop());
    REQUIRE((guide && map));
    if (!map) continue;
    size_t strings = 0;
    for (int round = 0; round < 4; ++round) {
      const Effect undone = cube().effect_of(random_moves(moves, trial.scramble, random));
      const auto list = [&](auto bounds) {
        std::vector<Word> words;
        const std::function<bool(const Word&)> keep = [&](const Word& word) {
          words.push_back(word);
          return true;
        };
        for (int length = 0; length <= static_cast<int>(trial.scramble) + 1; ++length)
          StepWalk(moves, goal, bounds, keep, Stop()).run(undone, length, {}, false);
        return words;
      };
      const std::vector<Word> words = list(GuideBounds(*guide));
      CHECK((words == list(MapBounds(cube(), goal, *map))));
      strings += words.size();
    }
    CHECK(strings > 4);
  }
}

TEST_CASE("A held search lists the strings of slices for every way of ending rotated") {
  const MoveSet moves = MoveSet::usual(cube(), Metric::stm);
  const HeldMoves held(moves);
  const Effect state = effect_of(cube(), "M U' S2 R E x");
  Progress quiet;
  const auto strings_for = [&](const MoveSet& by, const Effect& start, std::set<Word>& words) {
    std::mutex mutex;
    const auto keep = [&](const Word& word) {
      const std::lock_guard lock(mutex);
      words.insert(&by == &moves ? word : held.as_turned(word, state));
    };
    REQUIRE(
        StateSearch(by, all_home(cube()), size_t{1} << 26, {}).list(start, 6, keep, quiet, Stop()));
  };
  std::set<Word> expected;
  const Group group(cube().layout().stickers(), moves.effects());
  for (const Symmetry& rotation : cube().symmetries()) {
    if (rotation.notation && group.contains(rotation.forward.then(state)))
      strings_for(moves, rotation.forward.then(state), expected);
  }
  std::set<Word> found;
  strings_for(held.moves(), without_net_rotation(cube(), state), found);
  CHECK(found.size() > 1);
  CHECK((found == expected));
  CHECK_FALSE(HeldMoves::can_hold(parse_move_set(cube(), "R,U,M", Metric::stm)));
}

TEST_CASE("A guide is chosen for a deep state, but not for one that its views see as solved") {
  const MoveSet moves = MoveSet::usual(cube());
  GuideStore guides("");
  Progress quiet;
  const auto is_guided = [&](const std::string& string) {
    const Effect state = effect_of(cube(), string);
    const Effect* const states = &state;
    constexpr double kJoin = 2e7;
    return guides
        .choose(moves, all_home(cube()), size_t{4} << 20, {&states, 1}, 13, kJoin, quiet, Stop())
        .has_value();
  };
  CHECK(is_guided("F2 D' L B2 R' U F' D2 L2 B U' R D B'"));
  CHECK_FALSE(is_guided("F R U' R' U' R U R' F' R U R' U' R' F R F'"));
}

TEST_CASE("A table is the same on any number of threads") {
  const MoveSet moves = MoveSet::usual(cube());
  const TablePlan plan = plan_guide(moves, all_home(cube()), 1e6).tables.at(0);
  Progress quiet;
  std::vector<std::vector<std::byte>> built;
  size_t links = 0;
  for (const size_t threads : {1U, 2U}) {
    run_on_threads(threads, [&] {
      if (const auto table = build_table(moves, plan, quiet, Stop())) {
        built.emplace_back(table->bytes().begin(), table->bytes().end());
        links = PruningTable::Parts(plan, table->header()).floors;
      }
    });
  }
  REQUIRE(built.size() == 2);
  CHECK((built[0] == built[1]));
  // A plan does not count a small table's links.
  CHECK(static_cast<double>(built[0].size() - links) < 1.2 * plan.bytes);
  CHECK(static_cast<double>(links) < 0.5 * plan.bytes);
}

TEST_CASE("A saved table is read back, and built again if any byte of it changes", "[long]") {
  const Scratch scratch;
  const MoveSet moves = MoveSet::usual(cube());
  const auto notes_of_a_run = [&](const std::string& folder) {
    Notes notes;
    REQUIRE(GuideStore(folder).guide(moves, all_home(cube()), 5e7, notes, Stop()));
    return notes.text;
  };
  REQUIRE(mentions(notes_of_a_run(scratch.path()), "MB in about"));
  CHECK(notes_of_a_run(scratch.path()).empty());
  const std::filesystem::path file = *std::filesystem::directory_iterator(scratch.path());
  const std::string whole = read_file(file);
  std::string changed = whole;
  changed[whole.size() / 2] ^= 4;
  for (const std::string& damaged : {changed, whole.substr(0, whole.size() - 64)}) {
    write_file(file, damaged);
    CHECK(mentions(notes_of_a_run(scratch.path()), "is damaged"));
    CHECK((read_file(file) == whole));
  }
  CHECK(mentions(notes_of_a_run(file / "folder"), "the table is not kept"));
}

TEST_CASE("Two phases give a string at once, better it, and go on from where they stopped") {
  GuideStore guides("");
  for (const char* list : {"", "R,U,F"}) {
    const MoveSet moves = parse_move_set(cube(), list);
    const std::optional<TwoPhase::Split> split = TwoPhase::split_of(moves);
    REQUIRE(split);
    if (!split) continue;
    const TwoPhase search(moves, *split, guides);
    std::mt19937_64 random(16);
    const Effect effect = cube().effect_of(random_moves(moves, 60, random));
    TwoPhase::Attempt resumed;
    search.improve(effect, resumed, {0, 0, 4}, Stop());
    const int first = resumed.to_beat;
    const int aim = first - 2;
    run_on_threads(1, [&] { search.improve(effect, resumed, {HUGE_VAL, aim, 4}, Stop()); });
    TwoPhase::Attempt unbroken;
    search.improve(effect, unbroken, {HUGE_VAL, aim, 4}, Stop());
    const Word best = resumed.best.value_or(Word());
    CHECK(cube().effect_of(best) == effect);
    CHECK(moves.contains_all(best));
    CHECK(moves.length_of(best) <= aim);
    CHECK((unbroken.best == best));
    CHECK(unbroken.tasks_done == resumed.tasks_done);
  }
  CHECK_FALSE(TwoPhase::split_of(MoveSet::usual(builtin("2x2x2x2"))));
}

}  // namespace twistbook::testing
