// Every claim that a lookup makes, against a plain search of every state.

#include <deque>
#include <set>

#include "macrodb/merge.h"
#include "macrodb/sheet_table.h"
#include "notation/move_list.h"
#include "notation/move_text.h"
#include "solver/lookup/lookup.h"
#include "tests/support/catch.h"
#include "tests/support/puzzles.h"
#include "tests/support/small_puzzles.h"

namespace twistbook::testing {
namespace {

constexpr int kImpossible = INT32_MAX;

struct Question {
  Effect effect;
  LookupSettings settings;
};

/// Tries each effect between each free turn before, and each free turn and rotation after.
int shortest_by_force(const Puzzle& puzzle, const std::vector<std::pair<int, Effect>>& distances,
                      const Question& question) {
  const Goal goal =
      goal_with_exceptions(puzzle.layout(), question.settings.ignored, question.settings.oriented);
  const uint8_t* colours = goal.colours().data();
  std::set<Effect> endings;
  std::vector<Effect> starts;
  for (const Moves& turn : question.settings.free.choices()) {
    starts.push_back(question.effect.inverse().then(puzzle.effect_of(turn)));
    for (const Symmetry& rotation : puzzle.symmetries()) {
      if (rotation.notation)
        endings.insert({rotation.forward.then(puzzle.effect_of(turn)),
                        puzzle.effect_of(turn).then(rotation.forward)});
    }
  }
  for (const auto& [distance, effect] : distances) {
    for (const Effect& start : starts) {
      const Effect reached = start.then(effect);
      const uint8_t* places = reached.data();
      const size_t stickers = reached.size();
      for (const Effect& ending : endings) {
        const uint8_t* last = ending.data();
        size_t sticker = 0;
        while (sticker < stickers && colours[last[places[sticker]]] == colours[sticker]) ++sticker;
        if (sticker == stickers) return distance;
      }
    }
  }
  return kImpossible;
}

/// Stops a search part of the way through.
class EarlyStop : public Progress {
 public:
  explicit EarlyStop(uint64_t steps) : left_(static_cast<int64_t>(steps)) {}
  void advance(double /*probes*/) override { stopped = --left_ <= 0; }

  std::atomic<bool> stopped = false;

