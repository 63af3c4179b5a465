#include "solver/grow/prospects.h"

#include <bit>
#include <cmath>

#include "base/units.h"
#include "solver/grow/method_growth.h"
#include "solver/solve/tables/method_index.h"

namespace twistbook {
namespace {

constexpr double kSecondsToChoose = 2;
/// The table of a span is held whole while it is made. So many cases take some minutes, and some
/// hundred megabytes of the library.
constexpr double kMostCasesInSpanTable = 4000000;
constexpr double kMemoryForSpanCase = 1000;
/// A table is of no use until it is whole, so a large one is begun only with so many times the time
/// that it should need.
constexpr double kTimeToSpareForLargeSpan = 2;
/// A rough figure for the cube on two cores, with indexing.
constexpr double kSecondsForSpanCase = 8e-5;
/// One string is about a quarter shorter than the steps that it replaces. A beam has found most of
/// that already.
constexpr double kShareSavedBySpan = 0.25;
/// A large table mostly replaces one step and a smaller span.
constexpr double kShareSavedByLargeSpan = 0.1;
constexpr double kShareLeftByBeam = 0.1;
/// Past this, even a large disk holds too few of the effects for a solve to meet one.
constexpr double kMostEffectsWorthSearching = 1e15;
/// How far past what is known the forecast is trusted.
constexpr int kLengthsForetold = 18;
/// A puzzle with more layers than a cube is also searched with only a few of them, which reaches
/// much longer strings.
constexpr size_t kMostLayersSearchedWhole = 6;
/// A longer wait for its batch makes a search rewrite fewer pages, and a crash lose more.
constexpr double kNightCheckpointSeconds = 20;

struct Arrivals {
  double count = 0;
  double mean_cost = 0;
};

Arrivals arrivals_at(const GuideSolve& solve, size_t point) {
  if (point == Plan::kEnd) return {1, static_cast<double>(solve.cost)};
  Arrivals arrivals;
  const auto found = solve.visits.find(point);
  if (found == solve.visits.end()) return arrivals;
  double total = 0;
  for (const auto& [cost, count] : found->second) {
    arrivals.count += static_cast<double>(count);
    total += cost * static_cast<double>(count);
  }
  arrivals.mean_cost = total / arrivals.count;
  return arrivals;
}

/// Ever more layers: first those that turn most of the free pieces, and of equals those that meet
/// the most of the others.
std::vector<MoveSet> few_layers(const MoveSet& moves, const PieceSet& kept) {
  const Puzzle& puzzle = moves.puzzle();
  std::map<LayerSet, Moves> left;
  for (const MoveId move : moves.moves()) left[puzzle.layer_of(move)].push_back(move);
  std::vector<MoveSet> sets;
  if (left.size() <= kMostLayersSearchedWhole) return sets;
  Moves chosen;
  LayerSet layers = 0;
  while (static_cast<size_t>(std::popcount(layers)) + 1 < kMostLayersSearchedWhole) {
    const auto best = std::ranges::max_element(left, {}, [&](const auto& layer) {
      const MoveId move = layer.second.front();
      return std::pair((puzzle.layout().moved_by(puzzle.moves()[move].effect) & ~kept).count(),
                       std::popcount(layers & ~puzzle.commuting_with(move)));
    });
    chosen.insert(chosen.end(), best->second.begin(), best->second.end());
    layers |= best->first;
    left.erase(best);
    if (std::popcount(layers) > 1) sets.emplace_back(puzzle, chosen, moves.metric());
  }
  return sets;
}

}  // namespace

double Prospect::saving_per_hour() const { return 3600 * saving / (seconds + kSecondsToChoose); }

Prospector::Prospector(const Method& method, const SearchJob& limits)
    : method_(method), plan_(method), limits_(limits), counter_(method.moves) {
  const Layout& layout = method.puzzle().layout();
  StepClassifier classifier(method.moves);
  for (size_t point = 0; point < plan_.points().size(); ++point) {
    const std::vector<Plan::Span> spans = plan_.spans_from(point);
    const bool ends_solve = !spans.empty() && spans.back().choice.to == Plan::kEnd;
    if (!ends_solve && !method.composes) continue;
    Step step = plan_.points()[point].choices.front().step;
    // Strings that keep the other pieces home would hardly ever leave these looking solved.
    if ((step.before.solved_pieces() & ~step.before.home_pieces()).any()) continue;
    step.after = step.before = Goal(layout).with_home(step.before.home_pieces());
    stands_[classifier.classify(step).before].points.push_back(point);
  }
}

/// Infinite if there are too many to count.
double Prospector::cases_of(const Goal& before, const Goal& after) {
  try {
    return counter_.cases(before, after);
  } catch (const Error&) {
    return HUGE_VAL;
  }
}

void Prospector::add_table_prospects(Library& library, const std::vector<GuideSolve>& solves,
                                     double seconds_left, std::vector<Prospect>& found) {
  const std::set<Key> tabled = tabled_spans(library, method_.puzzle());
  const double weight =
      (runs_wide(method_, {}) ? kShareLeftByBeam : 1) / static_cast<double>(solves.size());
  const double most_cases =
      std::clamp(std::min(static_cast<double>(limits_.request.memory) / kMemoryForSpanCase,
                          seconds_left / kTimeToSpareForLargeSpan / kSecondsForSpanCase),
                 kMostCasesOfSmallSpan, kMostCasesInSpanTable);
  SpanClassifier classifier;
  std::map<Key, Prospect> by_class;
  for (size_t point = 0; point < plan_.points().size(); ++point) {
    for (const Plan::Span& span : plan_.spans_from(point)) {
      double covered = 0;
      for (const GuideSolve& solve : solves) {
        const Arrivals from = arrivals_at(solve, point);
        const Arrivals to = arrivals_at(solve, span.choice.to);
        if (to.count > 0)
          covered +=
              std::min(1.0, from.count / to.count) * std::max(0.0, to.mean_cost - from.mean_cost);
      }
      if (span.choice.to == Plan::kEnd || covered == 0) continue;
      const StepClass step = classifier.classify(span.choice.step);
      const Shard& shard = limits_.shard;
      if (tabled.contains(step.key) || static_cast<uint64_t>(step.key) % shard.count != shard.index)
        continue;
      const double cases = cases_of(step.before, step.after);
      if (cases > most_cases) continue;
      const double share =
          cases > kMostCasesOfSmallSpan ? kShareSavedByLargeSpan : kShareSavedBySpan;
      const std::string title =
          fmt::format("all {} cases of {} in one step", format_count(cases), span.title);
      const auto search = [this, span, key = step.key](ProcessTable& processes, Progress& progress,
                                                       const Stop& stop) {
        grow_span(processes, method_, span, key, {limits_.request}, progress, stop);
      };
      by_class.try_emplace(step.key, Prospect{title, 0, cases * kSecondsForSpanCase, search})
          .first->second.saving += weight * share * covered;
    }
  }
  for (auto& entry : by_class) found.push_back(std::move(entry.second));
}

std::vector<Forecast> Prospector::forecasts_for(const Goal& kept, const Stop& stop) {
  const Layout& layout = kept.layout();
  const double effects = cases_of(kept, Goal(layout).with_home(layout.all_pieces()));
  std::vector<Forecast> forecasts;
  if (effects <= 1 || (effects > kMostEffectsWorthSearching && !method_.composes)) return forecasts;
  std::vector<MoveSet> choices = few_layers(method_.moves, kept.home_pieces());
  if (effects <= kMostEffectsWorthSearching) choices.push_back(method_.moves);
  for (const MoveSet& moves : choices) {
    Request request{Filter::keep(moves, kept.home_pieces()),          kMaxDepth, 1, false,
                    plan_memory(limits_.request.memory, true).engine, true};
    // A search with no filter visits every string, which only a small puzzle allows.
    if (!request.filter.passes_everything() || (effects < 1e9 && choices.size() == 1))
      forecasts.emplace_back(request, effects, Forecast::kBrief, stop);
  }
  return forecasts;
}

/// A solve gains by the best of its probes. So it gains at least g moves unless every probe that
/// could give so many misses.
double Prospector::saving_of(const Forecast& forecast, int depth, const Stand& stand,
                             const std::vector<GuideSolve>& solves) {
  double total = 0;
  for (const size_t point : stand.points) {
    const Plan::Choice& choice = plan_.points()[point].choices.front();
    // Composed strings are not shortest, so a find may also better the step's own table.
    const bool betters_step =
        method_.composes && cases_of(choice.step.before, choice.step.after) < forecast.effects();
    const double cases =
        betters_step ? cases_of(choice.step.before, choice.step.after) : forecast.effects();
    const int first = std::max(forecast.done(), betters_step ? method_.starter_depth : 0) + 1;
    std::vector<double> chances;
    for (int length = first; length <= depth; ++length)
      chances.push_back(forecast.chance(length, cases));
    for (const GuideSolve& solve : solves) {
      const auto visits = solve.visits.find(point);
      if (visits == solve.visits.end()) continue;
      const auto to_beat =
          static_cast<int>(arrivals_at(solve, betters_step ? choice.to : Plan::kEnd).mean_cost);
      double hits = 0;
      for (int gain = to_beat - first; gain > 0; --gain) {
        for (const auto& [cost, count] : visits->second) {
          const int length = to_beat - gain - cost;
          if (length >= first && length <= depth)
            hits += static_cast<double>(count) * chances[static_cast<size_t>(length - first)];
        }
        total += -std::expm1(-hits);
      }
    }
  }
  return total / static_cast<double>(solves.size());
}

std::optional<Prospect> Prospector::best_depth(const Forecast& forecast, const Stand& stand,
                                               const std::vector<GuideSolve>& solves) {
  std::optional<Prospect> best;
  const Filter& filter = forecast.request().filter;
  const int deepest = std::min(
      {forecast.deepest(), kMaxDepth - 1, std::max(forecast.done() + 2, kLengthsForetold)});
  for (int depth = std::max(1, forecast.done() + 1); depth <= deepest; ++depth) {
    Prospect prospect{"", saving_of(forecast, depth, stand, solves),
                      forecast.seconds_to(depth) / static_cast<double>(limits_.shard.count),
                      nullptr};
    if (prospect.saving <= 0 || (best && best->saving_per_hour() >= prospect.saving_per_hour()))
      continue;
    const bool has_all_moves = filter.moves().moves() == method_.moves.moves();
    prospect.title = fmt::format("strings{}{}, to {} moves", filter.in_words(),
                                 has_all_moves ? "" : ", in " + filter.moves().text(), depth);
    SearchJob job{forecast.request(), limits_.shard, kNightCheckpointSeconds};
    job.request.depth = depth;
    job.request.memory = limits_.request.memory;
    prospect.search = [job](ProcessTable& processes, Progress& progress, const Stop& stop) {
      run_search(processes, job, progress, stop);
    };
    best = std::move(prospect);
  }
  return best;
}

std::vector<Prospect> Prospector::prospects(Library& library, const std::vector<GuideSolve>& solves,
                                            const Stop& stop) {
  std::vector<Prospect> found;
  if (solves.empty()) return found;
  add_table_prospects(library, solves, stop.seconds_left(), found);
  for (auto& [kept, stand] : stands_) {
    if (!stand.forecasts) {
      std::vector<Forecast> forecasts = forecasts_for(kept, stop);
      if (stop.requested()) break;
      stand.forecasts = std::move(forecasts);
    }
    for (Forecast& forecast : *stand.forecasts) {
      forecast.read(library, limits_.shard);
      if (std::optional<Prospect> prospect = best_depth(forecast, stand, solves))
        found.push_back(std::move(*prospect));
    }
  }
  return found;
}

}  // namespace twistbook
