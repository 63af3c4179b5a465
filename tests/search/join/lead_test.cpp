// A join that is cut by a lead, against one that scatters its halves.

#include <mutex>
#include <numeric>
#include <set>

#include "notation/move_list.h"
#include "search/join/join.h"
#include "search/listing/filter.h"
#include "tests/support/catch.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

class EveryFind : public Sink {
 public:
  void take(std::span<const Find> finds) override {
    const std::lock_guard lock(mutex_);
    for (const Find& find : finds) all.emplace(find.word, find.images);
  }

  std::multiset<std::pair<Word, unsigned>> all;

 private:
  std::mutex mutex_;
};

std::multiset<std::pair<Word, unsigned>> finds_of(Join& join, int length, const View* lead) {
  const StringCounts counts(join.meeting().moves());
  Join::Section section = join.plan(counts, length).at(0);
  section.lead = lead;
  std::vector<size_t> slices(section.slices());
  std::iota(slices.begin(), slices.end(), size_t{0});
  EveryFind sink;
  HugeBuffer buffer;
  const auto accept = [](const Find& find, std::vector<Find>& finds) { finds.push_back(find); };
  join.run(counts, section, slices, size_t{1} << 28, buffer, {sink, 0, accept}, Stop());
  return sink.all;
}

}  // namespace

TEST_CASE("Any lead gives the finds that scattering does, each once") {
  struct Trial {
    const char* puzzle;
    const char* moves;
    const char* kept;
    int length;
  };
  for (const Trial& trial : {Trial{"3x3x3", "", "f2l", 10},
                             {"3x3x3", "", "edges", 9},
                             {"3x3x3", "R,U,F", "first-layer", 11},
                             {"3x3x3", "R,U,M", "corners", 9},
                             {"pyraminx", "", "edges", 10}}) {
    const Puzzle& puzzle = builtin(trial.puzzle);
    const MoveSet moves = parse_move_set(puzzle, trial.moves, Metric::stm);
    const PieceSet kept = puzzle.layout().parse_pieces(trial.kept);
    const Goal goal = Goal(puzzle.layout()).with_home(kept);
    Join join(Meeting(moves, goal.colours(), goal.colours(),
                      Filter::preserve(moves, goal).symmetries(), IdleTurns(moves, goal)));
    std::vector<View> leads = LeadView::views_for(join.meeting());
    std::erase_if(leads, [](const View& view) { return view.patterns > 40000; });
    REQUIRE_FALSE(leads.empty());
    for (const int length : {trial.length - 1, trial.length}) {
      INFO(trial.puzzle << " " << trial.moves << " " << trial.kept << " " << length);
      const auto expected = finds_of(join, length, nullptr);
      CHECK_FALSE(expected.empty());
      CHECK((finds_of(join, length, &leads.front()) == expected));
      CHECK((finds_of(join, length, &leads.back()) == expected));
    }
  }
}

}  // namespace twistbook::testing
