#include "tests/support/program.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

const Words kSmallSearch = {"search", "--keep", "f2l", "--depth", "11", "--per-effect", "all"};
/// Its rows take some eighty blocks.
const Words kSearchOfManyBlocks = {"search", "--keep",       "f2l", "--depth",
                                   "13",     "--per-effect", "all"};
const Words kLookup = {"lookup", "(UF UR UB)", "--stored-only", "--limit", "1"};

void run_sql(const std::string& path, const std::string& sql) {
  Database(path, Database::Mode::create).run_script(sql);
}

void check_refused_untouched(const Program& program, const std::string& cause) {
  const std::string before = read_file(program.db());
  for (const Words& command :
       {kSmallSearch, kLookup, Words{"solve", "R U"}, Words{"stats"}, Words{"verify"}}) {
    program.check_refusal(command, 3, "storage", cause);
  }
  Program().check_refusal({"merge", program.db()}, 3, "storage", cause);
  CHECK((read_file(program.db()) == before));
  CHECK(std::distance(std::filesystem::directory_iterator(program.scratch().path()), {}) == 1);
}

/// Repairs the library, and checks that searching again restores all of it. Returns the share
/// recovered.
double check_repair(const Program& program, const std::vector<std::string>& whole, double rows) {
  const std::string before = read_file(program.db());
  const Program repaired;
  const Json answer = program.ask({"verify", "--repair", "--output", repaired.db()});
  CHECK(answer["bad"] > 0);
  CHECK((read_file(program.db()) == before));
  CHECK(repaired.ask({"verify"})["checked"] == answer["recovered"]);
  CHECK(repaired.ask({"stats"})["searches"].empty());
  repaired.ask(kSearchOfManyBlocks);
  CHECK((contents(repaired.db()) == whole));
  return answer["recovered"].get<double>() / rows;
}

}  // namespace

TEST_CASE("A file that is no library, or is too new, is named and left untouched") {
  const Program program;
  write_file(program.db(), "R U R' U'\n");
  check_refused_untouched(program, "is not a twistbook library");
  std::filesystem::remove(program.db());
  run_sql(program.db(), "PRAGMA journal_mode = WAL; CREATE TABLE notes (text)");
  check_refused_untouched(program, "is not a twistbook library");
  std::filesystem::remove(program.db());
  program.ask({"search", "--depth", "2"});
  run_sql(program.db(), "PRAGMA user_version = 99");
  check_refused_untouched(program, "format 99, newer");
  program.check_refusal({"verify", "--repair"}, 3, "storage", "format 99, newer");
}

TEST_CASE("A cut or corrupt library is named as damaged, and what is sound can be saved",
          "[long]") {
  const Program program;
  const double rows = program.ask(kSearchOfManyBlocks)["added"];
  const std::string sound = read_file(program.db());
  const std::vector<std::string> whole = contents(program.db());
  for (const size_t size : {size_t{60}, sound.size() - 1, sound.size() * 3 / 4}) {
    write_file(program.db(), sound.substr(0, size));
    check_refused_untouched(program, "is damaged (it is cut short)");
  }
  CHECK(check_repair(program, whole, rows) > 0.3);

  std::string holed = sound;
  holed.replace(0, kLibraryPageBytes, kLibraryPageBytes, '\0');
  holed.replace(sound.size() - 9 * kLibraryPageBytes, kLibraryPageBytes, kLibraryPageBytes, '\x55');
  write_file(program.db(), holed);
  CHECK(check_repair(program, whole, rows) > 0.95);
}

TEST_CASE("A corrupt byte in a block never gives a wrong answer or a false proof") {
  const Program program;
  program.ask({"search", "--keep", "f2l", "--depth", "10", "--per-effect", "all"});
  const Json right = program.ask(kLookup)["results"];
  const std::string sound = read_file(program.db());
  Words blocks;
  {
    Database file(program.db(), Database::Mode::read_write);
    for (Query row(file, "SELECT data FROM block"); row.next();) blocks.emplace_back(row.text(0));
  }
  int noticed = 0;
  for (size_t offset = 0; offset < 20; ++offset) {
    std::string damaged = sound;
    for (const std::string& block : blocks) {
      for (size_t at = 0; (at = sound.find(block, at + 1)) != std::string::npos;)
        damaged[at + offset * (block.size() - 1) / 19] ^= 0x10;
    }
    write_file(program.db(), damaged);
    const Outcome outcome = program.run(kLookup + Words{"--json"});
    INFO("offset " << offset << ": " << outcome.out);
    noticed += outcome.status == 3 ? 1 : 0;
    CHECK((outcome.status == 3 || Json::parse(outcome.out)["results"] == right));
    program.check_refusal({"verify"}, 3, "storage", "is damaged");
  }
  CHECK(noticed == 20);
}

TEST_CASE("A library in a read-only folder can be read") {
  namespace fs = std::filesystem;
  const Program program;
  program.ask({"search", "--method", "layers", "--puzzle", "tetraminx", "--depth", "5"});
  program.ask(kSmallSearch);
  constexpr fs::perms kRead =
      fs::perms::owner_read | fs::perms::group_read | fs::perms::others_read;
  fs::permissions(program.db(), kRead);
  fs::permissions(program.scratch().path(),
                  kRead | fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec);
  const Launch stranger{.unprivileged = true};
  CHECK(program.ask(kLookup, stranger)["results"][0]["proven_shortest"] == true);
  CHECK(program.ask({"lookup", "--like", "R U F"}, stranger)["results"][0]["source"] == "search");
  CHECK(program.ask({"solve", "R U", "--puzzle", "tetraminx"}, stranger)["length"] > 0);
  CHECK(program.ask({"verify"}, stranger)["bad"] == 0);
  program.check_refusal({"search", "--depth", "2"}, 3, "storage", "read-only", stranger);
}

}  // namespace twistbook::testing
