#include "solver/practice/ways.h"

#include <algorithm>
#include <deque>
#include <mutex>
#include <set>

#include "base/budget.h"
#include "base/error.h"
#include "base/text.h"
#include "notation/move_text.h"
#include "puzzle/canonical.h"
#include "puzzle/respelling.h"
#include "search/chooser.h"
#include "solver/solve/method/holding.h"

namespace twistbook {
namespace {

/// Measured, to sort and print one.
constexpr double kSecondsForWay = 8e-6;
/// For that, once the time is up or the job is interrupted.
constexpr double kSecondsToListLate = 0.3;

size_t ways_listed_in_time(const Stop& stop) {
  const double seconds = kSecondsToListLate + (stop.interrupted() ? 0 : stop.seconds_left());
  return static_cast<size_t>(std::min(static_cast<double>(kMostWays), seconds / kSecondsForWay));
}

/// A step that a hold is ready for.
struct Opening {
  const Symmetry* hold;
  Effect state;
  const Plan::Point* point;
  Effect naming;  ///< from the stickers as the step calls them to the stickers as the user does
};

class WayList {
 public:
  WayList(const Puzzle& puzzle, const Goal& goal, const Effect& state, size_t room)
      : puzzle_(puzzle), goal_(goal), state_(state), room_(room) {}

  void offer(const Word& word) {
    if (is_full || !is_direct(word)) return;
    const std::lock_guard lock(mutex_);
    words.size() < room_ ? words.push_back(word) : is_full.store(true);
  }

  std::vector<Word> words;
  std::atomic<bool> is_full = false;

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
  size_t room_;
  std::mutex mutex_;
};

std::vector<Opening> find_openings(const Plan& plan, const Effect& given,
                                   const WaySettings& settings) {
  const Method& method = plan.method();
  const Puzzle& puzzle = method.puzzle();
  const Effect state = starting_state(method, Legality(method.moves), given);
  // With no centres, pieces go by their colours, and a solver may start on any of them.
  const bool goes_by_colour = method.base && !puzzle.spec().frame_is_centres;
  Faces faces = faces_named(puzzle, settings.faces, given);
  for (size_t sticker = 0;
       sticker < puzzle.layout().stickers() && goes_by_colour && settings.faces.empty(); ++sticker)
    faces.insert(face_name(puzzle.layout(), sticker));
  std::vector<std::string> names;
  std::vector<Opening> openings;
  const std::vector<const Symmetry*> holds = plan.distinct_holds(faces);
  const std::vector<const Plan::Point*> named = points_called(plan, settings.stage);
  for (const Plan::Point& point : plan.points()) {
    if (std::ranges::count(names, point.name) == 0) names.push_back(point.name);
    if (std::ranges::count(named, &point) == 0) continue;
    for (const Symmetry* hold : holds) {
      if (!plan.starts_on(faces, *hold, given)) continue;
      const Effect seen =
          hold->number == 0 && !point.stage->any_hold ? state : as_held(puzzle, hold->image(state));
      const auto is_done = [&](const Plan::Choice& choice) {
        return choice.step.after.met_by(seen);
      };
      if (point.choices.front().step.before.met_by(seen) &&
          std::ranges::none_of(point.choices, is_done))
        openings.push_back(
            {hold, seen, &point,
             goes_by_colour ? seen.then(hold->backward).then(given.inverse()) : hold->backward});
    }
  }
  if (openings.empty()) refuse_done_step();
  const auto progress = [&](const Opening& opening) {
    return std::ranges::find(names, opening.point->name) - names.begin();
  };
  const auto furthest = progress(std::ranges::max(openings, {}, progress));
  std::erase_if(openings, [&](const Opening& opening) { return progress(opening) < furthest; });
  return openings;
}

std::vector<bool> inversions_for(const Method& method, const Stage& stage, WaySides sides) {
  if (sides == WaySides::usual)
    sides = method.uses_inverse && stage.demand.subgroup ? WaySides::both : WaySides::normal;
  if (sides == WaySides::both) return {false, true};
  return {sides == WaySides::inverse};
}

/// As the user's puzzle is held.
Moves spelt_for_user(const Respeller& respeller, const Puzzle& puzzle, const Word& word,
                     const Symmetry& back, const WaySettings& settings) {
  const Moves way = canonical_image(puzzle, word, back, false).moves();
  const auto plain = puzzle.spec().frame_is_centres || back.number == 0 || settings.moves
                         ? std::nullopt
                         : respeller.in_default_moves(way);
  return plain ? plain->turns : way;
}

/// As the step names them.
MoveSet moves_for(const Opening& opening, const Step& step, const WaySettings& settings) {
  const Puzzle& puzzle = step.moves->puzzle();
  if (settings.moves)
    return {puzzle, image_of(*opening.hold, settings.moves->moves()), settings.metric};
  return step.moves->moves() == MoveSet::usual(puzzle).moves()
             ? MoveSet::usual(puzzle, settings.metric)
             : step.moves->counted_in(settings.metric);
}

/// A step's goal from one side of the scramble, as it is met with the centres lying in one way.
struct Target {
  Target(const MoveSet& moves, Goal seen, Effect start, bool on_inverse, size_t memory,
         const Guidance& guidance)
      : goal(std::move(seen)),
        state(std::move(start)),
        is_inverse(on_inverse),
        search(moves, goal, memory, guidance) {}

