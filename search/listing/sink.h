// Where a search's finds go.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "base/hash.h"
#include "puzzle/word.h"

namespace twistbook {

/// A class of strings under the search's symmetries.
struct Find {
  Word word;        ///< its least member
  unsigned images;  ///< how many strings it holds, or in a count stands for
  /// From a search that `selects_best`: the top bits of the hash of its effect's class.
  uint32_t class_hash = 0;
};

/// One length of a search is cut into numbered units, which depend on neither threads nor memory.
/// A unit is what is checkpointed, and what shards share out.
struct UnitResult {
  uint64_t unit = 0;
  uint64_t strings = 0;
  uint64_t effects = 0;  ///< only from a search with no filter
};

/// With no filter, one pass over every string serves a range of units, and none of them can finish
/// before it ends. This is what one task of a pass has gathered for them.
struct PassPart {
  Key pass = 0;  ///< the same wherever the tasks are the same
  uint64_t first_unit = 0;
  uint64_t last_unit = 0;
  uint64_t task = 0;
  std::vector<uint8_t> strings;  ///< each a byte for its size, and then its moves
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

  /// Whether a crash would now lose so much that parts are worth keeping.
  virtual bool wants_parts() const { return false; }
  virtual void keep(const PassPart& /*part*/) {}
  /// Visits the parts that an earlier run kept of a pass.
  virtual void recall(Key /*pass*/, const std::function<void(const PassPart&)>& /*visit*/) {}
};

}  // namespace twistbook
