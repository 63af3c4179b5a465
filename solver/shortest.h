#pragma once

#include "macrodb/stored_search.h"

namespace twistbook {

struct ShortestSearch {
  int from_length = 0;  ///< no string is shorter
  int to_length = kMaxDepth;
  size_t keep = 1;
  size_t memory = size_t{1} << 30;
};

struct Shortest {
  std::vector<Word> words;  ///< the least few, one for each class under the effect's own symmetries
  int lower_bound = 0;      ///< no string is shorter; it is the length of `words`, if there are any
};

/// Searches one length after another for strings that perform `effect`.
Shortest find_shortest(const MoveSet& moves, const Effect& effect, const ShortestSearch& search,
                       SearchObserver& observer, const Stop& stop);

}  // namespace twistbook
