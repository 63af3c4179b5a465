#include "solver/grow/night.h"

#include <algorithm>
#include <deque>

#include "base/budget.h"
#include "base/parallel.h"
#include "base/units.h"
#include "macrodb/runs.h"
#include "solver/grow/method_growth.h"
#include "solver/solve/beam/sampling.h"

namespace twistbook {
namespace {

/// The two kinds of state never meet.
constexpr uint64_t kGuideSeed = 0x6775696465;
constexpr uint64_t kMeasureSeed = 0x6d656173757265;
/// A mean over so many is good to about a fifth of a move, and a change in it to less.
constexpr size_t kStatesMeasured = 400;
constexpr size_t kWideStatesMeasured = 60;
/// Each wide solve tells of thousands of probes, so few are needed.
constexpr size_t kGuideStates = 200;
constexpr size_t kWideGuideStates = 8;
/// A solve then takes some hundredths of a second.
constexpr size_t kWidestSampled = 3000;
/// How many times as long it searches as it measures.
constexpr int kSearchingForTracking = 4;
/// Of the whole time, for each of the two measures, and for the last indexing.
constexpr double kShareForMeasure = 0.04;
constexpr double kShareForIndexing = 0.03;
/// A search that would save less, or take a week for a move, is not worth a machine's night.
constexpr double kLeastSaving = 0.002;
constexpr double kLeastSavingPerHour = 1.0 / (7 * 24);
constexpr size_t kFindsShown = 3;
/// For the last measure of a night that is interrupted.
constexpr double kSecondsToMeasureInHaste = 0.4;

/// Passes progress on, but for the end of each length, of which a night has thousands.
class NightProgress : public Progress {
 public:
  explicit NightProgress(Progress& progress) : progress_(progress) {}

  void begin_level(const std::string& title, double probes, double later) override {
    progress_.begin_level(title, probes, later);
  }
  void advance(double probes) override { progress_.advance(probes); }
  void note(const std::string& line) override { progress_.note(line); }
  void measured(const std::string& method, double mean) override {
    progress_.measured(method, mean);
  }

 private:
  Progress& progress_;
};

/// Searches are weighed by the moves that they save, whatever the cost is.
GuideSolve in_moves(const GuideSolve& solve, int unit) {
  GuideSolve result{{}, solve.cost / unit};
  for (const auto& [point, by_cost] : solve.visits) {
    for (const auto& [cost, count] : by_cost) result.visits[point][cost / unit] += count;
  }
  return result;
}

/// One method's part in a night.
class Grown {
 public:
  Grown(ProcessTable& processes, const NightMethod& chosen, const SearchJob& limits)
      : processes_(processes),
        method_(*chosen.method),
        title_(chosen.title),
        settings_(chosen.settings),
        limits_(limits) {
    if (runs_wide(method_, {}))
      effort_.width = std::min(method_.beam > 0 ? method_.beam : kWidestSampled, kWidestSampled);
  }

  const Method& method() const { return method_; }
  const std::string& title() const { return title_; }
  const Guidance& guidance() const { return settings_.means.guidance; }
  double seconds_measuring() const { return seconds_measuring_; }
  /// The longest that it has taken to index what one search added.
  double seconds_indexing() const { return seconds_indexing_; }

  void measure_before(double seconds, const Stop& stop) {
    const auto start = Clock::now();
    if (!states_) states_.emplace(method_);
    before_ = solve_measured(*make_solver(stop),
                             effort_.width ? kWideStatesMeasured : kStatesMeasured, seconds, stop);
    seconds_measuring_ = seconds_since(start);
  }

  /// All that can be said of a library that has not been measured again.
  NightMeasure measure_unseen(bool has_changed) const {
    NightMeasure measure = compared_with(before_);
    if (has_changed) measure.after.reset();
    return measure;
  }

  /// In a hurry, it indexes for no longer than leaves time for the solves.
  NightMeasure measure_after(bool has_changed, bool may_hurry, const Stop& stop,
                             Progress& progress) const {
    const double left = may_hurry ? stop.seconds_left() : HUGE_VAL;
    const auto solver = make_solver(stop, std::max(left / 2, left - 2 * seconds_measuring_));
    NightMeasure measure = compared_with(
        has_changed ? solve_measured(*solver, before_.size(), HUGE_VAL, stop) : before_);
    if (solver->index() == nullptr) return measure;
    measure.stages = solver->index()->coverage();
    if (const double rows = solver->index()->rows_left_out(); rows > 0 && measure.after)
      progress.note(fmt::format(
          "{} is measured without about {:.0f} new processes, which there was no time to index",
          title_, rows));
    return measure;
  }

