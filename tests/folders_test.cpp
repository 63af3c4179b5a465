#include <regex>

#include "base/text.h"
#include "tests/support/catch.h"
#include "tests/support/child.h"

namespace twistbook::testing {
namespace {

/// Each may use those before it.
const Words kFloors = {"base",        "puzzle",        "notation",        "search",
                       "macrodb",     "solver/cases",  "solver/hands",    "solver/solve",
                       "solver/grow", "solver/lookup", "solver/practice", "solver/tetraminx",
                       "sheets",      "service"};
/// Each may use the floors, but no other door.
const Words kDoors = {"api", "web", "cli", "python"};

/// The text of each C++ source in a folder and those inside it, by path.
std::map<std::string, std::string> sources_in(const std::string& folder) {
  const std::filesystem::path root = TWISTBOOK_SOURCE;
  std::map<std::string, std::string> sources;
  for (auto entry = std::filesystem::recursive_directory_iterator(root / folder);
       entry != std::filesystem::recursive_directory_iterator(); ++entry) {
    const std::filesystem::path& path = entry->path();
    if (path.filename() == "node_modules") entry.disable_recursion_pending();
    if (path.extension() == ".h" || path.extension() == ".cpp")
      sources[path.lexically_relative(root)] = read_file(path);
  }
  REQUIRE_FALSE(sources.empty());
  return sources;
}

void check_absent(const std::string& folder, const Words& texts) {
  for (const auto& source : sources_in(folder)) {
    for (const std::string& text : texts) {
      INFO(source.first << " has " << text);
      CHECK_FALSE(mentions(source.second, text));
    }
  }
}

bool lies_in(const std::string& path, const Words& folders) {
  return std::ranges::any_of(
      folders, [&](const std::string& folder) { return path.starts_with(folder + "/"); });
}

void check_includes(const std::string& folder, const Words& allowed) {
  const std::regex include("#include \"([^\"]*)\"");
  for (const auto& source : sources_in(folder)) {
    const std::string& text = source.second;
    for (std::sregex_iterator found(text.begin(), text.end(), include), end; found != end;
         ++found) {
      INFO(source.first << " includes " << found->str(1));
      // The jobs' headers are installed, so they include only those beside them.
      const bool is_installed =
          source.first.starts_with("service/jobs/") && source.first.ends_with(".h");
      CHECK((is_installed ? !mentions(found->str(1), "/") : lies_in(found->str(1), allowed)));
    }
  }
}

}  // namespace

TEST_CASE("A folder includes only those above it") {
  Words allowed;
  for (const std::string& folder : kFloors) {
    allowed.push_back(folder);
    check_includes(folder, allowed);
    if (folder != "macrodb") check_absent(folder, {"<sqlite3.h>", "<SQLiteCpp/"});
  }
  for (const std::string& door : kDoors) check_includes(door, allowed + Words{door});
  check_includes("program", allowed + kDoors);
  for (const auto& source : sources_in("solver")) CHECK(lies_in(source.first, kFloors));
  check_absent("puzzle", {"<tbb/", "<thread>", "base/parallel.h"});
}

TEST_CASE("Only one file calls what only Linux has") {
  const std::regex only_linux(R"(mremap|malloc\.h|"/?proc/|cgroup|MADV_|MAP_NORESERVE|<linux/)");
  for (const std::string& folder : kFloors + kDoors + Words{"program"}) {
    for (const auto& source : sources_in(folder)) {
      INFO(source.first);
      CHECK(std::regex_search(source.second, only_linux) ==
            (source.first == "base/platform_linux.cpp"));
    }
  }
}

TEST_CASE("No message from below the doors names a flag") {
  const std::regex flag(R"(--[a-z][a-z-]+)");
  for (const std::string& folder : kFloors) {
    for (const auto& source : sources_in(folder)) {
      for (const std::string& line : split(source.second, "\n")) {
        // Every second part of a line is in quotes.
        const Words parts = split(" " + replaced(line, "\"", " \" "), "\"");
        for (size_t quoted = 1; quoted < parts.size(); quoted += 2) {
          INFO(source.first << ": " << line);
          CHECK_FALSE(std::regex_search(parts[quoted], flag));
        }
      }
    }
  }
}

TEST_CASE("Each header begins by saying what it is for") {
  for (const std::string& folder : kFloors + kDoors) {
    for (const auto& source : sources_in(folder)) {
      INFO(source.first);
      CHECK((!source.first.ends_with(".h") || source.second.starts_with("// ")));
    }
  }
}

TEST_CASE("The engine names no puzzle, piece set or method") {
  for (const char* folder : {"base", "puzzle", "notation", "search", "macrodb", "solver"})
    check_absent(folder, {"f2l", "last-layer", "\"fast\""});
  for (const std::string& folder : kFloors + kDoors)
    check_absent(folder, {"\"3x3x3", "\"2x2x2", "\"tetraminx", "\"pyraminx"});
}

}  // namespace twistbook::testing
