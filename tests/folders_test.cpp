#include "tests/support/catch.h"
#include "tests/support/child.h"

namespace twistbook::testing {
namespace {

const Words kFolders = {"puzzle", "search", "macrodb", "solver", "sheets", "api", "web", "cli"};

/// Checks that no source file of `folder` holds any of `texts`.
void check_absent(const std::string& folder, const Words& texts) {
  size_t files = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(std::filesystem::path(TWISTBOOK_SOURCE) / folder)) {
    if (entry.is_directory()) continue;
    const std::string source = read_file(entry.path());
    for (const std::string& text : texts) {
      INFO(entry.path() << " has " << text);
      CHECK_FALSE(mentions(source, text));
    }
    ++files;
  }
  CHECK(files > 0);
}

}  // namespace

TEST_CASE("A folder includes only those above it") {
  for (auto folder = kFolders.begin(); folder != kFolders.end(); ++folder) {
    Words barred = {"#include \"tests/", "#include \"../"};
    for (auto later = folder + 1; later != kFolders.end(); ++later)
      barred.push_back("#include \"" + *later + "/");
    if (*folder != "macrodb") barred.emplace_back("<sqlite3.h>");
    check_absent(*folder, barred);
  }
  check_absent("puzzle", {"<tbb/", "<thread>"});
}

TEST_CASE("The engine names no puzzle, piece set or method") {
  for (const char* folder : {"puzzle", "search", "macrodb", "solver"}) {
    check_absent(folder, {"f2l", "last-layer", "\"fast\""});
  }
  for (const std::string& folder : kFolders)
    check_absent(folder, {"\"3x3x3", "\"2x2x2", "\"tetraminx", "\"pyraminx"});
}

}  // namespace twistbook::testing
