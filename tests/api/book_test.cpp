#include "api/twistbook.h"
#include "tests/support/catch.h"
#include "tests/support/child.h"

namespace twistbook::testing {
namespace {

class LevelCounter : public Progress {
 public:
  explicit LevelCounter(int wanted) : wanted_(wanted) {}

  void end_level(const std::string& /*title*/, const std::string& /*outcome*/) override {
    has_enough = ++levels_ >= wanted_;
  }

  std::atomic<bool> has_enough = false;

 private:
  int wanted_;
  std::atomic<int> levels_ = 0;
};

template <class Request>
std::string failure_of(Book& book, const Request& request) {
  try {
    book.run(request);
  } catch (const Failure& failure) {
    return failure.what();
  }
  return "";
}

}  // namespace

TEST_CASE("The first release's C++ calls give what they gave") {
  Book book("", "tetraminx");
  const std::vector<Book::Level> levels =
      book.search({.depth = 3, .keep = "", .max_pieces = {}, .moves = "", .seconds = 60});
  CHECK(
      (levels.back().length == 3 && levels.back().strings == 288 && levels.back().effects == 288));
  const Book::Result best =
      book.lookup({.cycles = "()", .moves = "", .ignore = "", .limit = 1, .seconds = 5}).at(0);
  CHECK((best.moves.empty() && best.length == 0 && best.proven_shortest));
  const Book::Solve solve = book.solve("U R", "optimal");
  CHECK((solve.solution == "R' U'" && solve.length == 2 && solve.hold.empty()));
  CHECK((solve.stages.at(0).moves == "R' U'" && solve.stages[0].is_in_order));
  CHECK_THROWS_AS(book.solve("Q"), Failure);
}

TEST_CASE("A book offers every job") {
  const Scratch scratch;
  Book book(scratch / "a.db", "tetraminx");
  service::ScrambleRequest scramble;
  scramble.seed = "book";
  const std::string moves = book.run(scramble).scrambles.at(0).moves;
  service::SolveRequest solve;
  solve.scramble = moves;
  service::ApplyRequest apply;
  apply.moves = moves + " " + book.run(solve).solution;
  CHECK(book.run(apply).solved);
  service::WaysRequest ways;
  ways.scramble = moves;
  CHECK(book.run(ways).complete);
  service::LookupRequest lookup;
  lookup.like = "U R U' R'";
  CHECK(book.run(lookup).results.at(0).length == 4);
  service::InsertRequest insert;
  insert.scramble = "L U R U' R'";
  insert.skeleton = "L'";
  CHECK(book.run(insert).results.at(0).length <= 5);

  service::GenerateRequest generate;
  generate.set = "3-cycles";
  CHECK(book.run(generate).lengths.begin()->first == 4);
  service::ImportRequest import;
  import.contents = "Sledge: R' L R L'\n";
  CHECK(book.run(import).imported == 1);
  CHECK(mentions(book.run(service::ExportRequest()).text, "Sledge"));

  Book other("");
  service::MergeRequest merge;
  merge.files = {scratch / "a.db"};
  CHECK(other.run(merge).added == book.run(service::StatsRequest()).library.processes);
  CHECK(other.run(service::VerifyRequest()).bad == 0);
}

TEST_CASE("A book's job can be watched and stopped, and its lines taken one by one") {
  const Scratch scratch;
  Book book("");
  service::SearchRequest search;
  search.keep = "f2l";
  search.time = 3600;
  LevelCounter counter(1);
  const service::SearchResult stopped = book.run(search, {&counter, Stop(counter.has_enough)});
  CHECK((stopped.outcome == service::Outcome::interrupted && !stopped.complete));

  write_file(scratch / "lines", "()\n(UF XX)\n");
  service::LookupRequest lookup;
  lookup.input = scratch / "lines";
  Words taken;
  book.run_each(lookup, [&](const service::LookupResult* result, const Failure* failure) {
    taken.push_back(result != nullptr ? std::to_string(result->results.at(0).length)
                                      : failure->what());
  });
  REQUIRE(taken.size() == 2);
  CHECK((taken[0] == "0" && taken[1].starts_with("line 2: ")));
  CHECK(mentions(failure_of(book, lookup), "`input` has a result for each line"));
}

TEST_CASE("A book checks a request as the other doors do, in its own words") {
  Book book("");
  service::SearchRequest search;
  search.depth = 99;
  CHECK(failure_of(book, search) == "`depth` must be a whole number from 0 to 38, not '99'");
  search.depth = 2;
  search.keep = "f2l";
  search.max_pieces = 3;
  CHECK(failure_of(book, search) == "`keep` excludes `max_pieces`");
}

}  // namespace twistbook::testing
