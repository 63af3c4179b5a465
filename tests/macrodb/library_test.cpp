#include <filesystem>

#include "macrodb/ledger.h"
#include "macrodb/merge.h"
#include "macrodb/pile_writer.h"
#include "macrodb/verify.h"
#include "notation/move_list.h"
#include "notation/move_text.h"
#include "search/chooser.h"
#include "solver/grow/forecast.h"
#include "solver/grow/recorder.h"
#include "solver/lookup/stored_answers.h"
#include "tests/support/catch.h"
#include "tests/support/child.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

Request f2l(int depth, unsigned per_effect = 8) {
  return {keep(MoveSet::usual(cube()), "f2l"), depth, per_effect};
}

int bound(Library& library, const MoveSet& moves, const std::string& like) {
  ProcessTable processes(library, cube());
  return StoredAnswers(processes, moves).about(effect_of(cube(), like), 1).lower_bound;
}

const std::string kEdgeCycle = "R2 U' F B' R2 F' B U' R2";

}  // namespace

TEST_CASE("A string and all its images are one row, which plain SQL can read") {
  Library library("");
  search(library, {f2l(6)});
  std::vector<std::string> rows;
  for (Query row(
           library.database(),
           "SELECT length || ': ' || moves || ': ' || pieces FROM readable_process ORDER BY 1");
       row.next();) {
    rows.emplace_back(row.text(0));
  }
  REQUIRE(rows.size() == 4);
  CHECK(rows[2] == "1: U: UF UR UB UL URF UBR ULB UFL");
  CHECK(rows[3].starts_with("6: U R F R' F' U': "));
}

TEST_CASE("A row records its lengths and its net rotation") {
  Library library("");
  search(library, {{Filter::none(parse_move_set(cube(), "M2", Metric::stm)), 1}});
  Query row(library.database(),
            "SELECT printf('%s %d %d %d %s', moves, length, qtm, stm, rotation) FROM "
            "readable_process WHERE "
            "length > 0");
  REQUIRE(row.next());
  CHECK(row.text(0) == "E2 2 4 1 y2");
}

TEST_CASE("Searching deeper does only the new work, and ends with the same rows") {
  for (const Request& request : {f2l(11), Request{Filter::none(MoveSet::usual(cube())), 5}}) {
    Library whole("");
    const SearchReport expected = search(whole, {request});
    Library stepwise("");
    Request shallower = request;
    --shallower.depth;
    const double first = search(stepwise, {shallower}).probes;
    const SearchReport second = search(stepwise, {request});
    CHECK(second.probes < expected.probes);
    CHECK(std::abs(first + second.probes - expected.probes) < 1);
    CHECK(effects_of(second) == effects_of(expected));
    CHECK(search(stepwise, {request}).probes == 0);
    CHECK((contents(stepwise) == contents(whole)));
  }
}

TEST_CASE("Rows do not depend on how often a search saves, and another search's rows stay") {
  Library calm("");
  Library hasty("");
  search(calm, {{keep(parse_move_set(cube(), "R,U"), "f2l"), 13}});
  search(hasty, {{keep(parse_move_set(cube(), "R,U"), "f2l"), 13}});
  const MoveSet two_faces = parse_move_set(cube(), "R,U");
  search(calm, {f2l(12, 1)});
  search(hasty, {f2l(12, 1), {}, 0.001});
  CHECK((contents(calm) == contents(hasty)));
  ProcessTable processes(calm, cube());
  const std::vector<Word> kept =
      processes.strings_performing(effect_of(cube(), kEdgeCycle), two_faces, 1);
  REQUIRE(kept.size() == 1);
  CHECK(kept[0].size() == 11);
}

TEST_CASE("Writing notes which known cases got shorter") {
  Library library("");
  search(library, {{keep(parse_move_set(cube(), "R,U"), "f2l"), 11}});
  ProcessTable processes(library, cube());
  Progress quiet;
  run_search(processes, {f2l(9)}, quiet, Stop());
  const Place cycle = processes.codec().place_of(effect_of(cube(), kEdgeCycle));
  CHECK(std::ranges::any_of(processes.gains().examples, [&](const Gains::Shortened& example) {
    return processes.codec().process_of(example.word).place == cycle && example.was == 11 &&
           example.now == 9;
  }));
}

TEST_CASE("A proof holds for one metric, and for moves within the search's") {
  Library library("");
  search(library, {f2l(7)});
  CHECK(bound(library, MoveSet::usual(cube()), kEdgeCycle) == 8);
  search(library, {f2l(10)});
  CHECK(bound(library, MoveSet::usual(cube()), "z " + kEdgeCycle + " z'") == 9);
  CHECK(bound(library, parse_move_set(cube(), "R,U"), kEdgeCycle) == 9);
  CHECK(bound(library, parse_move_set(cube(), "R,U,M"), kEdgeCycle) == 1);
  CHECK(bound(library, MoveSet::usual(cube(), Metric::qtm), kEdgeCycle) == 1);
  CHECK(bound(library, MoveSet::usual(cube()), "R U F D") == 1);
}

