// The searcher against a twin that visits every string, and knows nothing of symmetry, keys or
// joins.
#include <set>

#include "notation/definition.h"
#include "notation/move_list.h"
#include "tests/support/catch.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

using Test = std::function<bool(const Effect&)>;

class BruteForce {
 public:
  BruteForce(const MoveSet& moves, int depth, Test passes)
      : moves_(moves),
        puzzle_(moves.puzzle()),
        depth_(depth),
        passes_(std::move(passes)),
        strings_(static_cast<size_t>(depth) + 1) {
    visit(puzzle_.identity(), 0);
  }

  const Counts& strings() const { return strings_; }
  /// The lengths of all the strings for each passing effect.
  const std::map<Effect, std::multiset<int>>& lengths() const { return lengths_; }
  Counts effects() const {
    Counts counts(strings_.size());
    for (const auto& entry : lengths_) ++counts[static_cast<size_t>(*entry.second.begin())];
    return counts;
  }

 private:
  bool may_follow(MoveId move) const {
    for (size_t at = path_.size(); at-- > 0;) {
      if (puzzle_.layer_of(path_[at]) == puzzle_.layer_of(move)) return false;
      if ((puzzle_.commuting_with(move) & puzzle_.layer_of(path_[at])) == 0) return true;
      if (path_[at] > move) return false;
    }
    return true;
  }

  void visit(const Effect& effect, int length) {
    if (passes_(effect)) {
      ++strings_[static_cast<size_t>(length)];
      lengths_[effect].insert(length);
    }
    for (const MoveId move : moves_.moves()) {
      if (length + moves_.length_of(move) > depth_ || !may_follow(move)) continue;
      path_.push_back(move);
      visit(effect.then(puzzle_.moves()[move].effect), length + moves_.length_of(move));
      path_.pop_back();
    }
  }

  const MoveSet& moves_;
  const Puzzle& puzzle_;
  int depth_;
  Test passes_;
  Moves path_;
  Counts strings_;
  std::map<Effect, std::multiset<int>> lengths_;
};

/// Also checks that the library holds the `per_effect` shortest strings for a sample of the
/// effects.
void check_against_twin(const Filter& filter, int depth, unsigned per_effect, const Test& passes) {
  const MoveSet& moves = filter.moves();
  INFO(moves.puzzle().name() << " " << filter.text() << ", " << moves.text() << " "
                             << metric_name(moves.metric()));
  const BruteForce twin(moves, depth, passes);
  Library library("");
  const SearchReport report = search(library, {{filter, depth, per_effect}});
  CHECK(strings_of(report) == twin.strings());
  CHECK(effects_of(report) == twin.effects());
  ProcessTable processes(library, moves.puzzle());
  size_t index = 0;
  for (const auto& [effect, lengths] : twin.lengths()) {
    if (index++ % (twin.lengths().size() / 40 + 1) != 0) continue;
    std::vector<int> expected(lengths.begin(), lengths.end());
    if (per_effect != Request::kAll) expected.resize(std::min<size_t>(expected.size(), per_effect));
    std::vector<int> stored;
    for (const Word& word : processes.strings_performing(effect, moves, expected.size()))
      stored.push_back(moves.length_of(word));
    REQUIRE(stored == expected);
  }
}

Test keeps(const Puzzle& puzzle, const PieceSet& kept) {
  return [&puzzle, kept](const Effect& effect) {
    const Symmetry* rotation =
        puzzle.spec().frame_is_centres ? puzzle.net_rotation(effect) : &puzzle.symmetries().front();
    return (puzzle.layout().moved_by(effect.then(rotation->backward)) & kept).none();
  };
}

struct Setting {
  MoveSet moves;
  int depth;
};

std::vector<Setting> settings() {
  return {{MoveSet::usual(cube()), 4},
          {MoveSet::usual(cube(), Metric::qtm), 5},
          {parse_move_set(cube(), "U,D,R2,L2,F2,B2"), 5},
          {parse_move_set(cube(), "R,U,M", Metric::stm), 5},
          {parse_move_set(cube(), "R,L,M,U,Rw", Metric::qtm), 4},
          {parse_move_set(cube(), "U,D,E,R,L,M"), 4},
          {MoveSet::usual(builtin("2x2x2")), 6},
          {MoveSet::usual(builtin("tetraminx")), 6}};
}

}  // namespace

