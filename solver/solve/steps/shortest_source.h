// Steps that are proven shortest, by a search on all threads as each puzzle is solved.
#pragma once

#include <mutex>

#include "puzzle/group.h"
#include "solver/solve/method/method.h"
#include "solver/solve/steps/search_means.h"
#include "solver/solve/steps/step_source.h"

namespace twistbook {

class ShortestSource : public StepSource {
 public:
  /// `own_cost` is for a stage that has a model of its own, in place of the question's. With
  /// `counts_slices`, two opposite turns that make a slice are one move.
  ShortestSource(const Step& step, size_t memory, const SearchMeans& means, bool counts_slices,
                 const Cost* own_cost = nullptr);

  void offer(const Question& question, std::vector<Offer>& offers) const override;
  std::string lack(const Effect& state) const override;

 private:
  bool can_solve(const Effect& state) const;
  Word in_own_moves(const Word& found) const;

  std::string name_;
  MoveSet moves_;
  /// Made when first wanted, since most sources that only make do are never asked.
  mutable std::optional<Group> group_;
  mutable std::once_flag has_group_;
  Goal goal_;
  size_t memory_;
  SearchMeans means_;
  const Cost* own_cost_;
  const HeldMoves* held_ = nullptr;  ///< which it searches by, where slices count
};

}  // namespace twistbook
