#include "solver/solve/method_solver.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "solver/grow/grow.h"

namespace twistbook {
namespace {

constexpr size_t kFirstWidth = 100;
constexpr double kMostWidening = 15;
/// From this many puzzles, reading a whole table is quicker than asking for each case.
constexpr size_t kPuzzlesWorthLoading = 5;
constexpr double kCasesWorthLoading = 100000;

}  // namespace

void check_settings(const Method& method, const SolveSettings& settings) {
  if (!settings.faces.empty() && method.live)
    reject("method {} searches from every side, so it cannot take --cross", method.name);
  if (!settings.faces.empty()) Plan(method).holds(settings.faces);
  const bool is_plain = std::ranges::none_of(
      method.stages, [](const Stage& stage) { return stage.any_hold || stage.borrowing; });
  if (settings.beam && (method.keeps_longest || !is_plain))
    reject("method {} cannot take --beam", method.name);
}

MethodSolver::MethodSolver(const Method& method, Legality legality, const SolveSettings& settings,
                           const std::function<ProcessTable&()>& processes, Progress& progress,
                           const Stop& stop)
    : method_(method), settings_(settings), stop_(stop) {
  check_settings(method, settings);
  if (method.live) {
    live_ = std::make_unique<LiveSolver>(method, settings.memory, stop);
    return;
  }
  has_grown_library_ =
      settings.may_grow && grow_starter(processes(), method, settings.memory, progress, stop);
  index_ = std::make_unique<MethodIndex>(processes(), method, stop);
  layered_ = std::make_unique<LayeredSolver>(*index_, std::move(legality), settings.faces);
  if (settings.beam || method.beam > 0) {
    index_->preload(settings.puzzles >= kPuzzlesWorthLoading ? HUGE_VAL : kCasesWorthLoading);
    beam_ = std::make_unique<BeamSolver>(*index_, *layered_, settings.faces);
  } else if (settings.puzzles >= 20 * kPuzzlesWorthLoading) {
    index_->preload(kCasesWorthLoading);
  }
}

/// Time is about in proportion to width, so each round says how wide the next may be.
Solution MethodSolver::widen(const Effect& state) const {
  const auto start = Clock::now();
  const double seconds = settings_.seconds.value_or(HUGE_VAL);
  const Stop deadline = stop_.within(seconds);
  const size_t widest = settings_.beam.value_or(settings_.seconds ? kWidestBeam : method_.beam);
  std::optional<Solution> best;
  for (size_t width = std::min(kFirstWidth, widest), last = 0; width > last;) {
    const auto round_start = Clock::now();
    const int bound = best ? method_.puzzle().length_of(best->line, Metric::htm) : INT32_MAX / 2;
    if (auto found = beam_->solve(state, width, bound, last == 0 ? stop_ : deadline)) best = std::move(found);
    const double affordable = 0.85 * (seconds - seconds_since(start)) / seconds_since(round_start);
    // A last round should get most of the time, so the one before it is kept small.
    const double factor = settings_.beam ? kMostWidening
                          : affordable > kMostWidening
                              ? std::min(kMostWidening, std::max(2.0, affordable / 8))
                              : affordable;
    last = width;
    if (!deadline.requested())
      width = static_cast<size_t>(
          std::clamp(factor * static_cast<double>(width), 0.0, static_cast<double>(widest)));
  }
  // A shallow library may have no string for the last step of any path.
  return best ? *best : layered_->solve(state);
}

Solution MethodSolver::solve(const Effect& state) const {
  if (live_)
    return live_->solve(state, settings_.seconds.value_or(settings_.beam ? HUGE_VAL : method_.seconds),
                        settings_.beam.value_or(SIZE_MAX));
  return beam_ ? widen(state) : layered_->solve(state);
}

}  // namespace twistbook
