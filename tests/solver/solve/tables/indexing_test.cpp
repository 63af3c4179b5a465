#include "base/budget.h"
#include "base/data_file.h"
#include "macrodb/merge.h"
#include "notation/move_text.h"
#include "search/listing/strings.h"
#include "solver/grow/method_growth.h"
#include "solver/solve/tables/method_check.h"
#include "solver/solve/tables/method_index.h"
#include "tests/support/catch.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

/// Counts the rows that are indexed, and raises its flag after so many.
class RowCounter : public Progress {
 public:
  explicit RowCounter(double most = HUGE_VAL) : most_(most) {}

  void advance(double more) override { has_enough = (rows += more) >= most_; }

  double rows = 0;
  std::atomic<bool> has_enough = false;

 private:
  double most_;
};

/// Returns whether it finished.
bool index_library(Library& library, const Method& method, RowCounter& counter) {
  ProcessTable processes(library, method.puzzle());
  const Stop stop(counter.has_enough);
  const Budget budget(stop, counter);
  return finishes_within(stop, [&] { const MethodIndex index(processes, method, stop); });
}

std::vector<std::string> index_rows(Library& library) {
  std::vector<std::string> rows;
  Query row(library.database(),
            "SELECT key || ' ' || filled || ' ' || longest FROM step UNION "
            "SELECT step || ' ' || addition || ' ' || target FROM bookmark WHERE NOT large UNION "
            "SELECT step || ' ' || key || ' ' || strings FROM step_case ORDER BY 1");
  while (row.next()) rows.emplace_back(row.text(0));
  return rows;
}

void search_all(Library& library, const Method& method, int depth) {
  search(library, {{Filter::none(method.moves), depth}});
}

}  // namespace

TEST_CASE("Indexing that is stopped keeps its work, and ends with the same index") {
  const Method method = load_method(builtin("2x2x2"), "layers");
  Library unbroken("");
  Library library("");
  for (Library* each : {&unbroken, &library}) search_all(*each, method, 7);
  RowCounter whole;
  REQUIRE(index_library(unbroken, method, whole));

  double rows = 0;
  int stops = 0;
  for (bool is_done = false; !is_done; ++stops) {
    REQUIRE(stops < 20);
    RowCounter part(whole.rows / 6);
    is_done = index_library(library, method, part);
    rows += part.rows;
  }
  CHECK(stops > 2);
  CHECK(rows < 1.01 * whole.rows);
  CHECK((index_rows(library) == index_rows(unbroken)));
}

TEST_CASE("Rows that are added behind a stopped indexing are indexed too") {
  const Method method = load_method(builtin("2x2x2"), "layers");
  Library unbroken("");
  Library library("");
  for (Library* each : {&unbroken, &library}) {
    search(*each, {{Filter::max_pieces(method.moves, 5), 9}});
    RowCounter few(300);
    if (each == &library) REQUIRE_FALSE(index_library(library, method, few));
    search_all(*each, method, 6);
    RowCounter all;
    REQUIRE(index_library(*each, method, all));
  }
  CHECK((index_rows(library) == index_rows(unbroken)));
}

TEST_CASE("An index that is in a hurry leaves only large piles, and the next goes on", "[long]") {
  const Method method = load_method(cube(), "fast");
  Library library("");
  search_all(library, method, 6);
  ProcessTable processes(library, cube());
  const auto left_after = [&](double seconds) {
    return MethodIndex(processes, method, {}, false, seconds, MethodIndex::Depth::for_all)
        .rows_left_out();
  };
  const double first = left_after(0);
  CHECK(first > 0);
  CHECK(first < static_cast<double>(processes.by_length().at(6)));
  CHECK(left_after(0) < first);
  CHECK(left_after(HUGE_VAL) == 0);
  CHECK(left_after(0) == 0);
}

TEST_CASE("Nobody waits while millions of effects are read for a missing case", "[long]") {
  const Method method = parse_method(cube(), find_method(cube(), "cfop"), "R,L,U,D,F");
  Library library("");
  search(library, {{Filter::keep(method.moves, cube().layout().parse_pieces("f2l")), 9}});
  ProcessTable processes(library, cube());
  const auto missing_last_layers = [&] {
    return MethodIndex(processes, method, Stop()).coverage().back().missing;
  };
  const double missing = missing_last_layers();

  // Most crosses are missing, and any of these strings might do for one.
  std::mt19937_64 random(31);
  const MoveSet faces = MoveSet::usual(cube());
  std::vector<Word> words(2200000);
  for (Word& word : words) word = random_string(faces, 12, random);
  words.push_back(canonical_image(cube(),
                                  Word::of(parse_moves(cube(), "R U R' U R U' R' U R U2 R' U")),
                                  cube().symmetries().front(), false));
  {
    const Library::Writing writing(library, "test", Stop());
    processes.add_words(words);
  }
  RowCounter first;
  REQUIRE(index_library(library, method, first));
  RowCounter second;
  REQUIRE(index_library(library, method, second));
  CHECK(first.rows > 0);
  CHECK(second.rows == 0);
  const double put_off = MethodIndex(processes, method, Stop()).rows_put_off();
  CHECK(put_off > 2000000);
  CHECK(missing_last_layers() < missing);
  // A search's spare time goes on with them.
  CHECK(MethodIndex(processes, method, Stop(), false, 0, MethodIndex::Depth::for_all)
            .rows_left_out() > 2000000);
  CHECK(MethodIndex(processes, method, Stop()).rows_put_off() < put_off);
}

