// A request for strings, and what every engine that lists them by length can do.
#pragma once

#include <memory>

#include "base/stop.h"
#include "search/listing/filter.h"
#include "search/listing/sink.h"

namespace twistbook {

constexpr int kMaxDepth = Word::kCapacity;

/// Raised whenever a unit comes to mean other strings, so that checkpoints of two kinds are never
/// mixed.
constexpr int kUnitScheme = 3;

/// How many of the farthest states a count shows.
constexpr size_t kFarthestShown = 5;

struct Request {
  static constexpr unsigned kAll = 0;

  Filter filter;
  int depth = kMaxDepth;
  unsigned per_effect = 8;  ///< or kAll
  bool count_only = false;
  size_t memory = size_t{1} << 30;
  /// Stores one string for an effect, as soon as it is found, unless the library has one as short.
  /// That is quicker and smaller, but which string is kept depends on timing, and it proves
  /// nothing.
  bool only_new = false;
};

/// For `Progress`. `kind` is as in " for the cross".
std::string looking_for(int length, std::string_view kind);

/// Lists the strings of one length that pass a filter, one for each class under `group()`.
class Enumerator {
 public:
  virtual ~Enumerator() = default;

  virtual const SymmetryGroup& group() const = 0;
  /// Whether the finds are already just the `per_effect` best, with `effects` counted. If not,
  /// every passing class is found.
  virtual bool selects_best() const = 0;
  virtual int deepest() const = 0;
  virtual uint64_t units(int length) const = 0;
  /// How many strings are hashed for a length. Time is in proportion.
  virtual double probes(int length) const = 0;
  /// The most memory that a length can put to use.
  virtual double appetite(int length) const = 0;
  /// Does the given units, which are in ascending order.
  virtual void run(int length, std::span<const uint64_t> units, Sink& sink, const Stop& stop) = 0;
  /// With no filter: a few effects of the last length that had any new ones.
  virtual std::vector<Effect> farthest() const { return {}; }

  /// How deep a request for `depth` goes. Throws if that is less than was asked for by number.
  int reachable(int depth) const;
  /// Returns whether every unit finished, after any that were done before. Only then is the length
  /// complete.
  bool run_whole(int length, Sink& sink, const Stop& stop, uint64_t done_before = 0);
};

}  // namespace twistbook