TEST_CASE(
    "Shards add up and merge to the whole, in any order, and prove nothing until all are in") {
  const MoveSet moves = MoveSet::usual(cube());
  for (const Request& request :
       {f2l(11, 2), f2l(10, Request::kAll), Request{Filter::none(moves), 5},
        Request{Filter::max_pieces(moves, 3), 9}}) {
    Library whole("");
    const SearchReport expected = search(whole, {request});
    std::array shards = {Library(""), Library(""), Library("")};
    Counts sums(expected.levels.size());
    for (size_t i = 0; i < shards.size(); ++i) {
      std::ranges::transform(sums, strings_of(search(shards.at(i), {request, {i, 3}})),
                             sums.begin(), std::plus());
    }
    CHECK(sums == strings_of(expected));

    Library forward("");
    Library backward("");
    for (const size_t i : std::array<size_t, 3>{0, 2, 0}) merge(forward, shards.at(i), Stop());
    for (const size_t i : std::array<size_t, 2>{2, 0}) merge(backward, shards.at(i), Stop());
    CHECK((contents(forward) == contents(backward)));
    CHECK(bound(forward, moves, kEdgeCycle) < bound(whole, moves, kEdgeCycle));
    merge(forward, shards[1], Stop());
    merge(backward, whole, Stop());
    CHECK(merge(forward, shards[0], Stop()) == 0);
    CHECK((contents(forward) == contents(whole)));
    CHECK((contents(backward) == contents(whole)));
    CHECK(bound(forward, moves, kEdgeCycle) == bound(whole, moves, kEdgeCycle));
  }
}

TEST_CASE("Verify finds any wrong row, and merge takes nothing from its library") {
  using Harm = std::function<void(ProcessTable&)>;
  const auto by_sql = [](const char* sql) -> Harm {
    return [sql](ProcessTable& processes) { processes.library().database().run_script(sql); };
  };
  // These are sealed, as a fault of our own would be.
  const auto by_adding = [](const std::function<void(Process&)>& change) -> Harm {
    return [change](ProcessTable& processes) {
      Process process = processes.codec().process_of(Word::of(parse_moves(cube(), "U")));
      change(process);
      PileWriter writer(processes, {0, {}, process.shelf});
      writer.add(process);
      update_catalogue(processes, {writer.finish()});
    };
  };
  const std::vector<Harm> harms = {
      by_sql("UPDATE block SET data = x'00' || data WHERE id = (SELECT max(id) FROM block)"),
      by_sql("UPDATE block SET data = (SELECT data FROM block ORDER BY id LIMIT 1) "
             "WHERE id = (SELECT max(id) FROM block)"),
      by_sql("UPDATE block SET start = x'7f' WHERE id = (SELECT max(id) FROM block)"),
      by_sql("DELETE FROM block WHERE id = (SELECT max(id) FROM block)"),
      by_sql("INSERT INTO block SELECT max(id) + 1, pile, x'7f', data FROM block"),
      by_sql("DELETE FROM catalogue"),
      by_sql("UPDATE catalogue SET piles = substr(piles, 1, 60)"),
      by_sql("DELETE FROM unit WHERE length = 6"),
      by_adding([](Process& /*twice*/) {}),
      by_adding([](Process& process) { ++process.place.spot; }),
      by_adding([](Process& process) { process.string[1] = 1; })};
  for (size_t which = 0; which < harms.size(); ++which) {
    INFO("harm " << which);
    Library library("");
    search(library, {f2l(8)});
    CHECK(verify(library, Stop()).bad == 0);
    ProcessTable processes(library, cube());
    harms[which](processes);
    CHECK(verify(library, Stop()).bad == 1);
    Library target("");
    check_error(ErrorKind::storage, "none of it was merged",
                [&] { merge(target, library, Stop()); });
    CHECK(contents(target).empty());
  }
}

TEST_CASE("The log stays short while another connection holds an old state", "[long]") {
  const Scratch scratch;
  const std::string path = scratch / "library.db";
  std::optional<Library> reader;
  std::optional<Query> reading;
  uint64_t longest = 0;
  Library library(path, [&](const std::string& remark) {
    CHECK(mentions(remark, "waiting"));
    longest = std::filesystem::file_size(path + "-wal");
    reading.reset();
  });
  const Library::Writing writing(library, "test", Stop());
  library.write([&] {
    library.database().run_script(
        "CREATE TABLE filler (bytes); INSERT INTO filler VALUES (1), (2)");
  });
  reading.emplace(reader.emplace(path).database(), "SELECT * FROM filler").next();
  for (int i = 0; i < 12; ++i)
    library.write(
        [&] { library.database().run("INSERT INTO filler VALUES (zeroblob(10000000))"); });
  CHECK_FALSE(reading);
  CHECK(longest < 80000000);
}

