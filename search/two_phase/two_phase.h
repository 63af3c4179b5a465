// Short strings for any effect, found at once and then bettered, after Kociemba.
#pragma once

#include "search/guide/guide_store.h"
#include "search/guide/guided_walk.h"

namespace twistbook {

/// A first phase reaches a subgroup, and a second finishes within it. Longer first phases are tried
/// in turn, from each side and on the inverse, since they may leave far shorter second ones.
/// Safe to share among threads.
class TwoPhase {
 public:
  /// The moves of the second phase, and how many cases each phase has.
  struct Split {
    MoveSet within;
    double first_cases;
    double second_cases;
  };
  /// The one of `move_families` that makes both phases quickest, if they are then quick enough.
  static std::optional<Split> split_of(const MoveSet& moves);

  TwoPhase(const MoveSet& moves, const Split& split, GuideStore& guides);

  const MoveSet& moves() const { return first_->moves(); }

  /// How far the search for one effect has got.
  struct Attempt {
    std::optional<Word> best = {};
    int to_beat = kMaxLength;  ///< the length of `best`, or of a string from elsewhere
    int tasks_done = 0;
  };
  struct Limits {
    double work;           ///< once it has a string
    int short_enough = 0;  ///< a length at which it stops
    size_t tasks_at_once = 1;
  };
  /// Goes on from where `attempt` stands. Unless it is stopped, the result depends on the limits
  /// alone. The moves must be able to make `effect`.
  void improve(const Effect& effect, Attempt& attempt, const Limits& limits, const Stop& stop,
               const std::function<void(const Word&)>& on_better = nullptr) const;

 private:
  static constexpr int kMaxLength = Word::kCapacity + 1;
  /// The first phases of one length that begin with `head`.
  struct Task {
    const Symmetry* side;
    bool is_inverse;
    int length;
    Word head;
  };
  class Worker;

  std::vector<Task> tasks_for(int length) const;

  std::shared_ptr<const Guide> first_;
  std::shared_ptr<const Guide> second_;
  std::vector<const Symmetry*> sides_;
  StringCounts counts_;
  int usual_first_;     ///< the length at which a state has about one first phase
  int longest_second_;  ///< that is worth searching for, since another first phase is quicker
};

}  // namespace twistbook
