#include <regex>

#include "base/text.h"
#include "tests/support/program.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

/// A line of a guide that begins with `$`, and the output that is shown under it.
struct ShownCommand {
  std::string command;
  Words output;
};

/// Also saves each block whose opening line names a file after its language.
std::vector<ShownCommand> read_guide(const std::string& text, const Scratch& folder) {
  std::vector<ShownCommand> commands;
  const std::regex block(R"(```\w*(?: (\S+))?\n([^`]*)```)");
  for (auto found = std::sregex_iterator(text.begin(), text.end(), block);
       found != std::sregex_iterator(); ++found) {
    const std::string body = found->str(2);
    if (found->length(1) > 0) {
      write_file(folder / found->str(1), body);
      continue;
    }
    REQUIRE(body.starts_with("$ "));
    for (const std::string& line : split(body, "\n")) {
      if (line.starts_with("$ ")) {
        commands.push_back({line.substr(2), {}});
      } else if (line != "...") {
        commands.back().output.push_back(line);
      }
    }
  }
  return commands;
}

}  // namespace

TEST_CASE("Each guide runs to its end on an empty library, and prints what it shows", "[long]") {
  const std::string guide = GENERATE("first-solve", "night", "blindfold", "speedsolving", "coach",
                                     "fewest-moves", "new-puzzle");
  const Program program;
  const Scratch& folder = program.scratch();
  std::string variables = "twistbook() { '" TWISTBOOK_PROGRAM "' \"$@\"; }; cd \"$0\"; ";
  const auto commands =
      read_guide(read_file(TWISTBOOK_SOURCE "/docs/guides/" + guide + ".md"), folder);
  CHECK(commands.size() >= 4);
  for (const auto& [command, shown] : commands) {
    if (!command.starts_with("twistbook ")) {
      variables += command + "; ";
      continue;
    }
    const std::string sooner = std::regex_replace(command, std::regex("--time \\w+"), "--time 2s");
    const Outcome outcome = run({"bash", "-c", variables + sooner, folder.path()},
                                {.environment = {"TWISTBOOK_DB=" + program.db()}});
    INFO(guide << ": " << command << "\n" << outcome.out << outcome.err);
    CHECK(outcome.status == (mentions(join(shown, "\n"), "1 bad") ? 1 : 0));
    const Words printed = split(outcome.out, "\n");
    auto next = printed.begin();
    for (const std::string& line : shown) {
      INFO("expected: " << line);
      next = std::find(next, printed.end(), line);
      REQUIRE(next != printed.end());
    }
  }
}

}  // namespace twistbook::testing
