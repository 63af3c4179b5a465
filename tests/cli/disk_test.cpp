// One rule for all that writes, and none for what only reads.
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/cache_folder.h"
#include "base/text_file.h"
#include "tests/support/program.h"
#include "tests/support/small_disk.h"
#include "tests/support/small_methods.h"

namespace twistbook::testing {
namespace {

constexpr uint64_t kOneMegabyte = 1 << 20;

Outcome run_on(const SmallDisk& disk, const Words& arguments,
               const std::string& db = "library.db") {
  return disk.run(Words{TWISTBOOK_PROGRAM} + arguments + Words{"--db", disk / db});
}

}  // namespace

#define REQUIRE_MOUNTED(disk)                            \
  if (!(disk).is_mounted()) {                            \
    WARN("this system lets no test mount a small disk"); \
    return;                                              \
  }

TEST_CASE("A week of nights takes a third of the disk, and leaves room to repair", "[long]") {
  const SmallDisk disk(45);
  REQUIRE_MOUNTED(disk)
  const auto size = [&] { return file_bytes(disk.seen("library.db")); };
  const Outcome searched = run_on(disk, {"search", "--time", "8h"});
  CHECK((searched.status == 3 && mentions(searched.err, "as large as it may be")));
  CHECK(size() > 10 * kOneMegabyte);
  const Scratch files;
  const Words grow = Words{"grow", "--time", "8h", "--json"} + tetraminx_in_three_stages(files);
  for (int night = 0; night < 7; ++night) {
    const Outcome grown = run_on(disk, grow);
    INFO(grown.err);
    REQUIRE(grown.status == 0);
    CHECK(Json::parse(grown.out)["ended"] == "disk");
  }
  // The index of the last night may pass the third by a little.
  CHECK(size() < 17 * kOneMegabyte);

  write_file(files / "mine.txt", "Sune: R U R' U R U2 R'\n");
  CHECK(run_on(disk, {"import", files / "mine.txt"}).status == 0);
  const Outcome repaired = run_on(disk, {"verify", "--repair", "--json"});
  REQUIRE(repaired.status == 0);
  CHECK(Json::parse(repaired.out)["bad"] == 0);
  CHECK(disk.free_bytes() > 10 * kOneMegabyte);
}

TEST_CASE("Shards on one disk leave room to be merged on it", "[long]") {
  const SmallDisk disk(40);
  REQUIRE_MOUNTED(disk)
  Words merge = {"merge"};
  for (const std::string shard : {"0", "1", "2"}) {
    const Outcome outcome =
        run_on(disk, {"search", "--time", "8h", "--shard", shard + "/3"}, shard);
    CHECK(mentions(outcome.err, "as large as it may be"));
    merge.push_back(disk / shard);
  }
  CHECK(disk.free_bytes() > 28 * kOneMegabyte);
  CHECK(run_on(disk, merge).status == 0);
  CHECK(disk.free_bytes() > 2 * file_bytes(disk.seen("library.db")));
}

TEST_CASE("On a full disk a library is read and verified, and a write is refused", "[linux]") {
  const SmallDisk disk(8);
  REQUIRE_MOUNTED(disk)
  const Scratch elsewhere;
  write_file(elsewhere / "mine.txt", "Sune: R U R' U R U2 R'\n");
  REQUIRE(run_on(disk, {"import", elsewhere / "mine.txt"}).status == 0);
  REQUIRE(run_on(disk, {"search", "--max-pieces", "3", "--depth", "8"}).status == 0);
  disk.fill();
  REQUIRE(disk.free_bytes() == 0);
  for (const Words& reading : std::vector<Words>{{"stats"},
                                                 {"list"},
                                                 {"verify"},
                                                 {"lookup", "--like", "R U R' U R U2 R'"},
                                                 {"lookup", "--like", "R U F2 D' L"},
                                                 {"export", "--output", elsewhere / "mine.csv"},
                                                 {"export", "--output", elsewhere / "mine.xlsx"}}) {
    const Outcome outcome = run_on(disk, reading);
    INFO(reading.back() << ": " << outcome.err);
    CHECK(outcome.status == 0);
  }
  const Outcome copied =
      run_on(disk, {"verify", "--repair", "--output", elsewhere / "a.db", "--json"});
  CHECK(Json::parse(copied.out)["bad"] == 0);
  const Words import = {"import", elsewhere / "mine.txt", "--sheet", "again"};
  const Outcome refused = run_on(disk, import);
  CHECK((refused.status == 3 && mentions(refused.err, "the disk is full")));
  std::filesystem::remove(disk.seen("filler"));
  CHECK(run_on(disk, import).status == 0);
}

TEST_CASE("A library never passes the size that is given for it") {
  const Program program;
  const Json night = program.ask({"grow", "--time", "10m", "--disk", "512K"});
  CHECK(night["ended"] == "disk");
  const Json stats = program.ask({"stats"});
  CHECK(night["added"] == stats["processes"].get<int>() - stats["provisional"].get<int>());
  CHECK(file_bytes(program.db()) <= kOneMegabyte / 2);

  program.check_refusal({"search", "--time", "8h", "--disk", "1M"}, 3, "storage", "which is 1");
  CHECK(file_bytes(program.db()) > kOneMegabyte / 2);
  CHECK(file_bytes(program.db()) <= kOneMegabyte);
  CHECK(program.ask({"verify"})["bad"] == 0);

  const Program other;
  other.check_refusal({"merge", program.db(), "--disk", "512K"}, 3, "storage",
                      "as large as it may");
  CHECK(file_bytes(other.db()) <= kOneMegabyte / 2);
}

TEST_CASE("The cache evicts the table used longest ago, and sweeps what killed runs left") {
  namespace fs = std::filesystem;
  const Scratch folder;
  const auto table = [&](uint64_t name) { return cache_path(folder.path(), name); };
  for (const int name : {1, 2, 3}) {
    write_file(table(static_cast<uint64_t>(name)), std::string(1000, 'x'));
    fs::last_write_time(table(static_cast<uint64_t>(name)),
                        fs::file_time_type::clock::now() - std::chrono::hours(10 - name));
  }
  const Words others = {folder / "notes.table", table(4) + "-mine", table(5) + "-77"};
  for (const std::string& path : others + Words{table(6) + "-78"}) write_file(path, "some bytes");
  const int being_written = open(others.back().c_str(), O_RDONLY | O_CLOEXEC);
  REQUIRE(flock(being_written, LOCK_EX) == 0);

  mark_as_used(table(1));
  make_room_in_cache(folder.path(), 1000, 3000);
  CHECK((fs::exists(table(1)) && !fs::exists(table(2)) && fs::exists(table(3))));
  CHECK_FALSE(fs::exists(table(6) + "-78"));
  check_error(ErrorKind::storage, "too little free",
              [&] { make_room_in_cache(folder.path(), uint64_t{1} << 59); });
  CHECK(fs::exists(table(3)));
  make_room_in_cache(folder.path(), 5000, 3000);
  CHECK((!fs::exists(table(1)) && !fs::exists(table(3))));
  write_file(table(7), std::string(5000, 'x'));
  make_room_in_cache(folder.path(), 300, 3000);
  CHECK(fs::exists(table(7)));
  for (const std::string& path : others) CHECK(fs::exists(path));
  close(being_written);
}

}  // namespace twistbook::testing