  /// Each round has states of its own, so that no search is fitted to a few.
  std::vector<Prospect> prospects(uint64_t round, const Stop& stop) {
    if (!settings_.spans || !method_.uses_library()) return {};
    if (!states_) states_.emplace(method_);
    const auto start = Clock::now();
    const auto solver = make_solver(stop);
    seconds_indexing_ = std::max(seconds_indexing_, seconds_since(start));
    std::vector<GuideSolve> solves(effort_.width ? kWideGuideStates : kGuideStates);
    for_each_state(solves.size(), [&](size_t i) {
      Effort effort = effort_;
      effort.visits = &solves[i].visits;
      const auto solution = try_solving(*solver, state_at(kGuideSeed + round, i), effort, stop);
      solves[i].cost = solution ? solution->cost : -1;
      if (solution) solves[i] = in_moves(solves[i], solver->cost().unit());
    });
    std::erase_if(solves, [](const GuideSolve& solve) { return solve.cost < 0; });
    if (!prospector_) prospector_.emplace(method_, limits_);
    return prospector_->prospects(processes_.library(), solves, stop);
  }

 private:
  using Solves = std::vector<std::optional<Solution>>;

  NightMeasure compared_with(const Solves& after) const {
    NightMeasure measure;
    measure.width = effort_.width;
    double total_before = 0;
    double total_after = 0;
    for (size_t i = 0; i < after.size(); ++i) {
      const auto &was = before_[i], &now = after[i];
      if (!was || !now) continue;
      ++measure.states;
      total_before += was->cost;
      total_after += now->cost;
      note_find(*was, *now, measure.finds);
    }
    if (measure.states == 0) return measure;
    measure.before = total_before / static_cast<double>(measure.states);
    measure.after = total_after / static_cast<double>(measure.states);
    return measure;
  }

  std::unique_ptr<Solver> make_solver(const Stop& stop, double seconds_to_index = HUGE_VAL) const {
    Solver::Settings settings = settings_;
    settings.seconds_to_index = seconds_to_index;
    auto solver = std::make_unique<Solver>(method_, &processes_, settings, stop);
    solver->prepare_for(1, effort_);
    return solver;
  }

  Effect state_at(uint64_t seed, size_t index) const {
    if (!states_) throw std::logic_error("a night has no states to solve");
    return states_->at(seed, index);
  }

  void for_each_state(size_t count, const std::function<void(size_t)>& solve) const {
    if (!effort_.width) return for_each_in_parallel(count, [&](size_t i, size_t) { solve(i); });
    for (size_t i = 0; i < count; ++i) solve(i);
  }

  /// It begins no more after `seconds`, but always the first few.
  Solves solve_measured(const Solver& solver, size_t count, double seconds,
                        const Stop& stop) const {
    const Stop enough = stop.within(seconds);
    const size_t at_once = effort_.width ? 2 : 20;
    Solves solves;
    do {
      const size_t first = solves.size();
      solves.resize(std::min(count, first + at_once));
      const auto solve = [&](size_t i) {
        solves[first + i] = try_solving(solver, state_at(kMeasureSeed, first + i), effort_, stop);
      };
      finishes_within(stop.sooner_by(kSecondsOfGrace),
                      [&] { for_each_state(solves.size() - first, solve); });
      if (stop.requested()) solves.resize(first);
    } while (solves.size() < count && !enough.requested());
    return solves;
  }

  /// Credits the longest process that the earlier solve did not have.
  static void note_find(const Solution& was, const Solution& now, std::vector<NightFind>& finds) {
    std::set<std::optional<std::string>> known = {std::nullopt};
    for (const SolvedStage& stage : was.stages) {
      for (const SolvedStep& step : stage.steps) known.insert(step.process);
    }
    NightFind find{"", {}, was.cost - now.cost};
    for (const SolvedStage& stage : now.stages) {
      for (const SolvedStep& step : stage.steps) {
        const bool is_better = std::pair(!stage.spans.empty(), step.moves.size()) >
                               std::pair(false, find.step.moves.size());
        if (!known.contains(step.process) && is_better) find = {stage.name, step, find.saved};
      }
    }
    if (find.saved <= 0 || find.step.moves.empty()) return;
    finds.insert(std::ranges::upper_bound(finds, find.saved, std::greater(), &NightFind::saved),
                 find);
    if (finds.size() > kFindsShown) finds.pop_back();
  }

