// Foretells what a search for the strings that keep some pieces will find, and how long it will
// take.
#pragma once

#include "macrodb/stored_search.h"

namespace twistbook {

/// The figures come from counts and never from clocks, so that shards and resumed runs agree on
/// them.
class Yield {
 public:
  /// Counts the first lengths, which takes a moment. `effects` is how many pass the filter.
  Yield(const Request& request, double effects, const Stop& stop);

  const Request& request() const { return request_; }
  double effects() const { return effects_; }
  int deepest() const { return deepest_; }
  /// The greatest length that this shard has finished.
  int done() const { return done_; }

  /// Takes in what the ledger knows of this search.
  void read(Library& library, const Shard& shard);
  /// The chance that a case, of so many, gets its first string at this length.
  double chance(int length, double cases) const;
  /// For the lengths after those that are done, up to this one.
  double seconds_to(int length) const;

 private:
  double strings(int length) const;
  double covered(int length, double cases) const;

  Request request_;
  double effects_;
  double images_;  ///< strings in a class
  int deepest_;
  int done_ = -1;
  std::vector<double> probes_;
  std::vector<double> counted_;
};

}  // namespace twistbook
