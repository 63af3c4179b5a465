// Makes a filter's search out of joins.
#pragma once

#include <deque>

#include "search/join/join.h"
#include "search/listing/enumerator.h"

namespace twistbook {

/// A search with a filter or a wanted effect, as one join or several.
class JoinUnion : public Enumerator {
 public:
  explicit JoinUnion(const Request& request);
  /// The strings that perform `effect`, one for each class under the symmetries that fix it.
  JoinUnion(const MoveSet& moves, const Effect& effect, size_t memory);
  /// Every string that takes `state` to the colours of `goal`. The pieces that never move must
  /// have them.
  JoinUnion(const MoveSet& moves, const Goal& goal, const Effect& state, size_t memory);

  const SymmetryGroup& group() const override { return group_; }
  bool selects_best() const override { return false; }
  int deepest() const override;
  uint64_t units(int length) const override;
  double probes(int length) const override;
  double appetite(int length) const override;
  void run(int length, std::span<const uint64_t> units, Sink& sink, const Stop& stop) override;

 private:
  void add_rotated_joins(const Goal& goal);
  /// Calls `visit(join number, section)` in the order that units are numbered.
  void for_each_section(int length,
                        const std::function<void(size_t, const Join::Section&)>& visit) const;
  void accept(size_t join, Find find, std::vector<Find>& finds) const;
  void add_stood_for(const Find& find, std::vector<Find>& finds) const;
  bool is_first_discovery(size_t join, const Word& word, const Effect& effect) const;

  Filter filter_;
  SymmetryGroup group_;
  StringCounts counts_;
  size_t memory_;
  bool only_counts_ = false;
  bool is_plain_ = false;   ///< whether it is one join, all of whose finds pass
  std::deque<Join> joins_;  // not a vector: a join's lists point into it
  HugeBuffer buffer_;
};

}  // namespace twistbook
