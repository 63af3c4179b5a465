// Puzzles whose stickers are too many to number in a byte.

#include "base/text.h"
#include "tests/support/program.h"

namespace twistbook::testing {
namespace {

/// The 2x2x2, after so many pieces that never move. Its answers cannot depend on how many.
std::string padded_cube(const Program& program, size_t idle_pieces) {
  std::string idle = "[orbits]\nidle = { pieces = '";
  for (size_t piece = 0; piece < idle_pieces; ++piece) idle += "i" + std::to_string(piece) + " ";
  const std::string cube = read_file(TWISTBOOK_SOURCE "/db/puzzles/2x2x2.toml");
  std::string path = program.scratch() / (std::to_string(idle_pieces) + ".toml");
  write_file(path, replaced(cube, "[orbits]", idle + "' }"));
  return path;
}

}  // namespace

TEST_CASE("Idle pieces change no answer, at any width", "[long]") {
  const Program program;
  const auto answers = [&](size_t idle_pieces) {
    const Words own = {"--puzzle", padded_cube(program, idle_pieces)};
    const std::string scramble = "R U2 F' R2 U F2 R' U' F R2 U";
    const Json found = program.ask(Words{"lookup", "--like", scramble, "--all"} + own);
    Words strings;
    for (const Json& result : found["results"]) strings.push_back(result["moves"]);
    std::ranges::sort(strings);
    return Json{
        program.ask(Words{"search", "--depth", "5"} + own)["levels"],
        program.ask(Words{"search", "--keep", "DFR,DLF,DRB", "--depth", "10"} + own)["levels"],
        program.ask(Words{"search", "--max-pieces", "3", "--depth", "10"} + own)["levels"],
        program.ask(Words{"solve", scramble, "--method", "proposed"} + own)["stages"].size(),
        strings};
  };
  const Json expected = answers(1);
  for (const size_t idle_pieces : std::array<size_t, 3>{232, 240, 1000})
    CHECK(answers(idle_pieces) == expected);
  const Json moved = program.ask({"apply", "U2 U2", "--puzzle", padded_cube(program, 1000)});
  CHECK(moved["permutation"].at(1023) == 1023);
  CHECK(program.run({"verify"}).status == 0);
}

TEST_CASE("A definition's file may be named after a built-in puzzle") {
  const Program program;
  const std::string path = program.scratch() / "3x3x3.tws";
  write_file(path, "Set P 3 1\nMove A\nP\n2 3 1\nEnd\n");
  CHECK(program.ask({"apply", "A", "--puzzle", path})["order"] == 3);
}

}  // namespace twistbook::testing
