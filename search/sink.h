// Where a search's finds go.
#pragma once

#include <cstdint>
#include <span>

#include "puzzle/word.h"

namespace twistbook {

/// A class of strings under the search's symmetries.
struct Find {
  Word word;        ///< its least member
  unsigned images;  ///< how many strings it holds
};

/// One length of a search is cut into numbered units, which depend on neither threads nor memory.
/// A unit is what is checkpointed, and what shards share out.
struct UnitResult {
  uint64_t unit = 0;
  uint64_t strings = 0;
  uint64_t effects = 0;  ///< only from a search with no filter
};

/// Receives a search's results, from many threads at once.
class Sink {
 public:
  virtual ~Sink() = default;
  /// A unit's finds all come before its result. A unit that was stopped half way has no result.
  virtual void take(std::span<const Find> finds) = 0;
  virtual void finish(const UnitResult& /*result*/) {}
  /// Work done since the last call, in units.
  virtual void advance(double /*units*/) {}
};

}  // namespace twistbook
