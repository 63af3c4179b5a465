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

  explicit EasyTable(const Step& step) : step_(step) {}

  const Step& step() const { return step_; }
  /// Cheapest first.
  std::span<const Entry> strings_for(const Effect& undone) const;
  /// The number of entries comes first, and then they, by case.
  void hold(std::shared_ptr<const std::byte> block);

 private:
  const Step& step_;
  std::shared_ptr<const std::byte> block_;
  std::span<const Entry> entries_;
};

class EasyTables {
 public:
  /// It is empty until `fill`. The step must outlive it.
  const EasyTable& table_for(const Step& step);
  /// Reads each table, or else joins easy halves into strings that keep its first goal.
  void fill(const Cost& cost, const SearchMeans& means, const Stop& stop);

 private:
  std::map<std::pair<Moves, Goal>, std::deque<EasyTable>> by_start_;
};

}  // namespace twistbook
