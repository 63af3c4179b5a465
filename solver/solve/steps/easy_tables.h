// The easiest strings for each case of a method's steps. The library's are the shortest, which are
// seldom easy.
#pragma once

#include <deque>
#include <map>

#include "solver/solve/method/method.h"
#include "solver/solve/steps/cost.h"
#include "solver/solve/steps/search_means.h"

namespace twistbook {

class EasyTable {
 public:
  struct Entry {
    Key which_case;
    Word word;
  };

  explicit EasyTable(Step step) : step_(std::move(step)) {}

  const Step& step() const { return step_; }
  std::span<const Entry> entries() const { return entries_; }
  /// Cheapest first.
  std::span<const Entry> strings_for(const Effect& undone) const;
  /// The number of entries comes first, and then they, by case.
  void hold(std::shared_ptr<const std::byte> block);

 private:
  Step step_;
  std::shared_ptr<const std::byte> block_;
  std::span<const Entry> entries_;
};

class EasyTables {
 public:
  /// It is empty until `fill`. Steps that are alike share one.
  const EasyTable& table_for(const Step& step, const Hands& hands);
  /// Reads each table, or else joins easy halves into strings that keep its first goal. With no
  /// number of `halves`, it takes as many as it can in about ten seconds.
  void fill(std::optional<size_t> halves, const SearchMeans& means, const Stop& stop);
  std::vector<Word> all_strings() const;

 private:
  /// What some tables share, so that one join fills them all.
  using Start = std::tuple<Moves, Goal, uint64_t>;
  struct Tables {
    const Hands* hands;
    std::deque<EasyTable> each = {};
  };

  std::map<Start, Tables> by_start_;
};

}  // namespace twistbook