TEST_CASE("A stage that is grown on a large library reads none of its large piles", "[long]") {
  const Method method = load_method(builtin("2x2x2"), "layers");
  Library library("");
  search_all(library, method, 9);
  ProcessTable processes(library, method.puzzle());
  REQUIRE(std::ranges::any_of(processes.reader().piles(), &Pile::is_large));
  Progress quiet;
  grow_method(processes, method, {{Filter::none(method.moves)}}, quiet, Stop());
  const auto lengths_if = [&](bool has_read_large) {
    MethodIndex index(processes, method, Stop());
    std::map<std::pair<Key, Key>, size_t> lengths;
    for (const Step& step : method.stages.front().main_steps(method.puzzle().layout())) {
      const StepSummary summary = index.summary_of(step);
      CHECK(summary.is_full());
      CHECK((summary.bookmark(Piles::large).addition > 1) == has_read_large);
    }
    for (Query row(library.database(), "SELECT step, key, strings FROM step_case"); row.next();)
      lengths[{row.integer(0), row.integer(1)}] = processes.read_list(row.text(2)).front().size();
    return lengths;
  };
  const auto as_grown = lengths_if(false);
  // With no search to go by, as after a merge, it must read them.
  library.database().run_script("DELETE FROM step; DELETE FROM step_case");
  CHECK((lengths_if(true) == as_grown));
}

TEST_CASE("A large span's table is never loaded for a solve, and is made again after a merge",
          "[long]") {
  const Method method = parse_method(builtin("2x2x2"), {"five", R"(
name = "five"
[[stage]]
name = "five corners"
solve = "first-layer URF UBR"
at_a_time = 1
[[stage]]
name = "two corners"
solve = "ULB UFL"
)"});
  const Plan plan(method);
  const Plan::Span span = plan.spans_from(plan.start()).front();
  const Key key = SpanClassifier().classify(span.choice.step).key;
  const SearchJob limits{{Filter::none(method.moves)}};
  Progress quiet;
  Library grown("");
  ProcessTable processes(grown, method.puzzle());
  grow_method(processes, method, limits, quiet, Stop());
  grow_span(processes, method, span, key, limits, quiet, Stop());

  const auto summary_in = [&](ProcessTable& table, MethodIndex::Depth depth) {
    return MethodIndex(table, method, Stop(), true, HUGE_VAL, depth).summary_of(span.choice.step);
  };
  const StepSummary made = summary_in(processes, MethodIndex::Depth::for_missing_cases);
  CHECK(made.cases > kMostCasesOfSmallSpan);
  CHECK(made.is_full());
  CHECK(made.bookmark(Piles::small).addition == 0);

  Library merged("");
  merge(merged, grown, Stop());
  ProcessTable copied(merged, method.puzzle());
  CHECK(summary_in(copied, MethodIndex::Depth::for_missing_cases).filled == 1);
  update_known_indexes(copied, Stop(), HUGE_VAL);
  MethodIndex index(copied, method, Stop(), true);
  CHECK(index.summary_of(span.choice.step).is_full());
  CHECK(index.summary_of(span.choice.step).longest == made.longest);
  const Effect state = effect_of(method.puzzle(), "R U2 F' R2 U F2 R' U");
  CHECK_FALSE(index.strings_for(span.choice.step, state).empty());
}

TEST_CASE("Every built-in method passes the check that it is spared when it is used", "[long]") {
  for (const std::string& name : builtin_names("puzzles")) {
    for (const std::string& own : builtin_names("methods/" + name)) {
      INFO(name << " " << own);
      // A blindfold method has no other style, and no tables.
      const DataFile file = find_method(builtin(name), own);
      if (usual_style(file) == Style::human &&
          parse_method(builtin(name), file, "", Metric::htm, Style::human).is_blindfold())
        continue;
      Method method = parse_method(builtin(name), file);
      method.definition.clear();
      if (method.uses_library()) CHECK_NOTHROW(check_method(method));
    }
  }
}

}  // namespace twistbook::testing