  Goal goal;
  Effect state;
  bool is_inverse;
  StateSearch search;
};

/// Slices and wide turns carry the centres along, so that the puzzle may end up rotated. Only the
/// targets that the moves can reach are added.
void add_targets(const Method& method, const Opening& opening, const Step& step,
                 const MoveSet& moves, const WaySettings& settings, std::deque<Target>& targets) {
  const Puzzle& puzzle = method.puzzle();
  const bool is_usual = moves.moves() == step.moves->moves();
  const PieceSet carried = moves.touched_centres() & ~step.moves->touched();
  const Goal goal =
      carried.any() ? step.after.with_home(carried & ~method.moves.touched()) : step.after;
  const std::optional<Group> group =
      is_usual ? std::nullopt : std::optional(Group(puzzle.layout().stickers(), moves.effects()));
  for (const bool is_inverse : inversions_for(method, *opening.point->stage, settings.sides)) {
    for (const Symmetry& ending : puzzle.symmetries()) {
      if (!ending.notation || (ending.number != 0 && carried.none())) continue;
      const Effect state =
          ending.backward.then(is_inverse ? opening.state.inverse() : opening.state);
      const Goal rotated = ending.number == 0 ? goal : goal.image(ending);
      if (!group || group->solutions(rotated, {state}).front())
        targets.emplace_back(moves, rotated, state, is_inverse,
                             settings.memory / (carried.any() ? puzzle.symmetries().size() : 2),
                             settings.guidance);
    }
  }
}

void add_ways(const Method& method, const Opening& opening, const Plan::Choice& choice,
              const MoveSet& moves, const WaySettings& settings, Progress& progress,
              const Stop& stop, Ways& ways) {
  const Puzzle& puzzle = method.puzzle();
  const Stage& stage = *opening.point->stage;
  const Symmetry& back = puzzle.symmetries()[opening.hold->inverse];
  const std::string pieces =
      stage.demand.subgroup
          ? axis_of(stage, back)
          : puzzle.layout().format_pieces(puzzle.layout().carry(choice.pieces, opening.naming));
  std::deque<Target> targets;
  add_targets(method, opening, choice.step, moves, settings, targets);
  const Respeller respeller(puzzle);
  std::optional<int> shortest;
  for (int length = 1;
       !targets.empty() && (!shortest || length <= *shortest + settings.extra) && ways.complete;
       ++length) {
    for (Target& target : targets) {
      const auto held = static_cast<double>(ways.found.size());
      const double room =
          std::min(static_cast<double>(settings.most), stop.seconds_left() / kSecondsForWay) - held;
      WayList list(puzzle, target.goal, target.state, static_cast<size_t>(std::max(0.0, room)));
      const bool is_finished = target.search.list(
          target.state, length, [&](const Word& word) { list.offer(word); }, progress,
          stop.sooner_by(held * kSecondsForWay).or_when(list.is_full));
      if (!list.words.empty() && !shortest) shortest = length;
      for (const Word& word : list.words) {
        if (ways.found.size() >= ways_listed_in_time(stop)) {
          ways.complete = false;
          return;
        }
        ways.found.push_back({spelt_for_user(respeller, puzzle, word, back, settings), length,
                              length - shortest.value_or(length), opening.point->name, pieces,
                              target.is_inverse});
      }
      ways.complete = ways.complete && is_finished && !list.is_full;
    }
  }
}

}  // namespace

std::vector<const Plan::Point*> points_called(const Plan& plan, const std::string& name) {
  std::vector<std::string> names;
  std::vector<const Plan::Point*> points;
  for (const Plan::Point& point : plan.points()) {
    if (std::ranges::count(names, point.name) == 0) names.push_back(point.name);
    if (name.empty() || in_capitals(point.name) == in_capitals(name) ||
        in_capitals(point.stage->name()) == in_capitals(name))
      points.push_back(&point);
  }
  for (const Stage& stage : plan.method().practice) {
    if (std::ranges::count(names, stage.name()) == 0) names.push_back(stage.name());
  }
  if (points.empty() && !name.empty())
    reject("method {} has no stage '{}': use one of {}", plan.method().name, name,
           join(names, ", "));
  return points;
}

void refuse_done_step() {
  fail(ErrorKind::not_found,
       "there is nothing to find: that step is done, or the stages before it are not");
}

Ways find_ways(const Plan& plan, const Effect& state, const WaySettings& settings,
               Progress& progress, const Stop& stop) {
  const Puzzle& puzzle = plan.method().puzzle();
  Ways ways;
  std::set<std::pair<Goal, std::set<MoveId>>> searched;
  for (const Opening& opening : find_openings(plan, state, settings)) {
    const Symmetry& back = puzzle.symmetries()[opening.hold->inverse];
    for (const Plan::Choice& choice : opening.point->choices) {
      // With no centres, the moves of every hold are spelt as the same ones.
      const MoveSet own = moves_for(opening, choice.step, settings);
      const Moves moves = puzzle.spec().frame_is_centres || settings.moves
                              ? image_of(back, own.moves())
                              : own.moves();
      if (ways.complete && searched
                               .emplace(choice.step.after.carried_by(opening.naming),
                                        std::set(moves.begin(), moves.end()))
                               .second)
        ways.complete = finishes_within(stop,
                                        [&] {
                                          add_ways(plan.method(), opening, choice, own, settings,
                                                   progress, stop, ways);
                                        }) &&
                        ways.complete;
    }
  }
  if (const size_t most = ways_listed_in_time(stop); ways.found.size() > most) {
    std::ranges::nth_element(ways.found, ways.found.begin() + static_cast<ptrdiff_t>(most), {},
                             &Way::length);
    ways.found.resize(most);
    ways.complete = false;
  }
  const auto order = [](const Way& way) {
    return std::tie(way.length, way.pieces, way.on_inverse, way.moves);
  };
  std::ranges::stable_sort(ways.found, {}, order);
  ways.found.erase(std::ranges::unique(ways.found, {}, order).begin(), ways.found.end());
  return ways;
}

}  // namespace twistbook
