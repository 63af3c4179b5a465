// A whole way through a method, and how it is shown to the user.
#pragma once

#include "solver/solve/course.h"

namespace twistbook {

/// An offer that was taken.
struct Taken {
  Offer offer;
  const Exit* exit;
  bool on_inverse;
};

struct Path {
  const Symmetry* hold = nullptr;
  std::vector<Taken> steps = {};
  std::optional<Insertion> insertion = {};
  int cost = kNoLimit;
  bool ends_with_span = false;

  /// Of equals, the one that keeps its stages apart is better.
  bool beats(const Path& other) const {
    return std::tie(cost, ends_with_span) < std::tie(other.cost, other.ends_with_span);
  }
  int most_to_beat() const { return ends_with_span ? cost : cost - 1; }

  /// The steps on the scramble or on its inverse, after cancellation.
  Moves side(const Puzzle& puzzle, bool on_inverse) const;
  /// The steps on the scramble, and then those on its inverse, undone.
  Moves skeleton(const Puzzle& puzzle) const;
  /// What its steps cost besides their moves.
  int surcharge() const;
};

Solution present(const Course& course, const Path& path);

}  // namespace twistbook
