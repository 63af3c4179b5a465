// Lists every string, where there is no goal to meet at.
#pragma once

#include <vector>

#include "search/listing/enumerator.h"
#include "search/listing/strings.h"

namespace twistbook {

/// A search with no filter: breadth first over symmetry classes, with units that are ranges of
/// effect keys.
///
/// A string is dropped once `per_effect` earlier ones do the same, and then so is everything that
/// starts with it. So only the strings kept at one length, the *frontier*, need extending. When the
/// next frontier would not fit in memory, later lengths are reached from the last one that did.
/// That is slower, with the same results.
class Unfiltered : public Enumerator {
 public:
  explicit Unfiltered(const Request& request);

  const SymmetryGroup& group() const override { return group_; }
  bool selects_best() const override { return true; }
  int deepest() const override { return counts_.deepest_exact(); }
  uint64_t units(int length) const override { return uint64_t{1} << slice_bits(length); }
  double probes(int length) const override { return counts_.about(length) / group_.order(); }
  double appetite(int length) const override;
  void run(int length, std::span<const uint64_t> units, Sink& sink, const Stop& stop) override;
  std::vector<Effect> farthest() const override { return farthest_; }

 private:
  /// A class of effects. With 95 bits, two of a trillion classes collide once in 80,000 searches.
  struct ClassId {
    Key key;
    uint32_t check;
    auto operator<=>(const ClassId&) const = default;
  };
  struct Known {
    ClassId id;
    uint32_t strings;  ///< that perform each effect of the class, counted up to the quota
  };
  struct Candidate;
  struct Sweep;
  struct Harvest;
  /// One worker's candidates, for each slice of a sweep.
  using BySlice = std::vector<std::vector<Candidate>>;

  int slice_bits(int length) const;
  double candidates_up_to(int length) const;
  bool frontier_fits(int length) const;
  size_t held_bytes() const;
  void sweep(const Sweep& sweep, const Stop& stop);
  std::vector<BySlice> gather(const Sweep& sweep, const Stop& stop) const;
  std::vector<bool> recall(const Sweep& sweep, Key pass, size_t tasks, BySlice& by_slice,
                           const Stop& stop) const;
  void extend(const Word& stem, const Sweep& sweep, BySlice& by_slice, PassPart* part,
              const Stop& stop) const;
  /// Returns whether the string is a candidate.
  bool consider(const Word& word, int length, const Sweep& sweep, BySlice& by_slice) const;
  Harvest select(std::vector<Candidate>& candidates, const Sweep& sweep, uint64_t slice) const;
  void select_in_class(std::span<const Candidate> members, uint32_t& strings, const Sweep& sweep,
                       Harvest& harvest) const;

  Request request_;
  const MoveSet& moves_;
  SymmetryGroup group_;
  SymmetryGroup forward_group_;
  StringCounts counts_;
  uint32_t quota_;
  int reached_ = -1;
  std::vector<Word> frontier_;  ///< kept strings that one more move can take past `reached_`
  std::vector<Known> known_;    ///< every class up to `reached_`, sorted
  std::vector<Effect> farthest_;
};

}  // namespace twistbook
