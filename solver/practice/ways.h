// Lists the ways to take one step.
#pragma once

#include "search/guide/guide_store.h"
#include "solver/solve/method/plan.h"

namespace twistbook {

/// One string that finishes a step, for the puzzle as it was given.
struct Way {
  Moves moves;
  int length;
  int extra;  ///< over the shortest for the same pieces, on any side
  std::string step;
  std::string pieces;  ///< or the axis, for a step into a subgroup
  bool on_inverse = false;
  std::optional<int> cost = {};  ///< for whoever ranks them by ease
};

/// Which sides of the scramble to look on. Usually that is both for a step into a subgroup, if the
/// method works on both, and else the normal one.
enum class WaySides { usual, normal, inverse, both };

constexpr size_t kMostWays = 1000000;

struct WaySettings {
  std::string stage;  ///< a stage's or a step's name; empty for whatever comes next
  std::string faces;  ///< as for `Plan::holds`
  int extra = 0;
  size_t memory = size_t{1} << 30;
  Guidance guidance = {};
  WaySides sides = WaySides::usual;
  size_t most = kMostWays;  ///< that are listed
  Metric metric = Metric::htm;
  std::optional<MoveSet> moves = {};  ///< as the puzzle is held, in place of each step's own
};

struct Ways {
  std::vector<Way> found;  ///< shortest first
  bool complete = true;
};

/// Those of a stage or a named step, in any case; all for no name. Throws if it is unknown.
std::vector<const Plan::Point*> points_called(const Plan& plan, const std::string& name);
[[noreturn]] void refuse_done_step();

/// Every way to take the next step of a stage, in each hold that is ready for it, up to `extra`
/// moves over the shortest. None passes through the goal early, or ends with a move that is not
/// needed.
Ways find_ways(const Plan& plan, const Effect& state, const WaySettings& settings,
               Progress& progress, const Stop& stop);

}  // namespace twistbook
