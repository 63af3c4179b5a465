#include "macrodb/estimate.h"

#include <algorithm>
#include <cmath>

#include "macrodb/ledger.h"
#include "puzzle/group.h"
#include "search/strings.h"

namespace twistbook {
namespace {

// Fitted to the stored searches of docs/performance.md.
constexpr double kSecondsPerRow = 1.7e-6;
constexpr double kHashingShareOfTime = 0.25;
/// The most that the write-ahead log adds to the disk.
constexpr double kLogBytes = 64 << 20;
double bytes_per_row(int length) { return 52 + 3.0 * length; }

class ClassCounter : public Sink {
 public:
  void take(std::span<const Find> finds) override { classes += finds.size(); }
  std::atomic<uint64_t> classes = 0;
};

struct LevelCost {
  double seconds = 0;
  double classes = 0;
};

/// No search can keep more rows than its quota for each class of the effects that pass.
struct Limits {
  double effects = HUGE_VAL;
  double passing_share = 0;  ///< of all effects, and so of long strings
  double rows = HUGE_VAL;
};

Limits limits_of(const Request& request, const SymmetryGroup& symmetries) {
  const MoveSet& moves = request.filter.moves();
  const Group group(moves.puzzle().layout().stickers(), moves.effects());
  Limits limits;
  if (const std::optional<Goal>& goal = request.filter.goal();
      goal || request.filter.passes_everything()) {
    const long double effects = (goal ? group.stabiliser(*goal) : group).vast_order();
    limits.effects = static_cast<double>(effects);
    limits.passing_share = static_cast<double>(effects / group.vast_order());
  }
  if (request.per_effect != Request::kAll)
    limits.rows = request.per_effect * (limits.effects / symmetries.order() + 1);
  if (request.count_only) limits.rows = 0;
  return limits;
}

std::vector<LevelCost> run_trial(Enumerator& enumerator, int depth, double seconds,
                                 const Stop& stop) {
  std::vector<LevelCost> costs;
  const Stop limit = stop.within(seconds);
  for (int length = 0; length <= depth; ++length) {
    ClassCounter counter;
    const auto start = Clock::now();
    enumerator.run_whole(length, counter, length < 4 ? stop : limit);
    if (length >= 4 && limit.requested()) break;
    costs.push_back({seconds_since(start), static_cast<double>(counter.classes)});
  }
  return costs;
}

/// Odd and even lengths cost differently, so each follows from the one two below it.
void extrapolate(std::vector<LevelCost>& costs, const Enumerator& enumerator,
                 const StringCounts& counts, const Limits& limits, int depth) {
  const auto by_chance = [&](int length) {
    return counts.about(length) * limits.passing_share / enumerator.group().order();
  };
  const size_t last = costs.size() - 1;
  const double growth = last >= 3 ? (costs[last].classes + costs[last - 1].classes + 1) /
                                        (costs[last - 2].classes + costs[last - 3].classes + 1)
                                  : 1;
  for (auto length = static_cast<int>(costs.size()); length <= depth && length >= 2; ++length) {
    const LevelCost from = costs[costs.size() - 2];
    const double more_probes =
        enumerator.probes(length) / std::max(1.0, enumerator.probes(length - 2));
    const double classes =
        std::max(from.classes * std::min(growth, 2 * more_probes), by_chance(length));
    const double more_classes = from.classes > 1000 ? classes / from.classes : more_probes;
    const bool exhausted =
        enumerator.selects_best() && counts.about(length - 2) > 100 * limits.effects;
    costs.push_back({exhausted ? 0 : from.seconds * (3 * more_probes + more_classes) / 4, classes});
  }
}

}  // namespace

Estimate estimate_search(Library& library, const SearchJob& job, double trial_seconds,
                         const Stop& stop, int trial_depth) {
  const MemoryPlan memory = plan_memory(job.request.memory, !job.request.count_only);
  const Request begun = as_begun(library, job.request);
  Request trial = begun;
  trial.memory = memory.engine;
  trial.per_effect = 1;
  const auto enumerator = make_enumerator(trial);
  const int depth = enumerator->reachable(trial.depth);
  const StringCounts counts(trial.filter.moves());
  const Limits limits = limits_of(job.request, enumerator->group());
  std::vector<LevelCost> costs =
      run_trial(*enumerator, std::min(depth, trial_depth), trial_seconds, stop);
  Estimate estimate;
  estimate.measured_to = static_cast<int>(costs.size()) - 1;
  extrapolate(costs, *enumerator, counts, limits, depth);

  Ledger ledger(library, trial.filter.moves().puzzle());
  std::vector<double> share(costs.size(), 1.0 / static_cast<double>(job.shard.count));
  for (const LevelRecord& level :
       ledger.levels(ledger.find(SearchKey::of(begun)).value_or(SearchRecord{}).id)) {
    if (level.length >= std::ssize(share)) break;
    double& left = share[static_cast<size_t>(level.length)];
    left = std::max(
        0.0, left - static_cast<double>(level.units_done) / static_cast<double>(level.units));
  }
  double rows_left = limits.rows;
  double working = 0;
  for (int length = 0; length < std::ssize(costs); ++length) {
    const auto at = static_cast<size_t>(length);
    const double rows = std::min(
        rows_left, enumerator->selects_best() ? enumerator->probes(length) : costs[at].classes);
    rows_left -= rows;
    if (share[at] == 0) continue;
    // Every pass hashes every string, however few slices it is after.
    const double needs = enumerator->appetite(length) * share[at];
    const double passes =
        length > estimate.measured_to ? std::ceil(needs / static_cast<double>(memory.engine)) : 1;
    const double hashing = enumerator->selects_best() ? 0.7 : kHashingShareOfTime;
    estimate.seconds += costs[at].seconds * (hashing * passes + (1 - hashing) * share[at]) +
                        rows * share[at] * kSecondsPerRow;
    estimate.rows += rows * share[at];
    estimate.disk += rows * share[at] * bytes_per_row(length);
    working = std::max(working, std::min(needs, static_cast<double>(memory.engine)) +
                                    std::min({2 * rows * share[at] * sizeof(Process),
                                              static_cast<double>(memory.batches), 1.3e9}));
  }
  estimate.disk += std::min(estimate.disk, kLogBytes);
  estimate.memory =
      working + static_cast<double>(job.request.memory - memory.engine - memory.batches);
  return estimate;
}

std::optional<Estimate> would_fill_disk(Library& library, const SearchJob& job, double free_bytes,
                                        const Stop& stop) {
  const Request& request = job.request;
  const SymmetryGroup symmetries = request.filter.symmetries();
  const double most_rows = std::min(limits_of(request, symmetries).rows,
                                    2 * StringCounts(request.filter.moves()).about(request.depth));
  if (most_rows == 0 || 2 * most_rows * bytes_per_row(request.depth) < free_bytes)
    return std::nullopt;
  const Estimate estimate = estimate_search(library, job, 0.15, stop);
  return estimate.disk > free_bytes ? std::optional(estimate) : std::nullopt;
}

}  // namespace twistbook
