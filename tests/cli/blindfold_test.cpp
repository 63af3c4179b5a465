#include "notation/letters.h"
#include "tests/support/write_ups.h"

namespace twistbook::testing {
namespace {

const std::string kParityWithTwistedBuffers =
    "[R' D R D' R' D R, U] [R' E' R2 E2 R', U] y2 R U R' F' R U R' U' R' F R2 U' R' U' y2 D";

/// As at a competition, they end in wide turns.
Words blindfold_scrambles(size_t count) {
  Words scrambles = random_scrambles_of(cube(), count, 6);
  const Words endings = {"", " Rw", " Fw' Uw2", " Rw2 Uw'", " Uw"};
  for (size_t at = 0; at < count; ++at) scrambles[at] += endings[at % endings.size()];
  return scrambles;
}

/// The letters, as swaps from the buffers, must solve the cube with its centres at home.
void check_memo(const std::string& scramble, const Json& solve) {
  Effect state =
      cube().effect_of(parse_moves(cube(), scramble + " " + solve["hold"].get<std::string>()));
  for (const char* pieces : {"edges", "corners"}) {
    const LetterScheme letters(
        cube(), parse_sticker(cube().layout(), solve["buffers"][pieces].get<std::string>(), ""),
        "");
    const std::string memo = solve["memo"][pieces];
    if (!memo.empty()) state = state.then(letters.parse(memo));
  }
  INFO(scramble << ": " << solve["memo"]);
  CHECK(state.is_identity());
}

}  // namespace

TEST_CASE("A blindfold solve's memo and its algorithms both solve the cube") {
  const Words options =
      GENERATE(Words{"--method", "3-style"}, Words{"--method", "3-style", "--buffer", "DF,UBL"},
               Words{"--method", "3-style", "--buffer", "UR,RDF"}, Words{"--method", "m2"},
               Words{"--method", "old-pochmann", "--buffer", "LUB"});
  const Program program;
  Words scrambles = blindfold_scrambles(40);
  scrambles.insert(scrambles.end(), {"R R'", "U", "M", kParityWithTwistedBuffers});
  const std::vector<Json> solves = write_ups_of(program, cube(), scrambles, options);
  for (size_t at = 0; at < solves.size(); ++at) check_memo(scrambles[at], solves[at]);
  for (const char* remark : {"new cycle", "to flip", "to twist", "parity"})
    CHECK(mentions(Json(solves).dump(), remark));
}

TEST_CASE("A blindfold solve has the user's letters, and their algorithms where they have any") {
  const Program program;
  const Words solve = {"solve", "--method", "3-style", "[D, R U R']"};
  CHECK(program.ask(solve)["buffers"] == Json{{"corners", "URF"}, {"edges", "UF"}});
  const std::string usual = program.ask(solve)["memo"]["corners"];
  CHECK(program.ask({"apply", "[R U R', D]", "--buffer", "UFR"})["letters"] == usual);
  const Json small = program.ask(solve + Words{"--scheme", "abcdefghijklmnopqrstuvwx"});
  CHECK((small["memo"]["corners"] != usual &&
         in_capitals(small["memo"]["corners"].get<std::string>()) == usual));

  // The same cycle backwards, twice.
  const std::string own = "[D, R U R']2";
  write_file(program.scratch() / "mine.txt", own + "\n");
  program.ask({"import", program.scratch() / "mine.txt"});
  const Json step = program.ask(solve)["stages"][0]["steps"][0];
  CHECK(step["spelling"] == own);
  program.ask({"list", step["process"].get<std::string>()});

  program.check_refusal({"solve", "R", "--method", "m2", "--buffer", "UF"}, 2, "bad_input",
                        "from DF");
  program.check_refusal(solve + Words{"--buffer", "UF,UB"}, 2, "bad_input", "two for the edges");
  program.check_refusal({"search", "--method", "m2"}, 2, "bad_input", "blindfold");
}

TEST_CASE("M2 shoots to each edge as it is taught") {
  const Program program;
  // The edge in DF belongs at UR, and that one at UB.
  const Json solve = program.ask({"solve", "--method", "m2", "M2 R U R' U' M2 U R U' R'"});
  CHECK(solve["write_up"] == "R U R' U' M2 U R U' R' // edges B\nM2 // edges A");
}

}  // namespace twistbook::testing