 private:
  std::atomic<int64_t> left_;
};

/// An empty library first, and then one that is grown, imported, merged and interrupted.
std::deque<Library> libraries_for(const MoveSet& moves, std::mt19937_64& random) {
  const Puzzle& puzzle = moves.puzzle();
  std::deque<Library> libraries;
  for (int i = 0; i < 5; ++i) libraries.emplace_back("");
  const auto random_job = [&] {
    // Not always the question's own moves and metric, since their proofs must not be lent to it.
    const Moves fewer(
        moves.moves().begin(),
        moves.moves().begin() + 1 + static_cast<ptrdiff_t>(random() % moves.moves().size()));
    const MoveSet searched(puzzle, random() % 2 == 0 ? moves.moves() : fewer,
                           random() % 2 == 0 ? moves.metric() : Metric::htm);
    const PieceSet kept = PieceSet().set(random() % puzzle.layout().pieces().size());
    return SearchJob{{random() % 2 == 0 ? Filter::none(searched) : Filter::keep(searched, kept),
                      2 + static_cast<int>(random() % 3)}};
  };
  search(libraries[1], random_job());

  std::vector<Algorithm> sheet;
  for (int i = 0; i < 30; ++i) {
    const Moves string = random_moves(moves, 3 + random() % 12, random);
    sheet.push_back({"sheet", "", format_moves(puzzle, string), string});
  }
  const Library::Writing writing(libraries[2], "import", Stop());
  ProcessTable imported(libraries[2], puzzle);
  SheetTable(imported).add(sheet);

  SearchJob shared = random_job();
  for (const uint64_t index : {0U, 2U}) {
    Library shard("");
    shared.shard = {index, 3};
    search(shard, shared);
    merge(libraries[3], shard, Stop());
  }
  merge(libraries[3], libraries[1], Stop());

  EarlyStop interrupter(1 + random() % 6);
  ProcessTable interrupted(libraries[4], puzzle);
  run_search(interrupted, random_job(), interrupter, Stop(interrupter.stopped));
  return libraries;
}

/// The same effect, with one more thing left free each time.
std::vector<Question> ever_easier_questions(const MoveSet& moves, std::mt19937_64& random) {
  const Puzzle& puzzle = moves.puzzle();
  const Layout& layout = puzzle.layout();
  Moves string = random_moves(moves, 1 + random() % 12, random);
  if (random() % 2 == 0) string.push_back(static_cast<MoveId>(random() % puzzle.moves().size()));
  std::vector<Question> questions = {
      {puzzle.effect_of(string), {.search = {.ranking = {.limit = 1}}}}};
  const MoveId turn = random_moves(moves, 1, random).front();
  const FreeTurns free(puzzle, puzzle.moves()[turn].name);
  // Whole cycles of the free turn, which must move what is left free only among itself.
  const auto some_pieces = [&] {
    PieceSet pieces;
    for (uint64_t i = random() % 3; i < 3; ++i) pieces.set(random() % layout.pieces().size());
    for (size_t i = 0; i < layout.pieces().size(); ++i)
      pieces |= layout.carry(pieces, puzzle.moves()[turn].effect);
    return pieces;
  };
  const uint64_t first = random() % 3;
  for (uint64_t step = first; step < first + 3; ++step) {
    Question easier = questions.back();
    if (step % 3 == 0) easier.settings.free = free;
    if (step % 3 == 1) easier.settings.oriented = some_pieces();
    // To ignore one of the pieces that may trade places would tie the others down.
    if (step % 3 == 2) easier.settings.ignored = some_pieces() & ~easier.settings.oriented;
    const Goal goal =
        goal_with_exceptions(layout, easier.settings.ignored, easier.settings.oriented);
    if (easier.settings.free.suit(puzzle, goal)) questions.push_back(easier);
  }
  return questions;
}

/// Returns the best length, and checks each claim about it against `truth`.
int check_claims(Library& library, const MoveSet& moves, const Question& question, int truth) {
  ProcessTable processes(library, moves.puzzle());
  Progress quiet;
  const Stop never;
  try {
    Lookup lookup(processes, moves, question.settings, quiet, never);
    const CaseAnswers found = lookup.find({question.effect});
    const Answer& best = found.answers.front();
    CHECK(found.lower_bound <= truth);
    CHECK(lookup.goal_for({question.effect})
              .met_by(question.effect.inverse().then(moves.puzzle().effect_of(best.whole()))));
    CHECK(best.length >= truth);
    CHECK((!best.proven_shortest || best.length == truth));
    CHECK((best.proven_shortest || question.settings.search.is_stored_only()));
    return best.length;
  } catch (const Error& error) {
    INFO(error.what());
    CHECK((error.kind() == ErrorKind::impossible) == (truth == kImpossible));
    CHECK((truth == kImpossible || question.settings.search.is_stored_only()));
    return kImpossible;
  }
}

/// Returns how many questions had an answer.
int check_against_force(const MoveSet& moves, std::mt19937_64& random) {
  const auto distances = all_distances(moves);
  std::deque<Library> libraries = libraries_for(moves, random);
  GuideStore guides("");
  int answered = 0;
  for (int round = 0; round < 2; ++round) {
    int harder = kImpossible;
    for (const Question& question : ever_easier_questions(moves, random)) {
      const Layout& layout = moves.puzzle().layout();
      INFO("moves " << moves.text() << " in " << metric_name(moves.metric()) << ", round " << round
                    << ", ignoring " << layout.format_pieces(question.settings.ignored)
                    << ", orienting " << layout.format_pieces(question.settings.oriented)
                    << ", free " << format_moves(moves.puzzle(), question.settings.free.moves()));
      const int truth = shortest_by_force(moves.puzzle(), distances, question);
      Library empty("");
      const int from_nothing = check_claims(empty, moves, question, truth);
      CHECK(from_nothing <= harder);
      harder = from_nothing;
      // Once a guide is at hand, it is cheaper than the smallest join.
      Question guided = question;
      guided.settings.search.guidance.store = &guides;
      guides.quick_guide(moves, goal_with_exceptions(layout, question.settings.ignored,
                                                     question.settings.oriented));
      Library also_empty("");
      CHECK(check_claims(also_empty, moves, guided, truth) == from_nothing);
      Question stored = question;
      stored.settings.search.sources = SetSettings::Sources::stored;
      for (Library& library : libraries) {
        check_claims(library, moves, stored, truth);
        CHECK(check_claims(library, moves, question, truth) <= from_nothing);
      }
      answered += truth != kImpossible ? 1 : 0;
    }
  }
  return answered;
}

}  // namespace

TEST_CASE("On random puzzles, no claim differs from a search of every state") {
  int answered = 0;
  for (uint64_t seed = 0; seed < 25; ++seed) {
    std::mt19937_64 random(seed);
    const auto puzzle = random_puzzle(random);
    INFO("seed " << seed << "\n" << puzzle->spec().source);
    answered += check_against_force(
        parse_move_set(*puzzle, "", random() % 2 == 0 ? Metric::htm : Metric::qtm), random);
  }
  CHECK(answered > 100);
}

TEST_CASE(
    "With slices, wide turns and closing rotations, no claim differs from a search of every state",
    "[long]") {
  uint64_t seed = 0;
  int answered = 0;
  for (const auto& [name, list] : {std::pair{"3x3x3", "M,E,S"},
                                   {"3x3x3", "R2,U2,F2"},
                                   {"3x3x3", "R2,L2,M2,U2"},
                                   {"3x3x3", "M,U2,D2"},
                                   {"3x3x3", "Rw2,R2,U2"},
                                   {"2x2x2", "R2,U"},
                                   {"2x2x2", "R2,L2,U2,D2,F2"},
                                   {"2x2x2", "U,D"}}) {
    for (const Metric metric : {Metric::htm, Metric::qtm, Metric::stm}) {
      std::mt19937_64 random(++seed);
      const MoveSet moves = parse_move_set(builtin(name), list, metric);
      INFO(name << ", seed " << seed);
      REQUIRE(Group(moves.puzzle().layout().stickers(), moves.effects()).order() <=
              4 * kMostStates);
      answered += check_against_force(moves, random);
    }
  }
  CHECK(answered > 100);
}

}  // namespace twistbook::testing
