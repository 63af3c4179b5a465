#include <csignal>

#include "service/kept_progress.h"
#include "tests/support/program.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

const Words kJoined = {"search", "--keep", "f2l", "--depth", "13", "--per-effect", "3"};
const Words kEverything = {"search", "--keep", "f2l", "--depth", "13", "--per-effect", "all"};
const Words kUnfiltered = {"search", "--depth", "6"};
/// Saves so often that a search of a second has many checkpoints.
const Launch kHasty{{"TWISTBOOK_CHECKPOINT=20ms"}};

struct Unbroken {
  explicit Unbroken(const Words& search) {
    const Program program;
    const Outcome outcome = program.run(search + Words{"--json"}, kHasty);
    seconds = outcome.seconds;
    levels = Json::parse(outcome.out)["levels"];
    rows = contents(program.db());
    bytes = std::filesystem::file_size(program.db());
  }

  double seconds;
  Json levels;
  std::vector<std::string> rows;
  uint64_t bytes;
};

void check_ends_as(const Program& program, const Words& search, const Unbroken& unbroken) {
  const Json last = program.ask(search);
  CHECK(last["complete"] == true);
  CHECK(last["levels"] == unbroken.levels);
  CHECK((contents(program.db()) == unbroken.rows));
  CHECK(program.ask({"verify"})["bad"] == 0);
}

/// Kills a search at random moments, each run with other threads and memory, until `kills` have hit
/// it at work. Whenever it gets to its end, `on_end` must check the library, which is then removed.
void kill_repeatedly(const Program& program, const Words& search, int kills, double seconds,
                     const std::function<void()>& on_end, const char* least_memory = "70M") {
  std::mt19937_64 random(10);
  while (kills > 0) {
    const Words resources = {"--threads", std::to_string(1 + random() % 3), "--memory",
                             random() % 2 == 0 ? least_memory : "1G"};
    Child child(program.command(search + resources), kHasty);
    sleep_seconds(seconds * static_cast<double>(random() % 1000) / 2000);
    child.signal(SIGKILL);
    const Outcome outcome = child.wait();
    INFO(outcome.err);
    REQUIRE((outcome.status == -SIGKILL || outcome.status == 0));
    kills -= outcome.status == -SIGKILL ? 1 : 0;
    if (outcome.status != 0 && kills > 0) continue;
    on_end();
    std::filesystem::remove(program.db());
  }
}

}  // namespace

TEST_CASE("A search killed at 20 random moments ends with the rows of an unbroken one", "[long]") {
  for (const Words& search : {kJoined, kEverything, kUnfiltered}) {
    const Unbroken unbroken(search);
    const Program program;
    kill_repeatedly(program, search, 20, unbroken.seconds,
                    [&] { check_ends_as(program, search, unbroken); });
  }
}

TEST_CASE("A method's search killed at random moments ends with the rows of an unbroken one",
          "[long]") {
  const Words search = {"search", "--method", "roux"};
  const Unbroken unbroken(search);
  const Program program;
  kill_repeatedly(
      program, search, 10, unbroken.seconds, [&] { check_ends_as(program, search, unbroken); },
      "1G");
}

TEST_CASE("Three shards, each killed at random moments, merge to the rows of an unbroken search",
          "[long]") {
  const Unbroken unbroken(kJoined);
  const Program merged;
  Words files;
  for (const char* shard : {"2/3", "0/3", "1/3"}) {
    const Program program;
    const Words search = kJoined + Words{"--shard", shard};
    files.push_back(merged.scratch() / fmt::format("{}.db", files.size()));
    kill_repeatedly(program, search, 7, unbroken.seconds, [&] {
      program.ask(search);
      std::filesystem::copy_file(program.db(), files.back(),
                                 std::filesystem::copy_options::overwrite_existing);
    });
  }
  merged.ask({"merge", files[0], files[1]});
  CHECK(merged.ask({"stats"})["searches"][0]["complete"] == false);
  merged.ask(Words{"merge"} + files);
  CHECK((contents(merged.db()) == unbroken.rows));
  CHECK(merged.ask(kJoined)["probes"] == 0);
}

