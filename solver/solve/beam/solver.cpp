#include "solver/solve/beam/solver.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "base/budget.h"
#include "base/error.h"
#include "search/listing/filter.h"
#include "solver/solve/method/holding.h"

namespace twistbook {
namespace {

/// How a beam widens from round to round. The first always finishes, so it must be quick; and a
/// search's time follows its width less closely than a table's does, so it takes smaller strides.
struct Widening {
  size_t first;
  double most_growth;
};
constexpr Widening kWideningOfTables{100, 15};
constexpr Widening kWideningOfSearches{64, 5};
/// Of the time left, what a round may expect to use. One that overruns is wasted.
constexpr double kShareOfTimeLeft = 0.85;
/// A last round should get most of the time, so the one before it is kept to this part of it.
constexpr double kShareBeforeLastRound = 0.125;
/// The first round of a search gives up after this long, since a stage may be too long ever to
/// finish.
constexpr double kPatienceSeconds = 120;

/// From this many puzzles, reading a whole table is quicker than asking for each case.
constexpr size_t kWidePuzzlesWorthLoading = 5;
constexpr size_t kPuzzlesWorthLoading = 100;
/// A table of so many cases is read in a tenth of a second.
constexpr double kCasesWorthLoading = 100000;

size_t widest_within(const Course& course, size_t memory) {
  const Method& method = course.method();
  // A runner-up goes on with a copy.
  const size_t beams = method.runner_up ? 2 : 1;
  return std::max(kWideningOfTables.first, memory / beams / Beam::bytes_for_width(course));
}

bool are_holds_apart(const Method& method, const Effort& effort) {
  return !runs_wide(method, effort) || method.keeps_longest;
}

}  // namespace

bool runs_wide(const Method& method, const Effort& effort) {
  return effort.width || method.beam > 0 || method.seconds;
}

bool takes_all_threads(const Method& method, const Effort& effort) {
  return runs_wide(method, effort) || method.has_shortest_stage();
}

Solver::Solver(const Method& method, ProcessTable* processes, const Settings& settings,
               const Stop& stop)
    : index_(method.uses_library()
                 ? std::make_unique<MethodIndex>(*processes, method, stop, settings.spans,
                                                 settings.seconds_to_index)
                 : nullptr),
      course_(method, Cost(method.moves, settings.metric, settings.hands),
              {index_.get(), settings.repertoire, settings.memory, settings.spans && index_,
               settings.means, settings.person},
              stop),
      legality_(settings.legality != nullptr ? *settings.legality : Legality(method.moves)),
      // A live stage's tables have the other half.
      widest_beam_(widest_within(course_, settings.memory / (method.has_live_stage() ? 2 : 1))),
      holds_(course_.plan().holds({})) {
  if (settings.repertoire != nullptr) respeller_.emplace(method.puzzle());
}

void Solver::prepare_for(size_t puzzles, const Effort& effort) {
  const bool is_wide = runs_wide(method(), effort);
  if (is_wide && distinct_holds_.empty()) distinct_holds_ = course_.plan().distinct_holds({});
  if (index_ && (is_wide || puzzles >= kPuzzlesWorthLoading))
    index_->preload(is_wide && puzzles >= kWidePuzzlesWorthLoading ? HUGE_VAL : kCasesWorthLoading);
  if (is_wide) widest_beam_ = std::min(widest_beam_, widest_within(course_, memory_left()));
}

/// Runs a beam to its end. At the method's runner-up stage, a copy goes on without the exit that
/// led.
void Solver::finish(Beam beam, bool may_branch, Finds& finds) const {
  const std::optional<size_t>& runner_up = method().runner_up;
  while (beam.is_open()) {
    const Plan::Point& point = beam.leading_point();
    if (!may_branch || !runner_up || !point.starts_stage ||
        point.stage != &method().stages[*runner_up]) {
      beam.advance();
      continue;
    }
    Beam other = beam;
    const Exit* leading = beam.advance();
    if (leading == nullptr) continue;
    other.advance_without(*leading);
    finish(std::move(other), false, finds);
  }
  finds.was_full = finds.was_full || beam.was_full();
  if (finds.lack.empty()) finds.lack = beam.lack();
  if (beam.best().start != nullptr) finds.paths.push_back(std::move(beam.best()));
}

/// Adds the best path of ever wider beams. Time is about in proportion to width, so each round says
/// how wide the next may be.
void Solver::widen(std::span<const Start> starts, const Effort& effort, size_t sharing_time,
                   std::span<const size_t> longest, const Stop& stop, Finds& finds) const {
  const auto began = Clock::now();
  const std::optional<double> allowed =
      effort.seconds || effort.width ? effort.seconds : method().seconds;
  const double seconds = allowed.value_or(HUGE_VAL) / static_cast<double>(sharing_time);
  const size_t widest =
      std::min(widest_beam_, effort.width.value_or(allowed ? kWidestBeam : method().beam));
  const bool searches = method().has_live_stage();
  const Widening widening = searches ? kWideningOfSearches : kWideningOfTables;
  const Stop deadline = stop.within(seconds);
  const Stop patience = searches ? stop.within(kPatienceSeconds) : stop;

  Path best;
  for (size_t width = std::min(widening.first, widest), last = 0; width > last;) {
    const auto round_began = Clock::now();
    Finds round;
    finish(Beam(course_, starts,
                {width, false, best.cost, last == 0 ? patience : deadline, longest, effort.visits,
                 effort.listed}),
           true, round);
    for (Path& path : round.paths) {
      if (path.cost < best.cost) best = std::move(path);
    }
    if (finds.lack.empty()) finds.lack = round.lack;
    if (!round.was_full || deadline.requested() ||
        (searches && best.start == nullptr && longest.empty()))
      break;
    const double affordable =
        kShareOfTimeLeft * (seconds - seconds_since(began)) / seconds_since(round_began);
    const double growth =
        effort.width ? widening.most_growth
        : affordable > widening.most_growth
            ? std::clamp(affordable * kShareBeforeLastRound, 2.0, widening.most_growth)
            : affordable;
    last = width;
    width = static_cast<size_t>(
        std::clamp(growth * static_cast<double>(width), 0.0, static_cast<double>(widest)));
  }
  if (best.start != nullptr) return finds.paths.push_back(std::move(best));
  // The time ran out, or every node that led came to a dead end.
  for (const Start& start : starts)
    finish(Beam(course_, {&start, 1}, {1, true, kNoLimit, patience, longest}), false, finds);
}

/// By point, or none if no step has a limit. The user's come before the method's usual ones.
std::vector<size_t> Solver::longest_steps(const Effort& effort, bool with_usual) const {
  std::vector<size_t> longest;
  for (const Plan::Point& point : plan().points()) {
    const Stage& stage = *point.stage;
    longest.push_back(with_usual && stage.longest > 0 ? static_cast<size_t>(stage.longest)
                                                      : kAnyLength);
    for (const std::string& name : {stage.name(), point.name}) {
      if (const auto own = effort.longest.find(name); own != effort.longest.end())
        longest.back() = own->second;
    }
  }
  if (std::ranges::count(longest, kAnyLength) == std::ssize(longest)) longest.clear();
  return longest;
}

Solver::Finds Solver::run_beams(std::span<const Start> starts, const Effort& effort,
                                std::span<const size_t> longest, const Stop& stop) const {
  Finds finds;
  if (!are_holds_apart(method(), effort)) {
    widen(starts, effort, 1, longest, stop, finds);
    return finds;
  }
  for (const Start& start : starts) {
    if (runs_wide(method(), effort)) {
      widen({&start, 1}, effort, starts.size(), longest, stop, finds);
    } else {
      finish(Beam(course_, {&start, 1},
                  {1, true, kNoLimit, stop, longest, effort.visits, effort.listed}),
             true, finds);
    }
  }
  return finds;
}

Solution Solver::solve(const Effect& state, const Effort& effort, const Stop& given) const {
  if (method().is_human()) return solve_as_a_person(state, effort, given);
  const Puzzle& puzzle = method().puzzle();
  // A search for the shortest has no quick first round, so the time must stop it.
  const Stop stop = method().has_shortest_stage() && effort.seconds > 0.0
                        ? given.within(effort.seconds.value_or(0))
                        : given;
  const std::vector<Start> all = starts(state, effort, !are_holds_apart(method(), effort));
  const bool has_usual_limits = std::ranges::any_of(method().stages, &Stage::longest);
  const bool has_limits = has_usual_limits || !effort.longest.empty();
  Finds finds = run_beams(all, effort,
                          has_limits ? longest_steps(effort, true) : std::vector<size_t>(), stop);
  if (finds.paths.empty() && has_usual_limits && !stop.requested())
    finds = run_beams(all, effort, longest_steps(effort, false), stop);
  if (finds.paths.empty() && !effort.longest.empty() && !stop.requested())
    fail(ErrorKind::not_found,
         "no solution was found with steps so short: ease ‹longest›, or give a longer ‹time›");
  if (finds.paths.empty()) fail(ErrorKind::not_found, "{}", finds.lack);

  const auto rank = [&](const Path& path) {
    return method().keeps_longest ? -path.cost : path.cost;
  };
  Solution solution = present(course_, *std::ranges::min_element(finds.paths, {}, rank));
  for (const Path& path : finds.paths) {
    if (!are_holds_apart(method(), effort) || finds.paths.size() == 1) break;
    const int length = cost().is_ease() ? puzzle.length_of(skeleton_of(puzzle, path.sides(puzzle)),
                                                           cost().metric())
                                        : path.cost - path.surcharge();
    solution.spread.push_back({path.start->hold->notation.value_or(Moves{}), length});
  }
  if (const auto form = respeller_ ? respeller_->without_rotations(solution.line) : std::nullopt)
    solution.line = form->turns;
  if (!looks_solved(puzzle, state.then(puzzle.effect_of(solution.line))))
    throw std::logic_error("a solution does not replay");
  return solution;
}

Moves Solver::compose(const Effect& effect, const Stop& stop) const {
  const Puzzle& puzzle = method().puzzle();
  const Cost& cost = course_.cost();
  std::optional<Moves> best;
  Filter::none(method().moves).symmetries().for_each([&](const Symmetry& symmetry, bool inverted) {
    if (best && stop.requested()) return;
    const Effect image = symmetry.image(effect);
    // With no time, a wide beam runs only its first round.
    Moves line;
    const auto solve_image = [&] {
      line = solve(inverted ? image : image.inverse(), {.seconds = 0}).line;
    };
    if (!best) {
      solve_image();
    } else if (!finishes_within(stop.sooner_by(kSecondsOfGrace), solve_image)) {
      return;
    }
    if (best && cost.of(line) >= cost.of(*best)) return;
    line = image_of(puzzle.symmetries()[symmetry.inverse], line);
    best = inverted ? invert(puzzle, line) : line;
  });
  Moves line = best.value_or(Moves{});
  const std::optional<Moves> rotation = puzzle.spell(puzzle.effect_of(line).inverse().then(effect));
  if (!rotation || cost.of(*rotation) > 0)
    fail(ErrorKind::not_found, "the method cannot tell like pieces apart");
  line.insert(line.end(), rotation->begin(), rotation->end());
  return line;
}

}  // namespace twistbook