TEST_CASE("An estimate of rows is near what a search then stores") {
  Library library("");
  const SearchJob job{f2l(12, Request::kAll)};
  const Estimate estimate = estimate_search(library, job, HUGE_VAL, Stop(), 9);
  CHECK(would_fill_disk(library, job, 100000, Stop()));
  CHECK_FALSE(would_fill_disk(library, job, 1e12, Stop()));
  search(library, job);
  const auto rows =
      static_cast<double>(library.database().integer("SELECT count(*) FROM readable_process"));
  CHECK(estimate_search(library, job, 0.02, Stop()).rows == 0);
  CHECK(estimate.measured_to == 9);
  CHECK(estimate.rows > rows / 3);
  CHECK(estimate.rows < rows * 3);
}

TEST_CASE("A library of format 1 opens whole, and its searches go on") {
  const Scratch scratch;
  std::filesystem::copy_file(TWISTBOOK_SOURCE "/tests/fixtures/format-1.sqlite",
                             scratch / "old.db");
  Library library(scratch / "old.db");
  const Verdict verdict = verify(library, Stop());
  CHECK(verdict.bad == 0);
  CHECK(verdict.checked > 200);
  for (const char* name : {"3x3x3", "2x2x2", "tetraminx"})
    CHECK(library.find_puzzle(builtin(name)) != 0);
  // It holds a search to length 9, and one of two shards of length 10.
  const SearchReport finished = search(library, {f2l(9)});
  CHECK(finished.probes == 0);
  CHECK(strings_of(finished) == strings_of(search(f2l(9))));
  CHECK(effects_of(finished) == effects_of(search(f2l(9))));
  CHECK(effects_of(search(library, {f2l(10)})).back() == 1102);
  CHECK(strings_of(search(library, {f2l(10)})).back() == 15432);
  CHECK(verify(library, Stop()).bad == 0);

  // A length that was taken over has no units, so it must agree with the old search's totals.
  REQUIRE(
      library.database().run(
          "UPDATE level SET effects = 1, seal = seal((SELECT seal FROM search WHERE id = search), "
          "length, units, strings, 1) WHERE length = 8 AND search = (SELECT max(id) FROM "
          "search)") == 1);
  CHECK(verify(library, Stop()).bad == 1);
}

TEST_CASE("A pass that is too large to save does not swell the log past the library's limit") {
  const Scratch scratch;
  Library library(scratch / "library.db");
  library.limit_disk({.most = 4000000});
  const Library::Writing writing(library, "test", Stop());
  ProcessTable processes(library, cube());
  const Request request{Filter::none(MoveSet::usual(cube())), 8};
  const auto enumerator = make_enumerator(request);
  Recorder recorder(processes, request, *enumerator, {1000000, 1000, false, Stop()});
  recorder.begin_level(8);
  for (uint64_t task = 0; task < 400; ++task)
    recorder.keep({1, 0, 0, task, std::vector<uint8_t>(100000)});
  check_error(ErrorKind::storage, "as large as it may be", [&] { recorder.flush(); });
  CHECK(library.bytes() < 8000000);
}

TEST_CASE("A search with no filter saves its pass half way, and trusts only sealed parts") {
  struct Interrupter : Progress {
    void begin_level(const std::string& title, double probes, double /*later*/) override {
      left = title == "looking for 6-move strings" ? probes / 4 : HUGE_VAL;
    }
    void advance(double probes) override {
      if (left.fetch_sub(probes) < probes) flag = true;
    }
    std::atomic<double> left = 0;
    std::atomic<bool> flag = false;
  } interrupter;
  const SearchJob job{{Filter::none(MoveSet::usual(builtin("pyraminx"))), 6}, {}, 1e-6};
  Library library("");
  ProcessTable processes(library, builtin("pyraminx"));
  const auto parts = [&] { return library.database().integer("SELECT count(*) FROM pass_part"); };
  REQUIRE_FALSE(run_search(processes, job, interrupter, Stop(interrupter.flag)).complete);
  REQUIRE(parts() > 1);
  library.database().run_script("UPDATE pass_part SET strings = x'' WHERE task % 2 = 0");

  Library unbroken("");
  CHECK(effects_of(search(library, job)) == effects_of(search(unbroken, {job.request})));
  CHECK((contents(library) == contents(unbroken)));
  CHECK(parts() == 0);
}

}  // namespace twistbook::testing
