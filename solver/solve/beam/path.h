// A whole way through a method, and how it is shown to the user.
#pragma once

#include "solver/solve/beam/course.h"
#include "solver/solve/method/start.h"

namespace twistbook {

/// An offer that was taken.
struct Taken {
  Offer offer;
  const Exit* exit;
  bool on_inverse;
  const Lead* lead = nullptr;
};

struct Path {
  const Start* start = nullptr;  ///< null for no path at all
  std::vector<Taken> steps = {};
  std::optional<Insertion> insertion = {};
  int cost = kNoLimit;
  bool ends_with_span = false;

  /// Of equals, the one that keeps its stages apart is better.
  bool beats(const Path& other) const {
    return std::tie(cost, ends_with_span) < std::tie(other.cost, other.ends_with_span);
  }
  int most_to_beat() const { return ends_with_span ? cost : cost - 1; }

  /// The user's moves and the steps, after cancellation.
  Sides sides(const Puzzle& puzzle) const;
  /// What its steps cost besides their moves.
  int surcharge() const;
};

Solution present(const Course& course, const Path& path);
/// In human style: every move as the hands make it, and nothing cancelled.
Solution present_as_made(const Course& course, const Path& path);

}  // namespace twistbook
