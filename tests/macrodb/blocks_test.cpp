// Strings as numbers, ids, and piles of blocks, each against something plain.
#include <set>

#include "base/data_file.h"
#include "base/text_file.h"
#include "macrodb/effect_probe.h"
#include "macrodb/pile_merging.h"
#include "macrodb/verify.h"
#include "puzzle/canonical.h"
#include "search/listing/strings.h"
#include "tests/support/catch.h"
#include "tests/support/child.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

MoveSet every_turn(const Puzzle& puzzle) {
  Moves turns(puzzle.turn_count());
  std::iota(turns.begin(), turns.end(), 0);
  return {puzzle, turns, Metric::stm};
}

std::set<Word> all_stored(ProcessTable& processes) {
  std::set<Word> words;
  for (const auto& entry : processes.by_length())
    processes.scan({entry.first}, [&](const Word& word) {
      REQUIRE(words.insert(word).second);
      return true;
    });
  return words;
}

}  // namespace

TEST_CASE("On every puzzle a string comes back from its number and its id, whatever its image") {
  std::mt19937_64 random(28);
  for (const std::string& name : builtin_names("puzzles")) {
    INFO(name);
    const Puzzle& puzzle = builtin(name);
    const ProcessCodec codec(puzzle);
    for (const MoveSet& moves : {MoveSet::usual(puzzle), every_turn(puzzle)}) {
      for (const int length : {0, 1, 2, 7, 16, 17, 18, 33, 39}) {
        const Word word = random_string(moves, length, random);
        Word least = word;
        codec.group().for_each([&](const Symmetry& symmetry, bool inverted) {
          least = std::min(least, canonical_image(puzzle, word, symmetry, inverted));
        });
        const Process process = codec.process_of(word);
        REQUIRE(codec.unpack(process, Image::least) == least);
        REQUIRE(codec.unpack(codec.pack(word, {}, Image::as_found), Image::as_found) == word);
        REQUIRE(codec.word_with_id(codec.id_of(word)) == least);
        REQUIRE(codec.shelf_of(moves.moves()).may_make(process.shelf));
        const Symmetry& any = puzzle.symmetries()[random() % puzzle.symmetries().size()];
        const Effect image = any.image(puzzle.effect_of(word).inverse());
        REQUIRE(codec.place_of(image) == process.place);
        REQUIRE(Place::spot_of(Shape(puzzle.layout(), image).hash()) ==
                process.place.first_spot_of_shape());
      }
    }
  }
}

TEST_CASE("A mistyped id, or another puzzle's, is nearly always refused") {
  const ProcessCodec codec(cube());
  const ProcessCodec pocket(builtin("2x2x2"));
  std::mt19937_64 random(29);
  int accepted = 0;
  for (int trial = 0; trial < 500; ++trial) {
    std::string id = codec.id_of(random_string(MoveSet::usual(cube()), 12, random));
    accepted += pocket.word_with_id(id) ? 1 : 0;
    char& digit = id[random() % id.size()];
    digit = digit == '7' ? '8' : '7';
    accepted += codec.word_with_id(id) ? 1 : 0;
  }
  CHECK(accepted <= 2);
  for (const std::string& text : Words{"", "p", "p!!!", "12345", "p" + std::string(500, 'z')})
    CHECK_FALSE(codec.word_with_id(text));
}

