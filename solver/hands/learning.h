// Fits a model to people's algorithms, and says how well it agrees.
#pragma once

#include "base/progress.h"
#include "base/stop.h"
#include "solver/hands/lessons.h"
#include "solver/hands/shortlist.h"

namespace twistbook {

/// How a model's first five strings compare with people's, in so many cases.
struct Agreement {
  static constexpr size_t kListed = 5;

  size_t cases = 0;
  size_t favourite_first = 0;
  size_t favourite_listed = 0;
  size_t any_first = 0;  ///< something that anyone uses
  size_t any_listed = 0;

  void add(const Agreement& other);
};

/// The same for strings that are the same in the default moves, from any side of a free layer.
Moves plain_form(const Respeller& respeller, const Likeness& likeness, const Moves& moves);
/// Strings are compared in their plain forms.
Agreement compare_with_taught(const Puzzle& puzzle, const Topic& topic,
                              const std::vector<std::vector<Moves>>& found);

/// Each of these searches, so they take seconds. They throw if they are stopped.
class Learner {
 public:
  /// Gives up to so many of the easiest strings for each case, best first.
  using Search =
      std::function<std::vector<std::vector<Moves>>(const Speller&, const CaseSet&, size_t)>;

  Learner(const Puzzle& puzzle, Search search, Progress& progress, const Stop& stop)
      : puzzle_(puzzle), search_(std::move(search)), progress_(progress), stop_(stop) {}

  /// Searches under the weights so far for rivals to people's strings, fits, and goes round again.
  Weights learn(const Weights& base, const std::vector<Topic>& topics);
  Agreement judge(const Weights& weights, const std::vector<Topic>& topics);

 private:
  void check_stop() const;

  const Puzzle& puzzle_;
  Search search_;
  Progress& progress_;
  const Stop& stop_;
};

}  // namespace twistbook
