// The last resort for a case with no string.
#pragma once

#include <optional>

#include "solver/solve/tables/step_classes.h"

namespace twistbook {

/// Solves a case that has no string of its own by a path through other cases, one stored process at
/// a time.
class Chainer {
 public:
  /// `table` must be whole, and stay as it is.
  Chainer(const Puzzle& puzzle, const CaseTable& table);

  /// Of the chains with the fewest processes, the one with the fewest moves.
  std::optional<std::vector<Word>> find(const Effect& state) const;

 private:
  struct Link {
    const Word* word;
    int length;
  };

  /// Nearly every chain is of two, which need no walk.
  std::optional<std::vector<Word>> find_pair(const Effect& state) const;

  const Puzzle& puzzle_;
  const CaseTable& table_;
  std::vector<Link> links_;
  std::vector<uint8_t> link_inverses_;
};

}  // namespace twistbook