  ProcessTable& processes_;
  const Method& method_;
  std::string title_;
  Solver::Settings settings_;
  SearchJob limits_;
  std::optional<RandomStates> states_;  ///< made when first wanted, which may take seconds
  Effort effort_;
  std::optional<Prospector> prospector_;
  Solves before_;
  double seconds_measuring_ = 0;
  double seconds_indexing_ = 0;
};

class Night {
 public:
  Night(ProcessTable& processes, const std::vector<NightMethod>& methods, const NightBudget& budget,
        Progress& progress, const Stop& stop)
      : processes_(processes),
        budget_(budget),
        watch_(progress),
        stop_(stop.within(budget.seconds)),
        searching_(stop_),
        limits_{{.filter = Filter::none(methods.front().method->moves), .memory = budget.memory},
                budget.shard} {
    for (const NightMethod& method : methods) methods_.emplace_back(processes, method, limits_);
  }

  NightReport run() {
    if (!budget_.is_dry_run) unless_stopped([&] { grow_stages(true); });
    const double share = kShareForMeasure / static_cast<double>(methods_.size());
    unless_stopped([&] {
      for (Grown& grown : methods_) grown.measure_before(budget_.seconds * share, stop_);
    });
    const uint64_t added_before = processes_.gains().added();
    report_.measures.resize(methods_.size());
    added_when_measured_.resize(methods_.size());
    track(false);
    reserve_time_to_measure();

    if (!budget_.is_dry_run) unless_stopped([&] { grow_stages(false); });
    if (processes_.gains().added() > added_before) track(true);
    report_.has_gaps = std::ranges::any_of(methods_, [&](const Grown& grown) {
      return !is_grown_to(processes_.library(), grown.method(),
                          grown.method().composes ? grown.method().starter_depth : kMaxDepth);
    });
    if (budget_.is_dry_run || !report_.has_gaps) unless_stopped([&] { search_until_stopped(); });
    finish(processes_.gains().added() > added_before);
    return report_;
  }

 private:
  /// A night that is stopped reports what it has.
  void unless_stopped(const std::function<void()>& work) const {
    finishes_within(searching_, work);
  }

  void until_full(const std::function<void()>& search) {
    try {
      search();
    } catch (const LibraryFull& full) {
      watch_.note(full.what());
      is_full_ = true;
    }
  }

  /// It goes by what has been timed so far, and so allows for a slow or busy machine.
  void reserve_time_to_measure() {
    double indexing = 0;
    double solving = 0;
    for (const Grown& grown : methods_) {
      indexing += grown.seconds_indexing();
      // Solves take longer as they probe more.
      solving += 2 * grown.seconds_measuring();
    }
    const double reserved = std::isfinite(budget_.seconds)
                                ? std::max(indexing, budget_.seconds * kShareForIndexing)
                                : 0;
    searching_ = stop_.sooner_by(reserved + solving);
  }

  /// What it measures stands in the report if nothing is added afterwards.
  void track(bool has_changed) {
    if (!budget_.tracks || searching_.requested() || Clock::now() < next_tracking_) return;
    const auto start = Clock::now();
    unless_stopped([&] {
      for (size_t i = 0; i < methods_.size(); ++i) {
        const NightMeasure measure =
            methods_[i].measure_after(has_changed, false, searching_, watch_);
        if (!measure.after || searching_.requested()) continue;
        watch_.measured(methods_[i].title(), *measure.after);
        report_.measures[i] = measure;
        added_when_measured_[i] = processes_.gains().added();
      }
    });
    if (has_changed) next_tracking_ = Clock::now() + kSearchingForTracking * (Clock::now() - start);
  }

  void grow_stages(bool only_starter) {
    for (const Grown& grown : methods_) {
      SearchJob job{.request = limits_.request, .guidance = grown.guidance()};
      if (only_starter) job.request.depth = grown.method().starter_depth;
      if (is_full_ || is_grown_to(processes_.library(), grown.method(), job.request.depth))
        continue;
      const std::string title =
          fmt::format("{} of {}", only_starter ? "a starter library" : "every case of each stage",
                      grown.method().name);
      if (!only_starter && grown.method().composes) continue;
      watch_.note("searching for " + title);
      report_.searches.push_back(title);
      until_full([&] { grow_method(processes_, grown.method(), job, watch_, searching_); });
    }
  }

  /// One that does not is no reason to end the night.
  void search_if_it_fits(const Prospect& prospect) {
    try {
      prospect.search(processes_, watch_, searching_);
    } catch (const OverBudget& over) {
      if (!over.is_of_memory()) throw;
      watch_.note(fmt::format("{} is passed over: {}", prospect.title, over.what()));
      too_large_.insert(prospect.title);
    }
  }

