// No file that a user names for output is lost by it.
#include "tests/support/program.h"

namespace twistbook::testing {

TEST_CASE("Every command that writes a file refuses a library or a protected one") {
  namespace fs = std::filesystem;
  const Program program;
  const Scratch& folder = program.scratch();
  write_file(folder / "mine.txt", "Sune: R U R' U R U2 R'\n");
  program.ask({"import", folder / "mine.txt"});
  // Every command takes this ending, and a library may have any.
  const std::string library = folder / "other.svg";
  const std::string guarded = folder / "guarded.svg";
  fs::copy_file(program.db(), library);
  fs::create_symlink(library, folder / "link.svg");
  write_file(guarded, "mine");
  fs::permissions(guarded, fs::perms::owner_read);
  const std::string before = read_file(library);

  for (const Words& command : std::vector<Words>{
           {"list", "--format", "csv", "--output"},
           {"export", "--format", "csv", "--output"},
           {"generate", "pll/T", "--format", "csv", "--output"},
           {"learn", folder / "mine.txt", "--output"},
           {"stats", "--plot"},
           {"solve", "--puzzle", "2x2x2x2", "--method", "fewest", "RO", "--write-log"}}) {
    INFO(command.front());
    program.check_refusal(command + Words{library}, 2, "bad_input", "is a library");
    program.check_refusal(command + Words{folder / "link.svg"}, 2, "bad_input", "is a library");
    program.check_refusal(command + Words{guarded}, 2, "bad_input", "write-protected");
  }
  program.check_refusal({"export", "--format", "csv", "--output", library + "-wal"}, 2, "bad_input",
                        "part of the library");
  CHECK((read_file(library) == before));
  CHECK(read_file(guarded) == "mine");
  CHECK(fs::status(guarded).permissions() == fs::perms::owner_read);
}

TEST_CASE("A file that is replaced keeps its mode") {
  namespace fs = std::filesystem;
  const Program program;
  const std::string output = program.scratch() / "out.csv";
  write_file(program.scratch() / "mine.txt", "Sune: R U R' U R U2 R'\n");
  program.ask({"import", program.scratch() / "mine.txt"});
  for (const int mode : {0600, 0664, 0750}) {
    write_file(output, "old");
    fs::permissions(output, static_cast<fs::perms>(mode));
    program.ask({"export", "--output", output});
    CHECK(mentions(read_file(output), "Sune"));
    CHECK(fs::status(output).permissions() == static_cast<fs::perms>(mode));
  }
}

}  // namespace twistbook::testing
