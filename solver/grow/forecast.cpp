#include "solver/grow/forecast.h"

#include <atomic>
#include <cmath>

#include "macrodb/ledger.h"
#include "search/chooser.h"

namespace twistbook {
namespace {

/// About so many strings do the same, going by the counts for the cube's last layer.
constexpr double kStringsForEffect = 8;
/// Rough figures for two cores. Only their ratios matter to the choice of a search.
constexpr double kSecondsForProbe = 2e-8;
constexpr double kSecondsForFind = 0.8e-6;
constexpr double kSecondsForNewRow = 1e-6;
// Fitted to the stored searches of docs/performance.md.
constexpr double kSecondsPerRow = 0.6e-6;
constexpr double kHashingShareOfTime = 0.25;
double bytes_per_row(int length) { return std::max(9.0, 1.5 + 0.5 * length); }
/// A trial always does the lengths below this.
constexpr int kLeastLengthsTried = 4;

class TrialCounter : public Sink {
 public:
  void take(std::span<const Find> finds) override { classes += finds.size(); }
  void finish(const UnitResult& result) override { strings += result.strings; }

  std::atomic<uint64_t> classes = 0;
  std::atomic<uint64_t> strings = 0;
};

/// How many effects pass a filter, and what share that is of all.
std::pair<double, double> passing_effects(const Filter& filter) {
  if (filter.most_pieces()) return {HUGE_VAL, 0};
  const Group group(filter.moves().puzzle().layout().stickers(), filter.moves().effects());
  const std::optional<Goal>& goal = filter.goal();
  const long double effects = (goal ? group.stabiliser(*goal) : group).vast_order();
  return {static_cast<double>(effects), static_cast<double>(effects / group.vast_order())};
}

/// No search can keep more rows than its quota for each class of the effects that pass.
double most_rows_of(const Request& request, double effects, double images) {
  if (request.count_only) return 0;
  return request.per_effect == Request::kAll ? HUGE_VAL
                                             : request.per_effect * (effects / images + 1);
}

}  // namespace

Forecast::Forecast(const Request& request, double effects, const Trial& trial, const Stop& stop)
    : request_(request), effects_(effects) {
  Request cheap = request;
  cheap.per_effect = 1;
  const auto enumerator = make_enumerator(cheap);
  images_ = enumerator->group().order();
  selects_best_ = enumerator->selects_best();
  for (int length = 0; length <= enumerator->reachable(request.depth); ++length)
    levels_.push_back({enumerator->probes(length), enumerator->appetite(length)});
  const Stop limit = stop.within(trial.seconds);
  for (int length = 0;
       length <= std::min(deepest(), trial.depth) && enumerator->probes(length) < trial.probes;
       ++length) {
    TrialCounter counter;
    const auto start = Clock::now();
    if (!enumerator->run_whole(length, counter, length < kLeastLengthsTried ? stop : limit)) break;
    tried_.push_back({static_cast<double>(counter.strings), static_cast<double>(counter.classes),
                      seconds_since(start)});
    if (counted_.emplace_back(counter.strings) > trial.classes * images_) break;
  }
}

void Forecast::read(Library& library, const Shard& shard) {
  for (Level& level : levels_) level.share_left = 1.0 / static_cast<double>(shard.count);
  Ledger ledger(library, request_.filter.moves().puzzle());
  const int64_t search = ledger.find(SearchKey::of(request_)).value_or(SearchRecord{}).id;
  for (const LevelRecord& level : ledger.levels(search)) {
    if (level.length > deepest()) break;
    const uint64_t first = shard.first_unit(level.units);
    uint64_t left = shard.end_unit(level.units) - first;
    ledger.for_each_unit(search, level.length, [&](const UnitResult& unit) {
      left -= unit.unit >= first && unit.unit < shard.end_unit(level.units) ? 1U : 0U;
    });
    const auto units = static_cast<double>(level.units);
    levels_[static_cast<size_t>(level.length)].share_left = static_cast<double>(left) / units;
    if (left == 0 && level.length == std::ssize(counted_) && level.units_done > 0)
      counted_.push_back(static_cast<double>(level.strings) * units /
                         static_cast<double>(level.units_done));
  }
}

int Forecast::done() const {
  const auto open =
      std::ranges::find_if(levels_, [](const Level& level) { return level.share_left > 0; });
  return static_cast<int>(open - levels_.begin()) - 1;
}

double Forecast::strings(int length) const {
  const auto last = static_cast<int>(counted_.size()) - 1;
  if (length <= last) return counted_[static_cast<size_t>(length)];
  if (last < 2) return 0;
  // Over two lengths, since odd and even ones differ.
  const double now = std::max({counted_.back(), counted_[counted_.size() - 2], 1.0});
  const double growth = std::sqrt(now / std::max(1.0, counted_[counted_.size() - 3]));
  return now * std::pow(std::clamp(growth, 2.0, 20.0), length - last);
}

double Forecast::covered(int length, double cases) const {
  double total = 0;
  for (int shorter = 1; shorter <= length; ++shorter) total += strings(shorter);
  return total / (total + kStringsForEffect * cases);
}

double Forecast::chance(int length, double cases) const {
  return (covered(length, cases) - covered(length - 1, cases)) /
         std::max(1e-12, 1 - covered(done(), cases));
}

double Forecast::seconds_to(int length) const {
  double seconds = (covered(length, effects_) - covered(done(), effects_)) * effects_ / images_ *
                   kSecondsForNewRow;
  for (int each = done() + 1; each <= length; ++each)
    seconds += levels_[static_cast<size_t>(each)].probes * kSecondsForProbe +
               strings(each) / images_ * kSecondsForFind;
  return seconds;
}

/// Odd and even lengths cost differently, so each one's time follows from the one two below it.
std::vector<Forecast::Counted> Forecast::extrapolated(double passing_share) const {
  const StringCounts all(request_.filter.moves());
  std::vector<Counted> levels = tried_;
  for (size_t at = levels.size(); at >= 2 && at < levels_.size(); ++at) {
    const auto length = static_cast<int>(at);
    const Counted from = levels[at - 2];
    const double passing =
        std::clamp(strings(length), all.about(length) * passing_share, all.about(length));
    const double classes = passing / images_;
    const double more_probes = levels_[at].probes / std::max(1.0, levels_[at - 2].probes);
    const double more_classes = from.classes > 1000 ? classes / from.classes : more_probes;
    const bool exhausted = selects_best_ && all.about(length - 2) > 100 * effects_;
    levels.push_back(
        {passing, classes, exhausted ? 0 : from.seconds * (3 * more_probes + more_classes) / 4});
  }
  return levels;
}

Estimate Forecast::estimate(const MemoryPlan& memory, double passing_share) const {
  Estimate estimate{.measured_to = static_cast<int>(tried_.size()) - 1};
  const std::vector<Counted> costs = extrapolated(passing_share);
  const auto engine = static_cast<double>(memory.engine);
  double rows_left = most_rows_of(request_, effects_, images_);
  for (size_t at = 0; at < costs.size(); ++at) {
    const Level& level = levels_[at];
    const double all_rows = std::min(rows_left, selects_best_ ? level.probes : costs[at].classes);
    rows_left -= all_rows;
    if (level.share_left == 0) continue;
    const double rows = all_rows * level.share_left;
    // Every pass hashes every string, however few slices it is after.
    const double needs = level.appetite * level.share_left;
    const double passes = at < tried_.size() ? 1 : std::ceil(needs / engine);
    const double hashing = selects_best_ ? 0.7 : kHashingShareOfTime;
    estimate.seconds += costs[at].seconds * (hashing * passes + (1 - hashing) * level.share_left) +
                        rows * kSecondsPerRow;
    estimate.rows += rows;
    estimate.disk += rows * bytes_per_row(static_cast<int>(at));
    const double batches =
        std::min({2 * rows * sizeof(Process), static_cast<double>(memory.batches), 2.5e9});
    estimate.memory = std::max(estimate.memory, std::min(needs, engine) + batches);
  }
  estimate.disk += std::min(estimate.disk, static_cast<double>(kLibraryLogBytes));
  return estimate;
}

Estimate estimate_search(Library& library, const SearchJob& job, double trial_seconds,
                         const Stop& stop, int trial_depth) {
  const MemoryPlan memory = plan_memory(job.request.memory, !job.request.count_only);
  Request request = job.request;
  request.memory = memory.engine;
  const auto [effects, share] = passing_effects(request.filter);
  Forecast forecast(request, effects, {.seconds = trial_seconds, .depth = trial_depth}, stop);
  forecast.read(library, job.shard);
  Estimate estimate = forecast.estimate(memory, share);
  estimate.memory += static_cast<double>(job.request.memory - memory.engine - memory.batches);
  return estimate;
}

std::optional<Estimate> would_fill_disk(Library& library, const SearchJob& job, double free_bytes,
                                        const Stop& stop) {
  const Request& request = job.request;
  const double most_rows = std::min(most_rows_of(request, passing_effects(request.filter).first,
                                                 request.filter.symmetries().order()),
                                    2 * StringCounts(request.filter.moves()).about(request.depth));
  if (most_rows == 0 || 2 * most_rows * bytes_per_row(request.depth) < free_bytes)
    return std::nullopt;
  const Estimate estimate = estimate_search(library, job, 0.15, stop);
  return estimate.disk > free_bytes ? std::optional(estimate) : std::nullopt;
}

}  // namespace twistbook