  void search_until_stopped() {
    for (uint64_t round = 0;; ++round) {
      std::map<std::string, Prospect> by_title;
      for (Grown& grown : methods_) {
        for (Prospect& prospect : grown.prospects(round, searching_)) {
          const auto [known, is_new] = by_title.try_emplace(prospect.title, prospect);
          if (!is_new) known->second.saving += prospect.saving;
        }
      }
      reserve_time_to_measure();
      if (searching_.requested()) return;
      std::vector<Prospect>& next = report_.next;
      next.clear();
      for (auto& [title, prospect] : by_title) {
        if (!too_large_.contains(title) && prospect.saving >= kLeastSaving &&
            prospect.saving_per_hour() >= kLeastSavingPerHour)
          next.push_back(std::move(prospect));
      }
      std::ranges::stable_sort(next, std::greater(), &Prospect::saving_per_hour);
      if (next.empty()) report_.end = NightReport::End::exhausted;
      if (next.empty() || budget_.is_dry_run || is_full_) return;

      const Prospect& best = next.front();
      watch_.note(fmt::format("searching for {}: about {:.2f} moves in {}", best.title, best.saving,
                              format_seconds(best.seconds)));
      report_.searches.push_back(best.title);
      until_full([&] { search_if_it_fits(best); });
      if (searching_.requested() || is_full_) return;
      next.erase(next.begin());
      track(true);
    }
  }

  void finish(bool has_changed) {
    using End = NightReport::End;
    if (report_.end != End::exhausted || report_.has_gaps)
      report_.end = stop_.interrupted()  ? End::interrupted
                    : budget_.is_dry_run ? End::dry_run
                    : is_full_           ? End::disk
                                         : End::time;
    for (Prospect& prospect : report_.next) prospect.search = nullptr;
    // A tenth over the time is allowed, and half of that is used.
    const Stop last = stop_.interrupted()
                          ? Stop().within(kSecondsToMeasureInHaste)
                          : stop_.sooner_by(-std::max(0.5, std::min(budget_.seconds, 1e6) / 20));
    for (size_t i = 0; i < methods_.size(); ++i) {
      if (added_when_measured_[i] == processes_.gains().added()) continue;
      NightMeasure& measure = report_.measures[i] = methods_[i].measure_unseen(has_changed);
      if (!measure.before && stop_.requested()) continue;
      finishes_within(last.sooner_by(kSecondsOfGrace / 2), [&] {
        const NightMeasure again =
            methods_[i].measure_after(has_changed, !stop_.interrupted(), last, watch_);
        measure.stages = again.stages;
        // A few states are no measure of a night that may have been long.
        if (again.after && !(stop_.interrupted() && last.requested())) measure = again;
      });
    }
    if (budget_.is_dry_run || stop_.interrupted() || last.requested()) return;
    finishes_within(last.sooner_by(kSecondsOfGrace / 2), [&] {
      update_known_indexes(processes_, last, kShareForIndexing * budget_.seconds);
    });
  }

  ProcessTable& processes_;
  NightBudget budget_;
  NightProgress watch_;
  bool is_full_ = false;
  Stop stop_;
  Stop searching_;
  SearchJob limits_;
  std::deque<Grown> methods_;
  NightReport report_;
  std::set<std::string> too_large_;                           ///< the titles of searches
  std::vector<std::optional<uint64_t>> added_when_measured_;  ///< by method
  Clock::time_point next_tracking_;
};

}  // namespace

NightReport grow_for_night(ProcessTable& processes, const std::vector<NightMethod>& methods,
                           const NightBudget& budget, Progress& progress, const Stop& stop) {
  if (budget.is_dry_run) return Night(processes, methods, budget, progress, stop).run();
  Library& library = processes.library();
  const Library::LongJob writing(library, "grow", stop);
  Run run(library, "grow");
  NightReport report = Night(processes, methods, budget, progress, stop).run();
  // Its record is a row or two, and is kept however full the library is.
  library.limit_disk({.is_forced = true});
  library.write([&] {
    run.count_added(0);
    for (size_t i = 0; i < methods.size(); ++i) {
      const NightMeasure& measure = report.measures[i];
      if (measure.before && measure.after)
        run.add_mean(
            {processes.puzzle().name(), methods[i].title, *measure.before, *measure.after});
    }
  });
  return report;
}

}  // namespace twistbook
