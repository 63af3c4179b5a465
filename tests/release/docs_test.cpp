#include <csignal>
#include <regex>

#include "base/text.h"
#include "tests/support/program.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> manual_pages() {
  std::vector<fs::path> pages = {TWISTBOOK_SOURCE "/README.md", TWISTBOOK_SOURCE "/CHANGELOG.md"};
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

/// Empty if the command ends well by itself. One that `waits` for its user must instead draw
/// something, and then stop when it is told to. `patience` is for each silence.
std::string fault_in_running(const Program& program, const std::string& command, bool waits,
                             double patience) {
  Child child(
      {"bash", "-c", R"(cd "$0"; PATH=$0/bin:$PATH; exec )" + command, program.scratch().path()},
      {.environment = {"TWISTBOOK_DB=" + program.db()}, .interactive = true});
  std::string shown = waits ? child.read_until("\r", patience) : "";
  if (waits && !shown.empty()) child.signal(SIGTERM);
  for (auto last = Clock::now(); child.is_running();) {
    if (seconds_since(last) > patience)
      return waits ? "it does not stop" : "it hangs after: " + shown;
    const std::string more = child.read_until("\r", 0.05);
    if (more.empty()) continue;
    shown = more;
    if (!waits) last = Clock::now();
  }
  const int status = child.wait().status;
  return status == (waits ? 130 : 0) ? "" : fmt::format("it ends with {} after: {}", status, shown);
}

}  // namespace

TEST_CASE("The check of the manual's commands fails on one that hangs, will not stop, or fails") {
  const Program program;
  const auto fault_in = [&](const std::string& script, bool waits = false, double patience = 30) {
    return fault_in_running(program, "sh -c '" + script + "'", waits, patience);
  };
  CHECK(fault_in("echo done").empty());
  CHECK(mentions(fault_in("echo begun; exec sleep 30", false, 1), "it hangs"));
  CHECK(fault_in(R"(trap "" TERM; while sleep 0.05; do echo more; done)", true, 1) ==
        "it does not stop");
  CHECK(mentions(fault_in("echo begun; exit 130"), "it ends with 130"));
  CHECK(mentions(fault_in("for i in 1 2 3 4 5 6; do echo $i; sleep 0.1; done; exit 1"),
                 "it ends with 1"));
}

TEST_CASE("Each command in the manual runs to a good end", "[long]") {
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
      // Minutes and hours become seconds.
      command = std::regex_replace(command, std::regex(R"(--time \d+[hm]\w*)"), "--time 3s");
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