TEST_CASE("Batches that overlap are stored once, through merges that are stopped half way") {
  const Scratch scratch;
  Library library(scratch / "library.db");
  const Library::Writing writing(library, "test", Stop());
  ProcessTable processes(library, cube());
  std::mt19937_64 random(30);
  std::map<Word, int> first_batch;
  std::vector<int64_t> eras;
  const auto add_batch = [&](size_t size) {
    std::vector<Word> words(size);
    for (Word& word : words) {
      word = random_string(MoveSet::usual(cube()), 7, random);
      first_batch.try_emplace(processes.codec().group().least(word), std::ssize(eras));
    }
    eras.push_back(library.database().integer("SELECT max(last) FROM era") + 1);
    processes.add_words(words);
    REQUIRE(processes.gains().added() == first_batch.size());
  };
  const auto is_half_merged = [&] {
    return std::ranges::any_of(processes.reader().piles(), [](const Pile& pile) {
      return pile.first_block > 0 || pile.first_row > 0;
    });
  };
  for (const size_t size : std::array<size_t, 5>{3, 12000, 20000, 30000, 30000}) add_batch(size);

  // Near its limit a library is merged in short steps.
  int pauses = 0;
  for (int round = 0; pauses < 3 && round < 1000; ++round) {
    const auto pages = static_cast<uint64_t>(library.database().integer("PRAGMA page_count"));
    library.limit_disk({.most = (pages + 12) * kLibraryPageBytes});
    merge_piles(processes, Stop().within(0.0005 * (round + 1)));
    library.limit_disk({});
    if (!is_half_merged()) continue;
    ++pauses;
    add_batch(300);
  }
  REQUIRE(pauses == 3);
  CHECK(verify(library, Stop()).bad == 0);
  merge_piles(processes, Stop());
  CHECK_FALSE(is_half_merged());
  CHECK(verify(library, Stop()).checked == first_batch.size());

  const std::set<Word> stored = all_stored(processes);
  CHECK(std::ranges::equal(stored, first_batch, {}, {}, &std::pair<const Word, int>::first));
  for (const size_t batch : std::array<size_t, 3>{1, 4, 6}) {
    size_t later = 0;
    processes.scan({.length = 7, .first_era = eras[batch]}, [&](const Word& word) {
      later += std::cmp_greater_equal(first_batch.at(word), batch) ? 1U : first_batch.size();
      return true;
    });
    CHECK(std::cmp_equal(later, std::ranges::count_if(first_batch, [&](const auto& entry) {
                           return std::cmp_greater_equal(entry.second, batch);
                         })));
  }
}

TEST_CASE("A probe finds just what a lookup does, however far its filters have got") {
  const MoveSet moves = MoveSet::usual(cube());
  Library library("");
  const Library::Writing writing(library, "test", Stop());
  ProcessTable processes(library, cube());
  std::mt19937_64 random(32);
  std::vector<Word> asked;
  for (const size_t size : std::array<size_t, 3>{40000, 9000, 50}) {
    std::vector<Word> words(size);
    for (Word& word : words) word = random_string(moves, 9, random);
    processes.add_words(words);
    for (size_t at = 0; at < size; at += 50)
      asked.insert(asked.end(), {words[at], random_string(moves, 9, random)});
  }
  for (const size_t memory : std::array<size_t, 3>{0, 50000, SIZE_MAX}) {
    std::shared_mutex guard;
    EffectProbe probe(processes, guard, memory);
    size_t hits = 0;
    for (const Word& word : asked) {
      const Effect effect = cube().effect_of(word);
      std::vector<Word> found;
      probe.find(effect, cube().layout().moved_by(effect).count(), 0, 9, moves, found);
      keep_best(found, moves, 100);
      REQUIRE(found == processes.strings_performing(effect, moves, 100));
      hits += found.empty() ? 0U : 1U;
    }
    CHECK((hits >= asked.size() / 2 && hits < asked.size()));
  }
}

TEST_CASE("A process of the last layer takes under ten bytes") {
  const Scratch scratch;
  const auto bytes_to = [&](int depth) {
    const std::string path = scratch / std::to_string(depth);
    {
      Library library(path);
      search(library, {{keep(MoveSet::usual(cube()), "f2l"), depth, Request::kAll}});
    }
    return file_bytes(path);
  };
  constexpr uint64_t kProcessesTo13 = 94536;
  CHECK(bytes_to(13) - bytes_to(0) < 10 * kProcessesTo13);
}

}  // namespace twistbook::testing
