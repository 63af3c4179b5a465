#include <csignal>

#include "base/text.h"
#include "macrodb/library.h"
#include "tests/support/program.h"
#include "tests/support/small_methods.h"

namespace twistbook::testing {
namespace {

const Words kGrowTetraminx = {"grow", "--puzzle", "tetraminx", "--time", "10m"};

double mean_of(const Program& program, const Words& options) {
  return program.ask(Words{"stats"} + tetraminx_in_three_stages(program.scratch()) +
                     options)["sample"]["mean"];
}

}  // namespace

TEST_CASE("grow shortens solves until nothing can, and keeps a history", "[long]") {
  const Program program;
  const Words method = tetraminx_in_three_stages(program.scratch());
  const Words grow = Words{"grow", "--time", "10m"} + method;
  CHECK(mentions(program.ask(grow + Words{"--dry-run"})["next"], "no string yet"));
  CHECK_FALSE(std::filesystem::exists(program.db()));

  const Json night = program.ask(grow);
  CHECK(night["after"].get<double>() + 2 < night["before"].get<double>());
  CHECK(night["ended"] == "exhausted");
  CHECK(mentions(night["next"], "cannot help"));
  CHECK(night["methods"][0]["finds"].at(0)["saved"] > 0);
  const Json stats =
      program.ask({"stats", "--puzzle", "tetraminx", "--plot", program.scratch() / "plot.svg"});
  CHECK(stats["processes"] == night["added"]);
  REQUIRE(stats["runs"].size() == 1);
  CHECK(stats["runs"][0]["added"] == night["added"]);
  CHECK(stats["runs"][0]["means"][0]["after"] == night["after"]);
  CHECK(mentions(read_file(program.scratch() / "plot.svg"), "<polyline"));
  CHECK(mean_of(program, {}) + 2 < mean_of(program, {"--no-spans"}));

  const Json again = program.ask(grow);
  CHECK((again["added"] == 0 && again["before"] == night["after"] &&
         again["after"] == night["after"]));
  CHECK(program.ask({"verify"})["bad"] == 0);

  program.ask({"search", "--puzzle", "tetraminx", "--method", "optimal"});
  const Json compared =
      program.ask(Words{"stats"} + method + Words{"--method", "optimal"})["methods"];
  // The rest is then shortest, but the first stage is a stage of its own, and costs about a move.
  CHECK(compared.at(0)["mean"].get<double>() < compared.at(1)["mean"].get<double>() + 1.15);
}

TEST_CASE("grow shortens solves of the 3x3x3 beyond what its stages give", "[long]") {
  const Program program;
  program.ask({"search", "--method", "fast"});
  const auto mean = [&]() -> double {
    return program.ask({"stats", "--method", "fast", "--seed", "unseen"})["sample"]["mean"];
  };
  const double before = mean();
  // Bounded by its size, so that a slow machine finds as much.
  const Json night = program.ask({"grow", "--method", "fast", "--time", "20m", "--disk", "40M"});
  CHECK(night["ended"] == "disk");
  CHECK(night["after"].get<double>() + 2 < night["before"].get<double>());
  CHECK(mean() + 2 < before);
}

TEST_CASE("Shards of a night merge into a whole one, through cluster's scripts", "[long]") {
  const Program program;
  const std::string dir = program.scratch() / "night";
  const Words cluster = Words{"cluster", "--time", "10m", "--shards", "2", "--dir", dir} +
                        tetraminx_in_three_stages(program.scratch());
  CHECK(program.ask(cluster + Words{"--dry-run"})["unfinished"] == Json{0, 1});
  for (const char* task : {"SLURM_ARRAY_TASK_ID=0", "SLURM_ARRAY_TASK_ID=1"})
    REQUIRE(run({"sh", dir + "/shard.sh"}, {.environment = {task}}).status == 0);
  CHECK(program.ask(cluster)["complete"] == true);
  CHECK(mean_of(program, {}) + 2 < mean_of(program, {"--no-spans"}));
  CHECK(program.ask({"verify"})["bad"] == 0);
}

TEST_CASE("grow stops for a full disk or a signal, and goes on from there", "[long]") {
  const Program program;
  const Words grow = Words{"grow", "--time", "10m"} + tetraminx_in_three_stages(program.scratch());
  const Json cramped = program.ask(grow + Words{"--disk", "100K"});
  CHECK((cramped["ended"] == "disk" && cramped["added"] == 0));
  {
    Child child(program.command(grow));
    REQUIRE(child.wait_for_message(": about "));
    child.signal(SIGINT);
    CHECK(child.wait().status == 130);
  }
  const Json night = program.ask(grow);
  CHECK(night["ended"] == "exhausted");
  CHECK(night["after"] < 9.0);
}

TEST_CASE("grow and search say when more searching cannot help") {
  const Program program;
  CHECK(mentions(program.ask(kGrowTetraminx + Words{"--no-spans"})["next"],
                 "unless you give --spans"));
  CHECK(mentions(program.run({"search", "--puzzle", "tetraminx", "--method", "layers"}).err,
                 "cannot shorten any solve"));
  const Words search = {"search", "--moves", "U2,R2", "--keep", "corners", "--depth"};
  CHECK_FALSE(mentions(program.run(search + Words{"6"}).err, "warning"));
  CHECK(mentions(program.run(search + Words{"12"}).err, "cannot shorten any solve"));
  program.check_refusal({"grow"}, 2, "bad_input", "needs --time");
}

TEST_CASE("A search leaves the index of each method that is in use up to date") {
  const Program program;
  program.ask({"search", "--method", "beginner", "--depth", "6"});
  program.ask({"search", "--max-pieces", "3", "--depth", "9"});
  Library library(program.db());
  CHECK(library.database().integer("SELECT min(addition) FROM bookmark WHERE NOT large") ==
        library.database().integer("SELECT max(last) FROM era"));
}

TEST_CASE("stats solves the user's own scrambles") {
  const Program program;
  program.ask({"search", "--puzzle", "tetraminx", "--depth", "3"});
  const Words stats = {"stats", "--puzzle", "tetraminx", "--method", "optimal", "--input", "-"};
  CHECK(program.ask(stats, {.input = "U\nU R L\n"})["sample"]["mean"] == 2);
  program.check_refusal(stats, 2, "bad_input", "line 2", {.input = "U\nU Q\n"});
}

}  // namespace twistbook::testing
