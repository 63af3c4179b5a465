#include "search/near/case_search.h"
#include "solver/grow/method_growth.h"
#include "solver/solve/method/case_counter.h"
#include "solver/solve/tables/step_classes.h"
#include "tests/support/catch.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

/// Grows a method, saving at every chance, and stops once it has begun so many.
class Interrupter : public Progress {
 public:
  explicit Interrupter(size_t lengths) : lengths_(lengths) {}

  GrowthReport grow(Library& library, const Method& method, int depth) {
    ProcessTable processes(library, method.puzzle());
    return grow_method(processes, method, {{Filter::none(method.moves), depth}, {}, 0}, *this,
                       Stop(stopping_));
  }
  void begin_level(const std::string& /*title*/, double /*probes*/,
                   double /*later_probes*/) override {
    stopping_ = ++begun_ == lengths_;
  }
  size_t begun() const { return begun_; }

 private:
  size_t lengths_;
  size_t begun_ = 0;
  std::atomic<bool> stopping_ = false;
};

int64_t draft_rows(Library& library) {
  return library.database().integer("SELECT count(*) FROM draft");
}

void check_resumes(const Method& method, int depth) {
  Library unbroken("");
  Interrupter patient(SIZE_MAX);
  const GrowthReport whole = patient.grow(unbroken, method, depth);
  Library library("");
  size_t finished = 0;
  size_t stops = 0;
  for (GrowthReport report{false}; !report.complete; ++stops) {
    REQUIRE(stops < patient.begun());
    Interrupter run(2 + patient.begun() / 7);
    report = run.grow(library, method, depth);
    finished += run.begun() - (report.complete ? 0 : 1);
    if (report.complete) CHECK(report.deepest == whole.deepest);
  }
  CHECK(stops > 2);
  CHECK(finished == patient.begun());
  CHECK((contents(library) == contents(unbroken)));
  CHECK(draft_rows(library) == 0);
}

}  // namespace

TEST_CASE("A method's search that is stopped repeats only the length in hand") {
  check_resumes(load_method(builtin("2x2x2"), "layers"), 7);
}

TEST_CASE("Stages of many steps, and their fallbacks, resume to the rows of an unbroken search",
          "[long]") {
  check_resumes(load_method(cube(), "roux"), kMaxDepth);
  check_resumes(load_method(cube(), "fast"), 7);
}

TEST_CASE("Saved blocks of a length are skipped only if they were cut by the same ball") {
  const Puzzle& puzzle = builtin("2x2x2");
  const Method method = load_method(puzzle, "layers");
  const StepClass step = StepClassifier(method.moves)
                             .classify(method.stages.front().main_steps(puzzle.layout()).front());
  const double cases = CaseCounter(method.moves).cases(step.before, step.after);
  LengthProgress paused;
  const auto filled_from = [&](const LengthProgress& start) {
    CaseTable table(step, {cases});
    Progress quiet;
    LengthProgress progress = start;
    CaseSearch(method.moves, table, 1, true, size_t{1} << 30)
        .search(3, "", {progress, [&] { paused = progress; }, quiet, Stop()});
    return table.summary().filled;
  };
  const uint64_t all = filled_from({});
  const LengthProgress done = paused;
  CHECK(all > 0);
  CHECK(filled_from(done) == 0);
  CHECK(filled_from({done.radius + 1, done.part, done.blocks}) == all);
}

TEST_CASE("A stage does not resume from strings that are damaged") {
  const Method method = load_method(builtin("2x2x2"), "layers");
  Library library("");
  REQUIRE_FALSE(Interrupter(5).grow(library, method, 7).complete);
  REQUIRE(draft_rows(library) > 0);
  library.database().run_script("UPDATE draft SET strings = ''");
  check_error(ErrorKind::storage, "saved strings of a step are missing",
              [&] { Interrupter(5).grow(library, method, 7); });
}

}  // namespace twistbook::testing