TEST_CASE("The join agrees with brute force on random kept sets") {
  std::mt19937_64 random(5);
  for (const Setting& setting : settings()) {
    const Puzzle& puzzle = setting.moves.puzzle();
    for (unsigned trial = 0; trial < 6; ++trial) {
      // Half of the sets are closed under a symmetry, so that the search has some to use.
      const Symmetry& symmetry =
          puzzle.symmetries()[trial % 2 == 0 ? 0 : random() % puzzle.symmetries().size()];
      PieceSet kept;
      for (unsigned i = 0; i < 2 + trial / 2; ++i)
        kept.set(random() % puzzle.layout().pieces().size());
      for (int i = 0; i < 6; ++i) kept |= puzzle.layout().carry(kept, symmetry.forward);
      check_against_twin(Filter::keep(setting.moves, kept), setting.depth, trial % 3,
                         keeps(puzzle, kept));
    }
  }
}

TEST_CASE("The join agrees with brute force where the halves are long enough to be settled",
          "[long]") {
  for (const char* kept : {"cross", "first-layer", "middle-edges", "corners", "UF UB DF DB"}) {
    const PieceSet pieces = cube().layout().parse_pieces(kept);
    check_against_twin(Filter::keep(MoveSet::usual(cube()), pieces), 6, 2, keeps(cube(), pieces));
    check_against_twin(Filter::keep(parse_move_set(cube(), "U,D,R2,L2,F2,B2"), pieces), 7, 2,
                       keeps(cube(), pieces));
    check_against_twin(Filter::keep(parse_move_set(cube(), "U,R2,L2,M2", Metric::qtm), pieces), 14,
                       2, keeps(cube(), pieces));
  }
}

TEST_CASE("Searches with no filter or a most of pieces agree with brute force") {
  for (const Setting& setting : settings()) {
    const Layout& layout = setting.moves.puzzle().layout();
    check_against_twin(Filter::none(setting.moves), setting.depth, 3,
                       [](const Effect&) { return true; });
    const size_t most = layout.pieces().size() > 10 ? 7 : 4;
    if (setting.moves.touched().count() > 20) continue;
    check_against_twin(
        Filter::max_pieces(setting.moves, most), setting.depth, 2,
        [&](const Effect& effect) { return layout.moved_by(effect).count() <= most; });
  }
  // Here most strings repeat an effect, so the frontier is pruned hard.
  check_against_twin(Filter::none(parse_move_set(cube(), "F2,R2,U2")), 15, 5,
                     [](const Effect&) { return true; });
}

TEST_CASE("Goals of places, orientations and twist sums agree with brute force") {
  const MoveSet moves = MoveSet::usual(cube());
  const Goal none(cube().layout());
  const auto pieces = [](const char* list) { return cube().layout().parse_pieces(list); };
  for (const Goal& goal :
       {none.with_placed(pieces("first-corners")), none.with_oriented(pieces("edges")),
        none.with_twist_sum(pieces("last-corners")).with_home(pieces("DF"))}) {
    const auto passes = [&](const Effect& effect) { return goal.met_by(effect); };
    CHECK(strings_of(search({Filter::preserve(moves, goal), 4, 1, true})) ==
          BruteForce(moves, 4, passes).strings());
  }
}

TEST_CASE("Puzzles that fill one, two or four registers agree with brute force") {
  for (const size_t pieces : std::array<size_t, 4>{32, 50, 64, 128}) {
    const auto puzzle = parse_definition({"rings", rings_definition(pieces)});
    const PieceSet kept = puzzle->layout().parse_pieces("Ac Ae Bb");
    check_against_twin(Filter::keep(MoveSet::usual(*puzzle), kept), 11, 2, keeps(*puzzle, kept));
    const PieceSet all = puzzle->layout().all_pieces();
    check_against_twin(Filter::keep(MoveSet::usual(*puzzle), all), 6, 2, keeps(*puzzle, all));
  }
}

}  // namespace twistbook::testing
