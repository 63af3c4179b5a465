// Nothing that a library stores is believed unchecked.

#include <tbb/task_group.h>

#include "macrodb/candidates.h"
#include "macrodb/older_reading.h"
#include "macrodb/sheet_table.h"
#include "macrodb/verify.h"
#include "notation/definition.h"
#include "notation/move_text.h"
#include "puzzle/canonical.h"
#include "solver/lookup/stored_answers.h"
#include "tests/support/program.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

void change_stored(const Program& program, const std::string& sql) {
  Database(program.db(), Database::Mode::read_write).run_script(sql);
}

/// Either the damage is reported, or it makes no difference.
bool notices_or_is_right(const Program& program, const Words& question, int length) {
  const Outcome outcome = program.run(Words{"lookup", "--json", "--limit", "1"} + question);
  INFO(outcome.out);
  if (outcome.status != 3) CHECK(Json::parse(outcome.out)["results"][0]["length"] == length);
  return outcome.status == 3 || mentions(outcome.err, "is not believed");
}

}  // namespace

TEST_CASE("A changed bound proves nothing, and does not spread") {
  const Program program;
  program.ask({"lookup", "(UF UR UB)", "--moves", "R,U"});
  program.run({"generate", "3-cycles", "--buffer", "UF", "--depth", "5"});
  change_stored(program, "UPDATE bound SET length = 11");
  CHECK(program.run({"verify"}).status == 3);
  Program().check_refusal({"merge", program.db()}, 3, "storage", "none of it was merged");
  CHECK(notices_or_is_right(program, {"(UF UR UB)"}, 9));
}

TEST_CASE("A changed ledger proves nothing") {
  for (const char* change : {"UPDATE search SET moves = (SELECT moves FROM search WHERE id = 1)",
                             "UPDATE level SET length = length + 6 WHERE search = 1 AND length > 2",
                             "UPDATE search SET metric = 'qtm'"}) {
    const Program program;
    program.ask({"search", "--max-pieces", "3", "--depth", "4"});
    program.ask({"search", "--keep", "f2l", "--moves", "R,U", "--depth", "11"});
    change_stored(program, change);
    INFO(change);
    CHECK(notices_or_is_right(program, {"(UF UR UB)"}, 9));
  }
}

TEST_CASE("No lost block gives a false proof") {
  const Program program;
  program.ask({"search", "--keep", "f2l", "--depth", "9"});
  const std::string sound = read_file(program.db());
  const int64_t blocks =
      Database(program.db(), Database::Mode::read_write).integer("SELECT count(*) FROM block");
  int noticed = 0;
  for (int64_t which = 0; which < blocks; ++which) {
    write_file(program.db(), sound);
    change_stored(program, fmt::format("DELETE FROM block WHERE id = "
                                       "(SELECT id FROM block LIMIT 1 OFFSET {})",
                                       which));
    noticed += notices_or_is_right(program, {"(UF UR UB)"}, 9) ? 1 : 0;
  }
  CHECK(noticed > 0);
  change_stored(program, "DELETE FROM catalogue");
  CHECK(notices_or_is_right(program, {"(UF UR UB)"}, 9));
}

TEST_CASE("No misplaced page gives a false proof", "[long]") {
  const Program program;
  program.ask({"search", "--moves", "R,U", "--depth", "8"});
  const std::string sound = read_file(program.db());
  const size_t pages = sound.size() / kLibraryPageBytes;
  int noticed = 0;
  for (size_t page = 8; page < pages; ++page) {
    std::string damaged = sound;
    damaged.replace(page * kLibraryPageBytes, kLibraryPageBytes, sound,
                    (page - 7) * kLibraryPageBytes, kLibraryPageBytes);
    write_file(program.db(), damaged);
    INFO("page " << page + 1);
    noticed +=
        notices_or_is_right(program, {"--like", "U2 R U' R' U2 R2 U2 R2", "--moves", "R,U"}, 8) ? 1
                                                                                                : 0;
  }
  CHECK(noticed > 0);
}

TEST_CASE("Two effects with one key are both counted, stored and found") {
  // Found by a search for a clash of 63 bits.
  const auto puzzle =
      parse_definition({"clash",
                        "Set A 36 1\nMove P\nA\n31 19 12 30 25 11 21 20 17 29 6 3 32 23 27 "
                        "22 9 36 2 8 7 16 14 33 5 34 15 35 10 4 1 13 24 26 28 18\nEnd\n"
                        "Move Q\nA\n19 11 27 6 28 4 21 36 33 17 2 30 16 25 26 13 10 34 1 35 "
                        "7 24 29 22 14 15 3 5 23 12 32 31 9 18 20 8\nEnd\n"});
  const ProcessCodec codec(*puzzle);
  REQUIRE(codec.group().classify(effect_of(*puzzle, "P")).key() ==
          codec.group().classify(effect_of(*puzzle, "Q")).key());
  const MoveSet moves = MoveSet::usual(*puzzle);
  for (const Filter& filter : {Filter::none(moves), Filter::max_pieces(moves, 36)}) {
    Library library("");
    CHECK(effects_of(search(library, {{filter, 2, 1}})) == Counts{1, 2, 2});
    ProcessTable processes(library, *puzzle);
    for (const char* name : {"P", "Q"}) {
      const StoredAnswers::Known known =
          StoredAnswers(processes, moves).about(effect_of(*puzzle, name), 5);
      REQUIRE(known.words.size() == 1);
      CHECK(format_moves(*puzzle, known.words[0]) == name);
    }
    CHECK(verify(library, Stop()).bad == 0);
  }
}