TEST_CASE("A search that fills the disk at random sizes says so, and ends with the same rows",
          "[long]") {
  std::mt19937_64 random(11);
  for (const Words& search : {kJoined, kUnfiltered}) {
    const Unbroken unbroken(search);
    const Program program;
    std::vector<uint64_t> limits(20);
    std::ranges::generate(limits, [&] { return 4096 + random() % (unbroken.bytes / 2); });
    std::ranges::sort(limits);
    for (const uint64_t limit : limits)
      program.check_refusal(search, 3, "storage", "the disk is full",
                            {kHasty.environment, "", limit});
    check_ends_as(program, search, unbroken);
  }
}

TEST_CASE("A long search still says what it is looking for while it pauses to save", "[long]") {
  service::KeptProgress progress;
  const auto title_after_pause = [&] {
    sleep_seconds(0.6);
    progress.begin_level("saving", kUnknownWork, 0);
    return progress.read().title;
  };
  progress.begin_level("looking", 2, 0);
  sleep_seconds(8);
  progress.advance(1);
  CHECK(title_after_pause() == "looking");
  progress.advance(1);
  CHECK(title_after_pause() == "saving");
}

TEST_CASE("Ctrl-C and SIGTERM save the work so far") {
  for (const int signal : {SIGINT, SIGTERM}) {
    const Program program;
    Child child(program.command({"search", "--keep", "f2l", "--depth", "20", "--json"}));
    REQUIRE(child.wait_for_message("length 11:"));
    child.signal(signal);
    const Outcome outcome = child.wait();
    CHECK(outcome.status == 130);
    CHECK(Json::parse(outcome.out)["complete"] == false);
    CHECK(program.ask({"search", "--keep", "f2l", "--depth", "11"})["probes"] == 0);
  }
}

TEST_CASE("With --time and no depth a search deepens until then, and a stopped count resumes") {
  const Program program;
  const Json stopped = program.ask({"search", "--keep", "f2l", "--time", "0.5s", "--count-only"});
  CHECK(stopped["complete"] == false);
  REQUIRE(stopped["levels"].size() > 6);
  const Json again = program.ask({"search", "--keep", "f2l", "--count-only", "--depth",
                                  std::to_string(stopped["levels"].size() - 1)});
  CHECK(again["levels"] == stopped["levels"]);
  CHECK(again["probes"] == 0);
  CHECK(program.ask({"stats"})["processes"] == 0);
  CHECK(program.ask({"search", "--moves", "F2,R2,U2", "--time", "1h"})["complete"] == true);
}

TEST_CASE("Readers work during a search, and a second writer is told why it cannot", "[long]") {
  const Program program;
  program.ask({"search", "--method", "fast", "--depth", "10"});
  Child search(program.command({"search", "--keep", "f2l", "--depth", "20", "--threads", "1",
                                "--memory", "300M"}),
               kHasty);
  REQUIRE(search.wait_for_message("length 12:"));
  CHECK(program.ask({"lookup", "(UF UR UB)"})["results"][0]["proven_shortest"] == true);
  CHECK(program.ask({"lookup", "--like", "R U F D B"})["results"][0]["length"] == 5);
  CHECK(program.ask({"solve", "R U F D B L2 U F'", "--no-grow"})["length"] > 0);
  CHECK(program.ask({"stats"})["searches"][0]["finished_to"] >= 12);
  program.check_refusal({"search", "--depth", "3"}, 3, "storage",
                        "being written by another process (search, process id");
  CHECK(search.is_running());
}

TEST_CASE("A search stays within --memory", "[long]") {
  for (const Words& search : {Words{"--keep", "f2l", "--depth", "15"}, Words{"--depth", "7"}}) {
    const Outcome outcome =
        Program().run(Words{"search", "--memory", "200M", "--threads", "2"} + search);
    CHECK(outcome.status == 0);
    CHECK(outcome.peak_bytes < (uint64_t{220} << 20));
  }
}

TEST_CASE("A dry run estimates, and writes nothing") {
  const Program program;
  const Json estimate =
      program.ask({"search", "--depth", "8", "--dry-run", "--memory", "1G"})["estimate"];
  CHECK(estimate["rows"] > 14000000);
  CHECK(estimate["rows"] < 17000000);
  CHECK(estimate["memory_bytes"] <= 1 << 30);
  CHECK(estimate["disk_bytes"] > estimate["rows"]);
  CHECK(estimate["seconds"] > 0);
  CHECK_FALSE(std::filesystem::exists(program.db()));
}

}  // namespace twistbook::testing
