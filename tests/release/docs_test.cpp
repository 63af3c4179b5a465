#include <csignal>
#include <regex>

#include "base/text.h"
#include "tests/support/program.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> manual_pages() {
  std::vector<fs::path> pages = {TWISTBOOK_SOURCE "/README.md"};
  for (const auto& entry : fs::recursive_directory_iterator(TWISTBOOK_SOURCE "/docs")) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  std::ranges::sort(pages);
  return pages;
}

Words commands_in(const fs::path& page) {
  Words commands;
  bool is_code = false;
  bool goes_on = false;
  for (const std::string& line : split(read_file(page), "\n")) {
    is_code = is_code != line.starts_with("```");
    const std::string command = line.substr(line.starts_with("$ ") ? 2 : 0);
    if (goes_on) commands.back() += "\n" + line;
    if (!goes_on && is_code && command.starts_with("twistbook ")) commands.push_back(command);
    goes_on = line.ends_with('\\') && !commands.empty() && commands.back().ends_with('\\');
  }
  return commands;
}

/// The files and sheets that the manual supposes its reader to have.
void supply_files(const Program& program) {
  const Scratch& folder = program.scratch();
  for (const char* name : {"my-sheet.xlsx", "edges.xlsx", "olls.csv"})
    write_file(folder / name, "Sune,R U R' U R U2 R'\nLine,F R U R' U' F'\nHook,f R U R' U' f'\n");
  write_file(folder / "plls.csv", "T,R U R' U' R' F R2 U' R' U' R U R' F'\nUa,M2 U M U2 M' U M2\n");
  for (const char* name : {"olls.csv", "plls.csv"}) program.ask({"import", folder / name});
  write_file(folder / "megaminx.tws",
             "Set A 5 1\nMove U\nA\n2 3 1 4 5\nEnd\nMove F\nA\n1 3 4 2 5\nEnd\nMove R\nA\n1 2 4 5 "
             "3\nEnd\n");
  fs::copy_file(TWISTBOOK_SOURCE "/tests/fuzz/inputs/logs/solve.log", folder / "scrambled.log");
  const std::string page = read_file(TWISTBOOK_SOURCE "/docs/puzzles.md");
  const size_t start = page.find("```toml\n") + 8;
  write_file(folder / "rings.toml", page.substr(start, page.find("```", start) - start));
  fs::create_directory(folder / "bin");
  fs::create_symlink(TWISTBOOK_PROGRAM, folder / "bin/twistbook");
}

/// Empty if the command succeeds, or still shows progress after a moment and then stops when it is
/// told to. One that `waits` for its user need only draw something.
std::string fault_in_running(const Program& program, const std::string& command, bool waits,
                             double patience) {
  Child child(
      {"bash", "-c", R"(cd "$0"; PATH=$0/bin:$PATH; exec )" + command, program.scratch().path()},
      {.environment = {"TWISTBOOK_DB=" + program.db()}, .interactive = true});
  std::string shown;
  const auto is_drawing = [&] {
    const std::string more = child.read_until("\r", patience);
    shown = more.empty() ? shown : more;
    return !more.empty();
  };
  const auto ends = [&] {
    for (const auto start = Clock::now(); child.is_running() && seconds_since(start) < patience;)
      child.read_until("\r", 0.01);
    return !child.is_running();
  };
  bool is_at_work = is_drawing();
  for (const auto start = Clock::now(); is_at_work && !waits && seconds_since(start) < 0.3;)
    is_at_work = is_drawing();
  if (is_at_work) child.signal(SIGTERM);
  if (!ends()) return is_at_work ? "it does not stop" : "it hangs after: " + shown;
  const int status = child.wait().status;
  return status == 0 || (status == 130 && is_at_work)
             ? ""
             : fmt::format("it ends with {} after: {}", status, shown);
}

}  // namespace

TEST_CASE("The check of the manual's commands fails on one that hangs, will not stop, or fails") {
  const Program program;
  const auto fault_in = [&](const std::string& script) {
    return fault_in_running(program, "sh -c '" + script + "'", false, 0.5);
  };
  CHECK(fault_in("echo done").empty());
  CHECK(mentions(fault_in("echo begun; exec sleep 30"), "it hangs after: begun"));
  CHECK(fault_in(R"(trap "" TERM; while sleep 0.05; do echo more; done)") == "it does not stop");
  CHECK(mentions(fault_in("exit 130"), "it ends with 130"));
}

TEST_CASE("Each command in the manual finishes, or shows its progress and can be stopped",
          "[long]") {
  const Program program;
  supply_files(program);
  size_t count = 0;
  for (const fs::path& page : manual_pages()) {
    if (page.parent_path().filename() == "guides") continue;  // they have a test of their own
    for (std::string command : commands_in(page)) {
      // No job is sent to a real cluster.
      if (command.starts_with("twistbook cluster"))
        command = std::regex_replace(command, std::regex("/shared"), ".") + " --dry-run";
      if (command.starts_with("twistbook serve")) command.insert(15, " --port 0 --api-only");
      const bool waits =
          command.starts_with("twistbook serve") || command.starts_with("twistbook play");
      INFO(page.filename() << ": " << command);
      const std::string fault = fault_in_running(program, command, waits, 60);
      INFO(fault);
      CHECK(fault.empty());
      ++count;
    }
  }
  CHECK(count > 25);
}

TEST_CASE("Each link in the manual leads to a file, and a heading in it") {
  const std::regex link(R"(\]\(([\w./-]*)(?:#([\w-]+))?\))");
  for (const fs::path& page : manual_pages()) {
    const std::string text = read_file(page);
    for (auto found = std::sregex_iterator(text.begin(), text.end(), link);
         found != std::sregex_iterator(); ++found) {
      const fs::path target = found->length(1) > 0 ? page.parent_path() / found->str(1) : page;
      INFO(page.filename() << ": " << found->str());
      REQUIRE(fs::exists(target));
      std::string headings = in_capitals(read_file(target));
      std::ranges::replace(headings, ' ', '-');
      if (found->length(2) > 0) CHECK(mentions(headings, "#-" + in_capitals(found->str(2)) + "\n"));
    }
  }
}

}  // namespace twistbook::testing