TEST_CASE("Two effects with one place are told apart by replaying") {
  const MoveSet moves = MoveSet::usual(cube());
  const ProcessCodec codec(cube());
  Library library("");
  const Library::Writing writing(library, "test", Stop());
  ProcessTable processes(library, cube());
  const auto canonical = [](const char* text) {
    return canonical_image(cube(), Word::of(parse_moves(cube(), text)), cube().symmetries().front(),
                           false);
  };
  // Found among random strings.
  const std::array words = {canonical("L D2 R2 L B2 R' B R F B2 U2 D"),
                            canonical("B' L2 B D B U' R2 D L' B D2 R")};
  REQUIRE(codec.process_of(words[0]).place == codec.process_of(words[1]).place);
  processes.add_words(std::span(words).first(1));
  CHECK(processes.strings_performing(cube().effect_of(words[1]), moves, 5).empty());
  processes.add_words(words);
  CHECK(processes.gains().shortened == 0);
  for (const Word& word : words)
    CHECK(processes.strings_performing(cube().effect_of(word), moves, 5) == std::vector{word});
}

TEST_CASE("A candidate that is misfiled, or is not the least of its class, is not promoted") {
  const Request request{Filter::none(MoveSet::usual(cube())), 1};
  const auto promote = [&](const char* moves, const char* filed_as) {
    Library library("");
    const Library::Writing writing(library, "test", Stop());
    ProcessTable processes(library, cube());
    Ledger ledger(library, cube());
    const int64_t id = ledger.open(SearchKey::of(request), 1);
    for (const int length : {0, 1}) {
      ledger.open_level(id, length, 1);
      ledger.add_unit(id, length, {});
    }
    CandidateTable table(processes, id, request);
    std::vector batch = {table.candidate_of(Word::of(parse_moves(cube(), filed_as)))};
    batch[0].word = Word::of(parse_moves(cube(), moves));
    table.add(1, batch);
    table.settle(Stop());
    return processes.gains().added();
  };
  CHECK(promote("U", "U") == 1);
  check_error(ErrorKind::storage, "a candidate", [&] { promote("U", "U2"); });
  check_error(ErrorKind::storage, "a candidate", [&] { promote("R", "R"); });
}

TEST_CASE("A search inside a cancelled task loses no string") {
  const SearchJob job{{keep(MoveSet::usual(cube()), "f2l"), 10}};
  Library whole("");
  search(whole, job);
  Library cancelled("");
  tbb::task_group tasks;
  tasks.run_and_wait([&] {
    tasks.cancel();
    search(cancelled, job);
  });
  CHECK((contents(cancelled) == contents(whole)));
}

TEST_CASE("A bug of ours is an internal error, and a failure of the system is not") {
  const auto kind_of = [](const auto& thrown) {
    try {
      throw thrown;  // NOLINT(misc-throw-by-value-catch-by-reference): it is a copy
    } catch (...) {
      return current_error().kind();
    }
  };
  CHECK(kind_of(std::logic_error("an answer does not replay")) == ErrorKind::internal);
  CHECK(kind_of(std::out_of_range("vector")) == ErrorKind::internal);
  CHECK(kind_of(std::system_error(ENOSPC, std::generic_category())) == ErrorKind::storage);
  CHECK(kind_of(Error(ErrorKind::impossible, "parity")) == ErrorKind::impossible);
}

TEST_CASE("What was stored while derived moves were only names is kept") {
  const DataFile file{"ring.json",
                      R"({"orbits": [{"orbitName": "A", "numPieces": 4, "numOrientations": 1}],
        "defaultPattern": {},
"moves": {"U": {"A": {"permutation": [1, 2, 0, 3], "orientationDelta": [0, 0, 0, 0]}},
          "y": {"A": {"permutation": [1, 2, 3, 0], "orientationDelta": [0, 0, 0, 0]}}},
            "derivedMoves": {"F": "[y: U]"}})"};
  const auto older = parse_definition(file, DerivedMoves::names);
  Library library("");
  const Library::Writing writing(library, "import", Stop());
  ProcessTable stored(library, *older);
  SheetTable(stored).add({{"mine", "one", "U F", parse_moves(*older, "U F")},
                          {"mine", "two", "U'", parse_moves(*older, "U'")}});
  CHECK(verify(library, Stop()).bad == 0);
  const auto puzzle = parse_definition(file);
  ProcessTable processes(library, *puzzle);
  adopt_older_reading(processes);
  CHECK(SheetTable(processes).algorithms("mine").size() == 2);
  CHECK(StoredAnswers(processes, MoveSet::usual(*puzzle))
            .about(effect_of(*puzzle, "U"), 1)
            .words.size() == 1);
  CHECK(verify(library, Stop()).bad == 0);
}

}  // namespace twistbook::testing
