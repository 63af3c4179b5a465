#include "solver/ways.h"

#include <algorithm>
#include <mutex>
#include <set>

#include "puzzle/canonical.h"
#include "puzzle/error.h"
#include "puzzle/notation.h"
#include "puzzle/text.h"
#include "search/enumerator.h"
#include "solver/holding.h"

namespace twistbook {
namespace {

constexpr size_t kMostWays = 1000000;

/// A step that a hold is ready for.
struct Opening {
  const Symmetry* hold;
  Effect state;
  const Plan::Point* point;
};

class WaySink : public Sink {
 public:
  WaySink(const Puzzle& puzzle, const Goal& goal, const Effect& state)
      : puzzle_(puzzle), goal_(goal), state_(state) {}

  void take(std::span<const Find> finds) override {
    for (const Find& find : finds) {
      if (!is_direct(find.word)) continue;
      const std::lock_guard lock(mutex_);
      if (words.size() < kMostWays) words.push_back(find.word);
    }
  }

  std::vector<Word> words;

 private:
  bool is_direct(const Word& word) const {
    Effect reached = state_;
    for (const MoveId move : word) {
      if (goal_.met_by(reached)) return false;
      reached = reached.then(puzzle_.moves()[move].effect);
    }
    return !ends_needlessly(puzzle_, word, goal_) && goal_.met_by(reached);
  }

  const Puzzle& puzzle_;
  const Goal& goal_;
  const Effect& state_;
  std::mutex mutex_;
};

std::vector<Opening> find_openings(const Plan& plan, const Effect& state, const WaySettings& settings) {
  std::vector<std::string> names;
  std::vector<Opening> openings;
  const std::vector<const Symmetry*> holds = plan.distinct_holds(settings.faces);
  bool is_known = settings.stage.empty();
  for (const Plan::Point& point : plan.points()) {
    if (std::ranges::count(names, point.name) == 0) names.push_back(point.name);
    if (!settings.stage.empty() && point.name != settings.stage && point.stage->name() != settings.stage)
      continue;
    is_known = true;
    for (const Symmetry* hold : holds) {
      const Effect seen = hold->number == 0 && !point.stage->any_hold
                              ? state
                              : as_held(plan.method().puzzle(), hold->image(state));
      const auto is_done = [&](const Plan::Link& link) { return link.step.after.met_by(seen); };
      if (point.links.front().step.before.met_by(seen) && std::ranges::none_of(point.links, is_done))
        openings.push_back({hold, seen, &point});
    }
  }
  if (!is_known)
    reject("method {} has no stage '{}': use one of {}", plan.method().name, settings.stage,
           join(names, ", "));
  if (openings.empty())
    fail(ErrorKind::not_found,
         "there is nothing to find: that step is done, or the stages before it are not");
  const auto progress = [&](const Opening& opening) {
    return std::ranges::find(names, opening.point->name) - names.begin();
  };
  const auto furthest = progress(std::ranges::max(openings, {}, progress));
  std::erase_if(openings, [&](const Opening& opening) { return progress(opening) < furthest; });
  return openings;
}

void add_ways(const Opening& opening, const Plan::Link& link, const WaySettings& settings, const Stop& stop,
              Ways& ways) {
  const MoveSet& moves = *link.step.moves;
  const Puzzle& puzzle = moves.puzzle();
  const Symmetry& back = puzzle.symmetries()[opening.hold->inverse];
  const std::string pieces = puzzle.layout().format_pieces(puzzle.layout().carry(link.pieces, back.forward));
  const auto enumerator = make_enumerator(moves, link.step.after, opening.state, settings.memory);
  int shortest = kMaxDepth;
  for (int length = 1; length <= std::min(shortest + settings.extra, enumerator->deepest()) && ways.complete;
       ++length) {
    WaySink sink(puzzle, link.step.after, opening.state);
    enumerator->run_whole(length, sink, stop);
    if (!sink.words.empty()) shortest = std::min(shortest, length);
    for (const Word& word : sink.words) {
      ways.found.push_back({canonical_image(puzzle, word, back, false).moves(), length, length - shortest,
                            opening.point->name, pieces});
    }
    ways.complete = !stop.requested() && ways.found.size() < kMostWays;
  }
}

}  // namespace

Ways find_ways(const Plan& plan, const Effect& state, const WaySettings& settings, const Stop& stop) {
  Ways ways;
  std::set<Goal> goals;
  for (const Opening& opening : find_openings(plan, state, settings)) {
    for (const Plan::Link& link : opening.point->links) {
      if (goals.insert(link.step.after.image(plan.method().puzzle().symmetries()[opening.hold->inverse]))
              .second)
        add_ways(opening, link, settings, stop, ways);
    }
  }
  std::ranges::sort(ways.found, [](const Way& a, const Way& b) {
    return std::tie(a.length, a.pieces, a.moves) < std::tie(b.length, b.pieces, b.moves);
  });
  return ways;
}

}  // namespace twistbook
