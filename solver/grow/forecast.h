// Says beforehand what a search will find and take, from a trial of its first lengths.
#pragma once

#include "solver/grow/stored_search.h"

namespace twistbook {

/// What the unfinished part of a search should take on this machine.
struct Estimate {
  double seconds = 0;
  double memory = 0;
  double rows = 0;
  double disk = 0;
  int measured_to = 0;  ///< lengths up to this were counted, and the rest extrapolated
};

/// But for `estimate`, its figures come from counts and never from clocks, so that shards and
/// resumed runs agree on them.
class Forecast {
 public:
  /// The trial ends at the first of these.
  struct Trial {
    double probes = HUGE_VAL;  ///< in one length
    double classes = HUGE_VAL;
    double seconds = HUGE_VAL;
    int depth = kMaxDepth;
  };
  /// About a twentieth of a second.
  static constexpr Trial kBrief{3e6, 2e4, HUGE_VAL, kMaxDepth};

  /// `effects` is how many pass the filter.
  Forecast(const Request& request, double effects, const Trial& trial, const Stop& stop);

  const Request& request() const { return request_; }
  double effects() const { return effects_; }
  int deepest() const { return static_cast<int>(levels_.size()) - 1; }
  /// The greatest length that this shard has finished.
  int done() const;

  /// Takes in what the ledger knows of this search.
  void read(Library& library, const Shard& shard);
  /// The chance that a case, of so many, gets its first string at this length.
  double chance(int length, double cases) const;
  /// Roughly, for the lengths after those that are done, up to this one.
  double seconds_to(int length) const;
  /// `passing_share` is of all effects, and so of long strings.
  Estimate estimate(const MemoryPlan& memory, double passing_share) const;

 private:
  struct Level {
    double probes;
    double appetite;
    double share_left = 1;  ///< of its units, which this shard has still to do
  };
  struct Counted {
    double strings;
    double classes;
    double seconds;
  };

  double strings(int length) const;
  double covered(int length, double cases) const;
  std::vector<Counted> extrapolated(double passing_share) const;

  Request request_;
  double effects_;
  double images_;  ///< strings in a class
  bool selects_best_;
  std::vector<Level> levels_;
  std::vector<Counted> tried_;
  std::vector<double> counted_;  ///< strings, by the trial and then by the ledger
};

/// Counts the first lengths for about `trial_seconds`, and scales up. Writes nothing.
Estimate estimate_search(Library& library, const SearchJob& job, double trial_seconds,
                         const Stop& stop, int trial_depth = kMaxDepth);
/// The estimate, if it says that the search needs more than `free_bytes` of disk.
std::optional<Estimate> would_fill_disk(Library& library, const SearchJob& job, double free_bytes,
                                        const Stop& stop);

}  // namespace twistbook
